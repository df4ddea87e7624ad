"""When each waiting review may go out, and which of them the next edition takes."""

from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from msgspec import UNSET, UnsetType

from site_builder import ids
from site_builder.editions.dating import Forecast
from site_builder.editions.selection import Selection
from site_builder.model import vocabulary
from site_builder.model.card import Card
from site_builder.model.edition import Edition, Item, KeptBack
from site_builder.model.settings import Settings
from site_builder.problems import BRIEF, fail, quoted
from site_builder.screening.checked import CheckedReview


class Turn(NamedTuple):
    """A review that is not on the site only because it is not yet published."""

    review: CheckedReview
    until: date | None  # the first day on which it may go out; None while its authors are unknown

    def is_due(self, now: datetime) -> bool:
        return self.until is not None and self.until <= now.date()

    def forecast(self, now: datetime) -> Forecast:
        if self.until is None:
            return Forecast("authors", now)
        if self.is_due(now):
            return Forecast("publish", now)
        return Forecast("day", datetime.combine(self.until, time(), UTC))


def item_of(review: CheckedReview, at: datetime | UnsetType | None = UNSET) -> Item:
    card = review.card
    verdict = card.verdict if card.verdict in vocabulary.KNOWN["verdict"] else ""
    return Item(card.paper, card.id, review.content_digest, verdict, at)


def _moment(time_on_card: str) -> datetime | None:
    return datetime.fromisoformat(time_on_card) if time_on_card else None


def _oldest_first(reviews: Iterable[CheckedReview]) -> list[CheckedReview]:
    return sorted(reviews, key=lambda r: (r.card.created, r.card.paper, r.card.id))


class Schedule:
    """`selection` is the site as it stands. If it has no editions, the next one is the first."""

    def __init__(self, selection: Selection, settings: Settings, now: datetime) -> None:
        self._selection, self._editions, self._settings = selection, selection.editions, settings
        self._now = now
        self._renamed = self._under_new_ids()
        reviews = list(selection.waiting)
        if self._editions is None:
            reviews += (review for shown in selection.reviews.values() for review in shown)
        self.turns = {r.card.id: Turn(r, self._until(r.card)) for r in _oldest_first(reviews)}
        if settings.select and self._editions:
            self._keep_new_papers_together()

    def _seen_at(self, card: Card) -> datetime:
        """For a review that no edition has seen yet. The first edition goes by its own date."""
        created = _moment(card.created)
        return min(created, self._now) if created and self._editions is None else self._now

    def _until(self, card: Card) -> date | None:
        if card.paper in self._selection.authors_unknown:
            return None
        if card.id in self._renamed:
            return self._now.date()
        seen = self._editions.first_seen(card) if self._editions else None
        days = self._settings.wait_days.of(card.verdict)
        return (seen or self._seen_at(card).date()) + timedelta(days)

    def _under_new_ids(self) -> dict[str, str]:
        """By its new id, the time of each published review that was exported again with one."""
        selection = self._selection
        if self._editions is None or not selection.waiting:
            return {}
        present = {review.card.id for reviews in selection.known.values() for review in reviews}
        published = self._editions.published
        gone = {
            published[r].item.digest: published[r].at for r in sorted(published.keys() - present)
        }
        return {
            r.card.id: gone[r.content_digest] for r in selection.waiting if r.content_digest in gone
        }

    def _keep_new_papers_together(self) -> None:
        """Under `[[select]]`, a paper that is new to the site brings all its reviews at once.

        The review that gets it selected may have to wait. One that went first would be shown only
        later, in an issue that has been sent.
        """
        last_day: dict[str, date] = {}
        for review, until in self.turns.values():
            if until and (paper := review.card.paper) not in self._selection.reviews:
                last_day[paper] = max(until, last_day.get(paper, until))
        for review_id, (review, until) in self.turns.items():
            self.turns[review_id] = Turn(review, last_day.get(review.card.paper, until))

    def release(self, name: str) -> None:
        """Makes one review due now. `name` is its id or the start of it."""
        known = {r.card.id: r.card for reviews in self._selection.known.values() for r in reviews}
        named = ids.named_reviews(name, known) if name else []
        if len(named) != 1:
            cause = f"{quoted(name)} starts the id of {'several reviews' if named else 'no review'}"
            remedy = (
                f"write one of {', '.join(named[:BRIEF])}" if named else "`status` gives the ids"
            )
            raise fail("review", cause, remedy)
        card, turn = known[named[0]], self.turns.get(named[0])
        if turn and turn.until:
            self.turns[card.id] = Turn(turn.review, self._now.date())
        elif turn:
            cause = f"the authors of {card.paper} are unknown, and a hold names an author"
            raise fail("review", cause, "add them to papers.jsonl")
        elif not (self._editions and self._editions.publication_of(card)):
            cause = f"the review {quoted(card.id)} is held, withdrawn or not selected"
            raise fail("review", cause, "--release ends a wait, and lifts no other guard")

    def edition(self, releases: Sequence[str] = ()) -> Edition:
        """The edition of the reviews that are due. It also notes each new one that stays back."""
        for name in releases:
            self.release(name)
        selection, edition = self._selection, Edition(self._now, first=self._editions is None)
        due = {review for review, turn in self.turns.items() if turn.is_due(self._now)}
        if edition.first:
            due.update(selection.withdrawn)  # so that their tombstones stay
            kept = selection.held.union(selection.withdrawn)
            edition.kept_back = KeptBack(set(selection.off_site), kept)
        for review in _oldest_first(self._unpublished()):
            card = review.card
            if card.id in due:
                own = card.created if edition.first else self._renamed.get(card.id)
                edition.published.append(item_of(review, UNSET if own is None else _moment(own)))
            elif edition.first:
                edition.seen.append(Item(card.paper, card.id, at=self._seen_at(card)))
            elif self._editions and not self._editions.first_seen(card):
                edition.seen.append(Item(card.paper, card.id))
        return edition

    def _unpublished(self) -> Iterable[CheckedReview]:
        """The reviews that no edition holds, of the papers that `[[select]]` takes."""
        selection = self._selection
        for paper, reviews in selection.known.items():
            if paper not in selection.unselected:
                is_first = self._editions is None
                yield from (r for r in reviews if is_first or r.card.id in selection.unpublished)
