"""/corrections/: rulings, corrections and withdrawals, newest first, and their feed."""

from collections.abc import Iterator
from datetime import date

from msgspec.structs import asdict

from site_builder.catalog.catalog import Catalog
from site_builder.pages.feeds import FEED_LENGTH, LONGEST_FEED, RECENT
from site_builder.pages.paging import parts_of
from site_builder.reading.corrections import Correction, corrections_in
from site_builder.render.job import Files, Job, PageJob
from site_builder.render.renderer import Renderer

ADDRESSES = {"corrections": "corrections/", "corrections_feed": "corrections/feed.xml"}


class CorrectionsPage(PageJob):
    template = "corrections_list.html"
    items: list[Correction]
    number: int
    total: int
    newer: str
    older: str


class CorrectionsFeed(Job):
    items: list[Correction]  # the newest first

    def render(self, renderer: Renderer) -> Files:
        yield self.address, renderer.standalone("corrections_feed.xml", asdict(self))


def plan(catalog: Catalog) -> Iterator[Job]:
    items, home = corrections_in(catalog), catalog.free_address(ADDRESSES["corrections"])
    for part in parts_of(items, home, catalog.settings.page_size):
        yield CorrectionsPage(*part)
    if catalog.settings.base_url:
        address = catalog.free_address(ADDRESSES["corrections_feed"])
        yield CorrectionsFeed(address, _newest(items[::-1][:LONGEST_FEED]))


def _newest(items: list[Correction]) -> list[Correction]:
    days = [date.fromisoformat(item.day) for item in items]
    recent = sum(days[0] - day <= RECENT for day in days)
    return items[: max(recent, FEED_LENGTH)]
