"""What the editor should hear of the published reviews: missing titles and undecided charges."""

from collections.abc import Iterator

import orjson
from msgspec.structs import replace

from site_builder import ids
from site_builder.catalog.catalog import Catalog
from site_builder.catalog.entry import Entry
from site_builder.problems import BRIEF, Problem


def of_titles(catalog: Catalog) -> Iterator[Problem]:
    for paper in catalog.papers.values():
        # An imported review's opening stands in for a title that nobody can fetch.
        if not paper.title and (
            ids.is_arxiv(paper.id) or not catalog.versions[paper.id][-1].card.opening
        ):
            remedy = "add a line to papers.jsonl"
            if ids.is_arxiv(paper.id):
                remedy = f"run `review-digest papers fetch`, or {remedy}"
            problem = Problem("warning", "title", f"{paper.id} has no title", remedy, "arxiv_id")
            yield catalog.located(catalog.versions[paper.id][-1]).place(problem)


def charged(catalog: Catalog) -> list[Entry]:
    """The reviews with an undecided charge, the newest first."""
    return [entry for entry in reversed(catalog.every) if catalog.record_of(entry).charges]


def of_every_charge(catalog: Catalog) -> Iterator[Problem]:
    for entry in charged(catalog):
        yield from _of_charges(catalog, entry)


def of_new_charges(catalog: Catalog) -> Iterator[Problem]:
    """A few are all spelled out. Of many, only the newest day's are, and the rest are counted."""
    entries = charged(catalog)
    counts = [len(catalog.record_of(entry).charges) for entry in entries]
    if not (total := sum(counts)):
        return
    newest_day, shown = catalog.every[-1].card.created[:10], 0
    for entry, count in zip(entries, counts, strict=True):
        if total > BRIEF and (entry.card.created[:10] < newest_day or shown + count > BRIEF):
            break
        shown += count
        yield from _of_charges(catalog, entry)
    cause = f"undecided charges: {total:,}, in {len(entries):,} of the reviews"
    if shown < total:
        cause += f", of which {total - shown:,} are not listed here"
    yield Problem(
        "warning", "charges", cause, "`review-digest status` shows each, and how to settle it"
    )


def name_of(catalog: Catalog, entry: Entry) -> str:
    """How a note names a review: only a UUID's start is sure to stay its own."""
    review = entry.card.id
    is_uuid = len(review) == 36 and review.count("-") == 4
    return review[:8] if is_uuid and catalog.tags(entry) == (review[:8],) else review


def _of_charges(catalog: Catalog, entry: Entry) -> Iterator[Problem]:
    """Logs are read by others, so these never quote a charge."""
    found = catalog.located(entry)
    charges = found.checked.charges
    state = "is withheld" if entry.card.withheld else "is published"
    remedy = "read it, then list it under redact or allow in a note"
    warnings = [
        Problem(
            "warning", "charge", f"may allege misconduct ({c.kind}), and {state}", remedy, c.field
        )
        for c in charges
    ]
    paths = ", ".join(f'"{charge.field}"' for charge in charges)
    pins = ", ".join(f'"{charge.field}" = "{charge.pin}"' for charge in charges)
    note = (
        f'+++\npaper = "{entry.card.paper}"\nkind = "note"\n'
        f"review = {orjson.dumps(name_of(catalog, entry)).decode()}\n"
        f"redact = [{paths}]\nallow = []\npins = {{{pins}}}\n+++"
    )
    warnings[-1] = replace(
        warnings[-1], remedy=f"{remedy}, such as this one for notes/:", paste=note
    )
    return map(found.place, warnings)
