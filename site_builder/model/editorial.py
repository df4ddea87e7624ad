"""What the editor wrote: notes, issues and pages."""

import datetime
from typing import Literal

from site_builder.model.value import Value

NoteKind = Literal["reply", "correction", "note", "withdrawal", "hold"]
Scope = Literal["paper", "review"]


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
    date: datetime.date | None
    by: str
    review: str  # a review's id or its start
    comment: str  # the anchor of the comment that it answers
    quote: str  # some words of that comment
    scope: Scope
    redact: tuple[str, ...]
    allow: tuple[str, ...]
    pins: dict[str, str]  # by path, the digest of the text that the editor read there
    body: Document
    is_carried: bool = False  # it is shown with a later review that repeats its comment

    @property
    def removes(self) -> bool:
        return self.kind in ("hold", "withdrawal")


class Issue(Value, frozen=True):
    week: str
    title: str
    date: datetime.date
    picks: dict[str, Document]  # each paper, with the editor's reason
    picked_reviews: dict[str, str]  # by paper, the review's id or its start; empty if not named
    draft: bool
    body: Document
    pick_links: dict[str, str] = {}  # by paper, an address that stays with the picked review


class Page(Value, frozen=True):
    address: str
    title: str
    description: str
    body: Document
