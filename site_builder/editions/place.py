"""Gives each review its fate. Nothing here reads the clock, or changes what it is given."""

from collections.abc import Mapping
from datetime import date, datetime
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from site_builder import ids
from site_builder.content.contents import Content
from site_builder.content.editions import Editions
from site_builder.editions import author_holds, authors, removals, subset
from site_builder.editions.fates import Fates, Placed, are_unselected
from site_builder.model.edition import sortable
from site_builder.model.fate import Fate
from site_builder.notes.targets import notes_by_paper
from site_builder.problems import Problem
from site_builder.screening.checked import CheckedReview


class Forecast(NamedTuple):
    """For a pending review that the editor is to be shown."""

    fate: Fate
    at: datetime  # the earliest time at which it can go out


def place(content: Content, editions: Editions, forecasts: Mapping[str, Forecast] = {}) -> Fates:
    """The editions, `[[select]]`, unknown authors and the notes each overrule what went before."""
    papers = {
        paper: [_by_editions(review, editions, forecasts.get(review.card.id)) for review in own]
        for paper, own in content.reviews.items()
    }
    files, problems = content.editorial.notes, list[Problem]()
    if content.editorial.settings.select:
        papers, problems = subset.selected(papers, content)
    if any(file.note.author for file in files):
        selected = [content.details_of(p) for p, own in papers.items() if not are_unselected(own)]
        files, doubts = author_holds.on_their_papers(files, selected)
        problems += doubts
        # A paper whose authors are unknown could be that person's.
        for unknown in filter(authors.are_unknown, selected):
            papers[unknown.id] = [
                replace(placed, fate=Fate.NEEDS_AUTHORS, is_shown=placed.card.id in forecasts)
                for placed in papers[unknown.id]
            ]
    notes, removed_papers = notes_by_paper(files, content.reviews), {}
    for paper, own_notes in notes.items():
        reviews = papers.get(paper, [])
        removing = [file for file in own_notes if file.note.kind.removes]
        if removing and not are_unselected(reviews):
            reviews, withdrawal = removals.applied(removing, reviews, editions)
            papers |= {paper: reviews} if reviews else {}
            if not any(placed.is_shown for placed in reviews):
                removed_papers[paper] = withdrawal
    return Fates(papers, editions, notes, removed_papers, problems)


def _by_editions(review: CheckedReview, editions: Editions, forecast: Forecast | None) -> Placed:
    if (at := editions.time_of(review.card)) is not None:
        return Placed(_dated(review, at), Fate.LIVE, is_shown=True, was_public=True)
    if forecast:
        review = _dated(review, sortable(forecast.at))
        return Placed(review, forecast.fate, is_shown=True, was_public=True)
    # A review that was held before the first edition may have been public on its own day.
    if review.card.id not in editions.before_editions.reviews:
        review = _dated(review, "")
    return Placed(review, Fate.WAITING, is_shown=False, was_public=False)


def _dated(review: CheckedReview, published: str) -> CheckedReview:
    if published == review.card.published:
        return review
    week = _week_of(published[:10])
    return replace(review, card=replace(review.card, published=published, week=week))


@cache
def _week_of(day: str) -> str:
    return day and ids.week_of(date.fromisoformat(day))
