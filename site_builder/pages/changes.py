"""What changed from each review of a paper to the same reviewer's next."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from msgspec.structs import asdict

from site_builder.catalog.catalog import Catalog
from site_builder.catalog.entry import Entry
from site_builder.render.job import Job, PageJob
from site_builder.render.renderer import Renderer
from site_builder.reviews.admit import StoredReview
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
    unshown: int  # comments that the editor removed or withholds, and those that match them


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
            for old, new in pairwise((e, renderer.load_review(e.card.digest)) for e in history)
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


def _remarks(stored: StoredReview) -> list[Remark]:
    """One that is kept back has its text here too, so that it can be matched."""
    numbered = enumerate(stored.review.referee_report.major_comments, 1)
    return [
        Remark(number, item.section, stored.unshown_comments.get(number, item.comment))
        for number, item in numbered
        if item.comment
    ]


def _step(old: tuple[Entry, StoredReview], new: tuple[Entry, StoredReview]) -> Step:
    before, after = _remarks(old[1]), _remarks(new[1])
    matches = pairs_alike([r.text for r in before], [r.text for r in after])
    earlier = {later: first for first, later in matches.items()}
    shown_before, shown_after = (
        {at for at, remark in enumerate(remarks) if remark.number not in stored.unshown_comments}
        for remarks, stored in ((before, old[1]), (after, new[1]))
    )
    persisting = sorted(at for at in shown_after if earlier.get(at) in shown_before)
    dropped, added = sorted(shown_before - matches.keys()), sorted(shown_after - earlier.keys())
    return Step(
        old[0],
        new[0],
        persisting=[(before[earlier[at]], after[at]) for at in persisting],
        dropped=[before[at] for at in dropped],
        added=[after[at] for at in added],
        unshown=len(before) + len(after) - 2 * len(persisting) - len(dropped) - len(added),
    )
