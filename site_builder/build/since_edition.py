"""How the site differs from the one that the last edition made, new reviews aside."""

from collections.abc import Iterator

from msgspec.structs import replace

from site_builder.build import guards
from site_builder.build.last_build import OutputFile
from site_builder.catalog.catalog import Catalog
from site_builder.digests import digest
from site_builder.editions.schedule import item_of
from site_builder.model.edition import Edition, Item, KeptBack
from site_builder.model.entry import Entry
from site_builder.model.vocabulary import label
from site_builder.problems import Problem


def changed(catalog: Catalog) -> list[tuple[Item, Entry]]:
    """Each published review whose record is another now, after what the editions say of it."""
    editions = catalog.editorial.editions
    return [
        (publication.item, entry)
        for entry in catalog.every
        if editions
        and (publication := editions.publication_of(entry.card))
        and publication.item.digest != catalog.record_of(entry).content_digest
    ]


def verdict_move(before: Item, entry: Entry) -> str:
    """As in "Accept to Reject". Empty if the verdict is the same, or was in the model's words."""
    if before.verdict in ("", entry.card.verdict):
        return ""
    return f"{label(before.verdict)} to {label(entry.card.verdict)}"


def changed_verdicts(catalog: Catalog) -> Iterator[Problem]:
    """A record that keeps its id needs no edition, so its new verdict does not wait."""
    for before, entry in changed(catalog):
        if verdict_move(before, entry):
            cause = f"the verdict on {before.paper} was published as {label(before.verdict)}"
            cause += ", and its record now has another"
            remedy = "if this is a new review, give it an id of its own"
            problem = Problem("warning", "edition", cause, remedy, "verdict")
            yield catalog.record_of(entry).location.place(problem)


def missing(catalog: Catalog) -> list[Item]:
    """The reviews that the last edition showed, and whose records are gone."""
    editions = catalog.editorial.editions
    present = {(paper, r.card.id) for paper, own in catalog.content.reviews.items() for r in own}
    shown = editions.on_site() if editions else []
    return [item for item in shown if (item.paper, item.review) not in present]


def completed(edition: Edition, catalog: Catalog, files: list[OutputFile]) -> Edition | None:
    """The edition with all that a later build, on any machine, needs to compare itself with.

    None if it has nothing to note, and the last edition made these very `files`.
    """
    earlier = catalog.editorial.editions
    kept_before = earlier.kept_back if earlier else KeptBack()
    kept_now = guards.kept_back(catalog, kept_before)
    off_before = earlier.off_site if earlier else set()
    off_now = {item.review for item in edition.published}.union(
        earlier.published if earlier else ()
    )
    off_now.difference_update(entry.card.id for entry in catalog.every)
    edition = replace(
        edition,
        changed=[item_of(catalog.record_of(entry)) for _, entry in changed(catalog)],
        left=sorted(off_now - off_before),
        back=sorted(off_before - off_now),
        kept_back=(kept_now - kept_before) or None,
        let_out=(kept_before - kept_now) or None,
    )
    # The digest of the site includes the number of earlier editions. So no two editions of a
    # folder are alike, even in one second, and a merge of two copies gets an edition of its own.
    contents = digest(sorted((file.path, file.digest) for file in files))
    before = earlier.all if earlier else []
    if edition.is_empty and before[-1].site == digest((contents, len(before) - 1)):
        return None
    return replace(edition, site=digest((contents, len(before))))
