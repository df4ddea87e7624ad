"""Gives each review its fate. Nothing here reads the clock, or changes what it is given."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from site_builder import ids
from site_builder.content.contents import Content
from site_builder.content.editions import Editions
from site_builder.content.notes import NoteFile
from site_builder.editions import author_holds, authors, doubts, removals, subset
from site_builder.editions.fates import Fates, Placed, are_unselected
from site_builder.editions.history import History, judges_otherwise
from site_builder.editions.questions import Answers, Question
from site_builder.model.edition import sortable
from site_builder.model.fate import Fate
from site_builder.model.settings import WaitDays
from site_builder.notes.targets import notes_by_paper
from site_builder.problems import Problem
from site_builder.screening.checked import CheckedReview


class Forecast(NamedTuple):
    """For a review that waits or is in doubt, and that the editor is to be shown."""

    fate: Fate
    at: datetime  # the earliest time at which it can go out


def place(
    content: Content, editions: Editions, answers: Answers, forecasts: Mapping[str, Forecast] = {}
) -> Fates:
    """Editions, `[[select]]`, unknown authors, notes and doubts each overrule what went before."""
    history, settings = History(editions, content.reviews), content.editorial.settings
    papers = {
        paper: [_by_editions(r, history, settings.wait_days, forecasts.get(r.card.id)) for r in own]
        for paper, own in content.reviews.items()
    }
    files, problems, found = content.editorial.notes, list[Problem](), list[Question]()
    if settings.select:
        papers, problems = subset.selected(papers, content)
    if any(file.note.author for file in files):
        selected = [content.details_of(p) for p, own in papers.items() if not are_unselected(own)]
        # A hold on an author also accounts for a paper of theirs whose records are gone.
        lost = map(content.details_of, history.gone.keys() - papers.keys())
        index = authors.AuthorIndex([*selected, *lost])
        found += author_holds.doubts(files, index, content.reviews)
        files = author_holds.on_their_papers(files, index)
        # A paper whose authors are unknown could be that person's.
        for unknown in filter(authors.are_unknown, selected):
            papers[unknown.id] = [
                replace(placed, fate=Fate.NEEDS_AUTHORS, is_shown=placed.card.id in forecasts)
                for placed in papers[unknown.id]
            ]
    notes = _notes_by_paper(files, content, history)
    withdrawals, outdated = {}, set[tuple[str, str]]()
    for paper in sorted(notes.keys() | history.gone.keys()):
        reviews, own_notes = papers.get(paper, []), notes.get(paper, [])
        removing = [file for file in own_notes if file.note.kind.removes]
        if removing and not are_unselected(reviews):
            reviews, withdrawals[paper] = removals.applied(removing, reviews, history)
            papers |= {paper: reviews} if reviews else {}
        paper_doubts = doubts.PaperDoubts(reviews, own_notes, history, settings.reviewers)
        found += paper_doubts.find()
        outdated |= paper_doubts.outdated
    private = (review for own in content.reviews.values() for review in own if review.is_private)
    found += map(doubts.of_private_review, private)
    open_doubts, ended = _apply_doubts(found, papers, answers, forecasts, editions)
    removed_papers = {
        paper: withdrawal
        for paper, withdrawal in withdrawals.items()
        if not any(placed.is_shown or placed.is_revised for placed in papers.get(paper, ()))
    }
    return Fates(
        content,
        history,
        answers,
        papers,
        notes,
        removed_papers,
        open_doubts,
        ended,
        outdated,
        problems,
    )


def _notes_by_paper(
    files: list[NoteFile], content: Content, history: History
) -> dict[str, list[NoteFile]]:
    return {
        paper: [
            file._replace(note=history.followed(file.note, content.reviews.get(paper, [])))
            for file in own
        ]
        for paper, own in notes_by_paper(files, content.reviews.keys() | history.gone).items()
    }


def _by_editions(
    review: CheckedReview, history: History, waits: WaitDays, forecast: Forecast | None
) -> Placed:
    card, editions = review.card, history.editions
    if editions.is_implied:
        return Placed(review, Fate.LIVE, is_shown=True, was_public=True)
    if publication := history.publication_of(card):
        review = _dated(review, publication.at)
        if not (judges_otherwise(review, publication.item) and waits.of(card.verdict)):
            return Placed(review, Fate.LIVE, is_shown=True, was_public=True)
    elif forecast:
        review = _dated(review, sortable(forecast.at))
    # A review that was held before the first edition may have been public on its own day.
    elif card.id not in editions.before_editions.reviews:
        review = _dated(review, "")
    if forecast:
        return Placed(review, forecast.fate, is_shown=True, was_public=True, until=forecast.at)
    return Placed(review, Fate.WAITING, is_shown=False, was_public=publication is not None)


def _apply_doubts(
    found: list[Question],
    papers: dict[str, list[Placed]],
    answers: Answers,
    forecasts: Mapping[str, Forecast],
    editions: Editions,
) -> tuple[list[Question], list[Question]]:
    """Changes the fates in `papers`, and gives the open doubts and the ended ones."""
    open_doubts, ended = list[Question](), list[Question]()
    for doubt in {(doubt.key, doubt.reviews): doubt for doubt in found}.values():
        reviews = papers[doubt.paper]
        at_stake = [
            placed.card.id
            for placed in reviews
            if placed.card.id in doubt.reviews
            and not (placed.fate.is_removed or placed.fate is Fate.UNSELECTED)
        ]
        if not at_stake:
            continue
        doubt = replace(doubt, reviews=tuple(at_stake))
        if answers.confirms(doubt):
            ended.append(doubt)
            continue
        open_doubts.append(doubt)
        # Without editions, only a note on its very id shows that a review was once on the site.
        is_unproven = editions.is_implied and doubt.part in (doubts.NEW_RECORD, author_holds.AUTHOR)
        papers[doubt.paper] = [
            _in_doubt(placed, placed.card.id in forecasts, is_unproven)
            if placed.card.id in at_stake
            else placed
            for placed in reviews
        ]
    return open_doubts, ended


def _in_doubt(placed: Placed, is_shown: bool, may_be_unpublished: bool) -> Placed:
    was_public = is_shown or (placed.was_public and not may_be_unpublished)
    return replace(placed, fate=Fate.IN_DOUBT, is_shown=is_shown, was_public=was_public)


def _dated(review: CheckedReview, published: str) -> CheckedReview:
    if published == review.card.published:
        return review
    week = ids.week_of_day(published[:10])
    return replace(review, card=replace(review.card, published=published, week=week))
