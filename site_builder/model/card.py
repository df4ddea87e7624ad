"""What the main process holds of a review."""

from collections.abc import Mapping
from typing import Self

from site_builder.model import vocabulary
from site_builder.model.value import Value


class Keywords(Value, frozen=True):
    """A review's keywords, each by the slug that it shares with its other spellings."""

    # Slug and spelling on alternate lines: as a dict they would be a third of a build's memory.
    lines: str = ""

    @classmethod
    def of(cls, spellings: Mapping[str, str]) -> Self:
        return cls("\n".join(map("\n".join, spellings.items())))

    @property
    def slugs(self) -> list[str]:
        return self.lines.splitlines()[::2]

    @property
    def spellings(self) -> dict[str, str]:
        lines = self.lines.splitlines()
        return dict(zip(lines[::2], lines[1::2], strict=True))


class Card(Value, frozen=True):
    """What lists show of a review. The main process holds these and never a whole review."""

    digest: bytes  # of the review as published: its key in the cache
    id: str
    paper: str
    paper_version: int
    review_version: int
    created: str  # ISO 8601 in UTC, of fixed length so that it sorts; empty if unknown
    week: str
    verdict: str
    confidence: str
    novelty: float | None
    risk: str
    model: str
    one_model: bool | None  # None if fewer than two stages name their model
    headline: str
    objection: str
    objector: str
    skeptic: str
    recommendation: str
    contested: bool
    has_test: bool
    redacted: bool
    withheld: bool
    reviewer: str  # empty if the record names none
    imported: bool = False
    score: str = ""  # "6 of 10"
    derived: bool = False  # the verdict follows from the score, and is not the reviewer's word
    opening: str = ""  # its first sentence, for a paper with neither headline nor title
    has_near_copy: bool = False  # of redacted text, whether it waits or the editor allowed it

    @property
    def skeptic_dissents(self) -> bool:
        return vocabulary.skeptic_dissents(self.verdict, self.skeptic)

    @property
    def referee_dissents(self) -> bool:
        return vocabulary.referee_dissents(self.verdict, self.recommendation)
