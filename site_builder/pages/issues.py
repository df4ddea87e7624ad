"""The weeks: a page for each, their archive, and the newsletters of written issues."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import asdict, replace

from site_builder import urls
from site_builder.catalog.catalog import Catalog, Group
from site_builder.catalog.entry import Entry, Link
from site_builder.catalog.tally import Week
from site_builder.model import vocabulary
from site_builder.model.editorial import Document, Issue
from site_builder.model.value import Value
from site_builder.pages.lists import paged
from site_builder.render.job import Files, Job, PageJob
from site_builder.render.renderer import Renderer

ADDRESSES = {"issues": "issues/"}
EMAIL_LIMIT = 100_000  # Gmail clips a longer message
_SHELF_LENGTH = 20
_FEED_LENGTH = 50


class VerdictSection(Value, frozen=True):
    """The reviews of one verdict in a week, or the first of them and the way to the rest."""

    verdict: str
    entries: list[Entry]
    count: int
    more: str  # the address of the whole list, if `entries` is only its start


class IssuePage(PageJob):
    template = "issue.html"
    week: Week
    issue: Issue | None
    picks: list[Entry]
    shelves: list[VerdictSection]
    earlier: str  # the neighbouring weeks; empty at either end
    later: str
    withdrawn: list[Link]  # the tombstones of the week's reviews, if none is left

    def variables(self, renderer: Renderer) -> dict[str, Any]:
        return asdict(self) | {"letters": _letter_addresses(self.week.name)}


class ArchivePage(PageJob):
    template = "archive.html"
    weeks: list[Week]


class Newsletter(Job):
    week: Week
    issue: Issue
    picks: list[Entry]

    def paths(self) -> Iterable[str]:
        return _letter_addresses(self.week.name).values()

    def render(self, renderer: Renderer) -> Files:
        letters = _letter_addresses(self.week.name)
        yield letters["markdown"], renderer.standalone("newsletter.md", asdict(self))
        yield letters["email"], self._email(renderer)

    def _email(self, renderer: Renderer) -> bytes:
        """As much of the issue as fits: the last picks go first, then the introduction."""
        shown = self.picks[: EMAIL_LIMIT // 500]  # no pick is shorter than 500 bytes
        for issue in (self.issue, replace(self.issue, body=Document())):
            for count in range(len(shown), -1, -1):
                variables = asdict(self) | {"issue": issue, "picks": shown[:count]}
                email = renderer.standalone("newsletter.html", variables)
                if len(email) < EMAIL_LIMIT:
                    return email
        return email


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
    yield ArchivePage(ADDRESSES["issues"], list(reversed(weeks.values())))
    yield from _week_pages(catalog, weeks)
    if catalog.settings.base_url:
        letters = newsletters(catalog)
        yield from letters
        yield IssueFeed(urls.feed(ADDRESSES["issues"]), letters[:_FEED_LENGTH])


def newsletters(catalog: Catalog) -> list[Newsletter]:
    """The newest first."""
    return [
        Newsletter(_letter_folder(name), week, issue, catalog.picks[name])
        for name, week in reversed(catalog.week_summaries.items())
        if (issue := catalog.issues.get(name))
    ]


def _week_pages(catalog: Catalog, weeks: dict[str, Week]) -> Iterator[Job]:
    names = ["", *weeks, ""]
    length = min(_SHELF_LENGTH, catalog.settings.page_size)
    for earlier, name, later in zip(names, names[1:], names[2:], strict=False):
        picks = catalog.picks.get(name, [])
        picked = {entry.address for entry in picks}
        by_verdict = defaultdict(list)
        for entry in catalog.weeks[name]:
            by_verdict[urls.slug(entry.card.verdict)].append(entry)
        shelves = []
        for key, entries in by_verdict.items():
            verdict = entries[0].card.verdict
            rest = [entry for entry in entries[::-1] if entry.address not in picked]
            more = f"{urls.week(name)}verdicts/{key}/" if len(rest) > length else ""
            if rest:
                shelves.append(VerdictSection(verdict, rest[:length], len(entries), more))
            if more:
                label = f"{vocabulary.label(verdict)}, {name}"
                yield from paged(catalog, "week", Group(more, label, entries), urls.week(name))
        shelves.sort(key=lambda shelf: vocabulary.best_first(shelf.verdict))
        issue = catalog.issues.get(name)
        withdrawn = [] if catalog.weeks[name] else catalog.tombstones_by_week.get(name, [])
        yield IssuePage(
            urls.week(name), weeks[name], issue, picks, shelves, earlier, later, withdrawn
        )
