"""Lists of reviews, newest first: all of them, and each group."""

from collections.abc import Iterator
from itertools import repeat

from site_builder import urls
from site_builder.catalog.catalog import Catalog
from site_builder.catalog.groups import Group
from site_builder.model import vocabulary
from site_builder.model.entry import Entry, Link
from site_builder.pages.paging import parts_of
from site_builder.render.job import Job, PageJob

ADDRESSES = {
    "papers": "papers/",
    "verdicts": "verdicts/",
    "contested": "contested/",
    "disputed": "contested/reviewers/",
    "falsifiers": "falsifiers/",
}
_DISPUTED_SHOWN = 3


class ListPage(PageJob):
    template = "list.html"
    kind: str  # all, contested, disputed, verdict, category, topic, falsifiers or week
    name: str
    code: str  # of a category
    former: list[str]  # the addresses under which a reader may follow it already
    home: str  # the address of the list's newest page
    parent: str  # the address of the issue that the list continues, if any
    feed: str
    entries: list[Entry]
    number: int  # counted from the oldest; 0 for the newest page
    total: int  # on the newest page alone, or each new review would rewrite the others
    newer: str
    older: str
    other_verdicts: list[Link]  # any beside the usual three, on the newest page of all reviews
    # On the newest page of contested reviews, the newest papers whose reviewers disagree.
    disputed: list[Entry]
    disputed_total: int


class Signpost(PageJob):
    """It stands where a topic or a category stood before it was joined with another."""

    template = "signpost.html"
    in_sitemap = False
    canonical: str
    name: str


def plan(catalog: Catalog) -> Iterator[Job]:
    for kind, group in groups(catalog):
        yield from paged(catalog, kind, group)
        for home, papers in group.former.items():
            for part in parts_of(range(papers), home, catalog.settings.page_size):
                yield Signpost(part.address, group.address, group.name)
    testable = [entry for entry in catalog.current if entry.card.has_test]
    group = Group(ADDRESSES["falsifiers"], "", testable, has_feed=False)
    yield from paged(catalog, "falsifiers", group)


def groups(catalog: Catalog) -> Iterator[tuple[str, Group]]:
    """The lists that a reader may want to follow, each with its kind."""
    contested = [entry for entry in catalog.current if entry.card.contested]
    yield "all", Group(ADDRESSES["papers"], "", catalog.current)
    yield "contested", Group(ADDRESSES["contested"], "", contested)
    name = "Papers whose reviewers disagree"
    yield "disputed", Group(ADDRESSES["disputed"], name, _disputed(catalog))
    yield from zip(repeat("verdict"), catalog.verdicts.values())
    yield from zip(repeat("category"), catalog.categories.values())
    yield from zip(repeat("topic"), catalog.topics.groups.values())


def _disputed(catalog: Catalog) -> list[Entry]:
    return [entry for entry in catalog.current if entry.others and entry.disputed]


def homes_of(catalog: Catalog, entry: Entry) -> set[str]:
    """The addresses of the `groups` that would hold this review if it led its paper's page."""
    card = entry.card
    return {
        ADDRESSES["papers"],
        *([ADDRESSES["contested"]] if card.contested else []),
        *([ADDRESSES["disputed"]] if entry.disputed else []),
        urls.verdict(card.verdict),
        *map(urls.category, entry.categories),
        *map(urls.topic, catalog.topics.of(entry)),
    }


def feed_of(catalog: Catalog, kind: str, group: Group) -> str:
    """The address of a list's feed, if it has one."""
    if not (group.has_feed and catalog.settings.base_url):
        return ""
    return urls.feed("" if kind == "all" else group.address)


def _other_verdicts(catalog: Catalog) -> list[Link]:
    names = (group.name for group in catalog.verdicts.values())
    return [Link(urls.verdict(name), name) for name in names if name not in vocabulary.SCALE]


def paged(catalog: Catalog, kind: str, group: Group, parent: str = "") -> Iterator[Job]:
    feed = feed_of(catalog, kind, group)
    for part in parts_of(group.entries, group.address, catalog.settings.page_size):
        is_newest = not part.number
        disputed = _disputed(catalog) if is_newest and kind == "contested" else []
        yield ListPage(
            part.address,
            kind,
            group.name,
            group.code,
            list(group.former) if is_newest else [],
            group.address,
            parent,
            feed,
            entries=part.items,
            number=part.number,
            total=part.total,
            newer=part.newer,
            older=part.older,
            other_verdicts=_other_verdicts(catalog) if is_newest and kind == "all" else [],
            disputed=disputed[::-1][:_DISPUTED_SHOWN],
            disputed_total=len(disputed),
        )
