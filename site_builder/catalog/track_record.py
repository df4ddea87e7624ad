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
# The pairs of a verdict and an outcome in which the machine was wrong.
_MISSES = {("REJECT", "accepted"), ("REJECT", "published")} | {(v, "rejected") for v in _ACCEPTING}


class Case(Value, frozen=True):
    """A standing review. Of its paper it keeps only the fields that can tell of an outcome."""

    verdict: str
    derived: bool  # whether the verdict follows from a score
    # Whether the paper was looked up on arXiv. Only then does no news mean "not published".
    on_arxiv: bool
    address: str = ""
    name: str = ""  # the paper's title, or the review's opening
    paper: Paper = Paper("")


class Reviewer(Value, frozen=True):
    """A reviewer's cases. Outcomes are slow to read, so that waits until a page is rendered."""

    name: str  # empty for the records that name none
    cases: list[tuple[Case, int]]  # the newest first, each with how many papers it stands for


class Miss(NamedTuple):
    case: Case
    outcome: Outcome


class Published(NamedTuple):
    """How many of the arXiv papers with one verdict were later published."""

    verdict: str
    published: int
    papers: int
    share: rates.Estimate | None  # None if there are too few


def reviewers_in(catalog: Catalog) -> list[Reviewer]:
    """The reviewers, in the order in which their reviews lead a paper's page."""
    by_spelling: dict[str, list[tuple[Case, int]]] = defaultdict(list)
    silent = []  # reviews of papers with no news at all, which are only counted
    for entry in reversed(catalog.standing):
        card, paper = entry.card, catalog.paper_of(entry).details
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
    reviewers: dict[str, Reviewer] = {}
    for name, cases in sorted(by_spelling.items()):
        reviewers.setdefault(name.casefold(), Reviewer(name, [])).cases.extend(cases)
    listed = [name.casefold() for name in catalog.settings.reviewers]
    order = dict.fromkeys((*listed, *sorted(reviewers)))
    return [reviewers[name] for name in order if name in reviewers]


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
        rows = []
        for verdict in self.verdicts:
            published, papers = sum(self._on_arxiv[verdict]), len(self._on_arxiv[verdict])
            share = rates.share(published, papers) if papers >= rates.FEWEST_DECISIONS else None
            rows += [Published(verdict, published, papers, share)] if papers else []
        return rows if any(row.published for row in rows) else []
