"""What the editor wrote: notes, issues and pages."""

import datetime
from typing import Literal

from site_builder import ids
from site_builder.model.card import Card
from site_builder.model.value import Value

NoteKind = Literal["reply", "correction", "note", "withdrawal", "hold"]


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
    review: str
    redact: tuple[str, ...]
    allow: tuple[str, ...]
    body: Document

    def is_about(self, card: Card) -> bool:
        return ids.names_review(self.review, card.id)


class Issue(Value, frozen=True):
    week: str
    title: str
    date: datetime.date
    picks: tuple[str, ...]
    draft: bool
    body: Document


class Page(Value, frozen=True):
    address: str
    title: str
    description: str
    body: Document
