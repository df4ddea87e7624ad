"""What changed from each review of a paper to the same reviewer's next."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from msgspec.structs import asdict

from site_builder.catalog.catalog import Catalog
from site_builder.model.editorial import Note
from site_builder.model.entry import Entry
from site_builder.render.job import Job, PageJob
from site_builder.render.renderer import Renderer
from site_builder.screening.checked import StoredReview
from site_builder.text.likeness import pairs_alike

ADDRESSES = {"papers": "papers/"}


class Remark(NamedTuple):
    """A major comment."""

    number: int
    section: str
    text: str
    is_shown: bool  # False if the editor removed or withholds it


class Step(NamedTuple):
    """From one review to the next."""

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
    tags: dict[str, str]  # by a review's id, its name in anchors
    rulings: dict[str, dict[str, Note]]  # by a review's id and a comment's anchor

    def variables(self, renderer: Renderer) -> dict[str, Any]:
        load, steps = renderer.cached.load_review, list[Step]()
        for history in self.histories:
            reviews = ((entry, _remarks(load(entry.card.digest))) for entry in history)
            steps += (_step(*old, *new) for old, new in pairwise(reviews))
        return asdict(self) | {"steps": sorted(steps, key=lambda s: s.new.card.created)[::-1]}


def plan(catalog: Catalog) -> Iterator[Job]:
    for paper in catalog.papers.values():
        if len(paper.entries) > 1 and paper.changes_address:
            histories = list(paper.histories.values())
            tags = {review: paper.tags[review][0] for review in paper.by_id}
            rulings = {entry.card.id: paper.rulings_on(entry.card) for entry in paper.entries}
            yield ChangesPage(paper.changes_address, paper.lead, histories, tags, rulings)


def _remarks(stored: StoredReview) -> list[Remark]:
    """A comment that is hidden has its own text here, so that it can be matched."""
    hidden = stored.unshown_comments
    return [
        Remark(number, item.section, hidden.get(number, item.comment), number not in hidden)
        for number, item in enumerate(stored.review.referee_report.major_comments, 1)
        if item.comment
    ]


def _step(old: Entry, before: list[Remark], new: Entry, after: list[Remark]) -> Step:
    """A comment that is hidden is only counted, and so is the one that it matches."""
    matches = pairs_alike([r.text for r in before], [r.text for r in after])  # old index to new
    old_index = {in_new: in_old for in_old, in_new in matches.items()}
    pairs = ((before[old_index[index]], after[index]) for index in sorted(old_index))
    persisting = [
        (earlier, later) for earlier, later in pairs if earlier.is_shown and later.is_shown
    ]
    dropped = [r for index, r in enumerate(before) if r.is_shown and index not in matches]
    added = [r for index, r in enumerate(after) if r.is_shown and index not in old_index]
    unshown = len(before) + len(after) - 2 * len(persisting) - len(dropped) - len(added)
    return Step(old, new, persisting, dropped, added, unshown)
