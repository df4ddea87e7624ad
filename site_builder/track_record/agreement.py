"""How often two reviewers of the same papers agree on accepting or rejecting."""

from collections import Counter, defaultdict
from itertools import combinations

from site_builder.catalog.catalog import Catalog
from site_builder.model import vocabulary
from site_builder.model.value import Value
from site_builder.records.standing import reviewer_of
from site_builder.track_record import rates
from site_builder.track_record.venues import ACCEPTING, venue_key, venue_names


class Agreement(Value, frozen=True):
    venue: str  # of the papers; empty for those that name none
    reviewers: tuple[str, str]  # as `reviewer_of` gives them
    papers: int
    agreed: int
    kappa: float | None  # None with too few papers


def agreements(catalog: Catalog) -> list[Agreement]:
    """One for each pair of reviewers at each venue. The pairs with most papers come first."""
    # By venue and pair, the papers under whether each of the two accepts.
    counts: dict[tuple[str, str, str], Counter[tuple[bool, bool]]] = defaultdict(Counter)
    for paper in (catalog.paper_of(entry) for entry in catalog.current if entry.others):
        cards = (entry.card for entry in paper.standing if entry.card.verdict in vocabulary.SCALE)
        verdicts = [(reviewer_of(card), card.verdict in ACCEPTING) for card in cards]
        venue = venue_key(paper.details.venue)
        for (first, first_accepts), (second, second_accepts) in combinations(verdicts, 2):
            counts[venue, first, second][first_accepts, second_accepts] += 1
    names, pairs = venue_names(catalog), []
    for (venue, first, second), papers in sorted(counts.items(), key=lambda item: item[0]):
        both, neither, total = papers[True, True], papers[False, False], papers.total()
        kappa = rates.kappa(both, papers[True, False], papers[False, True], neither)
        if total < rates.FEWEST_DECISIONS:
            kappa = None
        pairs.append(Agreement(names[venue], (first, second), total, both + neither, kappa))
    return sorted(pairs, key=lambda pair: -pair.papers)
