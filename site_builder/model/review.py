"""A review, as far as it may be published. These types and `[[stage]]` are the allow-list.

Names follow the record, so that a path in a note, a message and a template is the same path.
"""

import re
from datetime import datetime
from enum import Enum, auto
from typing import Annotated, NamedTuple

from msgspec import Struct

_BEFORE_COMMENTS = (
    *("Title", "Summary", "Overall", "Strength", "Review", "Main review"),
    *("Feedback", "AI review", "Reasons to accept"),
)
CONTINUED = ", continued"  # ends the heading of what a section says after its weaknesses
# The name of an imported section from whose running text the comments may have been taken.
MAY_HOLD_COMMENTS = re.compile(r"weakness|review$|feedback$", re.IGNORECASE)


class TextKind(Enum):
    """Whether redacting a field also removes copies of its text from the paper's other fields.

    A plain `str` is prose, so a new field is guarded.
    """

    PROSE = auto()  # copies go
    NAME = auto()  # copies go, but the name stays when a passage that mentions it is redacted
    HEADING = auto()  # copies go, unless it only names a place in the paper, such as "Table 2"
    LABEL = auto()  # copies go only if it is a whole statement, since equal labels are common


# Notes store a digest of all the prose and names in a part. So an existing field must never change
# from one of those two kinds to a heading or label, or the other way.
Name = Annotated[str, TextKind.NAME]
Heading = Annotated[str, TextKind.HEADING]
Label = Annotated[str, TextKind.LABEL]


class Part(Struct, frozen=True, omit_defaults=True, gc=False):
    """An object in a record. Each field is a plain value, a `Part`, or a tuple of one of those."""


class Comment(Part, frozen=True):
    section: Heading = ""
    comment: str = ""


class CitedWork(Part, frozen=True):
    cited_title: Annotated[str | None, TextKind.NAME] = None
    cited_arxiv_id: Annotated[str | None, TextKind.LABEL] = None
    evidence_quote: str = ""


class CitedMarker(Part, frozen=True):
    marker: Label = ""
    why: str = ""


class ModelSet(Part, frozen=True):
    reader: Label = ""


class Skeptic(Part, frozen=True):
    model: Label = ""
    headline: str = ""
    load_bearing_attack: str = ""
    rationale: str = ""
    concrete_test: str = ""
    verdict_should_be: Label = ""
    agreement_with_reader: Label = ""


class Referee(Part, frozen=True):
    model: Label = ""
    summary: str = ""
    significance: str = ""
    major_comments: tuple[Comment, ...] = ()
    minor_comments: tuple[Comment, ...] = ()
    recommendation: Label = ""


class DeskEditor(Part, frozen=True):
    model: Label = ""
    headline: str = ""
    letter: str = ""
    would_cite: bool | None = None
    reading_group: Label = ""
    would_accept_peer_review: bool | None = None


class Extraction(Part, frozen=True):
    model: Label = ""
    feed_headline: str = ""
    feed_subtitle: str = ""
    feed_emoji: Label = ""
    headline: str = ""
    pith_summary: str = ""
    core_discovery: str = ""
    key_machinery: str = ""
    weakest_assumption_plain: str = ""
    falsifier: str = ""
    forward_implications: tuple[str, ...] = ()
    pith_inferences: tuple[str, ...] = ()
    keywords: tuple[Name, ...] = ()
    msc: tuple[str, ...] = ()
    pacs: tuple[str, ...] = ()
    supporting_citations: tuple[CitedMarker, ...] = ()


class Score(Part, frozen=True):
    section: Label = ""  # what is scored, such as "Soundness"
    score: Label = ""


class Passage(Part, frozen=True):
    """A heading, a paragraph or a list's item. Each stands alone, so that it is redacted alone."""

    section: Label = ""
    marker: Label = ""  # set on a heading whose passages are the items of a list
    text: str = ""


class Quote(Part, frozen=True):
    section: Label = ""  # the kind of comment, such as "Technical"
    text: str = ""


class Section(NamedTuple):
    number: int
    heading: str
    is_list: bool
    texts: list[str]

    @property
    def is_before_comments(self) -> bool:
        return self.heading.startswith(_BEFORE_COMMENTS) and not self.heading.endswith(CONTINUED)


class Origin(Part, frozen=True):
    """The record's `review_digest` object: who reviewed, and what an import brought along."""

    reviewer: Label = ""
    imported_from: Label = ""  # the tool or site; the rest is shown only if this is set
    license: Label = ""
    score: Label = ""  # the overall one, on the reviewer's own scale: "6 of 10"
    accept_from: float | None = None  # set if the verdict was derived from that score
    scores: tuple[Score, ...] = ()
    summary: str = ""
    passages: tuple[Passage, ...] = ()
    quotes: tuple[Quote, ...] = ()  # for each major comment, the paper's words that it is about
    minor_quotes: tuple[Quote, ...] = ()  # the same for each minor comment
    # The reviewer's own headings, for comments that were found under one inside a longer text.
    major_heading: Label = ""
    minor_heading: Label = ""
    is_private: bool = False  # a later import found that not everyone may read it at its source

    @property
    def is_markdown(self) -> bool:
        """Whether the review was written for a site that reads it as Markdown."""
        return self.imported_from == "OpenReview"

    @property
    def major_title(self) -> str:
        return self.major_heading or ("Comments" if self.quotes else "Weaknesses")

    @property
    def minor_title(self) -> str:
        return self.minor_heading or "Minor comments"

    def quotes_for(self, anchor: str) -> tuple[Quote, ...]:
        """The quote of the comment with this anchor, such as "minor-2", if it has one."""
        rank, _, number = anchor.partition("-")
        return (self.quotes if rank == "major" else self.minor_quotes)[
            int(number) - 1 : int(number)
        ]

    def sections(self, *, before_comments: bool) -> list[Section]:
        """The passages by heading. Praise is shown before the comments, and questions after."""
        sections: list[Section] = []
        for passage in self.passages:
            if passage.section or not sections:
                heading = passage.section or "Review"
                sections.append(Section(len(sections) + 1, heading, bool(passage.marker), []))
            if passage.text:
                sections[-1].texts.append(passage.text)
        return [s for s in sections if s.texts and s.is_before_comments == before_comments]


class Review(Part, frozen=True):
    id: Label = ""
    arxiv_id: Label = ""
    paper_version: int | None = None
    review_version: int | None = None
    created_at: datetime | None = None
    verdict: Label = ""
    confidence: Label = ""
    novelty_score: float | None = None
    correctness_risk: Label = ""
    formal_verification: Label = ""
    parameter_count: int | None = None
    discovery_kind: Label = ""
    one_line_summary: str = ""
    lead: str = ""
    falsifier: str = ""
    model_set: ModelSet = ModelSet()
    supporting_citations: tuple[CitedWork, ...] = ()
    skeptic_critique: Skeptic = Skeptic()
    referee_report: Referee = Referee()
    desk_editor: DeskEditor = DeskEditor()
    pith_extraction: Extraction = Extraction()
    review_digest: Origin = Origin()
    # No key of a record. By path, the values that the editor's `[[stage]]` tables name.
    stage_texts: dict[str, str] = {}

    @property
    def main_falsifier(self) -> str:
        return self.falsifier or self.pith_extraction.falsifier
