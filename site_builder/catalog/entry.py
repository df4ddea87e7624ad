"""A published review, as lists and links know it."""

from site_builder import ids
from site_builder.model import vocabulary
from site_builder.model.card import Card
from site_builder.model.value import Value


class Entry(Value, frozen=True):
    """A review as a list shows it."""

    card: Card
    address: str
    title: str
    byline: str
    marks: tuple[str, ...]  # the kinds of note on its page
    superseded: bool  # by a later review of the same reviewer
    others: tuple[
        tuple[str, str], ...
    ]  # reviewer and verdict of the paper's other standing reviews
    key: int  # a digest of all the above

    @property
    def disputed(self) -> bool:
        """Whether the paper's reviewers give different verdicts."""
        verdicts = {self.card.verdict, *(verdict for _, verdict in self.others)}
        return len(verdicts - {"UNVERDICTED"}) > 1

    @property
    def flags(self) -> list[str]:
        """What a reader must hear beside the verdict, for places that cannot show a row."""
        card, label = self.card, vocabulary.label
        flags = {
            "Superseded by a later review": self.superseded,
            f"Contested: the skeptic says {label(card.skeptic)}": card.skeptic_dissents,
            f"Contested: the referee says {label(card.recommendation)}": card.referee_dissents,
            "Its machine reviewers disagree": self.disputed,
        }
        return [*filter(flags.get, flags), *(vocabulary.NOTE_NAMES[kind] for kind in self.marks)]

    @property
    def heading(self) -> str:
        return self.card.headline or self.title or self.card.opening or ids.cite(self.card.paper)


class Link(Value, frozen=True):
    address: str
    name: str
    count: int = 0
