"""Atom feeds of reviews."""

from collections.abc import Iterator
from heapq import nlargest

from msgspec.structs import asdict

from site_builder import urls
from site_builder.catalog.catalog import Catalog
from site_builder.catalog.entry import Entry
from site_builder.model import vocabulary
from site_builder.model.editorial import Note
from site_builder.model.value import Value
from site_builder.render.job import Files, Job
from site_builder.render.renderer import Renderer

ADDRESSES = {"feed": "feed.xml"}
FEED_LENGTH = 50


class FeedItem(Value, frozen=True):
    entry: Entry
    updated: str
    notes: list[Note]


class Feed(Job):
    home: str  # the list that it follows
    name: str
    items: list[FeedItem]

    def render(self, renderer: Renderer) -> Files:
        yield self.address, renderer.standalone("feed.xml", asdict(self))


def plan(catalog: Catalog) -> Iterator[Job]:
    if not catalog.settings.base_url:
        return
    yield _feed(catalog, "", "", catalog.current)
    for group in catalog.verdicts.values():
        yield _feed(catalog, group.address, vocabulary.label(group.name), group.entries)
    for group in catalog.categories.values():
        yield _feed(catalog, group.address, group.name, group.entries)


def _feed(catalog: Catalog, address: str, name: str, entries: list[Entry]) -> Job:
    # A note brings an old review back into the feed.
    candidates = entries[-FEED_LENGTH:] + [e for e in entries[:-FEED_LENGTH] if e.marks]
    items = [
        FeedItem(entry, catalog.updated(entry), catalog.notes_of(entry))
        for entry in candidates
        if entry.card.created
    ]
    newest = nlargest(FEED_LENGTH, items, key=lambda item: (item.updated, item.entry.address))
    return Feed(urls.feed(address), address, name, newest)
