"""What only the build before can show: a site that vanishes, and text that comes back."""

import re
from collections.abc import Collection, Iterator

from site_builder import urls
from site_builder.build.last_build import KeptBack
from site_builder.catalog.catalog import Catalog
from site_builder.problems import Level, Problem

_FEWEST = 20  # papers that must go for it to count
_ARXIV = r"\d{4}\.\d{4,5}"
_PAPER = re.compile(rf"(papers/(?:{_ARXIV}|(?!page/|{_ARXIV}/)[^/]+/[^/]+)/)(?:index\.html)?")


def shrinkage(before: Collection[str], catalog: Catalog, root: str) -> Iterator[Problem]:
    """`before` has the addresses or the files of the site as it is published."""
    now = {entry.address for entry in catalog.current}
    papers = {found[1] for found in map(_PAPER.fullmatch, before) if found}
    gone = papers.difference(now, map(urls.paper, catalog.selection.off_site))
    if len(gone) >= _FEWEST and len(gone) > len(papers) / 2:
        level: Level = "fatal" if catalog.settings.shrink == "stop" else "warning"
        verb = "would vanish" if level == "fatal" else "vanish with this build"
        cause = f"{len(gone):,} of the {len(papers):,} published papers {verb}"
        remedy = "check that all the records arrived; if this is meant, build with --allow-shrink"
        yield Problem(level, "shrink", cause, remedy).at(root)


def kept_back(catalog: Catalog, before: KeptBack) -> KeptBack:
    """What was kept back stays in mind while its record is away."""
    selection = catalog.selection
    published = {entry.card.id for entry in catalog.every}
    texts = {review: kept for review, kept in before.texts.items() if review not in published}
    for paper in selection.notes:
        for entry in catalog.versions[paper]:
            if (record := catalog.record_of(entry)).redacted:
                texts[entry.card.id] = record.content, {f.pin: f.path for f in record.redacted}
    return KeptBack(
        papers=selection.off_site | before.papers.difference(catalog.versions),
        reviews=selection.held.union(selection.withdrawn, before.reviews - published),
        texts=texts,
        charges=catalog.settings.charges == "withhold",
    )


def returns(before: KeptBack, catalog: Catalog) -> Iterator[Problem]:
    remedy = "if that is not meant, put its note back in notes/ before you deploy"
    for entry in catalog.every:
        card, found = entry.card, catalog.located(entry)
        causes = []
        if card.paper in before.papers or card.id in before.reviews:
            causes.append(f"{card.paper} was held or withdrawn, and is published again")
        if card.id in before.texts:
            content, texts = before.texts[card.id]
            still = {field.pin for field in found.checked.redacted}
            if back := ", ".join(path for pin, path in texts.items() if pin not in still):
                is_back = "is back" if content == found.checked.content else "may be back"
                causes.append(f"text of {card.paper} that was redacted {is_back} ({back})")
        yield from (found.place(Problem("warning", "returned", c, remedy)) for c in causes)
    if before.charges and catalog.settings.charges != "withhold":
        cause = "charges were withheld in the last build, and are published now"
        problem = Problem("warning", "returned", cause, 'if not meant, set charges = "withhold"')
        yield problem.at(catalog.editorial.settings_path)
