"""Warnings that need the last build or edition: most of the site vanishes, or text returns."""

import re
from collections.abc import Collection, Iterator
from itertools import chain

from site_builder import urls
from site_builder.catalog.catalog import Catalog
from site_builder.model.edition import KeptBack
from site_builder.model.entry import Entry
from site_builder.problems import Level, Problem

_FEWEST_VANISHING = 20  # papers; a smaller loss is never reported
_ARXIV = r"\d{4}\.\d{4,5}"
# A paper's own page: papers/2501.16992/ or papers/source/name/, but no list and no single review.
_PAPER = re.compile(rf"(papers/(?:{_ARXIV}|(?!page/|{_ARXIV}/)[^/]+/[^/]+)/)(?:index\.html)?")


def papers_among(addresses: Collection[str]) -> set[str]:
    """The addresses of the papers whose pages are among these addresses or files."""
    return {match[1] for match in map(_PAPER.fullmatch, addresses) if match}


def shrinkage(before: Collection[str], catalog: Catalog, root: str) -> Iterator[Problem]:
    """`before` has the addresses or the files of the site as it is published."""
    papers = papers_among(before)
    held_or_withdrawn = map(urls.paper, catalog.selection.off_site)
    gone = papers.difference(catalog.papers_by_address, held_or_withdrawn)
    if len(gone) >= _FEWEST_VANISHING and len(gone) > len(papers) / 2:
        level: Level = "fatal" if catalog.settings.shrink == "stop" else "warning"
        verb = "would vanish" if level == "fatal" else "vanish with this build"
        cause = f"{len(gone):,} of the {len(papers):,} published papers {verb}"
        remedy = "check that all the records arrived; if this is meant, add --allow-shrink"
        yield Problem(level, "shrink", cause, remedy).at(root)


def kept_back(catalog: Catalog, before: KeptBack) -> KeptBack:
    """What this build keeps back, and what earlier ones did of reviews that are not on the site."""
    selection = catalog.selection
    published = {entry.card.id for entry in catalog.every}
    texts = {review: kept for review, kept in before.texts.items() if review not in published}
    for review in chain(*selection.reviews.values(), selection.waiting):
        if review.redacted_fields:
            _, earlier = texts.get(review.card.id, (b"", {}))
            paths = {field.pin: field.path for field in review.redacted_fields}
            texts[review.card.id] = review.content_digest, earlier | paths
    return KeptBack(
        papers=selection.off_site | before.papers.difference(catalog.papers),
        reviews=selection.held.union(selection.withdrawn, before.reviews - published),
        texts=texts,
        charges=catalog.settings.charges == "withhold",
    )


def returned(before: KeptBack, catalog: Catalog) -> Iterator[tuple[Entry, str]]:
    """Each review that was kept back `before`, in whole or in part, and is not now; with words."""
    for entry in catalog.every:
        card = entry.card
        if card.paper in before.papers or card.id in before.reviews:
            yield entry, f"{card.paper} was held or withdrawn, and is published again"
        if card.id in before.texts:
            review, (content_digest, paths) = catalog.record_of(entry), before.texts[card.id]
            still_redacted = {field.pin for field in review.redacted_fields}
            if back := ", ".join(path for pin, path in paths.items() if pin not in still_redacted):
                # A record that was exported again may no longer have that text at all.
                is_back = "is back" if content_digest == review.content_digest else "may be back"
                yield entry, f"text of {card.paper} that was redacted {is_back} ({back})"


def returns(before: KeptBack, catalog: Catalog) -> Iterator[Problem]:
    """A warning for whatever was kept back `before`, and is published now."""
    remedy = "if that is not meant, put its note back in notes/ and run this again"
    for entry, cause in returned(before, catalog):
        yield catalog.record_of(entry).location.place(Problem("warning", "returned", cause, remedy))
    if before.charges and catalog.settings.charges != "withhold":
        cause = "charges were withheld in the last build, and are published now"
        problem = Problem("warning", "returned", cause, 'if not meant, set charges = "withhold"')
        yield problem.at(catalog.editorial.settings_path)
