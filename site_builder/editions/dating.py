"""Gives each review the time at which an edition published it."""

from collections.abc import Mapping
from datetime import date, datetime
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from site_builder import ids
from site_builder.content.editions import Editions
from site_builder.model.card import Awaiting
from site_builder.model.edition import sortable
from site_builder.screening.checked import CheckedReview
from site_builder.screening.distinct import ReviewsByPaper


class Forecast(NamedTuple):
    """For the editor's eyes, a review that is shown before it is published."""

    awaiting: Awaiting
    at: datetime  # the earliest time at which it can go out


def dated(
    known: ReviewsByPaper, editions: Editions | None, shown_early: Mapping[str, Forecast]
) -> tuple[ReviewsByPaper, set[str]]:
    """The reviews with their times of publication, and the ids of those that have none yet.

    Without editions, every review counts as published at its own `created_at`.
    """
    if editions is None and not shown_early:
        return known, set()
    unpublished = set()

    def with_time(review: CheckedReview) -> CheckedReview:
        card = review.card
        if forecast := shown_early.get(card.id):
            review = replace(review, card=replace(card, awaiting=forecast.awaiting))
        if editions is None:
            return review
        if publication := editions.publication_of(card):
            return _published_at(review, publication.at)
        if forecast:
            return _published_at(review, sortable(forecast.at))
        unpublished.add(card.id)
        # A review that was held before the first edition may have been public on its own day.
        return review if card.id in editions.before_editions.reviews else _published_at(review, "")

    return {paper: list(map(with_time, reviews)) for paper, reviews in known.items()}, unpublished


def _published_at(review: CheckedReview, published: str) -> CheckedReview:
    if published == review.card.published:
        return review
    week = _week_of(published[:10])
    return replace(review, card=replace(review.card, published=published, week=week))


@cache
def _week_of(day: str) -> str:
    return day and ids.week_of(date.fromisoformat(day))
