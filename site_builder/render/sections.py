"""The sections of a review's page, in their order. A review has only those that it can fill."""

from collections.abc import Iterator
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple

from site_builder.model.editorial import Note
from site_builder.model.entry import Entry
from site_builder.model.review import Origin, Quote, Review
from site_builder.model.settings import StageTable
from site_builder.render import citations, comments
from site_builder.render.filters import ProseContext
from site_builder.render.places import Pages, texts_of_passages
from site_builder.render.stages import shown_stages

_EXPLANATION = attrgetter(
    *("pith_summary", "weakest_assumption_plain", "core_discovery", "key_machinery"),
    *("forward_implications", "pith_inferences"),
)
_SKEPTICS_CASE = attrgetter("headline", "load_bearing_attack", "concrete_test", "rationale")

NumberedNotes = list[tuple[int, Note]]  # the numbers make their anchors


class Section(NamedTuple):
    macro: str  # as in "paper_folds.letter", for the macro `letter` of paper_folds.html
    values: dict[str, Any]  # the macro's arguments
    anchor: str = ""
    link: str = ""  # its words under "On this page", if it is listed there


class FilledSection(NamedTuple):
    macro: str
    html: str
    anchor: str
    link: str


class ShownComment(NamedTuple):
    anchor: str
    number: int
    heading: str
    text: str
    digest: str  # only of a major comment; a shared link finds the text by it
    quotes: tuple[Quote, ...]  # the paper's words that it is about
    notes: NumberedNotes
    opens_at_heading: bool  # whether a shared link does, as more stands before the text


def lead_of(review: Review) -> str:
    """The one-line summary stands in for a lead, unless a subtitle does."""
    return review.lead or ("" if review.pith_extraction.feed_subtitle else review.one_line_summary)


class ReviewSections:
    """The sections that come from the review itself. `notes_at` has its notes by their anchors."""

    def __init__(
        self,
        entry: Entry,
        review: Review,
        typeset: dict[str, str],
        tags: tuple[str, ...],
        notes_at: dict[str, NumberedNotes],
        pages: Pages | None,
    ) -> None:
        self._entry, self._card, self._review = entry, entry.card, review
        self._tags, self._notes_at = tags, notes_at
        self._cited = citations.joined(review)
        self._origin = review.review_digest if entry.card.imported else Origin()
        anchors = citations.anchors(self._cited)
        card = entry.card
        self._context = ProseContext(anchors, typeset, {}, card.is_markdown, card.imported, pages)
        self._majors = self._shown("major")

    def _section(self, macro: str, link: str = "", **values: Any) -> Section:
        """Its anchor is its `id`, or else the name of its macro."""
        anchor = values.get("id") or macro.partition(".")[2]
        return Section(macro, values | {"context": self._context}, anchor, link)

    def main(self) -> Iterator[Section]:
        """The major comments in short, the falsifier, people's notes, and the comments in full."""
        review, is_imported = self._review, self._card.imported
        if self._majors:
            heading = self._origin.major_title if is_imported else "Major comments"
            yield self._section("paper_text.openings", heading=heading, comments=self._majors)
        if text := review.main_falsifier:
            texts = list(dict.fromkeys((text, review.pith_extraction.falsifier)))
            yield self._section("paper_text.falsifier", "Falsifier", texts=texts, tags=self._tags)
        if "" in self._notes_at:
            yield Section("paper_text.notes", {"notes": self._notes_at[""]})
        if self._cites_a_page():
            yield self._section("paper_text.located")
        if is_imported:
            yield from self._as_its_reviewer_arranged_it()
        else:
            yield from self._comments("major", "Major comments")

    def _cites_a_page(self) -> bool:
        if (pages := self._context.pages) is None:
            return False
        passages = (pages.cited([text]) for text in texts_of_passages(self._review))
        return any(page for own in chain(pages.of_comments.values(), passages) for _, page in own)

    def claim(self) -> Iterator[Section]:
        subtitle, text = self._review.pith_extraction.feed_subtitle, lead_of(self._review)
        if subtitle or self._review.lead or text not in ("", self._entry.heading):
            yield self._section("paper_text.lead", subtitle=subtitle, text=text)

    def _as_its_reviewer_arranged_it(self) -> Iterator[Section]:
        origin = self._origin
        if origin.summary:
            yield self._passages("summary", "Summary", [origin.summary], is_list=False)
        for part in origin.sections(before_comments=True):
            yield self._passages(f"part-{part.number}", part.heading, part.texts, part.is_list)
        yield from self._comments("major", origin.major_title)
        yield from self._comments("minor", origin.minor_title)
        for part in origin.sections(before_comments=False):
            yield self._passages(f"part-{part.number}", part.heading, part.texts, part.is_list)

    def _passages(self, anchor: str, heading: str, texts: list[str], is_list: bool) -> Section:
        values = {"id": anchor, "heading": heading, "texts": texts, "is_list": is_list}
        return self._section("paper_text.passages", heading, **values)

    def _comments(self, rank: str, heading: str) -> Iterator[Section]:
        if shown := self._majors if rank == "major" else self._shown(rank):
            values = {"id": rank, "heading": heading, "comments": shown, "tags": self._tags}
            yield self._section("paper_text.comments", heading, **values)

    def _shown(self, rank: str) -> list[ShownComment]:
        shown, origin, report = [], self._origin, self._review.referee_report
        items = report.major_comments if rank == "major" else report.minor_comments
        for numbered in comments.numbered(rank, items):
            quotes, notes = origin.quotes_for(numbered[0]), self._notes_at.get(numbered[0], [])
            has_more = bool(origin.quotes) or any(note.finding for _, note in notes)
            shown.append(ShownComment(*numbered, quotes, notes, has_more))
        return shown

    def stages(self, tables: tuple[StageTable, ...]) -> Iterator[Section]:
        """Where the stages stand, and then a fold for each."""
        review, card, section = self._review, self._card, self._section
        skeptic, referee, desk = review.skeptic_critique, review.referee_report, review.desk_editor
        has_skeptic = bool(skeptic.verdict_should_be or skeptic.agreement_with_reader)
        answers = (desk.reading_group or None, desk.would_cite, desk.would_accept_peer_review)
        has_desk = answers != (None, None, None)
        if has_skeptic or referee.recommendation or has_desk:
            values = {"review": review, "card": card, "has_skeptic": has_skeptic}
            yield section("paper_text.stages", "The stages", **values, has_desk=has_desk)
        if any(_EXPLANATION(part := review.pith_extraction)):
            yield section("paper_folds.explained", "The paper explained", explained=part, card=card)
        if any(_SKEPTICS_CASE(skeptic)):
            yield section("paper_folds.skeptic", "The skeptic’s case", skeptic=skeptic)
        minors = [] if card.imported else self._shown("minor")
        if referee.summary or referee.significance or minors:
            report = {"referee": referee, "minors": minors, "tags": self._tags}
            yield section("paper_folds.report", "Referee’s report", **report)
        headline = "" if desk.headline == card.objection else desk.headline
        if (text := desk.letter) or headline:
            yield section("paper_folds.letter", "The model’s letter", headline=headline, text=text)
        rulings = [note for own in self._notes_at.values() for _, note in own if note.finding]
        for stage in shown_stages(review, tables, rulings):
            link = stage.title + (" (simulated)" if stage.is_rebuttal else "")
            yield section("paper_stages.fold", link, stage=stage)._replace(anchor=stage.anchor)
        if cited := self._cited:
            yield Section("paper_folds.citations", {"cited": cited}, "citations", "Works cited")
