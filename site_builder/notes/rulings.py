"""Which of a paper's rulings stand, and which of them count as spot checks."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from site_builder import files
from site_builder.model.card import Card
from site_builder.model.editorial import VERDICT, Finding
from site_builder.notes.placing import PlacedNote
from site_builder.problems import Problem
from site_builder.records.standing import reviewer_of
from site_builder.screening.checked import CheckedReview


class SpotCheck(NamedTuple):
    """A major comment that was drawn at random, with the finding that stands on it."""

    card: Card
    keys: set[int]  # those of `CheckedReview.major_keys` that stand for its words
    finding: Finding


def _order(placed: PlacedNote) -> tuple[str, float, int, str]:
    """A sort key. Of rulings with one date, `x-10.md` comes after `x-9.md`."""
    note = placed.note
    seconds = note.moment.timestamp() if note.moment else 0
    return str(note.date), seconds, len(placed.file), placed.file


def _by_subject(places: list[PlacedNote]) -> dict[tuple[str, str], list[PlacedNote]]:
    """By a review's id and a comment's anchor, the rulings on that comment, the latest last."""
    rulings = defaultdict(list)
    for placed in sorted((placed for placed in places if placed.note.finding), key=_order):
        rulings[placed.review, placed.note.comment].append(placed)
    return rulings


def with_replaced_marked(places: list[PlacedNote]) -> list[PlacedNote]:
    """A later ruling replaces an earlier one. The earlier stays listed, as it changed a feed."""
    rulings = _by_subject(places)
    return [
        placed._replace(is_replaced=rulings[placed.review, placed.note.comment][-1] is not placed)
        if placed.note.finding
        else placed
        for placed in places
    ]


def spot_checks(places: list[PlacedNote], reviews: list[CheckedReview]) -> list[SpotCheck]:
    """A comment that was drawn stays in the sample when it is ruled on again, with that finding.

    It counts once, however many of its reviewer's reviews repeat it.
    """
    if not any(placed.note.sampled for placed in places):
        return []
    by_id = {review.card.id: review for review in reviews}
    keys = defaultdict(set)  # by reviewer and pin
    for review in reviews:
        for number, key in enumerate(review.major_keys, 1):
            keys[reviewer_of(review.card), review.words.pins.get(f"major-{number}")].add(key)
    checks = {}
    in_order = sorted(_by_subject(places).items(), key=lambda item: _order(item[1][-1]))
    for (review_id, comment), rulings in in_order:
        was_drawn = any(placed.note.sampled and not placed.note.is_carried for placed in rulings)
        if was_drawn and comment.startswith("major") and (finding := rulings[-1].note.finding):
            review = by_id[review_id]
            words = reviewer_of(review.card), review.words.pins[comment]
            checks[words] = SpotCheck(review.card, keys[words], finding)
    return list(checks.values())


def doubts(places: list[PlacedNote], published: list[CheckedReview]) -> Iterator[Problem]:
    """`published` are the paper's reviews that are on the site, the newest last."""
    rulings = _by_subject(places)
    by_id = {review.card.id: review for review in published}
    newest = {reviewer_of(review.card): review for review in published}
    for (review_id, comment), (*earlier, last) in rulings.items():
        if last.note.is_carried or review_id not in by_id:
            continue
        for other in earlier[-1:]:
            if other.note.moment == last.note.moment and other.note.finding != last.note.finding:
                cause = f"{files.readable(other.file)} has the same date and another finding"
                remedy = "this one is shown; delete one, or add the time, as in 2026-09-01T15:00:00"
                yield Problem("warning", "note", cause, remedy, "date").at(last.file)
        if last.note.sampled and not comment.startswith("major"):
            cause = "only major comments are drawn, so this ruling counts in no rate"
            yield Problem("warning", "note", cause, "remove the key", "sampled").at(last.file)
        review = by_id[review_id]
        later = newest[reviewer_of(review.card)]
        is_open = comment == VERDICT and (later.card.id, VERDICT) not in rulings
        if is_open and later.words.verdict_pins == review.words.verdict_pins:
            cause = f"the later review {later.card.id} has the same verdict and objection"
            remedy = "that verdict stands until a ruling names that review"
            yield Problem("warning", "note", cause, remedy, "review").at(last.file)
