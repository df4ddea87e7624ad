"""Each review with its fate. The site, the preview, `status` and `publish` are filters on this."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from site_builder.content.editions import Editions
from site_builder.content.notes import NoteFile
from site_builder.model.card import Card
from site_builder.model.fate import Fate
from site_builder.model.value import Value
from site_builder.problems import Problem
from site_builder.screening.checked import CheckedReview


class Placed(Value, frozen=True):
    review: CheckedReview
    fate: Fate
    is_shown: bool  # it is live, or it is pending and the editor is shown it beforehand
    # It is shown, or readers may once have seen it. Pages read no other review, so that one which
    # waits leaves no trace, not even in an address.
    was_public: bool
    because: NoteFile | None = None  # the hold or the withdrawal

    @property
    def card(self) -> Card:
        return self.review.card

    @property
    def at(self) -> str:
        """When it was published, or is forecast to be. Empty if neither is known."""
        return self.review.card.published


@dataclass(frozen=True)
class Fates:
    papers: dict[str, list[Placed]]  # every review that there is, the newest of each paper last
    editions: Editions
    notes: dict[str, list[NoteFile]]  # by paper, with a hold on an author under each of theirs
    # Each paper that a hold or a withdrawal leaves with no review to show, even if its records are
    # gone. It comes with the withdrawal that its tombstone shows, if it has one.
    removed_papers: dict[str, NoteFile | None]
    problems: list[Problem]

    def __iter__(self) -> Iterator[Placed]:
        return chain.from_iterable(self.papers.values())

    @cached_property
    def by_id(self) -> dict[str, Placed]:
        return {placed.card.id: placed for placed in self}

    @cached_property
    def shown(self) -> list[Placed]:
        return [placed for placed in self if placed.is_shown]

    @cached_property
    def pending(self) -> list[Placed]:
        return [placed for placed in self if placed.fate.is_pending]

    @cached_property
    def withdrawn(self) -> list[Placed]:
        return [placed for placed in self if placed.fate is Fate.WITHDRAWN]

    @property
    def withdrawn_papers(self) -> dict[str, NoteFile]:
        return {paper: file for paper, file in self.removed_papers.items() if file}

    def once_public(self, paper: str) -> list[Placed]:
        return [placed for placed in self.papers.get(paper, ()) if placed.was_public]

    def is_unselected(self, paper: str) -> bool:
        return are_unselected(self.papers.get(paper, []))


def are_unselected(reviews: list[Placed]) -> bool:
    """Whether `[[select]]` takes their paper neither now nor once its waiting reviews are out."""
    return bool(reviews) and all(placed.fate is Fate.UNSELECTED for placed in reviews)
