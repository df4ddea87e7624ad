"""Deals the published major comments one at a time, in an order that nobody can choose.

Each comment's place in the order is a digest of its words and the site's id, and the first
unchecked one is dealt. A fresh draw each day would favour old comments, which had more draws.
"""

from collections.abc import Iterator
from typing import NamedTuple

from xxhash import xxh3_64_intdigest

from site_builder.catalog.catalog import Catalog
from site_builder.editing.markdown_edits import edited
from site_builder.editing.writer import Edit
from site_builder.model.card import Card
from site_builder.model.fate import Fate
from site_builder.notes.placing import PlacedNote
from site_builder.records.standing import reviewer_of
from site_builder.screening.checked import CheckedReview
from site_builder.screening.distinct import age


class Deal(NamedTuple):
    review: CheckedReview
    comment: str  # its anchor


def _name(card: Card, key: int) -> str:
    """The same for a comment that is renumbered, or that a later review repeats."""
    return f"{card.paper} {reviewer_of(card)} {key}"


def _comments(catalog: Catalog, reviewer: str | None) -> Iterator[tuple[str, CheckedReview, int]]:
    for review in (placed.review for placed in catalog.fates if placed.fate is Fate.LIVE):
        for number, key in enumerate(review.major_keys, 1):
            if key and reviewer in (None, reviewer_of(review.card)):
                yield _name(review.card, key), review, number


def next_deal(catalog: Catalog, reviewer: str | None = None) -> Deal | None:
    """Of reviews that share a comment the oldest is dealt, since its ruling reaches the others.

    Choosing a `reviewer` leaves the order of its comments as it is, so the sample stays fair.
    """
    site = catalog.settings.id or catalog.settings.title
    checks = catalog.annotations.spot_checks
    checked = {_name(check.card, key) for check in checks for key in check.keys}
    first = min(
        (comment for comment in _comments(catalog, reviewer) if comment[0] not in checked),
        key=lambda comment: (xxh3_64_intdigest(f"{site} {comment[0]}".encode()), age(comment[1])),
        default=None,
    )
    return Deal(first[1], f"major-{first[2]}") if first else None


def counted(ruling: PlacedNote) -> Edit:
    """Lets a ruling that was written before its comment was drawn stand as the spot check."""
    return edited(ruling.file, "", lambda front: front.update(sampled=True))
