"""A published review, as lists and links know it."""

from typing import Any, Self

from msgspec.msgpack import encode
from msgspec.structs import replace
from xxhash import xxh3_64_intdigest

from site_builder import ids
from site_builder.model import categories, vocabulary
from site_builder.model.card import Card
from site_builder.model.editorial import NoteKind
from site_builder.model.fate import Fate
from site_builder.model.paper import Paper
from site_builder.model.value import Value


class Entry(Value, frozen=True):
    """A review as a list shows it."""

    card: Card
    address: str
    title: str  # the paper's
    byline: str  # the paper's authors in short
    categories: tuple[str, ...]  # the paper's own, and then those that cross-list it
    fate: Fate  # only the editor is shown a review that is not live
    marks: tuple[NoteKind, ...]  # the kinds of note on its page
    superseded: bool  # by a later review of the same reviewer
    others: tuple[tuple[str, str], ...]  # reviewer and verdict of each other standing review
    disagreeing: tuple[tuple[str, str], ...]  # those with another verdict, which is in words here
    key: int = 0  # a digest of all the other fields, which `of` fills in

    @classmethod
    def of(cls, card: Card, address: str, paper: Paper, **fields: Any) -> Self:
        codes = categories.present(paper.categories)
        entry = cls(card, address, paper.title, paper.byline, codes, **fields)
        return replace(entry, key=xxh3_64_intdigest(encode(entry)))

    @property
    def disputed(self) -> bool:
        """Whether the paper's reviewers give different verdicts."""
        verdicts = {self.card.verdict, *(verdict for _, verdict in self.others)}
        return len(verdicts - {vocabulary.NO_VERDICT}) > 1

    @property
    def flags(self) -> list[str]:
        """What a reader must hear beside the verdict, for places that cannot show a row."""
        card, label = self.card, vocabulary.label
        flags = {
            "Not yet published": card.awaiting,
            "Superseded by a later review": self.superseded,
            f"Contested: the skeptic says {label(card.skeptic)}": card.skeptic_dissents,
            f"Contested: the referee says {label(card.recommendation)}": card.referee_dissents,
            "Its machine reviewers disagree": self.disputed,
        }
        raised = [words for words, applies in flags.items() if applies]
        return raised + [kind.label for kind in self.marks]

    @property
    def heading(self) -> str:
        return self.card.headline or self.title or self.card.opening or ids.cite(self.card.paper)


class Link(Value, frozen=True):
    address: str
    name: str
    count: int = 0  # of the papers in the list that it leads to
    code: str = ""  # an arXiv category's, which stands beside its name
