"""All that is known of how often each reviewer is right: outcomes of papers, and spot checks."""

from collections import Counter, defaultdict
from functools import lru_cache
from typing import NamedTuple

from site_builder import ids
from site_builder.catalog.catalog import Catalog
from site_builder.model import vocabulary
from site_builder.model.editorial import Finding
from site_builder.model.entry import Entry
from site_builder.model.paper import Paper
from site_builder.model.value import Value
from site_builder.notes.rulings import SpotCheck
from site_builder.records.standing import reviewer_of
from site_builder.track_record import rates
from site_builder.track_record.outcomes import Kind, Outcome, outcome_of
from site_builder.track_record.venues import ACCEPTING, AtVenue, Venues

KINDS: tuple[Kind, ...] = ("accepted", "rejected", "published", "unknown")
# The pairs of a verdict and an outcome in which the machine was wrong.
_MISSES = {("REJECT", "accepted"), ("REJECT", "published")} | {(v, "rejected") for v in ACCEPTING}


class Miss(Value, frozen=True):
    entry: Entry
    outcome: Outcome


class Published(Value, frozen=True):
    """How many of the arXiv papers with one verdict are known to be published."""

    verdict: str
    published: int
    papers: int

    @property
    def share(self) -> rates.Estimate | None:
        is_enough = self.papers >= rates.FEWEST_DECISIONS
        return rates.share(self.published, self.papers) if is_enough else None


class CheckedComments(Value, frozen=True):
    """The findings of spot checks."""

    checked: int
    held_up: int
    unclear: int

    @property
    def share(self) -> rates.Estimate | None:
        is_enough = self.checked >= rates.FEWEST_CHECKED
        return rates.share(self.held_up, self.checked) if is_enough else None


class TrackRecord(Value, frozen=True):
    """It counts the reviewer's newest review of each paper, and spot checks of any review."""

    name: str  # empty for the records that name none
    papers: int
    derived: int  # how many of its verdicts follow from a score
    counts: dict[str, dict[Kind, int]]  # papers, by verdict and outcome; the best verdict first
    venues: list[AtVenue]
    published: list[Published]  # of arXiv papers without a decision; empty if none is published
    comments: CheckedComments
    comments_by_model: dict[str, CheckedComments]  # for each model that it has used
    misses: dict[Kind, int]

    @property
    def has_rates(self) -> bool:
        """Whether enough is known to say anything of how often the reviewer is right."""
        shares = (self.comments.share, *(row.share for row in self.published))
        return any(shares) or any(venue.has_figures for venue in self.venues)

    @property
    def kinds(self) -> list[Kind]:
        return [kind for kind in KINDS if any(kind in own for own in self.counts.values())]


class Reviewer(NamedTuple):
    record: TrackRecord
    misses: dict[Kind, list[Miss]]  # the oldest first
    has_news: bool  # whether papers.jsonl tells anything of what became of any of its papers


@lru_cache(maxsize=1)  # the navigation and the track record both ask
def reviewers_in(catalog: Catalog) -> list[Reviewer]:
    """The reviewers, in the order in which their reviews lead a paper's page."""
    entries, checks = defaultdict(list), defaultdict(list)
    for entry in catalog.every:
        entries[reviewer_of(entry.card)].append(entry)
    for check in catalog.annotations.spot_checks:
        checks[reviewer_of(check.card)].append(check)
    outcomes, venues = _outcomes(catalog), Venues(catalog)
    listed = [name.casefold() for name in catalog.settings.reviewers]
    order = (name for name in dict.fromkeys((*listed, *sorted(entries))) if name in entries)
    return [_reviewer(entries[name], checks[name], venues.of(name), outcomes) for name in order]


def _outcomes(catalog: Catalog) -> dict[str, Outcome | None]:
    """By paper, for those that have any news. Reading comments is slow, so the cache keeps this."""
    with_news = {
        entry.card.id: paper
        for entry in catalog.current
        if (paper := catalog.paper_of(entry).details).decision or paper.journal or paper.comments
    }
    blocks = catalog.memo.call_in_blocks("outcomes", _read, with_news, dict[str, Outcome | None])
    return {paper: outcome for block in blocks for paper, outcome in block.items()}


def _read(papers: list[Paper]) -> dict[str, Outcome | None]:
    return {paper.id: outcome_of(paper) for paper in papers}


def _reviewer(
    entries: list[Entry],
    checks: list[SpotCheck],
    venues: list[AtVenue],
    outcomes: dict[str, Outcome | None],
) -> Reviewer:
    standing = [entry for entry in entries if not entry.superseded]
    counts: dict[str, Counter[Kind]] = defaultdict(Counter)
    on_arxiv: Counter[tuple[str, Kind]] = Counter()
    misses: dict[Kind, list[Miss]] = defaultdict(list)
    for entry in standing:
        verdict, outcome = entry.card.verdict, outcomes.get(entry.card.paper)
        kind: Kind = outcome.kind if outcome else "unknown"
        counts[verdict][kind] += 1
        if outcome and (verdict, kind) in _MISSES:
            misses[kind].append(Miss(entry, outcome))
        # Only for a paper that was looked up on arXiv does no news mean "not known as published".
        if entry.title and ids.is_arxiv(entry.card.paper):
            on_arxiv[verdict, kind] += 1
    verdicts = sorted(counts, key=vocabulary.best_first)
    published = [
        Published(verdict, on_arxiv[verdict, "published"], papers)
        for verdict in verdicts
        if (papers := on_arxiv[verdict, "published"] + on_arxiv[verdict, "unknown"])
    ]
    by_model: dict[str, list[SpotCheck]] = {entry.card.model: [] for entry in entries}
    for check in checks:
        by_model.setdefault(check.card.model, []).append(check)
    record = TrackRecord(
        name=min(entry.card.reviewer for entry in standing or entries),
        papers=len(standing),
        derived=sum(entry.card.derived for entry in standing),
        counts={verdict: dict(counts[verdict]) for verdict in verdicts},
        venues=venues,
        published=published if any(row.published for row in published) else [],
        comments=_checked(checks),
        comments_by_model={model: _checked(by_model[model]) for model in sorted(by_model)},
        misses={kind: len(misses[kind]) for kind in KINDS if kind in misses},
    )
    return Reviewer(record, dict(misses), any(entry.card.paper in outcomes for entry in standing))


def _checked(checks: list[SpotCheck]) -> CheckedComments:
    findings = Counter(check.finding for check in checks)
    held_up = findings[Finding.UPHELD] + findings[Finding.FIXED]
    return CheckedComments(held_up + findings[Finding.MISTAKEN], held_up, findings[Finding.UNCLEAR])
