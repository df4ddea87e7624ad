"""A review, as far as it may be published. These types are the allow-list.

Names follow the record, so that a path in a note, a message and a template is the same path.
"""

from datetime import datetime
from enum import Enum, auto
from typing import Annotated, NamedTuple

from msgspec import Struct

_BEFORE_COMMENTS = ("Title", "Summary", "Overall", "Strength", "Review", "Main review")


class TextKind(Enum):
    """How a redaction treats a field. A plain `str` is prose, so a new field is guarded."""

    PROSE = auto()  # its text is followed into every other field and review of the paper
    NAME = auto()  # prose, but a passage that merely mentions it does not take it along
    HEADING = auto()  # followed unless it only names a place in the paper, such as "Table 2"
    LABEL = auto()  # followed only if it has grown into a statement; equal labels are common


# Stored pins cover the prose and names of a part, so no field that exists may join or leave those.
Name = Annotated[str, TextKind.NAME]
Heading = Annotated[str, TextKind.HEADING]
Label = Annotated[str, TextKind.LABEL]


class Part(Struct, frozen=True, omit_defaults=True, gc=False):
    pass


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


class Origin(Part, frozen=True):
    """What Review Digest itself defines in a record, under `review_digest`."""

    reviewer: Label = ""
    imported_from: Label = ""  # the tool or site; the rest is shown only if this is set
    license: Label = ""
    score: Label = ""  # the overall one, on the reviewer's own scale: "6 of 10"
    accept_from: float | None = None  # set if the verdict was derived from that score
    scores: tuple[Score, ...] = ()
    summary: str = ""
    passages: tuple[Passage, ...] = ()
    quotes: tuple[Quote, ...] = ()  # for each major comment, the paper's words that it is about

    def sections(self, *, before_comments: bool) -> list[Section]:
        """A review's praise stands before its comments, and its questions after them."""
        found: list[Section] = []
        for passage in self.passages:
            if passage.section or not found:
                heading = passage.section or "Review"
                found.append(Section(len(found) + 1, heading, bool(passage.marker), []))
            if passage.text:
                found[-1].texts.append(passage.text)
        return [
            section
            for section in found
            if section.texts and section.heading.startswith(_BEFORE_COMMENTS) == before_comments
        ]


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

    @property
    def main_falsifier(self) -> str:
        return self.falsifier or self.pith_extraction.falsifier
