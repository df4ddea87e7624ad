"""The values that pass from the readers to the site, a whole review aside."""

from datetime import date
from typing import Literal

from msgspec import Struct

from site_builder import ids, vocabulary

NoteKind = Literal["reply", "correction", "note", "withdrawal", "hold"]


class Settings(Struct, frozen=True):
    title: str = "Review Digest"
    description: str = "Machine peer reviews of research papers, with the objections left in."
    base_url: str = ""
    language: str = "en"
    editor: str = ""
    contact: str = ""
    page_size: int = 30
    search: Literal["full", "summaries", "off"] = "full"
    charges: Literal["warn", "withhold"] = "warn"
    topic_min_papers: int = 2


class Value(Struct, frozen=True, array_like=True, gc=False):
    pass


class Card(Value, frozen=True):
    """What lists show of a review. The main process holds these and never a whole review."""

    digest: bytes  # of the review as published: its key in the cache
    id: str
    paper: str
    paper_version: int
    review_version: int
    created: str  # ISO 8601 in UTC, of fixed length so that it sorts; empty if unknown
    week: str
    verdict: str
    confidence: str
    novelty: float | None
    risk: str
    model: str
    one_model: bool | None  # None if fewer than two stages name their model
    headline: str
    objection: str
    objector: str
    skeptic: str
    recommendation: str
    contested: bool
    has_test: bool
    redacted: bool
    withheld: bool

    @property
    def skeptic_dissents(self) -> bool:
        return vocabulary.skeptic_dissents(self.verdict, self.skeptic)

    @property
    def referee_dissents(self) -> bool:
        return vocabulary.referee_dissents(self.verdict, self.recommendation)


class Paper(Value, frozen=True):
    id: str
    title: str = ""
    authors: tuple[str, ...] = ()
    bibtex_authors: tuple[str, ...] = ()  # "Surname, Given", where the file says which is which
    abstract: str = ""
    categories: tuple[str, ...] = ()
    comments: str = ""
    journal: str = ""
    doi: str = ""
    latest_version: int = 0


class Document(Value, frozen=True):
    """The editor's Markdown, rendered. In each form `urls.ROOT` stands for the site's root."""

    html: str = ""
    email_html: str = ""
    markdown: str = ""
    text: str = ""
    opening: str = ""  # the text of its first paragraph


class Note(Value, frozen=True):
    paper: str
    kind: NoteKind
    date: date | None
    by: str
    review: str
    redact: tuple[str, ...]
    allow: tuple[str, ...]
    body: Document

    def is_about(self, card: Card) -> bool:
        return ids.names_review(self.review, card.id)


class Issue(Value, frozen=True):
    week: str
    title: str
    date: date
    picks: tuple[str, ...]
    draft: bool
    body: Document


class Page(Value, frozen=True):
    address: str
    title: str
    description: str
    body: Document
