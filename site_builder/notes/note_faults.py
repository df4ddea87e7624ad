"""What is wrong with a note, given the reviews that there are.

A fault in a note that keeps text back is fatal, since building without that note would publish the
text. Any other fault is a warning, and so is one that a new export has caused: the review is then
in doubt, and the rest of the site goes out.
"""

from collections.abc import Collection, Iterator
from difflib import get_close_matches
from functools import cached_property

from site_builder import ids
from site_builder.model.editorial import Note
from site_builder.problems import BRIEF, Level, Problem, quoted
from site_builder.records import field_paths
from site_builder.screening.checked import CheckedReview
from site_builder.screening.redaction import sentence_paths


class SimilarIds:
    """Finds the paper that a mistyped id may mean."""

    def __init__(self, papers: Collection[str]) -> None:
        self._papers = papers
        self._wide_searches_left = BRIEF

    @cached_property
    def _by_lower_case(self) -> dict[str, str]:
        return {paper.lower(): paper for paper in self._papers}

    @cached_property
    def _characters(self) -> set[str]:
        return set("".join(self._by_lower_case))

    def nearest(self, typed: str) -> str | None:
        typed = typed.lower()
        candidates = self._by_lower_case.keys() & self._one_slip_from(typed)
        # Comparing with thousands of ids is slow, so only the notes that a build lists get that.
        if not candidates and self._wide_searches_left:
            self._wide_searches_left -= 1
            start, end = typed[:4], typed[-4:]
            candidates = {p for p in self._by_lower_case if p[:4] == start or p[-4:] == end}
        close = get_close_matches(typed, candidates, n=len(candidates) + 1, cutoff=0.75)
        swapped = [paper for paper in close[:5] if sorted(paper) == sorted(typed)]
        return self._by_lower_case[(swapped or close)[0]] if close else None

    def _one_slip_from(self, typed: str) -> set[str]:
        """Each text that differs by two swapped characters, or one missing, extra or wrong one."""
        texts = set()
        for index in range(len(typed) + 1):
            head, tail = typed[:index], typed[index:]
            texts |= {head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]}
            texts |= {head + new + rest for new in self._characters for rest in (tail, tail[1:])}
        return texts


def _level(note: Note) -> Level:
    keeps_back = note.redact or note.allow or (note.kind.removes and note.scope == "review")
    return "fatal" if keeps_back else "warning"


def of_unknown_paper(note: Note, similar_ids: SimilarIds) -> Problem:
    remedy = "correct the id, or delete the note"
    if nearest := similar_ids.nearest(note.paper):
        remedy = f'did you mean "{nearest}"? If not, {remedy}'
    if not note.kind.removes:
        cause = f"no readable record reviews {note.paper}"
        return Problem(_level(note), "note", cause, remedy, "paper")
    effect = "nothing is being held" + ("" if note.kind.holds else " back or withdrawn")
    cause = f"{effect}, because no record reviews {note.paper}"
    return Problem("warning", "note", cause, remedy, "paper")


def of_paper_removal(note: Note, reviews: list[CheckedReview]) -> Iterator[Problem]:
    """Warns if the note also covers a review that its writer cannot have seen."""
    newest = reviews[-1].card
    day = (newest.published or newest.created)[:10]
    is_later = note.date is not None and day > note.date.isoformat()
    named = ids.named_reviews(note.review, [review.card.id for review in reviews])
    if is_later or (note.review and newest.id not in named):
        cause = f"the {note.kind} also covers a later review of {note.paper} ({newest.id[:8]})"
        remedy = 'to publish that, name the earlier one and add scope = "review"'
        yield Problem("warning", "note", cause, remedy)


def of_review(
    note: Note, reviews: list[CheckedReview], meant: list[CheckedReview]
) -> Iterator[Problem]:
    """For a note that means several of the reviews, or none."""
    if note.review and (meant or not _is_pinned_in(note, reviews)):
        count = "more than one review" if meant else "no review"
        cause = f"{quoted(note.review)} starts the id of {count} of {note.paper}"
        listed = [review.card.id for review in (meant or reviews)[-BRIEF:]]
        yield Problem(_level(note), "note", cause, f"its reviews are {', '.join(listed)}", "review")


def _is_pinned_in(note: Note, reviews: list[CheckedReview]) -> bool:
    """Whether all the text that the note pins is there, as when a record returns with a new id."""
    pins = {pin for review in reviews for pin in review.matched_rules}
    paths = (*note.redact, *note.allow)
    return bool(paths) and not note.kind.removes and all(note.pins.get(p) in pins for p in paths)


def of_fields(note: Note, review: CheckedReview) -> Iterator[tuple[str, Problem]]:
    """Each field that the completed note decides on and that the review lacks, with its fault."""
    for key, paths in (("redact", note.redact), ("allow", note.allow)):
        for path in paths:
            if note.pins.get(path, path) in review.matched_rules:
                continue
            if path == "verdict" and key == "redact" and path not in note.pins:
                cause, remedy = "no page can do without verdict", "withdraw or hold the review"
            elif path in note.pins:
                cause = f"the text that you decided on at {quoted(path)} is gone from the review"
                remedy = "read the review again, then decide anew or take the field off this note"
            else:
                cause = f"the review publishes no field {quoted(path)}"
                remedy = 'write its path as in "referee_report.minor_comments[0]", counting from 0'
            if not field_paths.is_built_in(sentence_paths.field_of(path) or path):
                remedy += "; a further stage's field must be named in a [[stage]] table"
            yield path, Problem("fatal", "note", cause, remedy, key)
