"""The few reviews that open a day or a week, chosen by a rule from the model's own scores.

A model's scores can suggest papers and cannot rank them, so highlights have no numbers. The choice
reads nothing that was published after its period, and so needs no clock and no memory.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from zlib import crc32

from site_builder import ids
from site_builder.catalog.reviewed_paper import ReviewedPaper
from site_builder.editions.fates import Fates, Placed
from site_builder.model import categories, vocabulary
from site_builder.model.card import Card
from site_builder.model.editorial import Finding
from site_builder.model.entry import Entry
from site_builder.model.value import Value
from site_builder.records.standing import is_repeat, standing

_MOST = 5
# A verdict off the scale may be a Reject in other words.
_VERDICTS = {"ACCEPT": 2, "CONDITIONAL": 1}
_READING_GROUP = {"yes": 2, "maybe": 1}
_WITHDRAWAL = re.compile(r"withdr[ae]w|retract", re.IGNORECASE)


class Highlights(Value, frozen=True):
    entries: list[Entry] = []
    tied: int = 0  # how many papers had the scores of the last highlight, novelty aside


class Highlighter:
    def __init__(self, fates: Fates, papers: Mapping[str, ReviewedPaper]) -> None:
        self._fates, self._papers = fates, papers
        # Editions tell that a review was out before it was held or ruled on. It then keeps its
        # place, which stays empty, so that no past day gains a highlight.
        self._keeps_places = not fates.editions.is_implied
        self._by_day: dict[str, list[Placed]] = defaultdict(list)
        for placed in fates:
            card = placed.card
            if card.verdict in _VERDICTS and not (card.contested or card.has_charge):
                self._by_day[card.published[:10]].append(placed)

    def of_day(self, day: str) -> Highlights:
        return self._of([day])

    def of_week(self, week: str) -> Highlights:
        return self._of([ids.day_of_week(week, number).isoformat() for number in range(1, 8)])

    def _of(self, days: list[str]) -> Highlights:
        of_period = (placed for day in days for placed in self._by_day.get(day, ()))
        candidates = [placed for placed in of_period if self._is_candidate(placed, days[-1])]
        candidates.sort(key=lambda placed: _rank(placed.card))
        by_paper = {placed.card.paper: placed for placed in candidates}  # the best of each
        chosen = self._spread([p for p in candidates[::-1] if by_paper[p.card.paper] is p])
        entries = [entry for placed in chosen if (entry := self._if_still_fit(placed))]
        if not entries:
            return Highlights()
        last = _scores(entries[-1].card)
        tied = (p for p in by_paper.values() if _scores(p.card) == last and self._if_still_fit(p))
        return Highlights(entries, sum(1 for _ in tied))

    def _counts(self, placed: Placed) -> bool:
        return placed.was_public if self._keeps_places else placed.is_shown

    def _is_candidate(self, placed: Placed, last_day: str) -> bool:
        card, reviews = placed.card, self._fates.papers[placed.card.paper]
        if not (self._counts(placed) and (self._keeps_places or self._if_still_fit(placed))):
            return False
        if len(reviews) == 1:
            return True
        by_then = [p.card for p in reviews if self._counts(p) and p.at[:10] <= last_day]
        verdicts = {other.verdict for other in standing(by_then, ())}
        return verdicts <= {card.verdict, vocabulary.NO_VERDICT} and not is_repeat(card, by_then)

    def _if_still_fit(self, placed: Placed) -> Entry | None:
        """The review's entry, unless a note or the paper's authors have since spoken against it."""
        if not placed.is_shown:
            return None
        paper = self._papers[placed.card.paper]
        entry = paper.by_id[placed.card.id]
        card = entry.card
        has_gaps = card.withheld or card.redacted or card.has_near_copy
        is_mistaken = any(note.finding is Finding.MISTAKEN for note in paper.notes_of(entry))
        is_withdrawn = _WITHDRAWAL.search(paper.details.comments)
        return None if card.set_aside or has_gaps or is_mistaken or is_withdrawn else entry

    def _spread(self, ranked: list[Placed]) -> list[Placed]:
        """Within one verdict, the field with the fewest highlights has the next turn."""
        fields, taken, chosen = list(map(self._field_of, ranked)), Counter[str](), list[int]()
        left = list(range(len(ranked)))
        while left and len(chosen) < _MOST:
            verdict = ranked[left[0]].card.verdict
            alike = (at for at in left if ranked[at].card.verdict == verdict)
            best = min(alike, key=lambda at: taken[fields[at]])
            left.remove(best)
            taken[fields[best]] += 1
            chosen.append(best)
        return [ranked[at] for at in sorted(chosen)]

    def _field_of(self, placed: Placed) -> str:
        """The paper's own category, or else the review's first keyword."""
        codes = categories.present(self._fates.content.details_of(placed.card.paper).categories)
        return next(iter(codes or placed.review.keywords), "")


def _scores(card: Card) -> tuple[int, int, bool]:
    return _VERDICTS[card.verdict], _READING_GROUP.get(card.reading_group, 0), bool(card.would_cite)


def _rank(card: Card) -> tuple[object, ...]:
    """The best is the greatest. A last tie goes by lot, so that no range of ids is favoured."""
    return _scores(card), card.novelty or 0, crc32(card.paper.encode()), card.paper, card.published
