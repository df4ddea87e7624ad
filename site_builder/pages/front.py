"""The front page: the newest issue and the latest reviews."""

from collections.abc import Iterator
from heapq import nlargest

from site_builder.catalog.catalog import Catalog
from site_builder.catalog.entry import Entry, Link
from site_builder.catalog.tally import Tally, Week, tally
from site_builder.model.editorial import Issue
from site_builder.render.job import Job, PageJob

ADDRESSES = {"front": ""}
_LENGTH = 8


class FrontPage(PageJob):
    template = "front.html"
    week: Week | None
    issue: Issue | None
    picks: list[Entry]
    latest: list[Entry]
    experiment: Entry | None
    tally: Tally
    topics: list[Link]


def plan(catalog: Catalog) -> Iterator[Job]:
    weeks = catalog.week_summaries
    reviewed = [name for name, week in weeks.items() if week.tally.total]
    name = max(catalog.editorial.issues or reviewed, default="")
    picks = catalog.picks.get(name, [])[:3]
    others = [entry for entry in catalog.current[-200:][::-1] if entry not in picks]
    yield FrontPage(
        ADDRESSES["front"],
        week=weeks.get(name),
        issue=catalog.issue_of(name),
        picks=picks,
        latest=others[:_LENGTH],
        experiment=next((e for e in others[_LENGTH:] + others if e.card.has_test), None),
        tally=tally("All", [entry.card for entry in catalog.current]),
        topics=[group.link for group in nlargest(_LENGTH, catalog.topics.values(), key=len)],
    )
