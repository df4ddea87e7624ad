"""What changed from each review of a paper to the same reviewer's next."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from msgspec.structs import asdict

from site_builder.catalog.catalog import Catalog
from site_builder.catalog.entry import Entry
from site_builder.model import vocabulary
from site_builder.model.review import Review
from site_builder.render.job import Job, PageJob
from site_builder.render.renderer import Renderer
from site_builder.text.likeness import pairs_alike

ADDRESSES = {"papers": "papers/"}


class Remark(NamedTuple):
    number: int
    section: str
    text: str


class Step(NamedTuple):
    old: Entry
    new: Entry
    persisting: list[tuple[Remark, Remark]]
    dropped: list[Remark]
    added: list[Remark]
    unshown: int  # comments of either review that the editor removed or withholds


class ChangesPage(PageJob):
    template = "changes.html"
    in_sitemap = False
    weight = 6
    lead: Entry
    histories: list[list[Entry]]  # each of one reviewer, the oldest first
    tags: dict[str, str]  # by id

    def variables(self, renderer: Renderer) -> dict[str, Any]:
        steps = [
            _step(old, new)
            for history in self.histories
            for old, new in pairwise((e, renderer.review_of(e)) for e in history)
        ]
        return asdict(self) | {"steps": sorted(steps, key=lambda s: s.new.card.created)[::-1]}


def plan(catalog: Catalog) -> Iterator[Job]:
    for paper in dict.fromkeys(entry.card.paper for entry in catalog.every if entry.superseded):
        entries = catalog.versions[paper]
        standing = [entry for entry in entries if not entry.superseded]
        lead = next(entry for entry in standing if catalog.leads(entry))
        tags = {entry.card.id: catalog.tags(entry)[0] for entry in entries}
        yield ChangesPage(
            catalog.changes_address(paper), lead, list(map(catalog.history, standing)), tags
        )


def _remarks(review: Review) -> tuple[list[Remark], int]:
    numbered = enumerate(review.referee_report.major_comments, 1)
    every = [
        Remark(number, item.section, item.comment) for number, item in numbered if item.comment
    ]
    shown = [remark for remark in every if remark.text not in vocabulary.MARKS]
    return shown, len(every) - len(shown)


def _step(old: tuple[Entry, Review], new: tuple[Entry, Review]) -> Step:
    (before, unshown_before), (after, unshown_after) = _remarks(old[1]), _remarks(new[1])
    matches = pairs_alike([r.text for r in before], [r.text for r in after])
    earlier = {later: first for first, later in matches.items()}
    return Step(
        old[0],
        new[0],
        persisting=[(before[earlier[at]], after[at]) for at in sorted(earlier)],
        dropped=[remark for at, remark in enumerate(before) if at not in matches],
        added=[remark for at, remark in enumerate(after) if at not in earlier],
        unshown=unshown_before + unshown_after,
    )
