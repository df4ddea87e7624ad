"""The weeks: a page for each, their archive, and their newsletters."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import Any

from msgspec.structs import asdict, replace

from site_builder import ids, urls
from site_builder.catalog.catalog import Catalog
from site_builder.catalog.groups import Group
from site_builder.catalog.tally import Week
from site_builder.model import vocabulary
from site_builder.model.editorial import Document, Issue
from site_builder.model.entry import Entry, Link
from site_builder.pages.lists import paged
from site_builder.reading.letters import Letter, letter_of
from site_builder.reading.periods import Period, weeks_of
from site_builder.render.job import Files, Job, PageJob
from site_builder.render.renderer import Renderer

ADDRESSES = {"issues": "issues/"}
EMAIL_LIMIT = 100_000  # Gmail clips a longer message
_FEW_REVIEWS = 20  # of one verdict in a week; more get a list of their own
_FEED_LENGTH = 50


class IssuePage(PageJob):
    template = "issue.html"
    week: Week
    issue: Issue | None
    picks: list[Entry]
    period: Period
    days: list[Link]
    by_verdict: list[Link]  # to the lists of the verdicts that have many reviews
    has_letter: bool

    def variables(self, renderer: Renderer) -> dict[str, Any]:
        return asdict(self) | {"letters": _letter_addresses(self.week.name)}


class ArchivePage(PageJob):
    template = "archive.html"
    weeks: list[Week]
    days: dict[str, list[Link]]  # by week


class Newsletter(Job):
    week: Week
    letter: Letter

    @property
    def updated(self) -> str:
        """An unwritten issue is a second older, so that the editor's counts as a change to it."""
        if issue := self.letter.issue:
            return f"{issue.date}T00:00:00Z"
        return f"{ids.day_of_week(self.week.name, 7) - timedelta(days=1)}T23:59:59Z"

    def paths(self) -> Iterable[str]:
        return _letter_addresses(self.week.name).values()

    def render(self, renderer: Renderer) -> Files:
        letters = _letter_addresses(self.week.name)
        yield letters["markdown"], renderer.standalone("newsletter.md", asdict(self))
        for letter in _ever_shorter(self.letter):
            email = renderer.standalone("newsletter.html", asdict(self) | {"letter": letter})
            if len(email) < EMAIL_LIMIT:
                break
        yield letters["email"], email


def _ever_shorter(letter: Letter) -> Iterator[Letter]:
    """The sections' lines go first, then the last picks, and then the introduction."""
    featured = letter.featured[: EMAIL_LIMIT // 500]  # none is shorter than 500 bytes
    yield replace(letter, featured=featured)
    changes, fields = (
        [replace(section, lines=[]) for section in sections]
        for sections in (letter.changes, letter.fields)
    )
    for issue in (letter.issue, letter.issue and replace(letter.issue, body=Document())):
        for count in range(len(featured), -1, -1):
            yield replace(
                letter, issue=issue, featured=featured[:count], changes=changes, fields=fields
            )


class IssueFeed(Job):
    issues: list[Newsletter]

    def render(self, renderer: Renderer) -> Files:
        yield self.address, renderer.standalone("issue_feed.xml", asdict(self))


def _letter_folder(week: str) -> str:
    return f"{urls.week(week)}newsletter/"


def _letter_addresses(week: str) -> dict[str, str]:
    folder = _letter_folder(week)
    return {"markdown": f"{folder}issue.md", "email": f"{folder}email.html"}


def plan(catalog: Catalog) -> Iterator[Job]:
    weeks = catalog.week_summaries
    days = {
        week: [Link(urls.day(day), day, len(catalog.days[day])) for day in own]
        for week, own in catalog.days_by_week.items()
    }
    yield ArchivePage(ADDRESSES["issues"], list(reversed(weeks.values())), days)
    periods = list(weeks_of(catalog))
    letters = _newsletters(catalog, periods) if catalog.settings.base_url else {}
    for period in periods:
        name, address = period.name, urls.week(period.name)
        verdict_lists = _by_verdict(catalog, name)
        yield IssuePage(
            address,
            weeks[name],
            catalog.issues.get(name),
            catalog.picks.get(name, []),
            period,
            days.get(name, []),
            [Link(g.address, g.entries[0].card.verdict) for g in verdict_lists],
            has_letter=name in letters,
        )
        for group in verdict_lists:
            yield from paged(catalog, "week", group, address)
    if catalog.settings.base_url:
        yield from letters.values()
        yield IssueFeed(urls.feed(ADDRESSES["issues"]), list(letters.values())[:_FEED_LENGTH])


def newsletter(catalog: Catalog, week: str) -> Newsletter | None:
    return _newsletters(catalog, weeks_of(catalog)).get(week)


def _newsletters(catalog: Catalog, periods: Iterable[Period]) -> dict[str, Newsletter]:
    """By week. A week without an issue is over once a later one has a published review."""
    running = next((e.card.week for e in reversed(catalog.every) if not e.card.awaiting), "")
    return {
        period.name: Newsletter(
            _letter_folder(period.name),
            catalog.week_summaries[period.name],
            letter_of(catalog, period, urls.week(period.name)),
        )
        for period in periods
        if period.name in catalog.issues or (period.tally.total and period.name < running)
    }


def _by_verdict(catalog: Catalog, week: str) -> list[Group]:
    """The best verdict first."""
    by_slug = defaultdict(list)
    for entry in catalog.weeks[week]:
        by_slug[urls.slug(entry.card.verdict)].append(entry)
    few, lists = min(_FEW_REVIEWS, catalog.settings.page_size), []
    for slug, entries in by_slug.items():
        if len(entries) > few:
            name = f"{vocabulary.label(entries[0].card.verdict)}, {week}"
            lists.append(Group(f"{urls.week(week)}verdicts/{slug}/", name, entries, has_feed=False))
    return sorted(lists, key=lambda group: vocabulary.best_first(group.entries[0].card.verdict))
