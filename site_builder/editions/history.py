"""What the editions know of the folder's reviews, also of a record that has another id now."""

from collections import defaultdict
from datetime import datetime

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from site_builder import ids
from site_builder.content.editions import Editions, Publication, Sighting
from site_builder.model import vocabulary
from site_builder.model.card import Card
from site_builder.model.edition import Item
from site_builder.model.editorial import Note
from site_builder.records.standing import reviewer_of
from site_builder.screening.checked import CheckedReview
from site_builder.screening.distinct import ReviewsByPaper


def _order(card: Card) -> tuple[int, int, str]:
    return card.paper_version, card.review_version, card.created[:19]


def item_of(review: CheckedReview, at: datetime | UnsetType | None = UNSET) -> Item:
    card, digest = review.card, review.content_digest
    verdict = card.verdict if card.verdict in vocabulary.KNOWN["verdict"] else ""
    return Item(
        card.paper, card.id, digest, verdict, at, review.judgement, reviewer_of(card), _order(card)
    )


def judges_otherwise(review: CheckedReview, before: Item) -> bool:
    """Whether its verdict or comments have changed. Without a `judgement`, any change counts."""
    if before.judgement:
        return before.judgement != review.judgement
    return before.digest not in (b"", review.content_digest, review.parts[0])


class History:
    def __init__(self, editions: Editions, reviews: ReviewsByPaper) -> None:
        self.editions = editions
        # By paper and id, each review that the editions know and the folder has under no id.
        self.gone: dict[str, dict[str, Item]] = defaultdict(dict)
        self._new_ids: dict[str, dict[str, str]] = defaultdict(dict)  # by paper and former id
        self._former_ids: dict[str, list[str]] = defaultdict(list)  # by present id
        present = {(paper, r.card.id) for paper, own in reviews.items() for r in own}
        for paper, review in sorted(editions.known.keys() - present):
            item = editions.known[paper, review]
            if new_id := self._new_id(item, reviews.get(paper, [])):
                self._new_ids[paper][review] = new_id
                self._former_ids[new_id].append(review)
            else:
                self.gone[paper][review] = item
        self.gone = dict(self.gone)

    def _new_id(self, item: Item, reviews: list[CheckedReview]) -> str:
        """A twin that was published under its own id is another review, whatever its words."""
        editions, paper = self.editions, item.paper
        first_id = editions.first_id(paper, item.review)
        known = (r for r in reviews if editions.first_id(paper, r.card.id) == first_id)
        unchanged = (
            r
            for r in reviews
            if r.content_digest == item.digest and not editions.publication(paper, r.card.id)
        )
        return next((review.card.id for review in (*known, *unchanged)), "")

    @property
    def all_gone(self) -> list[Item]:
        return [item for own in self.gone.values() for item in own.values()]

    def ids_of(self, card: Card) -> list[str]:
        """Its own id first."""
        return [card.id, *self._former_ids.get(card.id, ())]

    def publication_of(self, card: Card) -> Publication | None:
        own = self.editions.publication(card.paper, card.id)
        if own or card.id not in self._former_ids:
            return own
        found = (self.editions.publication(card.paper, review) for review in self.ids_of(card))
        return next(filter(None, found), None)

    def sighting_of(self, card: Card) -> Sighting | None:
        found = (self.editions.sightings.get((card.paper, review)) for review in self.ids_of(card))
        return next(filter(None, found), None)

    def new_id(self, paper: str, name: str) -> str:
        """The id that a record has now, if `name` is its former id or the start of that."""
        new_ids = self._new_ids.get(paper, {})
        named = {new_ids[review] for review in ids.named_reviews(name, new_ids)} if name else set()
        return named.pop() if len(named) == 1 else ""

    def followed(self, note: Note, reviews: list[CheckedReview]) -> Note:
        """The note, with the id that its review has now."""
        new_id = self.new_id(note.paper, note.review)
        if not new_id or ids.named_reviews(note.review, [review.card.id for review in reviews]):
            return note
        return replace(note, review=new_id, former_review=note.review)

    def gone_review(self, note: Note) -> Item | None:
        """The review that the note names, if its record is gone."""
        gone = self.gone.get(note.paper, {})
        named = ids.named_reviews(note.review, gone) if note.review else []
        return gone[named[0]] if len(named) == 1 else None

    def supersedes(self, card: Card, gone: Item) -> bool:
        """Whether it is a newer review by the same reviewer."""
        if reviewer_of(card) != gone.reviewer:
            return False
        if gone.order:
            return _order(card) > gone.order
        # No review is written after its publication, so that time stands in for the unknown date.
        publication = self.editions.publication(gone.paper, gone.review)
        return publication is not None and card.created > publication.at > ""

    def may_be_export_of(self, card: Card, gone: Item) -> bool:
        """Whether it is new, and by its reviewer and date could be that record with other words."""
        is_alike = not gone.order or (reviewer_of(card), _order(card)) == (
            gone.reviewer,
            gone.order,
        )
        return is_alike and not self.publication_of(card)
