"""What one `publish` changed: a line of editions.jsonl.

Editors keep these lines, so a key is never renamed or given another meaning.
"""

from datetime import UTC, datetime
from typing import Annotated, Any, NamedTuple, Self

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import astuple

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
    judgement: str = ""  # a digest of its verdict and comments; a change to those restarts a wait
    # These two tell whether another review supersedes it, once its record is gone.
    reviewer: str = ""
    order: tuple[int, int, str] | None = None  # its two versions and its date
    was: str = ""  # the id that the same record had before


class NoteMark(Struct, frozen=True, order=True, array_like=True, gc=False):
    """A note that readers were shown, in so much detail that its loss differs from an edit."""

    paper: str
    review: str  # empty for a note on the paper
    kind: str
    subject: str  # the pins of its comment or verdict
    date: str  # with the time of day, if the note has one
    text: str  # a digest of its body and finding


class Prints(Struct, frozen=True, array_like=True, gc=False):
    """Four bytes of a digest for each sentence of a review, to know its words under another id."""

    comments: bytes = b""
    everything: bytes = b""


class Redaction(NamedTuple):
    paper: str
    path: str
    pin: str  # the path again for a number, which has no pin


class RemovedQuotation(NamedTuple):
    """Words of a kept-back text that were taken out of something that a person wrote."""

    paper: str
    start: str  # a digest of its first two words
    length: int  # in words
    digest: str


class Runs(NamedTuple):
    """Digests of runs of a text's words, by which a quotation is found once the text is gone."""

    paper: str
    digests: bytes


class KeptBack(Struct, omit_defaults=True):
    """What the editor kept off the site, so that a later build can stop before it returns."""

    papers: set[str] = set()
    reviews: set[str] = set()
    # By review: the digest of its record, and the path of each redacted text by its pin.
    texts: dict[str, tuple[bytes, dict[str, str]]] = {}
    charges: bool = False  # whether undecided charges were withheld
    authors: set[str] = set()  # a digest of each name that a hold has
    redactions: set[Redaction] = set()
    prints: dict[str, Prints] = {}  # by the id of a review that is held or withdrawn by itself
    quotations: set[RemovedQuotation] = set()
    runs: dict[str, Runs] = {}  # by a digest of a redacted text, or of a held or withdrawn record

    def __bool__(self) -> bool:
        return any(astuple(self))

    def __sub__(self, other: Self) -> "KeptBack":
        return KeptBack(*map(_beyond, astuple(self), astuple(other)))

    def add(self, other: Self) -> None:
        for name in self.__struct_fields__:
            value = getattr(self, name)
            value |= getattr(other, name)  # in place, as a year of editions is added up this way
            setattr(self, name, value)

    def remove(self, other: Self) -> None:
        """Unlike `-`, this takes out a review's texts and prints whatever they are."""
        for ours, theirs in zip(astuple(self), astuple(other), strict=True):
            if isinstance(ours, set):
                ours -= theirs
            elif isinstance(ours, dict):
                for key in theirs:
                    ours.pop(key, None)
        self.charges &= not other.charges


def _beyond(ours: Any, theirs: Any) -> Any:
    """What one field of a `KeptBack` has that the same field of another lacks."""
    if isinstance(ours, dict):
        return {key: value for key, value in ours.items() if theirs.get(key) != value}
    return ours - theirs if isinstance(ours, set) else ours and not theirs


class Edition(Struct, omit_defaults=True, rename={"at": "edition"}):
    """Each field holds only what is new since the edition before."""

    at: Moment
    first: bool = False  # whether it dated the reviews by their own `created_at`
    published: list[Item] = []  # the oldest review first
    seen: list[Item] = []  # reviews that stayed back; their wait counts from here
    restarted: list[Item] = []  # reviews whose wait counts from here once more
    changed: list[Item] = []  # published reviews whose record is another now
    described: list[Item] = []  # more exact items for reviews that earlier editions name
    left: list[str] = []  # the ids of published reviews that are off the site now, for any reason
    back: list[str] = []  # and of those that are on it again
    kept_back: KeptBack | None = None
    let_out: KeptBack | None = None  # what is no longer kept back
    notes: set[NoteMark] = set()
    notes_gone: set[NoteMark] = set()
    released: dict[str, str] = {}  # the key of each question that was answered, with its paper
    settings: bool | None = None  # whether site.toml has any
    site: bytes = b""  # a digest of the files that it made

    @property
    def is_empty(self) -> bool:
        return self == Edition(self.at)
