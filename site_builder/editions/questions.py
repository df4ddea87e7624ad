"""What the editor is asked, and what has been answered.

A doubt keeps its reviews off the site. Any other question stops the run. Notes and editions store
the keys of the answered ones, so the recipe of a key never changes.
"""

from collections.abc import Sequence, Set
from enum import StrEnum, auto
from typing import NamedTuple

from site_builder import ids
from site_builder.content.contents import Content
from site_builder.content.editions import Editions
from site_builder.digests import short_digest
from site_builder.model.value import Value
from site_builder.problems import BRIEF, fail, quoted


class Ask(StrEnum):
    DOUBT = auto()
    RETURNING = auto()  # what was kept back would be published
    VANISHING = auto()  # what was published would go


class Question(Value, frozen=True):
    kind: Ask
    paper: str
    reviews: tuple[str, ...]  # empty if it is about the paper as a whole
    key: str
    cause: str  # in words, which never quote a review
    part: str = ""  # the path of the redacted field, or the anchor of the comment that was ruled on
    file: str = ""  # the note that is in doubt


def key_of(*subject: object) -> str:
    return short_digest(subject)


class Target(NamedTuple):
    paper: str
    review: str  # empty for all of the paper's

    def names(self, paper: str, reviews: Sequence[str]) -> bool:
        return self.paper == paper and (not self.review or self.review in reviews)


class Flags(NamedTuple):
    """What one run of `build` or `publish` is told."""

    releases: Sequence[str] = ()  # as they were typed
    allow_shrink: bool = False


class Answers(NamedTuple):
    """An answer to a doubt lasts. Any other is spent by the next edition.

    Or a hold that was lifted once could be lost later without a word.
    """

    targets: tuple[Target, ...]
    allow_shrink: bool
    lasting: Set[str]  # keys
    unspent: dict[str, str]  # by each entry of a release that no edition has yet, its key

    def confirms(self, question: Question) -> bool:
        keys = self.lasting if question.kind is Ask.DOUBT else self.unspent.values()
        is_allowed = self.allow_shrink and question.kind is Ask.VANISHING
        return is_allowed or question.key in keys or self.is_target(question)

    def is_target(self, question: Question) -> bool:
        return any(target.names(question.paper, question.reviews) for target in self.targets)


def as_confirmed(question: Question, editions: Editions) -> str:
    """The entry for a release's `confirms`. With its number, it differs from any that is spent."""
    return question.key if question.kind is Ask.DOUBT else f"{len(editions.all)}-{question.key}"


def answers_of(content: Content, flags: Flags) -> Answers:
    released, confirmed = content.editorial.editions.released, content.editorial.confirmed
    return Answers(
        targets=tuple(find_target(content, name) for name in flags.releases),
        allow_shrink=flags.allow_shrink,
        lasting=released | confirmed,
        unspent={entry: entry.partition("-")[2] for entry in confirmed - released if "-" in entry},
    )


def find_target(content: Content, name: str) -> Target:
    """The review or the paper that `name` means, in the folder or in the editions."""
    editions = content.editorial.editions
    paper_of = {review: paper for paper, review in editions.known}
    paper_of |= {r.card.id: paper for paper, own in content.reviews.items() for r in own}
    if name not in paper_of:
        papers = {
            *content.reviews,
            *(paper for paper, _ in editions.known),
            *editions.kept_back.papers,
        }
        typed = ids.parse_typed_paper(name)
        alike = [paper for paper in papers if ids.loose_paper(paper) == typed.lower()]
        if typed in papers or len(alike) == 1:
            return Target(typed if typed in papers else alike[0], "")
    named = ids.named_reviews(name, paper_of) if name else []
    if len(named) == 1:
        return Target(paper_of[named[0]], named[0])
    if named:
        cause = f"{quoted(name)} starts the id of several reviews"
        raise fail("review", cause, f"write one of {', '.join(named[:BRIEF])}")
    cause = f"{quoted(name)} names no review and no paper"
    raise fail("review", cause, "`status` gives the ids")
