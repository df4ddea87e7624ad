"""The published reviews and notes that would go from the site, with nothing to account for it."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from site_builder.editions.fates import Fates, Placed
from site_builder.editions.questions import Ask, Question, key_of
from site_builder.model.edition import Item, NoteMark
from site_builder.model.editorial import NoteKind
from site_builder.notes.targets import Completed

_GUARDED = (NoteKind.RULING, NoteKind.CORRECTION, NoteKind.REPLY)
# What a note keeps of its mark, in turn: when it is left alone, reworded, or moved and dated anew.
_LIKENESSES: tuple[Callable[[NoteMark], object], ...] = (
    lambda mark: (mark.subject, mark.date, mark.text),
    lambda mark: (mark.subject, mark.text),
    lambda mark: (mark.subject, mark.date[:10]),
    lambda mark: (mark.kind != NoteKind.RULING and mark.text) or mark,
)


def of_reviews(fates: Fates) -> Iterator[Question]:
    for paper, gone in fates.history.gone.items():
        for item in gone.values():
            is_accounted_for = fates.removal_of(item) or _is_replaced(item, fates)
            if fates.was_on_site(item) and not is_accounted_for:
                cause = "it is published, and its record is gone or cannot be read"
                key = key_of("gone", paper, item.review)
                yield Question(Ask.VANISHING, paper, (item.review,), key, cause)


def _is_replaced(gone: Item, fates: Fates) -> bool:
    history = fates.history
    return any(
        history.supersedes(placed.card, gone)
        or history.may_be_export_of(placed.card, gone)
        or placed.review.content_digest == gone.digest
        for placed in fates.papers.get(gone.paper, ())
    )


def mark_of(completed: Completed) -> NoteMark:
    note = completed.note
    pins = (pin for name, pin in note.pins.items() if name not in (*note.redact, *note.allow))
    date = f"{note.moment:%Y-%m-%dT%H:%M:%S}".removesuffix("T00:00:00") if note.moment else ""
    subject = " ".join(sorted(set(pins)))
    return NoteMark(note.paper, note.review, note.kind.value, subject, date, note.text_digest)


def shown_notes(fates: Fates) -> Iterator[Completed]:
    """The notes that stand with a shown review, and the rulings that later ones have replaced."""
    for paper, own in fates.completed.items():
        shown = {placed.card.id for placed in fates.papers.get(paper, ()) if placed.is_shown}
        for completed in own if shown else ():
            note = completed.note
            is_left_out = note.kind.removes or (note.finding and not note.comment)
            if note.is_shown and not is_left_out and note.review in ("", *shown):
                yield completed


def _lost_marks(fates: Fates, marks: set[NoteMark]) -> Iterator[NoteMark]:
    """Each note in the folder stands for one mark at most."""
    groups = defaultdict(list)
    for mark in sorted(marks):
        groups[mark.paper, mark.kind].append(mark)
    for (paper, kind), lost in groups.items():
        present = [mark_of(c) for c in fates.completed.get(paper, ()) if c.note.kind == kind]
        spare = present.copy()
        for likeness in _LIKENESSES:
            by_likeness = defaultdict(list)
            for mark in spare:
                by_likeness[likeness(mark)].append(mark)
            unmatched = []
            for mark in lost:
                if alike := by_likeness.get(likeness(mark)):
                    alike.pop()
                else:
                    unmatched.append(mark)
            lost, spare = unmatched, [mark for own in by_likeness.values() for mark in own]
        for mark in lost:
            is_overruled = any(m.subject == mark.subject and m.date > mark.date for m in present)
            if kind in _GUARDED and not (kind == NoteKind.RULING and is_overruled):
                yield mark


def _reviews_with(mark: NoteMark, fates: Fates) -> list[Placed]:
    """The reviews that would show the note. None does if its own is gone and superseded."""
    history, reviews = fates.history, fates.papers.get(mark.paper, [])
    if own := [placed for placed in reviews if mark.review in history.ids_of(placed.card)]:
        return own
    gone = history.gone.get(mark.paper, {}).get(mark.review)
    if gone and (fates.removal_of(gone) or any(history.supersedes(p.card, gone) for p in reviews)):
        return []
    return reviews


def _question(mark: NoteMark, fates: Fates) -> Question:
    cause = f"the published {mark.kind} of {mark.date[:10]} is in no note now"
    present = (placed.card.id for placed in _reviews_with(mark, fates))
    reviews = tuple(dict.fromkeys(filter(None, (*present, mark.review))))
    return Question(Ask.VANISHING, mark.paper, reviews, key_of("note", mark), cause)


def of_notes(fates: Fates) -> Iterator[Question]:
    """A note on a review that is off the site is asked about when that review returns."""
    for mark in _lost_marks(fates, fates.content.editorial.editions.notes):
        if any(placed.fate.is_unguarded for placed in _reviews_with(mark, fates)):
            yield _question(mark, fates)


def marks_to_keep(fates: Fates) -> set[NoteMark]:
    """For the next edition: the notes that it shows, and those that are off with their reviews."""
    before = fates.content.editorial.editions.notes
    given_up = {
        m for m in _lost_marks(fates, before) if fates.answers.confirms(_question(m, fates))
    }

    def is_off_site(mark: NoteMark) -> bool:
        reviews = _reviews_with(mark, fates) or fates.papers.get(mark.paper, [])
        return not any(placed.is_shown for placed in reviews)

    return {*map(mark_of, shown_notes(fates)), *filter(is_off_site, before - given_up)}
