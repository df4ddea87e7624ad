"""When each waiting review may go out, and which of them the next edition takes."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from msgspec.structs import replace

from site_builder.editions.fates import Fates, Placed
from site_builder.editions.history import item_of, judges_otherwise
from site_builder.editions.kept_back import Guards
from site_builder.editions.place import Forecast
from site_builder.model.edition import Edition, KeptBack
from site_builder.model.fate import Fate


class Turn(NamedTuple):
    """A review that is not on the site only because it is not yet published."""

    placed: Placed
    until: datetime | None  # from then on it may go out; None while its authors are unknown

    def is_due(self, now: datetime) -> bool:
        return self.until is not None and self.until <= now

    def forecast(self, now: datetime) -> Forecast:
        if self.until is None:
            return Forecast(Fate.NEEDS_AUTHORS, now)
        return Forecast(Fate.DUE, now) if self.is_due(now) else Forecast(Fate.WAITING, self.until)


def _moment(time_on_card: str) -> datetime | None:
    return datetime.fromisoformat(time_on_card) if time_on_card else None


def _oldest_first(reviews: Iterable[Placed]) -> list[Placed]:
    return sorted(reviews, key=lambda p: (p.card.created, p.card.paper, p.card.id))


class Schedule:
    """`fates` are the site as it stands. The first edition takes the place of the implied one."""

    def __init__(self, fates: Fates, now: datetime) -> None:
        self._fates, self._history, self._now = fates, fates.history, now
        self._settings, self._is_first = fates.content.editorial.settings, fates.editions.is_implied
        self._guards = Guards.of_editions(fates)
        undecided = [*fates.pending, *((*fates.shown, *fates.revised) if self._is_first else ())]
        self.turns = {placed.card.id: Turn(placed, self._until(placed)) for placed in undecided}
        if self._settings.select and not self._is_first:
            self._keep_new_papers_together()

    def _start_of_wait(self, placed: Placed) -> datetime:
        """The first edition goes by a review's own date."""
        if self._is_first:
            return min(_moment(placed.card.created) or self._now, self._now)
        sighting = self._history.sighting_of(placed.card)
        return self._now if sighting is None or self._waits_again(placed) else sighting.at

    def _waits_again(self, placed: Placed) -> bool:
        """The authors have not been sent the new words, nor a review while it was held."""
        sighting = self._history.sighting_of(placed.card)
        is_reworded = sighting is not None and judges_otherwise(placed.review, sighting.item)
        return is_reworded or self._guards.hold_has_ended(placed)

    def _until(self, placed: Placed) -> datetime | None:
        if placed.fate is Fate.NEEDS_AUTHORS:
            return None
        return self._start_of_wait(placed) + timedelta(
            self._settings.wait_days.of(placed.card.verdict)
        )

    def _keep_new_papers_together(self) -> None:
        """Under `[[select]]`, a paper that is new to the site brings all its reviews at once.

        The review that gets it selected may have to wait. One that went first would be shown only
        later, in an issue that has been sent.
        """
        on_site = {placed.card.paper for placed in self._fates.shown}
        last: dict[str, datetime] = {}
        for placed, until in self.turns.values():
            if until and (paper := placed.card.paper) not in on_site:
                last[paper] = max(until, last.get(paper, until))
        for review, (placed, until) in self.turns.items():
            self.turns[review] = Turn(placed, last.get(placed.card.paper, until))

    def end_wait(self, review: str) -> None:
        if turn := self.turns.get(review):
            self.turns[review] = turn._replace(until=turn.until and self._now)

    def edition(self) -> Edition:
        """The edition of the reviews that are due. It also notes each one that stays back."""
        fates, edition = self._fates, Edition(self._now, first=self._is_first)
        due = {review for review, turn in self.turns.items() if turn.is_due(self._now)}
        if edition.first:
            due.update(placed.card.id for placed in fates.withdrawn)  # so their tombstones stay
            removed = {placed.card.id for placed in fates if placed.fate.is_removed}
            edition.kept_back = KeptBack(set(fates.removed_papers), removed)
        for placed in _oldest_first(filter(self._may_need_an_item, fates)):
            is_due = placed.card.id in due
            if self._history.publication_of(placed.card):
                self._note_published(edition, placed, is_due)
            elif not fates.is_unselected(placed.card.paper):
                self._note_unpublished(edition, placed, is_due)
        return edition

    def _may_need_an_item(self, placed: Placed) -> bool:
        publication = self._fates.editions.publication(placed.card.paper, placed.card.id)
        return publication is None or publication.item.judgement != placed.review.judgement

    def _note_published(self, edition: Edition, placed: Placed, is_due: bool) -> None:
        review, publication = placed.review, self._history.publication_of(placed.card)
        assert publication is not None
        before = publication.item
        if before.review != review.card.id:
            at = _moment(publication.at)
            edition.published.append(
                replace(before, review=review.card.id, was=before.review, at=at)
            )
        if not judges_otherwise(review, before):
            if not before.judgement and before.digest == review.content_digest:
                edition.described.append(item_of(review))
        elif is_due:
            edition.changed.append(item_of(review))
        elif placed.is_revised or placed.fate is Fate.NEEDS_AUTHORS:
            is_first_seen = self._history.sighting_of(review.card) is None
            if is_first_seen or self._waits_again(placed):
                edition.restarted.append(item_of(review))

    def _note_unpublished(self, edition: Edition, placed: Placed, is_due: bool) -> None:
        item, sighting = item_of(placed.review), self._history.sighting_of(placed.card)
        if edition.first:
            at = _moment(placed.card.created) if is_due else self._start_of_wait(placed)
            item = replace(item, at=at)
        elif sighting and sighting.item.review != item.review:
            item = replace(item, was=sighting.item.review)
        if is_due:
            edition.published.append(item)
        elif sighting is None:
            edition.seen.append(item)
        else:
            if item.was:
                edition.seen.append(replace(item, at=sighting.at))
            if self._waits_again(placed):
                edition.restarted.append(item)
            elif sighting.item.digest != item.digest:
                edition.described.append(item)
