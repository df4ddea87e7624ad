"""editions.jsonl: when each review was published, and what else `publish` has noted."""

import re
from collections import Counter
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from functools import cached_property
from operator import attrgetter

import msgspec
from msgspec import UNSET, Struct

from site_builder.decode import file_bytes
from site_builder.files import Source
from site_builder.model.card import Card
from site_builder.model.edition import FIRST_YEAR, LAST_YEAR, Edition, Item, KeptBack, sortable
from site_builder.problems import Problem, Unreadable, from_os_error

_CONFLICT_MARKER = re.compile(rb"<{7}|={7}|>{7}|\|{7}")
_RESTORE = "restore the file from git or a backup"
_decode = msgspec.json.Decoder(Edition).decode


class Publication(Struct, frozen=True, gc=False):
    item: Item  # with the newest digest and verdict
    at: str  # as a card has it; empty for a review that was published without a date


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
        self._seen: dict[tuple[str, str], date] = {}  # by paper and review
        self._reviews_at: Counter[datetime] = Counter()
        for edition in sorted(editions, key=attrgetter("at")):
            self._add(edition)

    def followed_by(self, edition: Edition) -> "Editions":
        """These and one more. It is quicker than adding them all up again."""
        later = Editions(())
        later.all, later.published = self.all.copy(), self.published.copy()
        later.off_site, later._seen = self.off_site.copy(), self._seen.copy()
        later._reviews_at = self._reviews_at.copy()
        later.kept_back.add(self.kept_back)
        later.before_editions.add(self.before_editions)
        later._add(edition)
        return later

    def _add(self, edition: Edition) -> None:
        self.all.append(edition)
        at = edition.at.astimezone(UTC)
        for item in edition.published:
            if not self._holds(item.paper, item.review):
                self.published[item.review] = Publication(item, self._time_of(item, at))
        for item in edition.changed:
            if self._holds(item.paper, item.review):
                self.published[item.review] = Publication(item, self.published[item.review].at)
        for item in edition.seen:
            self._seen.setdefault((item.paper, item.review), (item.at or at).astimezone(UTC).date())
        self.off_site.difference_update(edition.back)
        self.off_site.update(edition.left)
        self.kept_back.remove(edition.let_out or KeptBack())
        self.kept_back.add(edition.kept_back or KeptBack())
        if edition.first:
            self.before_editions.add(edition.kept_back or KeptBack())

    def _time_of(self, item: Item, edition_time: datetime) -> str:
        """The reviews of one edition are a microsecond apart, so that every list has one order."""
        if item.at is not UNSET:
            return sortable(item.at) if item.at else ""
        self._reviews_at[edition_time] += 1
        return sortable(edition_time + timedelta(microseconds=self._reviews_at[edition_time]))

    def _holds(self, paper: str, review: str) -> bool:
        return review in self.published and self.published[review].item.paper == paper

    def publication_of(self, card: Card) -> Publication | None:
        """An id that has passed to another paper's review is not published: it is a new review."""
        publication = self.published.get(card.id)
        return publication if publication and publication.item.paper == card.paper else None

    @property
    def is_implied(self) -> bool:
        return not self.all

    def time_of(self, card: Card) -> str | None:
        """When the review was published. None if it is not, and empty if it has no date."""
        if self.is_implied:
            return card.created
        publication = self.publication_of(card)
        return publication.at if publication else None

    def first_seen(self, card: Card) -> date | None:
        return self._seen.get((card.paper, card.id))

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
        """The reviews that the last edition showed."""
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
