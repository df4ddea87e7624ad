"""editions.jsonl: when each review was published, and what else `publish` has noted."""

import re
from collections import Counter
from collections.abc import Iterable
from copy import copy
from datetime import UTC, datetime, timedelta
from functools import cached_property
from operator import attrgetter

import msgspec
from msgspec import UNSET, Struct

from site_builder.decode import file_bytes
from site_builder.files import Source
from site_builder.model.edition import (
    FIRST_YEAR,
    LAST_YEAR,
    Edition,
    Item,
    KeptBack,
    NoteMark,
    sortable,
)
from site_builder.problems import Problem, Unreadable, from_os_error

_CONFLICT_MARKER = re.compile(rb"<{7}|={7}|>{7}|\|{7}")
_RESTORE = "restore the file from git or a backup"
_decode = msgspec.json.Decoder(Edition).decode


class Publication(Struct, frozen=True, gc=False):
    item: Item  # with the newest digest and verdict
    at: str  # as a card has it; empty for a review that was published without a date


class Sighting(Struct, frozen=True, gc=False):
    """A review that stayed back, and the time from which its wait counts."""

    item: Item
    at: datetime


class Editions:
    """All the editions added up.

    They count in the order of their times and not of their lines, since git may have merged two
    copies of the file. If two editions hold one review, the earlier one dates it.

    A folder without any has an implied first edition, which holds every review at its own date.
    """

    def __init__(self, editions: Iterable[Edition]) -> None:
        self.all: list[Edition] = []
        self.published: dict[str, Publication] = {}  # by the review's id
        self.off_site: set[str] = set()  # the ids of those that the last edition did not show
        self.kept_back = KeptBack()
        self.before_editions = KeptBack()  # what the first edition found kept back
        self.notes: set[NoteMark] = set()
        self.released: set[str] = set()  # the keys of the questions that were answered
        self.had_settings: bool | None = None  # None if no edition says
        self.last_arrival: datetime | None = None  # of the last edition that saw a new review
        # These three are by paper and id.
        self.known: dict[tuple[str, str], Item] = {}  # the latest item of every review
        self.sightings: dict[tuple[str, str], Sighting] = {}
        self.first_ids: dict[tuple[str, str], str] = {}  # of a record that had another id before
        self._reviews_at: Counter[datetime] = Counter()
        for edition in sorted(editions, key=attrgetter("at")):
            self._add(edition)

    def followed_by(self, edition: Edition) -> "Editions":
        """These and one more. It is quicker than adding them all up again."""
        later = Editions(())
        for name, value in vars(self).items():
            if isinstance(value, KeptBack):
                getattr(later, name).add(value)
            elif name in vars(later):
                setattr(later, name, copy(value))
        later._add(edition)
        return later

    def _add(self, edition: Edition) -> None:
        self.all.append(edition)
        at = edition.at.astimezone(UTC)
        for item in (*edition.published, *edition.seen):
            if item.was:
                self.first_ids[item.paper, item.review] = self.first_id(item.paper, item.was)
            elif (item.paper, item.review) not in self.known:
                self.last_arrival = at
        self._add_reviews(edition, at)
        self.off_site.difference_update(edition.back)
        self.off_site.update(edition.left)
        if edition.let_out is not None:
            self.kept_back.remove(edition.let_out)
        if edition.kept_back is not None:
            self.kept_back.add(edition.kept_back)
            if edition.first:
                self.before_editions.add(edition.kept_back)
        self.notes -= edition.notes_gone
        self.notes |= edition.notes
        self.released.update(edition.released)
        if edition.settings is not None:
            self.had_settings = edition.settings

    def _add_reviews(self, edition: Edition, at: datetime) -> None:
        for item in edition.published:
            if not self.publication(item.paper, item.review):
                self._publish(item, self._time_of(item, at))
        for item in edition.changed:
            if publication := self.publication(item.paper, item.review):
                self._publish(item, publication.at)
        for item in edition.seen:
            if (item.paper, item.review) not in self.sightings:
                self._sight(item, item.at or at)
        for item in edition.restarted:
            self._sight(item, at)
        for item in edition.described:
            if publication := self.publication(item.paper, item.review):
                self._publish(item, publication.at)
            elif sighting := self.sightings.get((item.paper, item.review)):
                self._sight(item, sighting.at)

    def _publish(self, item: Item, at: str) -> None:
        key = item.paper, item.review
        self.published[item.review], self.known[key] = Publication(item, at), item
        self.sightings.pop(key, None)

    def _sight(self, item: Item, at: datetime) -> None:
        key = item.paper, item.review
        self.sightings[key], self.known[key] = Sighting(item, at.astimezone(UTC)), item

    def _time_of(self, item: Item, edition_time: datetime) -> str:
        """The reviews of one edition are a microsecond apart, so that every list has one order.

        A review that is dated after its edition takes that edition's time, or it would lead every
        list for years.
        """
        if item.at is None:
            return ""
        if item.at is not UNSET and item.at.replace(microsecond=0) <= edition_time:
            return sortable(item.at)
        self._reviews_at[edition_time] += 1
        return sortable(edition_time + timedelta(microseconds=self._reviews_at[edition_time]))

    def publication(self, paper: str, review: str) -> Publication | None:
        """An id that has passed to another paper's review is not published: it is a new review."""
        publication = self.published.get(review)
        return publication if publication and publication.item.paper == paper else None

    def first_id(self, paper: str, review: str) -> str:
        return self.first_ids.get((paper, review), review)

    @property
    def is_implied(self) -> bool:
        return not self.all

    @property
    def last(self) -> datetime | None:
        return self.all[-1].at.astimezone(UTC) if self.all else None

    @property
    def recent_since(self) -> str:
        """The time of the last edition but one that had reviews, or else of the first edition."""
        if self.is_implied:
            return ""
        times = [edition.at for edition in self.all if edition.published]
        return sortable(times[-2] if len(times) > 1 else self.all[0].at)

    @cached_property
    def papers(self) -> set[str]:
        """Every paper that an edition has held."""
        return {publication.item.paper for publication in self.published.values()}

    def on_site(self) -> list[Item]:
        """The reviews that the last edition showed, or said to be under revision."""
        return [p.item for review, p in self.published.items() if review not in self.off_site]


def as_line(edition: Edition) -> bytes:
    return msgspec.json.encode(edition, order="deterministic") + b"\n"


def read_editions(source: Source | None) -> tuple[Editions, list[Problem]]:
    """Every error is fatal, since passing over a line would take its reviews off the site."""
    if source is None:
        return Editions(()), []
    try:
        lines = b"".join(file_bytes.blocks(source.path)).splitlines()
    except Unreadable as error:
        return Editions(()), [error.problem.as_level("fatal").at(source.path)]
    except OSError as error:
        return Editions(()), [from_os_error(error)]
    editions, problems, markers = [], [], []
    for number, line in enumerate(lines, 1):
        if _CONFLICT_MARKER.match(line):
            markers.append(number)
        elif line.strip():
            try:
                editions.append(_read_line(line))
            except (msgspec.DecodeError, ValueError, RecursionError) as error:
                cause = f"this line is torn, or is no edition ({error})"
                remedy = f"{_RESTORE}; without the line, its reviews would go out again as new"
                problems.append(Problem("fatal", "edition", cause, remedy, line=number))
    if markers:
        cause = "git has marked a conflict here, and the editions of both sides count"
        remedy = "delete the markers, and keep every other line"
        problems.append(Problem("warning", "edition", cause, remedy, line=markers[0]))
    if not (editions or problems):
        remedy = f"{_RESTORE}, or delete it if nothing was ever published"
        problems.append(Problem("fatal", "edition", "it holds no edition", remedy, line=1))
    return Editions(editions), [p.at(source.path) for p in problems]


def _read_line(line: bytes) -> Edition:
    edition = _decode(line)
    times = (edition.at, *(item.at for item in (*edition.published, *edition.seen)))
    if any(time and not FIRST_YEAR <= time.year <= LAST_YEAR for time in times):
        raise ValueError(f"a year is not from {FIRST_YEAR} to {LAST_YEAR}")
    return edition
