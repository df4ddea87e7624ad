"""The days: a page for each, and the feed with one entry a day."""

from collections.abc import Iterator

from msgspec.structs import asdict

from site_builder import urls
from site_builder.catalog.catalog import Catalog
from site_builder.model.value import Value
from site_builder.reading.letters import Letter, letter_of
from site_builder.reading.periods import Period, days_of
from site_builder.render.job import Files, Job, PageJob
from site_builder.render.renderer import Renderer

ADDRESSES = {"daily_feed": "issues/daily.xml"}
_FEED_LENGTH = 30


class DayPage(PageJob):
    template = "day.html"
    day: Period


class DayEntry(Value, frozen=True):
    day: str
    updated: str  # when its last review came out
    letter: Letter


class DailyFeed(Job):
    entries: list[DayEntry]  # the newest first

    def render(self, renderer: Renderer) -> Files:
        yield self.address, renderer.standalone("daily_feed.xml", asdict(self))


def plan(catalog: Catalog) -> Iterator[Job]:
    has_feed, in_feed = bool(catalog.settings.base_url), list[DayEntry]()
    for day in days_of(catalog):
        address, reviews = urls.day(day.name), catalog.days[day.name]
        yield DayPage(address, day)
        if has_feed and reviews and len(in_feed) < _FEED_LENGTH:
            letter = letter_of(catalog, day, address)
            in_feed.append(DayEntry(day.name, reviews[-1].card.published, letter))
    if has_feed:
        yield DailyFeed(ADDRESSES["daily_feed"], in_feed)
