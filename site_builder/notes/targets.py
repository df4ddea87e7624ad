"""Completes a note as it was typed: with its paper, its review's whole id, and its pins.

An editor may name a review by the start of its id or by a date, a comment by its number or a quote,
and a field by its path. No code past this module sees those forms. A comment is known by its
anchor, such as "major-2".
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from datetime import time
from typing import NamedTuple

from msgspec.structs import replace

from site_builder import ids
from site_builder.content.notes import NoteFile
from site_builder.model.editorial import VERDICT, Note, NoteKind
from site_builder.problems import BRIEF, Problem
from site_builder.records.standing import precedence, reviewer_of
from site_builder.screening.checked import CheckedReview
from site_builder.screening.distinct import age

_IN_FEED = (NoteKind.RULING, NoteKind.CORRECTION, NoteKind.WITHDRAWAL)


class Completed(NamedTuple):
    path: str
    # Its `review` is a whole id, or empty for the paper. Its `comment` is where the pinned words
    # stand now, or empty if they are not found.
    note: Note
    review: CheckedReview | None
    meant: list[CheckedReview]  # unless that is one review, `review` is None
    may_be_unread: bool  # the review was chosen by the date, and came out on that very day
    doubts: list[Problem]
    lacking: dict[str, object]  # the keys that its file needs, to mean the same words for good


def order_written(file: NoteFile) -> tuple[str, float, list[str]]:
    """A sort key. Of one day's notes those without a time come first, by their files' names."""
    moment = file.note.moment
    seconds = moment.timestamp() if moment and moment.time() != time() else 0
    parts = re.split(r"(\d+)", os.path.splitext(file.path)[0])
    return (
        str(file.note.date),
        seconds,
        [part.zfill(9) if part.isdigit() else part for part in parts],
    )


def notes_by_paper(files: list[NoteFile], known: Set[str]) -> dict[str, list[NoteFile]]:
    """The oldest note first. A note whose id matches only loosely, as in another letter case,
    goes to every paper that it matches.
    """
    by_loose_id = defaultdict(list)
    if any(file.note.paper not in known for file in files):
        for paper in known:
            by_loose_id[ids.loose_paper(paper)].append(paper)
    notes = defaultdict(list)
    for file in sorted(files, key=order_written):
        typed = file.note.paper
        papers = [typed] if typed in known else by_loose_id[ids.loose_paper(typed)] or [typed]
        for paper in papers:
            notes[paper].append(file._replace(note=replace(file.note, paper=paper)))
    return dict(notes)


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
        having = [r for r in reviews if r.words.verdict_pins.items() <= note.pins.items()]
    else:
        having = [review for review in reviews if pin in review.words.pins.values()]
    return having[:1] if len({reviewer_of(review.card) for review in having}) == 1 else []


def _possible(note: Note, reviews: list[CheckedReview]) -> list[CheckedReview]:
    """The reviews that the note's writer could have read; of those, the ones with its quote."""
    day = note.date.isoformat() if note.date else ""
    earlier = [review for review in reviews if "" < review.card.published[:10] <= day]
    return [review for review in earlier if review.words.quoting.get(note.quote)] or earlier


def completed(file: NoteFile, meant: list[CheckedReview], public: list[CheckedReview]) -> Completed:
    """`meant` is as `reviews_meant` gives it. `public` are the reviews that readers may know."""
    typed, review = file.note, meant[0] if len(meant) == 1 else None
    doubts = list(_doubt_of_review(typed, review, public))
    is_certain = not doubts
    # A review of the note's own day may have arrived after the note was written.
    may_be_unread = bool(doubts and review and review.card.published[:10] == str(typed.date))
    comment = ""
    if (typed.comment or typed.quote) and not (may_be_unread or typed.kind.removes):
        # An undated review is never chosen by date, but it may be the only one.
        if len(public) == 1 and not (public[0].card.published or typed.review):
            review = public[0]
        comment, doubt = _comment_in(typed, review)
        doubts += [warning(*doubt, "comment")] if doubt else []
    lost_comment = typed.comment if typed.comment in typed.pins and not comment else ""
    note, lacking = (
        replace(typed, review="", comment=comment, quote="", lost_comment=lost_comment),
        {},
    )
    if review:
        pins = _new_pins(typed, comment, review)
        note = replace(note, review=review.card.id, pins=typed.pins | pins)
        lacking = _lacking(typed, note, pins, is_certain)
    return Completed(file.path, note, review, meant, may_be_unread, doubts, lacking)


def _new_pins(typed: Note, comment: str, review: CheckedReview) -> dict[str, str]:
    pins = review.pins_of(path for path in (*typed.redact, *typed.allow) if path not in typed.pins)
    if not comment or typed.comment in typed.pins:
        return pins
    words = review.words
    return pins | (words.verdict_pins if comment == VERDICT else {comment: words.pins[comment]})


def _lacking(typed: Note, note: Note, pins: dict[str, str], is_certain: bool) -> dict[str, object]:
    """Only a note on particular words needs any. A review that was guessed is not written down,
    so that the build goes on warning of the guess.
    """
    keys: dict[str, object] = {}
    is_on_words = note.redact or note.allow or note.comment
    is_started = typed.review != note.review and ids.named_reviews(typed.review, [note.review])
    if is_on_words and is_started and is_certain:
        keys["review"] = note.review
        if typed.review and note.kind in _IN_FEED:
            keys["feed_name"] = note.feed_name
    if note.comment in pins and note.comment != typed.comment:
        keys["comment"] = note.comment
    return keys | ({"pins": note.pins} if pins else {})


def _doubt_of_review(
    note: Note, taken: CheckedReview | None, reviews: list[CheckedReview]
) -> Iterator[Problem]:
    """Warns if the note names no review, and could mean another than the one that was `taken`."""
    possible = [] if note.review else _possible(note, reviews)
    if taken is None or len(possible) < 2 or taken.words.quoting.get(note.quote):
        return
    listed = " or ".join(review.card.id for review in possible[-BRIEF:])
    cause = f"the note could mean the review {listed}, and is shown with {taken.card.id[:8]}"
    if note.comment and taken.card.published[:10] == str(note.date):
        cause += f"; that is of the note's own day, {_without_comment(note)}"
    yield warning(cause, 'name the one that it is about, as in review = "ITS ID"', "review")


def _without_comment(note: Note) -> str:
    return "so the ruling is left out" if note.finding else "so the note stands beneath no comment"


def _comment_in(note: Note, review: CheckedReview | None) -> tuple[str, tuple[str, str] | None]:
    """The anchor of the note's comment; or no anchor, with the cause and the remedy."""
    effect, pin = _without_comment(note), note.pins.get(note.comment)
    if review is None:
        return "", (f"its review is not known, {effect}", "name it with the key review")
    words, read_again = review.words, "read the review again, and write the note anew"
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


def warning(cause: str, remedy: str, field: str) -> Problem:
    return Problem("warning", "note", cause, remedy, field)
