"""One reviewer's verdicts, set against what became of the papers."""

from collections import Counter, defaultdict
from typing import NamedTuple

from site_builder import ids
from site_builder.catalog import rates
from site_builder.catalog.catalog import Catalog
from site_builder.catalog.outcomes import Kind, Outcome, outcome_of
from site_builder.model import vocabulary
from site_builder.model.paper import Paper
from site_builder.model.value import Value

KINDS: tuple[Kind, ...] = ("accepted", "rejected", "published", "unknown")
_ACCEPTING = ("ACCEPT", "CONDITIONAL")
_MISSES = {("REJECT", "accepted"), ("REJECT", "published")} | {(v, "rejected") for v in _ACCEPTING}


class Case(Value, frozen=True):
    """A standing review, with no more of its paper than may tell of an outcome."""

    verdict: str
    derived: bool
    address: str
    name: str
    paper: str
    decision: str
    venue: str
    journal: str
    comments: str
    has_title: bool


class Reviewer(Value, frozen=True):
    """Reading 10,000 comments takes too long for a plan, so jobs hold these and not outcomes."""

    name: str  # empty for the records that name none
    cases: list[Case]  # the newest first


class Miss(NamedTuple):
    case: Case
    outcome: Outcome


class Published(NamedTuple):
    verdict: str
    published: int
    papers: int
    share: rates.Estimate | None  # None if there are too few


def reviewers_in(catalog: Catalog) -> list[Reviewer]:
    """In the order in which they lead a page."""
    by_spelling = defaultdict(list)
    for entry in reversed(catalog.standing):
        card, paper = entry.card, catalog.papers[entry.card.paper]
        by_spelling[card.reviewer].append(
            Case(
                card.verdict,
                card.derived,
                entry.address,
                paper.title or card.opening,
                paper.id,
                paper.decision,
                paper.venue,
                paper.journal,
                paper.comments,
                bool(paper.title),
            )
        )
    found: dict[str, Reviewer] = {}
    for name, cases in sorted(by_spelling.items()):
        found.setdefault(name.casefold(), Reviewer(name, [])).cases.extend(cases)
    listed = [name.casefold() for name in catalog.settings.reviewers]
    return [found[key] for key in dict.fromkeys((*listed, *sorted(found))) if key in found]


class TrackRecord:
    def __init__(self, reviewer: Reviewer) -> None:
        self.name = reviewer.name
        self.papers = len(reviewer.cases)
        self.derived = sum(case.derived for case in reviewer.cases)
        self.counts: Counter[tuple[str, Kind]] = Counter()
        self.misses: dict[Kind, list[Miss]] = {kind: [] for kind in KINDS}
        self._on_arxiv: dict[str, list[bool]] = defaultdict(list)  # whether each was published
        for case in reviewer.cases:
            self._count(case)
        self.verdicts = sorted({verdict for verdict, _ in self.counts}, key=vocabulary.best_first)
        self.kinds = [kind for kind in KINDS if any(self.counts[v, kind] for v in self.verdicts)]
        self.confusion = rates.Confusion(
            true_accepts=sum(self.counts[verdict, "accepted"] for verdict in _ACCEPTING),
            false_accepts=sum(self.counts[verdict, "rejected"] for verdict in _ACCEPTING),
            false_rejects=self.counts["REJECT", "accepted"],
            true_rejects=self.counts["REJECT", "rejected"],
        )

    def _count(self, case: Case) -> None:
        outcome = outcome_of(
            Paper(
                case.paper,
                comments=case.comments,
                journal=case.journal,
                decision=case.decision,
                venue=case.venue,
            )
        )
        kind = outcome.kind if outcome else "unknown"
        self.counts[case.verdict, kind] += 1
        if outcome and (case.verdict, kind) in _MISSES:
            self.misses[kind].append(Miss(case, outcome))
        # Of a paper that was never looked up on arXiv, silence says nothing.
        is_known = (case.has_title or kind == "published") and ids.is_arxiv(case.paper)
        if is_known and kind in ("published", "unknown"):
            self._on_arxiv[case.verdict].append(kind == "published")

    @property
    def published(self) -> list[Published]:
        """By verdict, of the arXiv papers without a decision. Empty if none was published."""
        counts = [(v, sum(own), len(own)) for v in self.verdicts if (own := self._on_arxiv[v])]
        rows = [
            Published(v, n, of, rates.share(n, of) if of >= rates.FEWEST_DECISIONS else None)
            for v, n, of in counts
        ]
        return rows if any(row.published for row in rows) else []
