"""A published review, as lists and links know it."""

from site_builder import ids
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
    def heading(self) -> str:
        return self.card.headline or self.title or ids.cite(self.card.paper)


class Link(Value, frozen=True):
    address: str
    name: str
    count: int = 0
