"""What the editor wrote: notes, issues and pages."""

import datetime
from enum import Enum, StrEnum, auto
from typing import Literal, Self

from site_builder.model.value import Value

Scope = Literal["paper", "review"]  # what a hold or a withdrawal covers
VERDICT = "verdict"  # stands in place of a comment's anchor, in a ruling on the verdict


class Effect(Enum):
    """What a note does to its review."""

    ANNOTATE = auto()  # the review stays; its page shows the note, and its row the note's label
    WITHDRAW = auto()  # the review goes, and a tombstone shows the note
    HOLD = auto()  # the review goes without a trace, and readers never see the note
    ANSWER = auto()  # only the note's `confirms` is read


class NoteKind(StrEnum):
    """The value is what an editor writes after `kind =`."""

    REPLY = "reply", "Author’s reply", Effect.ANNOTATE, False
    CORRECTION = "correction", "Correction", Effect.ANNOTATE
    RULING = "ruling", "Editor’s ruling", Effect.ANNOTATE
    NOTE = "note", "Editor’s note", Effect.ANNOTATE
    WITHDRAWAL = "withdrawal", "Withdrawal", Effect.WITHDRAW
    HOLD = "hold", "Hold", Effect.HOLD
    RELEASE = "release", "Release", Effect.ANSWER

    label: str
    effect: Effect
    is_by_editor: bool  # whether a note without `by` is signed with the editor's name

    def __new__(cls, value: str, label: str, effect: Effect, is_by_editor: bool = True) -> Self:
        kind = str.__new__(cls, value)
        kind._value_, kind.label, kind.effect = value, label, effect
        kind.is_by_editor = is_by_editor
        return kind

    @property
    def removes(self) -> bool:
        return self.effect in (Effect.WITHDRAW, Effect.HOLD)

    @property
    def holds(self) -> bool:
        return self.effect is Effect.HOLD

    @property
    def withdraws(self) -> bool:
        return self.effect is Effect.WITHDRAW


class Finding(StrEnum):
    """What a ruling says. The last is of a verdict, and the others are of a comment."""

    UPHELD = "upheld", "Upheld"
    MISTAKEN = "mistaken", "Mistaken"
    FIXED = "fixed", "Fixed in a later version"
    UNCLEAR = "unclear", "Unclear"
    SET_ASIDE = "set-aside", "Set aside by the editor"

    label: str

    def __new__(cls, value: str, label: str) -> Self:
        finding = str.__new__(cls, value)
        finding._value_, finding.label = value, label
        return finding

    @property
    def heading(self) -> str:
        return self.label if self is Finding.SET_ASIDE else f"{NoteKind.RULING.label}: {self.label}"


COMMENT_FINDINGS = tuple(finding for finding in Finding if finding is not Finding.SET_ASIDE)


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
    comment: str  # the anchor of the comment that it answers, or `VERDICT`
    quote: str  # some words of that comment
    scope: Scope
    redact: tuple[str, ...]  # paths of fields
    allow: tuple[str, ...]
    pins: dict[str, str]  # by path or anchor, the digest of the text that the editor read there
    body: Document
    is_carried: bool = False  # it is shown with another review that repeats its comment
    author: str = ""  # of a hold that covers every paper by this person
    finding: Finding | None = None  # of a ruling
    sampled: bool = False  # the ruling's comment was drawn at random
    moment: datetime.datetime | None = None  # `date` with any time of day, which orders rulings
    feed_name: str = ""  # `review` as it was first typed, on which its feed entry's id rests
    in_advance: bool = False  # the folder need not know its paper or author yet
    text_digest: str = ""  # of its body as it was typed, and of its finding
    former_review: str = ""  # `review` as its file has it, if that record has another id now
    lost_comment: str = ""  # the anchor that its comment had, if those words are gone

    @property
    def is_shown(self) -> bool:
        """A note that only redacts or allows has nothing to tell readers."""
        return bool(self.body.html or self.finding)

    @property
    def heading(self) -> str:
        return self.finding.heading if self.finding else self.kind.label

    @property
    def name(self) -> str:
        """For messages, as in "the hold of 2501.16992"."""
        what = "redaction" if self.redact and not self.kind.removes else self.kind
        return f"the {what} of {self.author or self.paper}"

    @property
    def subject(self) -> str:
        """As in "major comment 2". Empty for a note on the whole review."""
        return "the verdict" if self.comment == VERDICT else self.comment.replace("-", " comment ")


class Issue(Value, frozen=True):
    week: str
    title: str
    date: datetime.date
    picks: dict[str, Document]  # each paper, with the editor's reason
    picked_reviews: dict[str, str]  # by paper, the review's id or its start; empty if not named
    draft: bool
    body: Document


class Page(Value, frozen=True):
    address: str
    title: str
    description: str
    body: Document
