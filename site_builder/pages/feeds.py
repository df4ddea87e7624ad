"""Atom feeds. Unlike its list, a feed has every review: superseded ones, and each reviewer's."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from operator import attrgetter

from markupsafe import Markup
from msgspec.structs import asdict, replace

from site_builder import urls
from site_builder.catalog.catalog import Catalog
from site_builder.catalog.groups import Group
from site_builder.model import categories, vocabulary
from site_builder.model.editorial import Note
from site_builder.model.entry import Entry
from site_builder.model.value import Value
from site_builder.pages import lists
from site_builder.render.job import Files, Job
from site_builder.render.renderer import Renderer

ADDRESSES = {"feed": "feed.xml"}
FEED_LENGTH = 50
LONGEST_FEED = 1000
RECENT = timedelta(hours=48)  # so that a reader who polls once a day misses nothing
_published = attrgetter("card.published")


class Amendment(Value, frozen=True):
    """How notes have changed a review since it arrived."""

    updated: str
    notes: list[Note]


class Feed(Job):
    home: str  # the address of the list that it follows
    name: str
    entries: list[Entry]  # the last to change comes first
    amendments: dict[str, Amendment]  # by a review's id
    is_brief: bool  # a morning rewrites hundreds of topics' feeds, so their entries are short

    def render(self, renderer: Renderer) -> Files:
        entries = Markup("".join(self._xml(renderer)))
        updated = _updated(self.entries[0], self.amendments) if self.entries else ""
        variables = asdict(self) | {"entries": entries, "updated": updated}
        yield self.address, renderer.standalone("feed.xml", variables)

    def _xml(self, renderer: Renderer) -> Iterator[str]:
        plain = [entry for entry in self.entries if entry.card.id not in self.amendments]
        template = "feed_brief.xml" if self.is_brief else "feed_entry.xml"
        fragments = iter(renderer.fragments(template, plain, amendment=None))
        for entry in self.entries:
            if amendment := self.amendments.get(entry.card.id):
                yield renderer.text("feed_entry.xml", {"entry": entry, "amendment": amendment})
            else:
                yield next(fragments)


def plan(catalog: Catalog) -> Iterator[Job]:
    if not catalog.settings.base_url:
        return
    recent_editions = catalog.fates.editions.recent_since
    amendments = {}
    for entry in catalog.amended:
        paper = catalog.paper_of(entry)
        amendments[entry.card.id] = Amendment(paper.updated(entry), paper.notes_of(entry))
    leading = {entry.card.id for entry in catalog.current}
    unlisted_by_list = _by_list(catalog, (e for e in catalog.every if e.card.id not in leading))
    amended_by_list = _by_list(catalog, catalog.amended)
    for kind, group in lists.groups(catalog):
        if not (address := lists.feed_of(catalog, kind, group)):
            continue
        entries, amended = group.entries, amended_by_list.get(group.address, [])
        if unlisted := unlisted_by_list.get(group.address):
            entries = sorted(entries + unlisted, key=_published)
        feed = Feed(
            address,
            home="" if kind == "all" else group.address,
            name=_name(kind, group),
            entries=_newest(entries, amended, amendments, recent_editions),
            amendments={entry.card.id: amendments[entry.card.id] for entry in amended},
            is_brief=kind == "topic",
        )
        yield feed
        # A static host cannot send a feed reader on, so a former address has the whole feed.
        yield from (replace(feed, address=urls.feed(home)) for home in group.former)


def _name(kind: str, group: Group) -> str:
    if kind == "verdict":
        return vocabulary.label(group.name)
    if kind == "category":
        return categories.in_full(group.code)
    return "contested" if kind == "contested" else group.name


def _by_list(catalog: Catalog, entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    """Each review under the address of every list that it would belong in."""
    by_address = defaultdict(list)
    for entry in entries:
        for address in lists.homes_of(catalog, entry):
            by_address[address].append(entry)
    return by_address


def _updated(entry: Entry, amendments: dict[str, Amendment]) -> str:
    amendment = amendments.get(entry.card.id)
    return amendment.updated if amendment else entry.card.published


def _newest(
    entries: list[Entry],
    amended: list[Entry],
    amendments: dict[str, Amendment],
    recent_editions: str,
) -> list[Entry]:
    """The entries of a feed: all that are recent, and at least `FEED_LENGTH`.

    `entries` run from the oldest, with the undated first. `amended` are those that notes changed.
    All from `recent_editions` on are recent too, as an edition's upload may have come days late.
    """
    dated = entries[bisect_right(entries, "", key=_published) :][-LONGEST_FEED:]
    if not dated:
        return []
    # Counted from the newest review, since a note is dated by hand and must push no review out.
    since = (datetime.fromisoformat(dated[-1].card.published) - RECENT).isoformat()[:19]
    since = min(since, recent_editions[:19] or since)
    if not amended:
        recent = len(dated) - bisect_left(dated, since, key=_published)
        return dated[::-1][: max(recent, FEED_LENGTH)]
    # A note brings an old review back into the feed.
    candidates = {entry.card.id: entry for entry in amended + dated}.values()
    changes = sorted(((_updated(e, amendments), e.address, e) for e in candidates), reverse=True)
    recent = sum(updated >= since for updated, _, _ in changes)
    return [entry for _, _, entry in changes[: min(max(recent, FEED_LENGTH), LONGEST_FEED)]]
