"""A job holds all that one output needs, so the digest of a job says whether that is stale.

The fields of a page's job are the variables of its template.
"""

from typing import ClassVar

from msgspec import Struct
from msgspec.msgpack import encode
from msgspec.structs import replace
from xxhash import xxh3_128_digest

from site_builder import ids
from site_builder.model import Document, Issue, Note, Paper, Value
from site_builder.site.catalog import Entry
from site_builder.site.stats import Stats, Tally


class Job(Struct, tag=True, array_like=True, gc=False):
    address: str  # a job that makes several files makes them in the folder of its address

    def digest(self) -> bytes:
        return xxh3_128_digest(encode(self))


class PageJob(Job):
    template: ClassVar[str]


class Link(Value, frozen=True):
    address: str
    name: str
    count: int = 0


class Week(Value, frozen=True):
    name: str
    title: str  # of the editor's issue, if there is one
    written: bool
    draft: bool
    tally: Tally

    @property
    def heading(self) -> str:
        return self.title or ids.week_name(self.name)


class Shelf(Value, frozen=True):
    """The reviews of one verdict in a week, or the first of them and the way to the rest."""

    verdict: str
    entries: list[Entry]
    count: int
    more: str


class PaperPage(PageJob):
    template = "paper.html"
    entry: Entry
    paper: Paper
    notes: tuple[Note, ...]
    keyword_lines: str
    topic_lines: str
    has_topic_page: bytes  # one for each keyword
    versions: tuple[Entry, ...]  # all reviews of the paper, if there are several


class Tombstone(PageJob):
    template = "withdrawn.html"
    note: Note


class ListPage(PageJob):
    template = "list.html"
    kind: str
    name: str
    home: str
    entries: list[Entry]
    number: int  # counted from the oldest; 0 for the newest page
    newer: str
    older: str
    other_verdicts: list[Link]  # those off the scale, on the newest page of all reviews

    def digest(self) -> bytes:
        """From the entries' keys, as each review stands in about ten lists."""
        return xxh3_128_digest(encode(replace(self, entries=[entry.key for entry in self.entries])))


class IssuePage(PageJob):
    template = "issue.html"
    week: Week
    issue: Issue | None
    picks: list[Entry]
    shelves: list[Shelf]
    earlier: str
    later: str


class ArchivePage(PageJob):
    template = "archive.html"
    weeks: list[Week]


class FrontPage(PageJob):
    template = "front.html"
    week: Week | None
    issue: Issue | None
    picks: list[Entry]
    latest: list[Entry]
    experiment: Entry | None
    tally: Tally
    topics: list[Link]


class TopicsPage(PageJob):
    template = "topics.html"
    letter: str
    topics: list[Link]
    letters: list[Link]
    categories: list[Link]


class StatsPage(PageJob):
    template = "stats.html"
    stats: Stats


class TextPage(PageJob):
    template = "page.html"
    title: str
    description: str
    body: Document


class SearchPage(PageJob):
    template = "search.html"
    segments: list[str]  # a version of each, so that no browser mixes old shards with new
    shards: int
    chunk: int


class FixedFile(Job):
    """A template that needs nothing but the settings."""

    template: str


class Copy(Job):
    path: bytes
    stamp: int


class Newsletter(Job):
    week: Week
    issue: Issue
    picks: list[Entry]


class FeedItem(Value, frozen=True):
    entry: Entry
    updated: str
    notes: list[Note]


class Feed(Job):
    name: str
    items: list[FeedItem]


class IssueFeed(Job):
    issues: list[Newsletter]


class Sitemap(Job):
    pages: list[tuple[str, str]]  # address, day of the last change
    parts: list[str]  # if there are any, it is an index of these


class Listed(Value, frozen=True):
    entry: Entry
    authors: tuple[str, ...]
    categories: tuple[str, ...]
    keywords: str = ""
    other_text: str = ""  # what search covers beside the review itself


class _OfManyPapers(Job):
    papers: list[Listed]

    def digest(self) -> bytes:
        # A paper's keywords come from its review, which its entry's key covers.
        papers = [(p.entry.key, p.authors, p.categories, p.other_text) for p in self.papers]
        return xxh3_128_digest(encode(replace(self, papers=papers)))


class Exports(_OfManyPapers):
    pass


class Segment(_OfManyPapers):
    shards: int


AnyJob = (
    PaperPage
    | Tombstone
    | ListPage
    | IssuePage
    | ArchivePage
    | FrontPage
    | TopicsPage
    | StatsPage
    | TextPage
    | SearchPage
    | FixedFile
    | Copy
    | Newsletter
    | Feed
    | IssueFeed
    | Sitemap
    | Exports
    | Segment
)
