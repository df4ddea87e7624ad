"""Keeps one reviewer's imported reviews of a paper in order, from the oldest to the standing one.

Two dates say which of two reviews is newer. If the dates are equal or missing, the later import is.
A build sorts by `review_version` before the date, so that number holds the order.
"""

from collections.abc import Iterator
from datetime import UTC, datetime

from site_builder.model.review import Review

_NO_DATE = datetime.min.replace(tzinfo=UTC)
_ANY_DATE = datetime.max.replace(tzinfo=UTC)


def _written(review: Review, undated: datetime = _NO_DATE) -> tuple[int, datetime]:
    return review.paper_version or 1, review.created_at or undated


class History:
    def __init__(self, reviews: list[Review]) -> None:
        """The `reviews` take the order that a build gives them."""
        self.reviews = sorted(
            reviews, key=lambda r: (r.paper_version, r.review_version, _written(r), r.id)
        )
        self._latest = max(map(_written, reviews), default=(0, _NO_DATE))

    def would_stand(self, review: Review) -> bool:
        return _written(review, _ANY_DATE) >= self._latest

    def add(self, review: Review) -> None:
        place, written = len(self.reviews), _written(review, _ANY_DATE)
        if not self.would_stand(review):
            place = next(n for n, other in enumerate(self.reviews) if _written(other) > written)
        self.reviews.insert(place, review)
        self._latest = max(self._latest, _written(review))

    def bring_back(self, review_id: str) -> None:
        self.reviews.sort(key=lambda review: review.id == review_id)

    def versions(self) -> Iterator[tuple[Review, int]]:
        """Each review with the lowest `review_version` that keeps it in its place."""
        version, last_date = 0, None
        for review in self.reviews:
            version += not (last_date and review.created_at and last_date < review.created_at)
            last_date = review.created_at
            yield review, version
