"""What the holds and withdrawals of one paper make of its reviews."""

from msgspec.structs import replace

from site_builder import ids
from site_builder.content.editions import Editions
from site_builder.content.notes import NoteFile
from site_builder.editions.fates import Placed
from site_builder.editions.history import History
from site_builder.model.editorial import Note
from site_builder.model.fate import Fate


def applied(
    files: list[NoteFile], reviews: list[Placed], history: History
) -> tuple[list[Placed], NoteFile | None]:
    """The reviews with their new fates, and the withdrawal for the paper's own tombstone.

    `files` run from the oldest. A hold outranks a withdrawal, and otherwise the later note counts.
    """
    review_ids = dict.fromkeys(placed.card.id for placed in reviews)
    causes: dict[str, NoteFile] = {}
    for file in sorted(files, key=lambda file: file.note.kind.holds):
        causes |= dict.fromkeys(_covered(file.note, review_ids), file)
    placed = [_removed(each, causes.get(each.card.id), history.editions) for each in reviews]
    paths = {each.because.path for each in placed if each.because and each.fate is Fate.WITHDRAWN}
    withdrawals = [file for file in files if file.path in paths]
    has_hold = any(file.note.kind.holds for file in files)
    if not has_hold and _has_lost_its_records(files[0].note.paper, reviews, history):
        withdrawals = [
            f for f in files if f.note.scope == "paper" or _was_published(f.note, history)
        ]
    return placed, withdrawals[-1] if withdrawals else None


def _covered(note: Note, review_ids: dict[str, None]) -> list[str]:
    if note.scope == "paper":
        return list(review_ids)
    named = ids.named_reviews(note.review, review_ids)
    return named if len(named) == 1 else []  # it is gone, or the build stops


def _removed(placed: Placed, cause: NoteFile | None, editions: Editions) -> Placed:
    if cause is None:
        return placed
    fate = Fate.WITHDRAWN if cause.note.kind.withdraws and placed.was_public else Fate.HELD
    # If it was public before the first edition, the addresses of the other reviews still tell.
    was_public = placed.was_public or placed.card.id in editions.before_editions.reviews
    return replace(placed, fate=fate, is_shown=False, was_public=was_public, because=cause)


def _was_published(note: Note, history: History) -> bool:
    """Whether the note names a published review whose record is gone."""
    gone = history.gone_review(note)
    return gone is not None and history.editions.publication(gone.paper, gone.review) is not None


def _has_lost_its_records(paper: str, reviews: list[Placed], history: History) -> bool:
    """Whether the paper was on the site, although the folder has no published review of it."""
    editions = history.editions
    was_on_site = paper in editions.papers or paper in editions.before_editions.papers
    has_published = any(p.was_public or history.publication_of(p.card) for p in reviews)
    return not reviews or (was_on_site and not has_published)
