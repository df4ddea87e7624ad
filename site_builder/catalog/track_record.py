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
    on_arxiv: bool  # and looked up there: of any other paper, silence says nothing
    address: str = ""
    name: str = ""
    paper: Paper = Paper("")


class Reviewer(Value, frozen=True):
    """Reading 10,000 comments takes too long for a plan, so jobs hold these and not outcomes."""

    name: str  # empty for the records that name none
    cases: list[tuple[Case, int]]  # the newest first, each with how many papers it stands for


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
    by_spelling: dict[str, list[tuple[Case, int]]] = defaultdict(list)
    silent = []
    for entry in reversed(catalog.standing):
        card, paper = entry.card, catalog.papers[entry.card.paper]
        on_arxiv = paper.title != "" and ids.is_arxiv(paper.id)
        if paper.decision or paper.journal or paper.comments:
            hints = Paper(
                paper.id,
                comments=paper.comments,
                journal=paper.journal,
                decision=paper.decision,
                venue=paper.venue,
            )
            name = paper.title or card.opening
            case = Case(card.verdict, card.derived, on_arxiv, entry.address, name, hints)
            by_spelling[card.reviewer].append((case, 1))
        else:
            silent.append((card.reviewer, card.verdict, card.derived, on_arxiv))
    for (name, verdict, derived, on_arxiv), count in Counter(silent).items():
        by_spelling[name].append((Case(verdict, derived, on_arxiv), count))
    found: dict[str, Reviewer] = {}
    for name, cases in sorted(by_spelling.items()):
        found.setdefault(name.casefold(), Reviewer(name, [])).cases.extend(cases)
    listed = [name.casefold() for name in catalog.settings.reviewers]
    return [found[key] for key in dict.fromkeys((*listed, *sorted(found))) if key in found]


class TrackRecord:
    def __init__(self, reviewer: Reviewer) -> None:
        self.name = reviewer.name
        self.papers = sum(count for _, count in reviewer.cases)
        self.derived = sum(count for case, count in reviewer.cases if case.derived)
        self.counts: Counter[tuple[str, Kind]] = Counter()
        self.misses: dict[Kind, list[Miss]] = {kind: [] for kind in KINDS}
        self._on_arxiv: dict[str, list[bool]] = defaultdict(list)  # whether each was published
        for case, count in reviewer.cases:
            self._count(case, count)
        self.verdicts = sorted({verdict for verdict, _ in self.counts}, key=vocabulary.best_first)
        self.kinds = [kind for kind in KINDS if any(self.counts[v, kind] for v in self.verdicts)]
        self.confusion = rates.Confusion(
            true_accepts=sum(self.counts[verdict, "accepted"] for verdict in _ACCEPTING),
            false_accepts=sum(self.counts[verdict, "rejected"] for verdict in _ACCEPTING),
            false_rejects=self.counts["REJECT", "accepted"],
            true_rejects=self.counts["REJECT", "rejected"],
        )

    def _count(self, case: Case, count: int) -> None:
        outcome = outcome_of(case.paper)
        kind = outcome.kind if outcome else "unknown"
        self.counts[case.verdict, kind] += count
        if outcome and (case.verdict, kind) in _MISSES:
            self.misses[kind].append(Miss(case, outcome))
        if case.on_arxiv and kind in ("published", "unknown"):
            self._on_arxiv[case.verdict] += [kind == "published"] * count

    @property
    def published(self) -> list[Published]:
        """By verdict, of the arXiv papers without a decision. Empty if none was published."""
        counts = [(v, sum(own), len(own)) for v in self.verdicts if (own := self._on_arxiv[v])]
        rows = [
            Published(v, n, of, rates.share(n, of) if of >= rates.FEWEST_DECISIONS else None)
            for v, n, of in counts
        ]
        return rows if any(row.published for row in rows) else []
