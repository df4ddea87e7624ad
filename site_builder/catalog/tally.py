"""Counts of verdicts, for the bars on the front page, in the archive and in the statistics."""

from site_builder import ids
from site_builder.model import vocabulary
from site_builder.model.card import Card
from site_builder.model.editorial import Issue
from site_builder.model.entry import Entry
from site_builder.model.value import Value

PLACE = {verdict: place for place, verdict in enumerate(vocabulary.SCALE)}  # in `Tally.counts`


class Tally(Value, frozen=True):
    label: str
    counts: tuple[int, ...]  # reject, conditional, accept, any other; or just the total
    total: int
    contested: int = 0


class Week(Value, frozen=True):
    name: str  # as in "2026-W33"
    title: str  # of the editor's issue, if there is one
    written: bool  # whether there is one
    draft: bool
    tally: Tally

    @property
    def heading(self) -> str:
        return self.title or ids.week_name(self.name)


def tally(label: str, cards: list[Card]) -> Tally:
    counts = [0, 0, 0, 0]
    contested = 0
    for card in cards:
        counts[PLACE.get(card.verdict, 3)] += 1
        contested += card.contested
    return Tally(label, tuple(counts), len(cards), contested)


def summary_of_week(name: str, entries: list[Entry], issue: Issue | None) -> Week:
    counted = tally(name, [entry.card for entry in entries])
    if issue is None:
        return Week(name, "", written=False, draft=False, tally=counted)
    return Week(name, issue.title, written=True, draft=issue.draft, tally=counted)
