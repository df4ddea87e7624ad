"""A review, as far as it may be published. These types are the allow-list.

Names follow the record, so that a path in a note, a message and a template is the same path.
"""

from datetime import datetime
from typing import NamedTuple

from msgspec import Struct

_BEFORE_COMMENTS = ("Title", "Summary", "Overall", "Strength", "Review", "Main review")


class Part(Struct, frozen=True, omit_defaults=True, gc=False):
    pass


class Comment(Part, frozen=True):
    section: str = ""
    comment: str = ""


class CitedWork(Part, frozen=True):
    cited_title: str | None = None
    cited_arxiv_id: str | None = None
    evidence_quote: str = ""


class CitedMarker(Part, frozen=True):
    marker: str = ""
    why: str = ""


class ModelSet(Part, frozen=True):
    reader: str = ""


class Skeptic(Part, frozen=True):
    model: str = ""
    headline: str = ""
    load_bearing_attack: str = ""
    rationale: str = ""
    concrete_test: str = ""
    verdict_should_be: str = ""
    agreement_with_reader: str = ""


class Referee(Part, frozen=True):
    model: str = ""
    summary: str = ""
    significance: str = ""
    major_comments: tuple[Comment, ...] = ()
    minor_comments: tuple[Comment, ...] = ()
    recommendation: str = ""


class DeskEditor(Part, frozen=True):
    model: str = ""
    headline: str = ""
    letter: str = ""
    would_cite: bool | None = None
    reading_group: str = ""
    would_accept_peer_review: bool | None = None


class Extraction(Part, frozen=True):
    model: str = ""
    feed_headline: str = ""
    feed_subtitle: str = ""
    feed_emoji: str = ""
    headline: str = ""
    pith_summary: str = ""
    core_discovery: str = ""
    key_machinery: str = ""
    weakest_assumption_plain: str = ""
    falsifier: str = ""
    forward_implications: tuple[str, ...] = ()
    pith_inferences: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    msc: tuple[str, ...] = ()
    pacs: tuple[str, ...] = ()
    supporting_citations: tuple[CitedMarker, ...] = ()


class Score(Part, frozen=True):
    section: str = ""  # what is scored, such as "Soundness"
    score: str = ""


class Passage(Part, frozen=True):
    """A heading, a paragraph or a list's item. Each stands alone, so that it is redacted alone."""

    section: str = ""
    marker: str = ""  # set on a heading whose passages are the items of a list
    text: str = ""


class Quote(Part, frozen=True):
    section: str = ""  # the kind of comment, such as "Technical"
    text: str = ""


class Section(NamedTuple):
    number: int
    heading: str
    is_list: bool
    texts: list[str]


class Origin(Part, frozen=True):
    """What Review Digest itself defines in a record, under `review_digest`."""

    reviewer: str = ""
    imported_from: str = ""  # the tool or site; the rest is shown only if this is set
    license: str = ""
    score: str = ""  # the overall one, on the reviewer's own scale: "6 of 10"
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
    id: str = ""
    arxiv_id: str = ""
    paper_version: int | None = None
    review_version: int | None = None
    created_at: datetime | None = None
    verdict: str = ""
    confidence: str = ""
    novelty_score: float | None = None
    correctness_risk: str = ""
    formal_verification: str = ""
    parameter_count: int | None = None
    discovery_kind: str = ""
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
