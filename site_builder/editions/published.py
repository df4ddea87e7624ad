"""Which reviews are published, as the editions, `[[select]]` and the editor's notes allow."""

from collections.abc import Mapping

from site_builder.content.editions import Editions
from site_builder.editions import author_holds
from site_builder.editions.dating import Forecast, dated
from site_builder.editions.paper_notes import apply_notes
from site_builder.editions.selection import Content, Selection
from site_builder.editions.subset import SelectTables
from site_builder.invocation import command
from site_builder.model.paper import Paper
from site_builder.problems import Failure, Level, Problem
from site_builder.records.standing import reviewer_of, standing
from site_builder.screening.checked import CheckedReview
from site_builder.screening.distinct import ReviewsByPaper

MOST_REVIEWERS = 200  # of one paper: the row of each names all the others


def select(
    content: Content, editions: Editions | None, shown_early: Mapping[str, Forecast] = {}
) -> Selection:
    known, unpublished = dated(content.reviews, editions, shown_early)
    published = _without(known, unpublished)
    selection = Selection(known, dict(published), published, editions, unpublished)
    settings, notes = content.editorial.settings, content.editorial.notes
    if settings.select:
        _apply_select_tables(selection, content)
    if any(file.note.author for file in notes):
        notes = author_holds.applied(selection, content, shown_early)
    apply_notes(selection, notes, settings)
    for paper, reviews in selection.reviews.items():
        if len(reviews) > MOST_REVIEWERS:
            _refuse_too_many_reviewers(selection, paper)
        for review in reviews:
            if review.problems:
                selection.references.problems += map(review.location.place, review.problems)
    if unpublished or selection.authors_unknown:
        selection.waiting = _waiting(selection)
    return selection


def _without(known: ReviewsByPaper, left_out: set[str]) -> ReviewsByPaper:
    if not left_out:
        return dict(known)
    rest = ((paper, [r for r in own if r.card.id not in left_out]) for paper, own in known.items())
    return {paper: reviews for paper, reviews in rest if reviews}


def _waiting(selection: Selection) -> list[CheckedReview]:
    return [
        review
        for paper, reviews in selection.known.items()
        for review in reviews
        if (review.card.id in selection.unpublished or paper in selection.authors_unknown)
        and not (review.card.id in selection.held or review.card.id in selection.withdrawn)
        and paper not in selection.unselected
    ]


def _refuse_too_many_reviewers(selection: Selection, paper: str) -> None:
    reviews = selection.reviews[paper]
    count = len({reviewer_of(review.card) for review in reviews})
    if count > MOST_REVIEWERS:
        cause = f"{paper} has {count:,} reviewers, and a paper may have {MOST_REVIEWERS}"
        remedy = "give each machine one name in all its records, or hold the paper"
        problem = Problem("fatal", "limit", cause, remedy, "review_digest.reviewer")
        raise Failure(reviews[-1].location.place(problem))


def _apply_select_tables(selection: Selection, content: Content) -> None:
    """A paper is taken, with all its reviews, if a table holds for one of its standing reviews.

    A review that waits has no say in what the site shows. It can only keep its paper waiting.
    """
    editorial, settings = content.editorial, content.editorial.settings
    tables = SelectTables(settings.select, editorial.settings_path)

    def tables_holding(reviews: list[CheckedReview], paper: Paper) -> set[int]:
        stand = {card.id for card in standing([r.card for r in reviews], settings.reviewers)}
        return {n for r in reviews if r.card.id in stand for n in tables.holding(r, paper)}

    unused = set(range(len(settings.select)))
    for paper_id, reviews in selection.known.items():
        paper, published = content.details_of(paper_id), selection.reviews.get(paper_id, [])
        now = tables_holding(published, paper)
        later = tables_holding(reviews, paper) if len(reviews) > len(published) else now
        unused -= now | later
        if published and not now:
            del selection.reviews[paper_id], selection.once_public[paper_id]
        if not (now or later):
            selection.unselected.add(paper_id)
    level: Level = "error" if len(selection.unselected) < len(selection.known) else "fatal"
    fetch = command("papers", "fetch", content=editorial.root)
    for number in sorted(unused) if selection.known else ():
        cause = f"this rule selects none of the {len(selection.known):,} papers"
        remedy = "correct or remove it"
        if settings.select[number].categories:
            remedy += f"; categories come from `{fetch}`"
        problem = Problem(level, "select", cause, remedy, f"select[{number}]")
        selection.references.problems.append(problem.at(editorial.settings_path))
