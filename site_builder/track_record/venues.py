"""Each reviewer's verdicts and scores, set against the decisions of one venue at a time.

Venues accept different shares of different papers, so no figure here spans two of them.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from math import floor
from typing import NamedTuple

from site_builder.catalog.catalog import Catalog
from site_builder.model import vocabulary
from site_builder.model.card import Card
from site_builder.model.paper import Paper
from site_builder.model.value import Value
from site_builder.records.standing import reviewer_of
from site_builder.track_record import rates
from site_builder.track_record.outcomes import kind_of_decision

ACCEPTING = ("ACCEPT", "CONDITIONAL")
_SCORE = re.compile(r"([+-]?\d{1,9}(?:\.\d{1,9})?)(?: ?(?:/|(?:out )?of) ?(\d{1,9}))?(?![\w.,])")
_MOST_BANDS = 21  # as many as a scale from 0 to 10 has in half points


class Decided(NamedTuple):
    """Papers, by what the venue decided."""

    accepted: int = 0
    rejected: int = 0


class Band(NamedTuple):
    """The papers with one score, or with a score in one range."""

    label: str
    accepted: int
    papers: int
    share: rates.Estimate


class Worth(Value, frozen=True):
    """What share of the papers with one verdict a venue accepted.

    It stands on every page with that verdict, so it is rounded, and has no counts.
    """

    venue: str
    percent: int  # a multiple of ten


class AtVenue(Value, frozen=True):
    venue: str  # empty for the decisions that name none
    by_verdict: dict[str, Decided]  # for each verdict of the scale
    by_score: list[tuple[float, Decided]]  # the lowest first; empty if the scales differ
    top_score: str  # the end of the scale, if that is known

    @property
    def confusion(self) -> rates.Confusion:
        accepting = _total(self.by_verdict[verdict] for verdict in ACCEPTING)
        return rates.Confusion(*accepting, *self.by_verdict["REJECT"])

    @property
    def scored(self) -> int:
        return sum(_total(decided for _, decided in self.by_score))

    @property
    def decisions(self) -> int:
        """Those on papers with a verdict; for a reviewer that gives none, those with a score."""
        return sum(self.confusion) or self.scored

    @property
    def auc(self) -> rates.Estimate | None:
        return rates.auc([decided for _, decided in self.by_score])

    @property
    def has_figures(self) -> bool:
        return bool(self.confusion.rates() or self.auc)

    @property
    def bands(self) -> list[Band]:
        """One for each score, or for ranges if there are many. The highest comes first."""
        groups = {f"{score:g}": [decided] for score, decided in self.by_score}
        width = 1
        while len(groups) > _MOST_BANDS:
            groups = defaultdict(list)
            for score, decided in self.by_score:
                low = floor(score / width) * width
                groups[f"{low} to under {low + width}"].append(decided)
            width *= 10
        totals = ((label, _total(group)) for label, group in reversed(groups.items()))
        return [Band(n, d.accepted, sum(d), rates.share(d.accepted, sum(d))) for n, d in totals]

    def worth_of(self, verdict: str) -> Worth | None:
        decided = self.by_verdict.get(verdict, Decided())
        if sum(decided) < rates.FEWEST_DECISIONS:
            return None
        return Worth(self.venue, 10 * floor(10 * decided.accepted / sum(decided) + 0.5))


def _total(counts: Iterable[Decided]) -> Decided:
    return Decided(*map(sum, zip(*counts, strict=True)))


@lru_cache(maxsize=1024)
def venue_key(name: str) -> str:
    """One key for "ICLR 2022" and "iclr-2022"."""
    return "".join(filter(str.isalnum, name.casefold())) or name


def venue_names(catalog: Catalog) -> dict[str, str]:
    """By key, one spelling of each venue: the first by alphabet, which prefers capitals."""
    names = sorted({paper.details.venue for paper in catalog.papers.values()}, reverse=True)
    return {venue_key(name): name for name in names}


class Venues:
    def __init__(self, catalog: Catalog) -> None:
        names, cases = venue_names(catalog), defaultdict(list)
        for entry in catalog.standing:
            card, paper = entry.card, catalog.paper_of(entry).details
            if paper.decision and (kind := kind_of_decision(paper.decision)) != "unknown":
                cases[reviewer_of(card), venue_key(paper.venue)].append((card, kind == "accepted"))
        self._by_reviewer: dict[str, dict[str, AtVenue]] = {}
        for (reviewer, key), own in sorted(cases.items(), key=lambda item: item[0]):
            if (at_venue := _at_venue(names[key], own)).decisions:
                self._by_reviewer.setdefault(reviewer, {})[key] = at_venue
        # By reviewer, verdict and venue. Under None is the venue that decided on most such papers.
        self._worth: dict[tuple[str, str, str | None], Worth] = {}
        for reviewer, venues in self._by_reviewer.items():
            for verdict in vocabulary.SCALE:
                sizes = {key: sum(venue.by_verdict[verdict]) for key, venue in venues.items()}
                for key in sorted(sizes, key=sizes.__getitem__):
                    if worth := venues[key].worth_of(verdict):
                        self._worth[reviewer, verdict, key] = worth
                        self._worth[reviewer, verdict, None] = worth

    def of(self, reviewer: str) -> list[AtVenue]:
        """In the order of the alphabet. `reviewer` is as `reviewer_of` gives it."""
        return list(self._by_reviewer.get(reviewer, {}).values())

    def worth_of(self, card: Card, paper: Paper) -> Worth | None:
        """At the paper's own venue if that has enough decisions, or else at the largest."""
        if not self._worth:
            return None
        verdict = reviewer_of(card), card.verdict
        at_own = self._worth.get((*verdict, venue_key(paper.venue))) if paper.venue else None
        return at_own or self._worth.get((*verdict, None))


def _at_venue(name: str, cases: list[tuple[Card, bool]]) -> AtVenue:
    """Each case is a review, and whether the venue accepted its paper."""
    verdicts = Counter((card.verdict, is_accepted) for card, is_accepted in cases)
    scores: Counter[tuple[float, bool]] = Counter()
    tops = set()
    for (typed, is_accepted), count in Counter((c.score, a) for c, a in cases).items():
        if score := _SCORE.match(typed.strip()):
            scores[float(score[1]), is_accepted] += count
            tops.add(score[2] or "")
    steps = sorted({step for step, _ in scores}) if len(tops - {""}) < 2 else []
    return AtVenue(
        name,
        {v: Decided(verdicts[v, True], verdicts[v, False]) for v in vocabulary.SCALE},
        [(step, Decided(scores[step, True], scores[step, False])) for step in steps],
        max(tops, default=""),
    )
