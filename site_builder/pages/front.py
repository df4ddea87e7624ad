"""The front page: the newest day, and then the editor's newest issue."""

from collections.abc import Iterator
from heapq import nlargest

from site_builder import urls
from site_builder.catalog.catalog import Catalog
from site_builder.catalog.tally import Tally, Week, tally
from site_builder.model.editorial import Issue
from site_builder.model.entry import Entry, Link
from site_builder.reading.periods import Period, days_of
from site_builder.records.standing import of_leading_reviewers
from site_builder.render.job import Job, PageJob

ADDRESSES = {"front": ""}
_LENGTH = 8  # of the latest reviews, and of the topics
_MOST_PICKS = 3
_RECENT = 200  # reviews among which an experiment is looked for


class FrontPage(PageJob):
    template = "front.html"
    day: Period | None
    fields: list[Link]  # to their places on the day's page
    rest_of_day: list[Entry]
    week: Week | None
    issue: Issue | None
    is_newest_week: bool
    picks: list[Entry]
    latest: list[Entry]  # only themes show all of these
    earlier: list[Entry]  # those of them from before the day
    experiment: Entry | None  # a recent review that names a test of its paper
    tally: Tally
    topics: list[Link]


def plan(catalog: Catalog) -> Iterator[Job]:
    day = next((day for day in days_of(catalog) if day.tally.total), None)
    of_day = catalog.days[day.name][::-1] if day else []
    highlights = day.highlights.entries if day else []
    highlighted = {entry.card.paper for entry in highlights}
    # A long day is left to its own page, unless the front page would then show none of it.
    rest = [] if highlights and len(of_day) > _LENGTH else of_day
    rest = of_leading_reviewers(rest, catalog.settings.reviewers)[:_LENGTH]
    week = max(catalog.issues, default="")
    picks = catalog.picks.get(week, [])[:_MOST_PICKS]
    others = [entry for entry in catalog.current[-_RECENT:][::-1] if entry not in picks]
    latest = others[:_LENGTH]
    testable = (entry for entry in others[_LENGTH:] + latest if entry.card.has_test)
    topics = nlargest(_LENGTH, filter(None, catalog.topics.groups.values()), key=len)
    yield FrontPage(
        ADDRESSES["front"],
        day=day,
        fields=_links_to_fields(day) if day else [],
        rest_of_day=[entry for entry in rest if entry.card.paper not in highlighted],
        week=catalog.week_summaries.get(week),
        issue=catalog.issues.get(week),
        is_newest_week=week == max(catalog.weeks, default=""),
        picks=picks,
        latest=latest,
        earlier=[entry for entry in latest if entry not in of_day],
        experiment=next((e for e in testable if e not in highlights), None),
        tally=tally("All", [entry.card for entry in catalog.current]),
        topics=[group.link for group in topics],
    )


def _links_to_fields(day: Period) -> list[Link]:
    return [Link(f"{urls.day(day.name)}#{f.anchor}", f.name, f.count, f.code) for f in day.fields]
