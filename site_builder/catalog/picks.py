"""Which review an issue means. A pick is that review or nothing: the reason fits no other."""

from collections.abc import Mapping

from site_builder.catalog.entry import Entry
from site_builder.catalog.paper_reviews import PaperReviews
from site_builder.catalog.published import Selection
from site_builder.model.card import Card
from site_builder.model.editorial import Issue
from site_builder.problems import Problem, quoted

_MOST_LISTED = 8
_MEND = "correct or remove it, in the introduction too"
_NAME_IT = 'name the one that you mean, as in {paper = "ID", review = "ITS ID"}'


def _candidates(issue: Issue, reviews: PaperReviews) -> list[Card]:
    return reviews.of_issue(issue.week, issue.picked_reviews.get(reviews.paper.id, ""))


def review_meant(issue: Issue, reviews: PaperReviews) -> str:
    """Its id, also if it is off the site. Empty if the issue may mean another, and that matters."""
    cards = _candidates(issue, reviews)
    if len(cards) == 1:
        return cards[0].id
    is_named = bool(issue.picked_reviews.get(reviews.paper.id))
    return "" if is_named or any(card.id not in reviews.by_id for card in cards) else cards[-1].id


def picked(
    issue: Issue, published: Mapping[str, PaperReviews], selection: Selection
) -> tuple[list[Entry], list[Problem]]:
    entries, problems = [], []
    for paper in issue.picks:
        if reviews := published.get(paper):
            entry = reviews.by_id.get(review_meant(issue, reviews))
            entries += [entry] if entry else []
            problems += _doubts(issue, reviews, entry)
        elif paper not in selection.unselected:
            why = "held or withdrawn" if paper in selection.off_site else "not reviewed"
            problems.append(_warning(f"{paper} is {why}, so the pick is left out", _MEND))
    return entries, problems


def _doubts(issue: Issue, reviews: PaperReviews, shown: Entry | None) -> list[Problem]:
    paper, cards = reviews.paper.id, _candidates(issue, reviews)
    if not cards:
        cause = f"{quoted(issue.picked_reviews[paper])} starts the id of no review of {paper}"
        return [_warning(f"{cause}, so the pick is left out", _MEND)]
    if len(cards) > 1:
        listed = " or ".join(card.id for card in cards[-_MOST_LISTED:])
        outcome = "the last is shown" if shown else "the pick is left out"
        return [_warning(f"the pick of {paper} could mean {listed}, so {outcome}", _NAME_IT)]
    if shown:
        return []
    cause = f"the picked review of {paper} ({cards[0].id}) is held or withdrawn"
    return [_warning(f"{cause}, so the pick is left out", _MEND)]


def _warning(cause: str, remedy: str) -> Problem:
    return Problem("warning", "pick", cause, remedy, "picks")
