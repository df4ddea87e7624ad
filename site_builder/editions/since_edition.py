"""How the site differs from the one that the `earlier` editions made, new reviews aside."""

from collections.abc import Iterator

from msgspec.structs import replace

from site_builder.content.editions import Editions
from site_builder.digests import digest
from site_builder.editions.baseline import kept_back
from site_builder.editions.fates import Fates, Placed
from site_builder.editions.schedule import item_of
from site_builder.model.card import Card
from site_builder.model.edition import Edition, Item
from site_builder.model.settings import Settings
from site_builder.model.vocabulary import label
from site_builder.problems import Problem


def changed(fates: Fates, earlier: Editions) -> list[tuple[Item, Placed]]:
    """Each shown review whose record is another now, after what the editions say of it."""
    found = [
        (publication.item, placed)
        for placed in fates.shown
        if (publication := earlier.publication_of(placed.card))
        and publication.item.digest != placed.review.content_digest
    ]
    return sorted(found, key=lambda pair: (pair[1].at, pair[0].paper))


def verdict_change(before: Item, card: Card) -> str:
    """As in "Accept to Reject". Empty if the verdict is the same, or was in the model's words."""
    if before.verdict in ("", card.verdict):
        return ""
    return f"{label(before.verdict)} to {label(card.verdict)}"


def changed_verdicts(fates: Fates, earlier: Editions) -> Iterator[Problem]:
    """A record that keeps its id needs no edition, so its new verdict does not wait."""
    for before, placed in changed(fates, earlier):
        if verdict_change(before, placed.card):
            cause = f"the verdict on {before.paper} was published as {label(before.verdict)}"
            cause += ", and its record now has another"
            remedy = "if this is a new review, give it an id of its own"
            problem = Problem("warning", "edition", cause, remedy, "verdict")
            yield placed.review.location.place(problem)


def missing(fates: Fates, earlier: Editions) -> list[Item]:
    """The reviews that the last edition showed, and whose records are gone."""
    present = {(placed.card.paper, placed.card.id) for placed in fates}
    return [item for item in earlier.on_site() if (item.paper, item.review) not in present]


def next_edition(
    fates: Fates, earlier: Editions, settings: Settings, contents: bytes
) -> Edition | None:
    """The last edition of `fates`, with all that a later build needs to compare itself with.

    `contents` is a digest of the site's files. None if the edition has nothing to note, and the one
    before made these very files.
    """
    kept_before = earlier.kept_back
    kept_now = kept_back(fates, settings, kept_before)
    off_now = fates.editions.published.keys() - {placed.card.id for placed in fates.shown}
    edition = replace(
        fates.editions.all[-1],
        changed=[item_of(placed.review) for _, placed in changed(fates, earlier)],
        left=sorted(off_now - earlier.off_site),
        back=sorted(earlier.off_site - off_now),
        kept_back=(kept_now - kept_before) or None,
        let_out=(kept_before - kept_now) or None,
    )
    # The digest of the site includes the number of earlier editions. So no two editions of a
    # folder are alike, even in one second, and a merge of two copies gets an edition of its own.
    count = len(earlier.all)
    if edition.is_empty and earlier.all[-1].site == digest((contents, count - 1)):
        return None
    return replace(edition, site=digest((contents, count)))
