"""Which review and which comment a note belongs to. Pages, lists, feeds and search go by this.

A comment is known by its anchor, such as "major-2".
"""

from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from msgspec.structs import replace

from site_builder import ids
from site_builder.content.notes import NoteFile
from site_builder.model.editorial import VERDICT, Note
from site_builder.notes.field_names import with_fields_named
from site_builder.problems import BRIEF, Problem
from site_builder.records.standing import precedence, reviewer_of
from site_builder.screening.checked import CheckedReview
from site_builder.screening.comment_words import CommentWords
from site_builder.screening.distinct import age

_NO_WORDS = CommentWords()


class PlacedNote(NamedTuple):
    file: str
    note: Note  # its `comment` is the one beneath which it stands in this review, if any
    review: str  # the id of the review that it is shown with; empty for all of the paper's
    linked_review: str  # the id of the review that its links to comments mean; empty if in doubt
    is_replaced: bool = False  # a later ruling is on the same comment, so this one is not shown

    @property
    def is_shown(self) -> bool:
        return self.note.is_shown and not self.is_replaced


def reviews_meant(
    note: Note, reviews: list[CheckedReview], reviewers: Sequence[str]
) -> list[CheckedReview]:
    """The reviews that the note names, or else the newest that was public on the note's date.

    If there is no such review, the note is about the paper as a whole.
    """
    if note.review:
        named = set(ids.named_reviews(note.review, [review.card.id for review in reviews]))
        return [r for r in reviews if r.card.id in named] or _with_pinned_words(note, reviews)
    # Of reviews that are equally new, `max` takes the first: the leading reviewer's.
    earlier = sorted(_possible(note, reviews), key=lambda r: precedence(r.card, reviewers))
    return [max(earlier, key=lambda review: age(review)[:3])] if earlier else []


def _with_pinned_words(note: Note, reviews: list[CheckedReview]) -> list[CheckedReview]:
    """For a note whose review is gone, as when the record came back under a new id.

    Gives the first review that has the words which the note pins, if only one reviewer wrote them.
    """
    pin = note.pins.get(note.comment)
    if not pin or note.kind.removes:
        return []
    if note.comment == VERDICT:
        having = [r for r in reviews if words_in(r).verdict_pins.items() <= note.pins.items()]
    else:
        having = [review for review in reviews if pin in words_in(review).pins.values()]
    return having[:1] if len({reviewer_of(review.card) for review in having}) == 1 else []


def _possible(note: Note, reviews: list[CheckedReview]) -> list[CheckedReview]:
    """The reviews that the note's writer could have read; of those, the ones with its quote."""
    day = note.date.isoformat() if note.date else ""
    earlier = [review for review in reviews if "" < review.card.published[:10] <= day]
    return [review for review in earlier if words_in(review).quoting.get(note.quote)] or earlier


def words_in(review: CheckedReview) -> CommentWords:
    return review.comment_words or _NO_WORDS


def place(
    file: NoteFile, meant: str, reviews: list[CheckedReview], published: Set[str]
) -> tuple[list[PlacedNote], list[Problem]]:
    """Where a note belongs, and what is in doubt. `meant` is its review's id, or empty.

    A note on a comment of a `published` review also belongs to each later one that repeats it.
    """
    note = file.note
    review = next((review for review in reviews if review.card.id == meant), None)
    doubts = list(_doubt_of_review(note, review, reviews))
    # A review of the note's own day may have arrived after the note was written.
    may_be_unread = bool(doubts and review and review.card.published[:10] == str(note.date))
    comment = ""
    if (note.comment or note.quote) and not may_be_unread:
        # An undated review is never chosen by date, but it may be the only one.
        if len(reviews) == 1 and not (reviews[0].card.published or note.review):
            review, meant = reviews[0], reviews[0].card.id
        comment, doubt = _comment_in(note, review)
        doubts += [_warning(*doubt, "comment")] if doubt else []
    if note.finding and not comment:  # a finding on the whole review would mislead
        return [], doubts
    repeats = []
    if review and comment not in ("", VERDICT):
        repeats = list(_repeats(review, comment, reviews, published))
    note = replace(note, comment=comment, body=with_fields_named(note, review, reviews))
    places = [PlacedNote(file.path, note, meant, "" if may_be_unread else meant)]
    if meant and meant not in published:
        return places, doubts + [_gone_with_its_review(later) for later, _ in repeats[:1]]
    places += (
        PlacedNote(file.path, replace(note, comment=anchor, is_carried=True), later, meant)
        for later, anchor in repeats
    )
    return places, doubts


def _doubt_of_review(
    note: Note, taken: CheckedReview | None, reviews: list[CheckedReview]
) -> Iterator[Problem]:
    """Warns if the note names no review, and could mean another than the one that was `taken`."""
    possible = [] if note.review else _possible(note, reviews)
    if taken is None or len(possible) < 2 or words_in(taken).quoting.get(note.quote):
        return
    listed = " or ".join(review.card.id for review in possible[-BRIEF:])
    cause = f"the note could mean the review {listed}, and is shown with {taken.card.id[:8]}"
    if note.comment and taken.card.published[:10] == str(note.date):
        cause += f"; that is of the note's own day, {_without_comment(note)}"
    yield _warning(cause, 'name the one that it is about, as in review = "ITS ID"', "review")


def _without_comment(note: Note) -> str:
    return "so the ruling is left out" if note.finding else "so the note stands beneath no comment"


def _comment_in(note: Note, review: CheckedReview | None) -> tuple[str, tuple[str, str] | None]:
    """The anchor of the note's comment; or no anchor, with the cause and the remedy."""
    effect, pin = _without_comment(note), note.pins.get(note.comment)
    if review is None:
        return "", (f"its review is not known, {effect}", "name it with the key review")
    words, read_again = words_in(review), "read the review again, and write the note anew"
    if note.comment == VERDICT:
        if pin in (None, words.verdict_pins.get(VERDICT)):
            return VERDICT, None
        return "", (f"the review has another verdict now, {effect}", read_again)
    if pin:
        pinned = [anchor for anchor, other in words.pins.items() if other == pin]
        if pinned:
            return note.comment if note.comment in pinned else pinned[0], None
        return "", (f"the words of its comment are gone from the review, {effect}", read_again)
    if note.quote:
        quoting = words.quoting.get(note.quote, [])
        if len({words.pins[anchor] for anchor in quoting}) == 1:  # one text, perhaps twice
            return note.comment if note.comment in quoting else quoting[0], None
        count = "several comments have" if quoting else "no comment has"
        return "", (f"{count} the words of its quote, {effect}", "quote its comment alone")
    if note.comment in words.pins:
        return note.comment, None
    majors, minors = review.comment_counts
    count = f"{minors} minor" if note.comment.startswith("minor") else f"{majors} major"
    return "", (f"the review has {count} comments, {effect}", "count from 1")


def _repeats(
    review: CheckedReview, comment: str, reviews: list[CheckedReview], published: Set[str]
) -> Iterator[tuple[str, str]]:
    """The id of each later review by the same reviewer that has the comment, and its anchor."""
    pin = words_in(review).pins[comment]
    for later in reviews:
        is_successor = age(later) > age(review) and later.card.id in published
        if is_successor and reviewer_of(later.card) == reviewer_of(review.card):
            anchors = [anchor for anchor, other in words_in(later).pins.items() if other == pin]
            if anchors:
                yield later.card.id, anchors[0]


def _gone_with_its_review(later: str) -> Problem:
    cause = f"its review is off the site and so is the note, but {later} repeats its comment"
    return _warning(cause, "to show it there, name that review", "review")


def _warning(cause: str, remedy: str, field: str) -> Problem:
    return Problem("warning", "note", cause, remedy, field)
