"""What one `publish` changed: a line of editions.jsonl.

Editors keep these lines, so a key is never renamed or given another meaning.
"""

from datetime import UTC, datetime
from typing import Annotated, Self

from msgspec import UNSET, Meta, Struct, UnsetType

Moment = Annotated[datetime, Meta(tz=True)]
FIRST_YEAR, LAST_YEAR = 1900, 2999  # of any time that is taken, as for a record's own


def sortable(moment: datetime) -> str:
    """The time as a card has it."""
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


class Item(Struct, frozen=True, omit_defaults=True, gc=False):
    """A review, as an edition names it."""

    paper: str
    review: str
    digest: bytes = b""  # of its record, by which a later change shows
    verdict: str = ""  # empty if it is in the model's own words, since those are review text
    # A time that stands in for the edition's own. None for a review that has no date.
    at: Moment | UnsetType | None = UNSET


class KeptBack(Struct, omit_defaults=True):
    """What the editor kept off the site, so that a later build can warn if it returns."""

    papers: set[str] = set()
    reviews: set[str] = set()
    # By review: the digest of its record, and the path of each redacted text by its pin.
    texts: dict[str, tuple[bytes, dict[str, str]]] = {}
    charges: bool = False  # whether undecided charges were withheld

    def __bool__(self) -> bool:
        return bool(self.papers or self.reviews or self.texts or self.charges)

    def __sub__(self, other: Self) -> "KeptBack":
        return KeptBack(
            self.papers - other.papers,
            self.reviews - other.reviews,
            {
                review: kept
                for review, kept in self.texts.items()
                if other.texts.get(review) != kept
            },
            self.charges and not other.charges,
        )

    def add(self, other: Self) -> None:
        self.papers |= other.papers
        self.reviews |= other.reviews
        self.texts |= other.texts
        self.charges |= other.charges

    def remove(self, other: Self) -> None:
        self.papers -= other.papers
        self.reviews -= other.reviews
        for review in other.texts:
            self.texts.pop(review, None)
        self.charges &= not other.charges


class Edition(Struct, omit_defaults=True, rename={"at": "edition"}):
    """Each field holds only what is new since the edition before."""

    at: Moment
    first: bool = False  # whether it dated the reviews by their own `created_at`
    published: list[Item] = []  # the oldest review first
    seen: list[Item] = []  # reviews that stayed back; their wait counts from here
    changed: list[Item] = []  # published reviews whose record is another now
    left: list[str] = []  # the ids of published reviews that are off the site now, for any reason
    back: list[str] = []  # and of those that are on it again
    kept_back: KeptBack | None = None
    let_out: KeptBack | None = None  # what is no longer kept back
    site: bytes = b""  # a digest of the files that it made

    @property
    def is_empty(self) -> bool:
        return self == Edition(self.at)
