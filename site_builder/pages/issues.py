"""The weeks: a page for each, their archive, and the newsletters of written issues."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import ceil
from typing import Any

from msgspec.structs import asdict, replace

from site_builder import urls
from site_builder.catalog.catalog import Catalog
from site_builder.catalog.groups import Group
from site_builder.catalog.tally import Week
from site_builder.model import vocabulary
from site_builder.model.editorial import Document, Issue
from site_builder.model.entry import Entry, Link
from site_builder.model.value import Value
from site_builder.pages.lists import paged
from site_builder.reading.week_sections import Line, Section, changes_by_week, fields
from site_builder.render.job import Files, Job, PageJob
from site_builder.render.renderer import Renderer

ADDRESSES = {"issues": "issues/"}
EMAIL_LIMIT = 100_000  # Gmail clips a longer message
_FEW_REVIEWS = 20  # of one verdict in a week, picks aside; more get a list of their own
_FEED_LENGTH = 50
_LINES_IN_A_LETTER = 5  # of a section that the page folds, as an e-mail cannot fold


class IssuePage(PageJob):
    template = "issue.html"
    week: Week
    issue: Issue | None
    picks: list[Entry]
    changes: list[Section]
    fields: list[Section]
    by_verdict: list[Link]  # to the lists of the verdicts that have many reviews
    earlier: str  # the neighbouring weeks; empty at either end
    later: str
    withdrawn: list[Link]  # the tombstones of the week's reviews, if none is left

    def variables(self, renderer: Renderer) -> dict[str, Any]:
        return asdict(self) | {"letters": _letter_addresses(self.week.name)}


class ArchivePage(PageJob):
    template = "archive.html"
    weeks: list[Week]


class LetterSection(Value, frozen=True):
    """One of the page's sections, or some of its lines."""

    name: str
    link: str  # to the whole section
    lines: list[Line]
    count: int


class Newsletter(Job):
    week: Week
    issue: Issue
    picks: list[Entry]
    changes: list[LetterSection]
    fields: list[LetterSection]

    def paths(self) -> Iterable[str]:
        return _letter_addresses(self.week.name).values()

    def render(self, renderer: Renderer) -> Files:
        letters = _letter_addresses(self.week.name)
        yield letters["markdown"], renderer.standalone("newsletter.md", asdict(self))
        yield letters["email"], self._email(renderer)

    def _email(self, renderer: Renderer) -> bytes:
        for letter in self._ever_shorter():
            email = renderer.standalone("newsletter.html", asdict(letter))
            if len(email) < EMAIL_LIMIT:
                break
        return email

    def _ever_shorter(self) -> Iterator["Newsletter"]:
        """The sections' lines go first, then the last picks, and then the introduction."""
        picks = self.picks[: EMAIL_LIMIT // 500]  # no pick is shorter than 500 bytes
        yield replace(self, picks=picks)
        changes, fields = (
            [replace(section, lines=[]) for section in sections]
            for sections in (self.changes, self.fields)
        )
        for issue in (self.issue, replace(self.issue, body=Document())):
            for count in range(len(picks), -1, -1):
                yield Newsletter(self.address, self.week, issue, picks[:count], changes, fields)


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
    pages = []
    for page, verdict_lists in _week_pages(catalog):
        pages.append(page)
        yield page
        for group in verdict_lists:
            yield from paged(catalog, "week", group, page.address)
    if catalog.settings.base_url:
        letters = _newsletters(catalog, pages)
        yield from letters
        yield IssueFeed(urls.feed(ADDRESSES["issues"]), letters[:_FEED_LENGTH])


def newsletters(catalog: Catalog) -> list[Newsletter]:
    """The newest first."""
    return _newsletters(catalog, [page for page, _ in _week_pages(catalog)])


def _newsletters(catalog: Catalog, pages: list[IssuePage]) -> list[Newsletter]:
    def lasting(line: Line) -> Line:
        """A letter cannot be changed once it is sent, so its link names the review."""
        if line.entry is None or line.link != line.entry.address:
            return line
        link = catalog.paper_of(line.entry).link_to(line.entry.card.id, "review")
        return replace(line, link=link)

    def sample_of(section: Section, page: IssuePage) -> LetterSection:
        lines = section.lines
        if section.is_folded:  # a field is sorted by verdict, so its first lines would all accept
            lines = lines[:: ceil(len(lines) / _LINES_IN_A_LETTER)]
        link = f"{page.address}#{section.anchor}"
        return LetterSection(section.name, link, list(map(lasting, lines)), len(section.lines))

    return [
        Newsletter(
            _letter_folder(page.week.name),
            page.week,
            page.issue,
            page.picks,
            [sample_of(section, page) for section in page.changes],
            [sample_of(section, page) for section in page.fields],
        )
        for page in reversed(pages)
        if page.issue
    ]


def _week_pages(catalog: Catalog) -> Iterator[tuple[IssuePage, list[Group]]]:
    """Each week's page, with the lists of one verdict to which it links."""
    weeks, changes = catalog.week_summaries, changes_by_week(catalog)
    names = ["", *weeks, ""]
    for earlier, name, later in zip(names, names[1:], names[2:], strict=False):
        picks = catalog.picks.get(name, [])
        picked = {entry.address for entry in picks}
        rest = [entry for entry in catalog.weeks[name] if entry.address not in picked]
        verdict_lists = _by_verdict(catalog, name, picked)
        page = IssuePage(
            urls.week(name),
            weeks[name],
            catalog.issues.get(name),
            picks,
            changes.get(name, []),
            fields(catalog, rest),
            [Link(g.address, g.entries[0].card.verdict, len(g)) for g in verdict_lists],
            earlier,
            later,
            withdrawn=[] if catalog.weeks[name] else catalog.tombstones_by_week.get(name, []),
        )
        yield page, verdict_lists


def _by_verdict(catalog: Catalog, week: str, picked: set[str]) -> list[Group]:
    """The best verdict first."""
    by_slug = defaultdict(list)
    for entry in catalog.weeks[week]:
        by_slug[urls.slug(entry.card.verdict)].append(entry)
    few, lists = min(_FEW_REVIEWS, catalog.settings.page_size), []
    for slug, entries in by_slug.items():
        if sum(entry.address not in picked for entry in entries) > few:
            name = f"{vocabulary.label(entries[0].card.verdict)}, {week}"
            lists.append(Group(f"{urls.week(week)}verdicts/{slug}/", name, entries, has_feed=False))
    return sorted(lists, key=lambda group: vocabulary.best_first(group.entries[0].card.verdict))
