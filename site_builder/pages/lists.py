"""Lists of reviews, newest first: all of them, and each group."""

from collections.abc import Iterator

from msgspec.msgpack import encode
from msgspec.structs import replace
from xxhash import xxh3_128_digest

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
    kind: str
    name: str
    home: str
    parent: str  # the page that it continues, if any
    entries: list[Entry]
    number: int  # counted from the oldest; 0 for the newest page
    newer: str
    older: str
    other_verdicts: list[Link]  # those off the scale, on the newest page of all reviews

    def digest(self) -> bytes:
        """From the entries' keys, as each review stands in about ten lists."""
        return xxh3_128_digest(encode(replace(self, entries=[entry.key for entry in self.entries])))


def plan(catalog: Catalog) -> Iterator[Job]:
    current = catalog.current
    contested = [entry for entry in current if entry.card.contested]
    testable = [entry for entry in current if entry.card.has_test]
    for kind, groups in {
        "all": [Group(ADDRESSES["papers"], "", current)],
        "contested": [Group(ADDRESSES["contested"], "", contested)],
        "falsifiers": [Group(ADDRESSES["falsifiers"], "", testable)],
        "verdict": list(catalog.verdicts.values()),
        "category": list(catalog.categories.values()),
        "topic": list(catalog.topics.values()),
    }.items():
        for group in groups:
            yield from paged(catalog, kind, group)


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
    for at in range(1, older_pages + 2):
        is_newest = at > older_pages
        shown = entries[(at - 1) * size : None if is_newest else at * size][::-1]
        newer, older, number = addresses[at + 1], addresses[at - 1], 0 if is_newest else at
        others = _other_verdicts(catalog) if is_newest and kind == "all" else []
        yield ListPage(
            addresses[at], kind, group.name, home, parent, shown, number, newer, older, others
        )
