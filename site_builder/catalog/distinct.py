"""Records to reviews: each once, by paper and in order."""

from msgspec import Struct

from site_builder.decode import json_stream
from site_builder.files import readable
from site_builder.model.card import Card
from site_builder.problems import Problem, fail, quoted
from site_builder.reviews.admit import CheckedRecord


class LocatedRecord(Struct, frozen=True, gc=False):
    """A checked record, and where it lies."""

    path: str
    line: int
    number: int  # 0 in a file of one record
    checked: CheckedRecord

    def data(self) -> bytes:
        """The record, read again from its file."""
        for piece in json_stream.split_file(self.path):
            if not isinstance(piece, Problem) and self.number in (0, piece.number):
                return piece.data
        raise fail("file", "it changed while it was read", "run this again", self.path)

    def place(self, problem: Problem) -> Problem:
        line = self.line + max(problem.line - 1, 0) if self.number or problem.line else 0
        return problem.at(self.path, line, self.number)


class LocatedReview(Struct, frozen=True, gc=False):
    card: Card
    found: LocatedRecord


def age(review: LocatedReview) -> tuple[int, int, str, str]:
    card = review.card
    return card.paper_version, card.review_version, card.created, card.id


def by_paper(
    records: list[LocatedRecord], problems: list[Problem]
) -> dict[str, list[LocatedReview]]:
    """The reviews of each paper, the newest last."""
    papers: dict[str, list[LocatedReview]] = {}
    for review in _distinct(records, problems):
        papers.setdefault(review.card.paper, []).append(review)
    for reviews in papers.values():
        if len(reviews) > 1:
            reviews.sort(key=age)
    return papers


def _distinct(records: list[LocatedRecord], problems: list[Problem]) -> list[LocatedReview]:
    by_id: dict[str, LocatedReview] = {}
    disputed = set()
    for found in records:
        card = found.checked.card
        if card is None:
            problems += map(found.place, found.checked.problems)
        elif (first := by_id.get(card.id)) is None:
            by_id[card.id] = LocatedReview(card, found)
        elif first.found.checked.content != found.checked.content:
            other = f"{readable(first.found.path)}:{first.found.line}"
            cause = f"{quoted(card.id)} is also the id of a different record, at {other}"
            remedy = "delete one, or give it an id of its own"
            problems.append(found.place(Problem("error", "identity", cause, remedy, "id")))
            disputed.add(card.id)
    named = {c.found.checked.content for c in by_id.values() if not c.found.checked.id_is_derived}
    return [
        review
        for review_id, review in by_id.items()
        if review_id not in disputed
        and not (review.found.checked.id_is_derived and review.found.checked.content in named)
    ]
