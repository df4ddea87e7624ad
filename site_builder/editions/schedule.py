"""When each waiting review may go out, and which of them the next edition takes."""

from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from msgspec import UNSET, UnsetType

from site_builder import ids
from site_builder.editions.fates import Fates
from site_builder.editions.place import Forecast
from site_builder.model import vocabulary
from site_builder.model.card import Card
from site_builder.model.edition import Edition, Item, KeptBack
from site_builder.model.fate import Fate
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
            return Forecast(Fate.NEEDS_AUTHORS, now)
        if self.is_due(now):
            return Forecast(Fate.DUE, now)
        return Forecast(Fate.WAITING, datetime.combine(self.until, time(), UTC))


def item_of(review: CheckedReview, at: datetime | UnsetType | None = UNSET) -> Item:
    card = review.card
    verdict = card.verdict if card.verdict in vocabulary.KNOWN["verdict"] else ""
    return Item(card.paper, card.id, review.content_digest, verdict, at)


def _moment(time_on_card: str) -> datetime | None:
    return datetime.fromisoformat(time_on_card) if time_on_card else None


def _oldest_first(reviews: Iterable[CheckedReview]) -> list[CheckedReview]:
    return sorted(reviews, key=lambda r: (r.card.created, r.card.paper, r.card.id))


class Schedule:
    """`fates` are the site as it stands. The first edition takes the place of the implied one."""

    def __init__(self, fates: Fates, settings: Settings, now: datetime) -> None:
        self._fates, self._editions, self._settings = fates, fates.editions, settings
        self._now, self._is_first = now, fates.editions.is_implied
        self._renamed = self._under_new_ids()
        undecided = [*fates.pending, *(fates.shown if self._is_first else ())]
        reviews = _oldest_first(placed.review for placed in undecided)
        self.turns = {review.card.id: Turn(review, self._until(review.card)) for review in reviews}
        if settings.select and not self._is_first:
            self._keep_new_papers_together()

    def _seen_at(self, card: Card) -> datetime:
        """For a review that no edition has seen yet. The first edition goes by its own date."""
        created = _moment(card.created)
        return min(created, self._now) if created and self._is_first else self._now

    def _until(self, card: Card) -> date | None:
        if self._fates.by_id[card.id].fate is Fate.NEEDS_AUTHORS:
            return None
        if card.id in self._renamed:
            return self._now.date()
        seen = self._editions.first_seen(card) or self._seen_at(card).date()
        return seen + timedelta(self._settings.wait_days.of(card.verdict))

    def _under_new_ids(self) -> dict[str, str]:
        """By its new id, the time of each published review that was exported again with one."""
        published = self._editions.published
        gone = (published[review] for review in sorted(published.keys() - self._fates.by_id.keys()))
        times = {publication.item.digest: publication.at for publication in gone}
        reviews = (placed.review for placed in self._fates.pending)
        return {r.card.id: times[r.content_digest] for r in reviews if r.content_digest in times}

    def _keep_new_papers_together(self) -> None:
        """Under `[[select]]`, a paper that is new to the site brings all its reviews at once.

        The review that gets it selected may have to wait. One that went first would be shown only
        later, in an issue that has been sent.
        """
        on_site = {placed.card.paper for placed in self._fates.shown}
        last_day: dict[str, date] = {}
        for review, until in self.turns.values():
            if until and (paper := review.card.paper) not in on_site:
                last_day[paper] = max(until, last_day.get(paper, until))
        for review_id, (review, until) in self.turns.items():
            self.turns[review_id] = Turn(review, last_day.get(review.card.paper, until))

    def release(self, name: str) -> None:
        """Makes one review due now. `name` is its id or the start of it."""
        named = ids.named_reviews(name, self._fates.by_id) if name else []
        if len(named) != 1:
            cause = f"{quoted(name)} starts the id of {'several reviews' if named else 'no review'}"
            remedy = (
                f"write one of {', '.join(named[:BRIEF])}" if named else "`status` gives the ids"
            )
            raise fail("review", cause, remedy)
        card, turn = self._fates.by_id[named[0]].card, self.turns.get(named[0])
        if turn and turn.until:
            self.turns[card.id] = Turn(turn.review, self._now.date())
        elif turn:
            cause = f"the authors of {card.paper} are unknown, and a hold names an author"
            raise fail("review", cause, "add them to papers.jsonl")
        elif not self._editions.publication_of(card):
            cause = f"the review {quoted(card.id)} is held, withdrawn or not selected"
            raise fail("review", cause, "--release ends a wait, and overrules no note or setting")

    def edition(self, releases: Sequence[str] = ()) -> Edition:
        """The edition of the reviews that are due. It also notes each new one that stays back."""
        for name in releases:
            self.release(name)
        fates, edition = self._fates, Edition(self._now, first=self._is_first)
        due = {review for review, turn in self.turns.items() if turn.is_due(self._now)}
        if edition.first:
            due.update(placed.card.id for placed in fates.withdrawn)  # so their tombstones stay
            removed = {placed.card.id for placed in fates if placed.fate.is_removed}
            edition.kept_back = KeptBack(set(fates.removed_papers), removed)
        unpublished = (p.review for p in fates if not self._editions.publication_of(p.card))
        selected = (review for review in unpublished if not fates.is_unselected(review.card.paper))
        for review in _oldest_first(selected):
            card = review.card
            if card.id in due:
                own = card.created if edition.first else self._renamed.get(card.id)
                edition.published.append(item_of(review, UNSET if own is None else _moment(own)))
            elif edition.first:
                edition.seen.append(Item(card.paper, card.id, at=self._seen_at(card)))
            elif not self._editions.first_seen(card):
                edition.seen.append(Item(card.paper, card.id))
        return edition
