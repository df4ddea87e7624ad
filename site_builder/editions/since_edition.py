"""How the site differs from the one that the `earlier` editions made, new reviews aside."""

from collections.abc import Iterator

from msgspec.structs import replace

from site_builder.content.editions import Editions
from site_builder.content.notes import NoteFile
from site_builder.digests import digest
from site_builder.editions import vanishing
from site_builder.editions.fates import Fates, Placed
from site_builder.editions.history import item_of
from site_builder.editions.kept_back import Guards
from site_builder.model.card import Card
from site_builder.model.edition import Edition, Item
from site_builder.model.vocabulary import label
from site_builder.problems import Problem


def changed(fates: Fates, earlier: Editions) -> list[tuple[Item, Placed]]:
    """Each shown review whose record is another now, after what the editions say of it."""
    found = [
        (publication.item, placed)
        for placed in fates.shown
        if (publication := earlier.publication(placed.card.paper, placed.card.id))
        and publication.item.digest != placed.review.content_digest
    ]
    return sorted(found, key=lambda pair: (pair[1].at, pair[0].paper))


def verdict_change(before: Item, card: Card) -> str:
    """As in "Accept to Reject". Empty if the verdict is the same, or was in the model's words."""
    if before.verdict in ("", card.verdict):
        return ""
    return f"{label(before.verdict)} to {label(card.verdict)}"


def changed_verdicts(fates: Fates, earlier: Editions) -> Iterator[Problem]:
    """Without a wait, a record that keeps its id shows its new verdict at once."""
    for before, placed in changed(fates, earlier):
        if verdict_change(before, placed.card):
            cause = f"the verdict on {before.paper} was published as {label(before.verdict)}"
            cause += ", and its record now has another"
            remedy = "if this is a new review, give it an id of its own"
            problem = Problem("warning", "edition", cause, remedy, "verdict")
            yield placed.review.location.place(problem)


def missing(fates: Fates) -> list[Item]:
    """The reviews that the last edition showed, and whose records are gone."""
    return list(filter(fates.was_on_site, fates.history.all_gone))


def new_notes(fates: Fates) -> list[NoteFile]:
    """The notes that would change the site, and are in no edition as they stand."""
    earlier = fates.content.editorial.editions
    if earlier.last is None:
        return []
    paths = set()
    for completed in vanishing.shown_notes(fates):
        # An edition that does not say whether it had settings does not list its notes either.
        is_listed, day = earlier.had_settings is not None, completed.note.date
        is_new = vanishing.mark_of(completed) not in earlier.notes
        if is_new and (is_listed or (day and day > earlier.last.date())):
            paths.add(completed.path)
    paths.update(file.path for file in Guards.of_editions(fates).not_yet_obeyed())
    return [file for file in fates.content.editorial.notes if file.path in paths]


def not_yet_live(fates: Fates) -> str:
    """The line with which a stopped run begins. Empty if no such note waits."""
    editions = fates.content.editorial.editions
    files = [] if editions.is_implied else Guards.of_editions(fates).not_yet_obeyed()
    names = ", ".join(dict.fromkeys(file.note.name for file in files))
    return names and f"Not yet live, as this run stopped: {names}\n"


def next_edition(fates: Fates, contents: bytes) -> Edition | None:
    """The last edition of `fates`, with all that a later build needs to compare itself with.

    `contents` is a digest of the site's files. None if the edition has nothing to note, and the one
    before made these very files.
    """
    editorial, edition = fates.content.editorial, fates.editions.all[-1]
    earlier, marks = editorial.editions, vanishing.marks_to_keep(fates)
    kept_before, kept_now = earlier.kept_back, Guards.of_editions(fates).kept_back()
    with_address = {placed.card.id for placed in (*fates.shown, *fates.revised)}
    with_address.update(item.review for item in fates.revised_under_new_ids)
    off_now = fates.editions.published.keys() - with_address
    items = [*edition.changed, *(item_of(placed.review) for _, placed in changed(fates, earlier))]
    edition = replace(
        edition,
        changed=list(dict.fromkeys(items)),
        left=sorted(off_now - earlier.off_site),
        back=sorted(earlier.off_site - off_now),
        kept_back=(kept_now - kept_before) or None,
        let_out=(kept_before - kept_now) or None,
        notes=marks - earlier.notes,
        notes_gone=earlier.notes - marks,
        released=edition.released | dict.fromkeys(fates.answers.unspent, ""),
        settings=None if editorial.has_settings == earlier.had_settings else editorial.has_settings,
    )
    # The digest of the site includes the number of earlier editions. So no two editions of a
    # folder are alike, even in one second, and a merge of two copies gets an edition of its own.
    count = len(earlier.all)
    if edition.is_empty and earlier.all[-1].site == digest((contents, count - 1)):
        return None
    return replace(edition, site=digest((contents, count)))
