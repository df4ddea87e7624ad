"""Lists of reviews, newest first: all of them, and each group."""

from collections.abc import Iterator
from itertools import repeat

from site_builder import urls
from site_builder.catalog.catalog import Catalog, Group
from site_builder.catalog.entry import Entry, Link
from site_builder.model import vocabulary
from site_builder.render.job import Job, PageJob

ADDRESSES = {
    "papers": "papers/",
    "verdicts": "verdicts/",
    "contested": "contested/",
    "falsifiers": "falsifiers/",
}


class ListPage(PageJob):
    template = "list.html"
    kind: str  # all, contested, verdict, category, topic, falsifiers or week
    name: str
    home: str  # the address of the list's newest page
    parent: str  # the address of the issue that the list continues, if any
    feed: str
    entries: list[Entry]
    number: int  # counted from the oldest; 0 for the newest page
    total: int  # on the newest page alone, or each new review would rewrite the others
    newer: str
    older: str
    other_verdicts: list[Link]  # any beside the usual three, on the newest page of all reviews


def plan(catalog: Catalog) -> Iterator[Job]:
    for kind, group in groups(catalog):
        yield from paged(catalog, kind, group)
    testable = [entry for entry in catalog.current if entry.card.has_test]
    yield from paged(catalog, "falsifiers", Group(ADDRESSES["falsifiers"], "", testable))


def groups(catalog: Catalog) -> Iterator[tuple[str, Group]]:
    """The lists that a reader may want to follow, each with its kind."""
    contested = [entry for entry in catalog.current if entry.card.contested]
    yield "all", Group(ADDRESSES["papers"], "", catalog.current)
    yield "contested", Group(ADDRESSES["contested"], "", contested)
    yield from zip(repeat("verdict"), catalog.verdicts.values())
    yield from zip(repeat("category"), catalog.categories.values())
    yield from zip(repeat("topic"), catalog.topics.values())


def homes_of(catalog: Catalog, entry: Entry) -> set[str]:
    """The addresses of the `groups` that would hold this review if it led its paper's page."""
    card = entry.card
    return {
        ADDRESSES["papers"],
        *([ADDRESSES["contested"]] if card.contested else []),
        urls.verdict(card.verdict),
        *map(urls.category, catalog.paper_of(entry).details.categories),
        *map(urls.topic, catalog.record_of(entry).keywords),
    }


def feed_of(catalog: Catalog, kind: str, group: Group) -> str:
    """The address of a list's feed, if it has one."""
    settings = catalog.settings
    is_small = kind == "topic" and len(group) < settings.topic_feed_min_papers
    if is_small or kind in ("falsifiers", "week") or not settings.base_url:
        return ""
    return urls.feed("" if kind == "all" else group.address)


def _other_verdicts(catalog: Catalog) -> list[Link]:
    names = (group.name for group in catalog.verdicts.values())
    return [Link(urls.verdict(name), name) for name in names if name not in vocabulary.SCALE]


def paged(catalog: Catalog, kind: str, group: Group, parent: str = "") -> Iterator[Job]:
    """Older pages are full and counted from the oldest, so a new review moves none of them.

    The newest page takes the remainder on top of a full page, and so is never nearly empty.
    """
    size, home, entries = catalog.settings.page_size, group.address, group.entries
    older_pages = max(len(entries) // size - 1, 0)
    addresses = ["", *(urls.older_page(home, n + 1) for n in range(older_pages)), home, ""]
    feed = feed_of(catalog, kind, group)
    for number in range(1, older_pages + 2):
        is_newest = number > older_pages
        yield ListPage(
            addresses[number],
            kind,
            group.name,
            home,
            parent,
            feed,
            entries=entries[(number - 1) * size : None if is_newest else number * size][::-1],
            number=0 if is_newest else number,
            total=len(entries) if is_newest else 0,
            newer=addresses[number + 1],
            older=addresses[number - 1],
            other_verdicts=_other_verdicts(catalog) if is_newest and kind == "all" else [],
        )
