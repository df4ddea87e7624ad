"""Which review a note belongs to. Pages, lists, feeds and search all go by this."""

from collections.abc import Sequence

from site_builder import ids
from site_builder.catalog.distinct import LocatedReview, age
from site_builder.catalog.standing import precedence
from site_builder.model.editorial import Note


def reviews_meant(
    note: Note, reviews: list[LocatedReview], reviewers: Sequence[str]
) -> list[LocatedReview]:
    """Those that it names, else the newest on or before its date. None: it is about the paper."""
    if note.review:
        named = ids.named_reviews(note.review, [review.card.id for review in reviews])
        return [review for review in reviews if review.card.id in named]
    day = note.date.isoformat() if note.date else ""
    earlier = [review for review in reviews if "" < review.card.created[:10] <= day]
    earlier.sort(key=lambda review: precedence(review.card, reviewers))
    return [max(earlier, key=lambda review: age(review)[:3])] if earlier else []
