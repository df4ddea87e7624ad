"""Which review an issue means when it picks a paper or links to a comment.

The editor's reason fits one review. If that review is off the site, the pick is left out, and no
other review of the paper takes its place.
"""

from collections.abc import Mapping

from msgspec.structs import replace

from site_builder import ids
from site_builder.catalog.reviewed_paper import ReviewedPaper
from site_builder.editions.fates import Fates
from site_builder.model.card import Card
from site_builder.model.editorial import Issue
from site_builder.model.entry import Entry
from site_builder.model.settings import Settings
from site_builder.problems import BRIEF, Problem, quoted
from site_builder.records.standing import reviewer_of, standing

_MEND = "correct or remove it, in the introduction too"
_NAME_IT = 'name the one that you mean, as in {paper = "ID", review = "ITS ID"}'


def with_present_ids(issue: Issue, fates: Fates) -> Issue:
    """A pick follows a record that has returned under a new id."""
    names = {
        paper: name if name in fates.by_id else fates.history.new_id(paper, name) or name
        for paper, name in issue.picked_reviews.items()
    }
    return replace(issue, picked_reviews=names)


def _candidates(issue: Issue, paper: ReviewedPaper, settings: Settings) -> list[Card]:
    """The reviews that the issue can mean, on the site or not: by their id, or else by the week."""
    cards = [placed.card for placed in paper.once_public]
    if name := issue.picked_reviews.get(paper.id):
        named = set(ids.named_reviews(name, [card.id for card in cards]))
        return [card for card in cards if card.id in named]
    of_the_week = [card for card in cards if card.week == issue.week]
    if not of_the_week:
        return [paper.leading_on(ids.day_of_week(issue.week, 7).isoformat())]
    leading = reviewer_of(standing(of_the_week, settings.reviewers)[0])
    return [card for card in of_the_week if reviewer_of(card) == leading]


def review_meant(issue: Issue, paper: ReviewedPaper, settings: Settings) -> str:
    """The review's id, also if it is off the site. Empty if a guess could show the wrong one."""
    cards = _candidates(issue, paper, settings)
    if len(cards) == 1:
        return cards[0].id
    is_named = bool(issue.picked_reviews.get(paper.id))
    return "" if is_named or any(card.id not in paper.by_id for card in cards) else cards[-1].id


def picked(
    issue: Issue, papers: Mapping[str, ReviewedPaper], fates: Fates, settings: Settings
) -> tuple[list[Entry], list[Problem]]:
    """The picks that are shown, and a warning for each that is left out or in doubt."""
    entries, problems = [], []
    for paper_id in issue.picks:
        name, paper = issue.picked_reviews.get(paper_id), papers.get(paper_id)
        is_unmatched = paper is None or not _candidates(issue, paper, settings)
        if is_unmatched and ids.named_reviews(name or "", _pending(fates, paper_id)):
            cause = f"the picked review of {paper_id} is not published yet, so it is left out"
            problems.append(_warning(cause, "pick it for the week in which it goes out"))
        elif paper:
            entry = paper.by_id.get(review_meant(issue, paper, settings))
            entries += [entry] if entry else []
            problems += _doubts(issue, paper_id, _candidates(issue, paper, settings), entry)
        elif not fates.is_unselected(paper_id):
            is_known = paper_id in fates.removed_papers or paper_id in fates.papers
            why = "held, withdrawn or in doubt" if is_known else "not reviewed"
            problems.append(_warning(f"{paper_id} is {why}, so the pick is left out", _MEND))
    return entries, problems


def unnamed(
    issue: Issue, papers: Mapping[str, ReviewedPaper], fates: Fates, settings: Settings
) -> dict[str, str]:
    """By paper, the whole id for each pick that lacks it and can mean only one review."""
    found: dict[str, str] = {}
    for paper, name in issue.picked_reviews.items():
        cards = _candidates(issue, papers[paper], settings) if paper in papers else []
        if len(cards) == 1 and cards[0].id != name:
            # An older review stands in for one that the editor may have seen in the preview.
            is_stand_in = not name and cards[0].week != issue.week and _pending(fates, paper)
            found |= {} if is_stand_in else {paper: cards[0].id}
    return found


def _pending(fates: Fates, paper: str) -> list[str]:
    return [placed.card.id for placed in fates.papers.get(paper, ()) if placed.fate.is_pending]


def _doubts(issue: Issue, paper: str, cards: list[Card], shown: Entry | None) -> list[Problem]:
    if not cards:
        cause = f"{quoted(issue.picked_reviews[paper])} starts the id of no review of {paper}"
        return [_warning(f"{cause}, so the pick is left out", _MEND)]
    if len(cards) > 1:
        listed = " or ".join(card.id for card in cards[-BRIEF:])
        outcome = "the last is shown" if shown else "the pick is left out"
        return [_warning(f"the pick of {paper} could mean {listed}, so {outcome}", _NAME_IT)]
    if shown:
        return []
    cause = f"the picked review of {paper} ({cards[0].id}) is held, withdrawn or in doubt"
    return [_warning(f"{cause}, so the pick is left out", _MEND)]


def _warning(cause: str, remedy: str) -> Problem:
    return Problem("warning", "pick", cause, remedy, "picks")
