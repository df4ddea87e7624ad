"""With which reviews a completed note is shown. Pages, lists, feeds and search go by this."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from msgspec.structs import replace

from site_builder.model.editorial import VERDICT, Note
from site_builder.notes.field_names import with_fields_named
from site_builder.notes.targets import Completed, warning
from site_builder.problems import Problem
from site_builder.records.standing import reviewer_of
from site_builder.screening.checked import CheckedReview
from site_builder.screening.distinct import age


class PlacedNote(NamedTuple):
    file: str
    note: Note  # its `comment` is the one beneath which it stands in this review, if any
    review: str  # the id of the review that it is shown with; empty for all of the paper's
    linked_review: str  # the id of the review that its links to comments mean; empty if in doubt
    is_replaced: bool = False  # a later ruling is on the same comment, so this one is not shown

    @property
    def is_shown(self) -> bool:
        return self.note.is_shown and not self.is_replaced


def places_of(
    completed: Completed, reviews: list[CheckedReview], published: Set[str]
) -> tuple[list[PlacedNote], list[Problem]]:
    """Where a note belongs, and what is in doubt.

    A note on a comment of a `published` review also belongs to each later one that repeats it.
    A ruling is on the words themselves, so it belongs to the earlier ones too.
    """
    path, note, review, _, may_be_unread, doubts, _ = completed
    if note.finding and not note.comment:  # a finding on the whole review would mislead
        return [], doubts
    repeats = []
    if review and note.comment not in ("", VERDICT):
        repeats = list(_repeats(review, note, reviews, published))
    note = replace(note, body=with_fields_named(note, review, reviews))
    places = [PlacedNote(path, note, note.review, "" if may_be_unread else note.review)]
    if review and note.review not in published:
        return places, doubts + [_gone_with_its_review(later) for later, _ in repeats[:1]]
    places += (
        PlacedNote(path, replace(note, comment=anchor, is_carried=True), later, note.review)
        for later, anchor in repeats
    )
    return places, doubts


def _repeats(
    review: CheckedReview, note: Note, reviews: list[CheckedReview], published: Set[str]
) -> Iterator[tuple[str, str]]:
    """The id of each such review by the same reviewer, and the comment's anchor there."""
    pin = review.words.pins[note.comment]
    for other in reviews:
        is_reached = other.card.id != review.card.id if note.finding else age(other) > age(review)
        is_by_same = reviewer_of(other.card) == reviewer_of(review.card)
        if is_reached and is_by_same and other.card.id in published:
            anchors = [anchor for anchor, own in other.words.pins.items() if own == pin]
            if anchors:
                yield other.card.id, anchors[0]


def _gone_with_its_review(later: str) -> Problem:
    cause = f"its review is off the site and so is the note, but {later} repeats its comment"
    return warning(cause, "to show it there, name that review", "review")
