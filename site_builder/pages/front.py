"""The front page: the newest issue and the latest reviews."""

from collections.abc import Iterator
from heapq import nlargest

from site_builder.catalog.catalog import Catalog
from site_builder.catalog.tally import Tally, Week, tally
from site_builder.model.editorial import Issue
from site_builder.model.entry import Entry, Link
from site_builder.render.job import Job, PageJob

ADDRESSES = {"front": ""}
_LENGTH = 8  # of the latest reviews, and of the topics
_MOST_PICKS = 3
_RECENT = 200  # reviews among which an experiment is looked for


class FrontPage(PageJob):
    template = "front.html"
    week: Week | None
    issue: Issue | None
    picks: list[Entry]
    latest: list[Entry]
    experiment: Entry | None  # a recent review that names a test of its paper
    tally: Tally
    topics: list[Link]


def plan(catalog: Catalog) -> Iterator[Job]:
    weeks = catalog.week_summaries
    reviewed = [name for name, week in weeks.items() if week.tally.total]
    name = max(catalog.issues or reviewed, default="")
    picks = catalog.picks.get(name, [])[:_MOST_PICKS]
    others = [entry for entry in catalog.current[-_RECENT:][::-1] if entry not in picks]
    yield FrontPage(
        ADDRESSES["front"],
        week=weeks.get(name),
        issue=catalog.issues.get(name),
        picks=picks,
        latest=others[:_LENGTH],
        experiment=next((e for e in others[_LENGTH:] + others if e.card.has_test), None),
        tally=tally("All", [entry.card for entry in catalog.current]),
        topics=[group.link for group in nlargest(_LENGTH, catalog.topics.groups.values(), key=len)],
    )
