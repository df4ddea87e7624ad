"""Each review with its fate. The site, the preview, `status` and `publish` are filters on this."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import chain

from site_builder.content.contents import Content
from site_builder.content.editions import Editions
from site_builder.content.notes import NoteFile
from site_builder.editions.history import History
from site_builder.editions.questions import Answers, Question
from site_builder.model.card import Card
from site_builder.model.edition import Item
from site_builder.model.fate import Fate
from site_builder.model.value import Value
from site_builder.notes import targets
from site_builder.problems import Problem
from site_builder.screening.checked import CheckedReview


class Placed(Value, frozen=True):
    review: CheckedReview
    fate: Fate
    is_shown: bool  # it is live, or the editor is shown it although it waits or is in doubt
    # It is shown, or readers may once have seen it. Pages read no other review, so that one which
    # waits leaves no trace, not even in an address.
    was_public: bool
    because: NoteFile | None = None  # the hold or the withdrawal
    until: datetime | None = None  # the end of its wait, in a forecast

    @property
    def card(self) -> Card:
        return self.review.card

    @property
    def at(self) -> str:
        """When it was published, or is forecast to be. Empty if neither is known."""
        return self.review.card.published

    @property
    def is_revised(self) -> bool:
        """Whether its address says that the review is being revised."""
        return self.was_public and not self.is_shown and self.fate in (Fate.IN_DOUBT, Fate.WAITING)


@dataclass(frozen=True)
class Fates:
    content: Content
    history: History
    answers: Answers
    papers: dict[str, list[Placed]]  # every review that there is, the newest of each paper last
    notes: dict[str, list[NoteFile]]  # by paper, with a hold on an author under each of theirs
    # Each paper that a hold or a withdrawal leaves with no review to show, even if its records are
    # gone. It comes with the withdrawal that its tombstone shows, if it has one.
    removed_papers: dict[str, NoteFile | None]
    doubts: list[Question]  # the open ones
    ended_doubts: list[Question]
    # What a new export has taken from under a note: each is the note's file, with the path of a
    # field or with "" for its review. Such a note is no mistake, and stops no build.
    outdated: set[tuple[str, str]]
    problems: list[Problem]

    def __iter__(self) -> Iterator[Placed]:
        return chain.from_iterable(self.papers.values())

    @property
    def editions(self) -> Editions:
        return self.history.editions

    @cached_property
    def by_id(self) -> dict[str, Placed]:
        return {placed.card.id: placed for placed in self}

    @cached_property
    def shown(self) -> list[Placed]:
        return [placed for placed in self if placed.is_shown]

    @cached_property
    def not_live(self) -> list[Placed]:
        return [placed for placed in self if placed.fate is not Fate.LIVE]

    @cached_property
    def pending(self) -> list[Placed]:
        return [placed for placed in self.not_live if placed.fate.is_pending]

    @cached_property
    def in_doubt(self) -> list[Placed]:
        return [placed for placed in self.not_live if placed.fate is Fate.IN_DOUBT]

    @cached_property
    def withdrawn(self) -> list[Placed]:
        return [placed for placed in self.not_live if placed.fate is Fate.WITHDRAWN]

    @cached_property
    def revised(self) -> list[Placed]:
        return [placed for placed in self.not_live if placed.is_revised]

    @cached_property
    def revised_under_new_ids(self) -> list[Item]:
        """The published reviews whose records are gone, and may be among those in doubt."""
        papers = dict.fromkeys(placed.card.paper for placed in self.in_doubt)
        gone = (item for paper in papers for item in self.history.gone.get(paper, {}).values())
        return [item for item in gone if self.was_on_site(item) and not self.removal_of(item)]

    @property
    def withdrawn_papers(self) -> dict[str, NoteFile]:
        return {paper: file for paper, file in self.removed_papers.items() if file}

    @cached_property
    def completed(self) -> dict[str, list[targets.Completed]]:
        """The same notes as in `notes`, each tied to its review and its words."""
        reviewers, completed = self.content.editorial.settings.reviewers, {}
        for paper, files in self.notes.items():
            reviews = [placed.review for placed in self.papers.get(paper, ())]
            public = [placed.review for placed in self.once_public(paper)]
            completed[paper] = [
                targets.completed(f, targets.reviews_meant(f.note, reviews, reviewers), public)
                for f in files
            ]
        return completed

    def once_public(self, paper: str) -> list[Placed]:
        return [placed for placed in self.papers.get(paper, ()) if placed.was_public]

    def unguarded(self, paper: str) -> list[Placed]:
        return [placed for placed in self.papers.get(paper, ()) if placed.fate.is_unguarded]

    def is_unselected(self, paper: str) -> bool:
        return are_unselected(self.papers.get(paper, []))

    def was_on_site(self, item: Item) -> bool:
        is_published = self.editions.publication(item.paper, item.review) is not None
        return is_published and item.review not in self.editions.off_site

    def removal_of(self, gone: Item) -> NoteFile | None:
        """The hold or the withdrawal that covers a review whose record is gone."""
        removing = (file for file in self.notes.get(gone.paper, ()) if file.note.kind.removes)
        covering = (
            file
            for file in removing
            if file.note.scope == "paper" or self.history.gone_review(file.note) == gone
        )
        return next(covering, None)


def are_unselected(reviews: list[Placed]) -> bool:
    """Whether `[[select]]` takes their paper neither now nor once its waiting reviews are out."""
    return bool(reviews) and all(placed.fate is Fate.UNSELECTED for placed in reviews)
