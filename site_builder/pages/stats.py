"""/stats/: how the verdicts fall. All figures are counts, as shares mislead on a small site."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import timedelta

from site_builder import ids
from site_builder.catalog.catalog import Catalog
from site_builder.catalog.tally import PLACE, Tally, tally
from site_builder.model import vocabulary
from site_builder.model.card import Card
from site_builder.model.categories import in_full
from site_builder.model.value import Value
from site_builder.records.standing import reviewer_of
from site_builder.render.job import Job, PageJob

_MOST_ROWS = 12
_CHARTED_WEEKS = 26
ADDRESSES = {"stats": "stats/"}


class Stats(Value, frozen=True):
    overall: Tally
    weeks: list[Tally]  # the newest first
    recent_weeks: list[Tally]  # the same for the chart, which shows empty weeks too
    categories: list[Tally]
    models: list[Tally]  # empty if that would repeat `reviewers`
    novelty: list[Tally]
    dissent: list[Tally]  # how the skeptic stood to the verdict
    roles: list[Tally]  # whether one model wrote every stage of a review
    reviewers: list[Tally]  # empty unless there are several
    reviews: int  # each reviewer's newest of each paper
    derived: int  # how many of their verdicts follow from a score


class StatsPage(PageJob):
    template = "stats.html"
    stats: Stats


def plan(catalog: Catalog) -> Iterator[Job]:
    yield StatsPage(ADDRESSES["stats"], _audit(catalog))


def _grouped(pairs: Iterable[tuple[str, Card]]) -> dict[str, list[Card]]:
    groups = defaultdict(list)
    for key, card in pairs:
        groups[key].append(card)
    return groups


def _largest(groups: dict[str, list[Card]], plural: str) -> list[Tally]:
    """A row for each of the largest groups, and one for all the rest."""
    order = sorted(groups, key=lambda name: (-len(groups[name]), name))
    if len(order) <= _MOST_ROWS + 1:
        return [tally(name, groups[name]) for name in order]
    rest = {card.id: card for name in order[_MOST_ROWS:] for card in groups[name]}
    rows = [tally(name, groups[name]) for name in order[:_MOST_ROWS]]
    return [*rows, tally(f"{len(order) - _MOST_ROWS} other {plural}", list(rest.values()))]


def _recent_weeks(weeks: list[Tally]) -> list[Tally]:
    if not weeks:
        return []
    known = {row.label: row for row in weeks}
    last = ids.day_of_week(weeks[0].label, 1)
    names = (ids.week_of(last - timedelta(weeks=back)) for back in range(_CHARTED_WEEKS))
    return [known.get(name) or tally(name, []) for name in names if name >= weeks[-1].label]


def _novelty(cards: list[Card]) -> list[Tally]:
    scores = defaultdict(list)
    for card in cards:
        if card.novelty is not None and 0 <= card.novelty <= 10:
            scores[int(card.novelty + 0.5)].append(card)
    steps = range(max(scores), min(scores) - 1, -1) if scores else ()
    return [tally(f"{step} of 10", scores[step]) for step in steps]


def _stance(verdict: str, should_be: str) -> str:
    if not should_be:
        return "Gave no view"
    if not vocabulary.skeptic_dissents(verdict, should_be):
        return "Kept the verdict"
    if verdict in PLACE and should_be in PLACE:
        return "Was harsher" if PLACE[should_be] < PLACE[verdict] else "Was milder"
    return "Named another"


def _dissent(cards: list[Card]) -> list[Tally]:
    counts = Counter({"Kept the verdict": 0, "Was harsher": 0, "Was milder": 0})
    for pair, count in sorted(Counter((card.verdict, card.skeptic) for card in cards).items()):
        counts[_stance(*pair)] += count
    return [Tally(label, (count,), count) for label, count in counts.items()]


def _reviewers(cards: list[Card], own_name: str) -> list[Tally]:
    if len({card.reviewer for card in cards}) < 2:
        return []
    names = {card.reviewer.casefold(): card.reviewer or own_name for card in cards}
    groups = _grouped((names[card.reviewer.casefold()], card) for card in cards)
    return _largest(groups, "reviewers")


def _models(cards: list[Card]) -> list[Tally]:
    pairs = {(reviewer_of(card), card.model) for card in cards}
    reviewers, models = {name for name, _ in pairs}, [model for _, model in pairs if model]
    # If each reviewer has one model and shares it with none, the chart of reviewers says it all.
    if 1 < len(reviewers) == len(pairs) and len(set(models)) == len(models):
        return []
    return _largest(_grouped((card.model or "Not recorded", card) for card in cards), "models")


def _audit(catalog: Catalog) -> Stats:
    cards = [entry.card for entry in catalog.standing]
    staged = [card for card in cards if not card.imported]  # only these have a skeptic and roles
    # The archive's own figures, so that the two agree.
    weeks = [week.tally for week in reversed(catalog.week_summaries.values()) if week.tally.total]
    categories = {in_full(g.code): [e.card for e in g.entries] for g in catalog.categories.values()}
    roles = Counter(card.one_model for card in staged)
    names = {True: "One model", False: "Several models", None: "Not recorded"}
    return Stats(
        overall=tally("All", [entry.card for entry in catalog.current]),
        weeks=weeks,
        recent_weeks=_recent_weeks(weeks),
        categories=_largest(categories, "categories"),
        models=_models(cards),
        novelty=_novelty(cards),
        dissent=_dissent(staged),
        roles=[Tally(name, (roles[key],), roles[key]) for key, name in names.items()],
        reviewers=_reviewers(cards, catalog.own_reviewer),
        reviews=len(cards),
        derived=sum(card.derived for card in cards),
    )
