"""Atom feeds. Unlike its list, a feed has every review: superseded ones, and each reviewer's."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from operator import attrgetter

from markupsafe import Markup
from msgspec.msgpack import encode
from msgspec.structs import asdict, replace

from site_builder.catalog.catalog import Catalog, Group
from site_builder.catalog.entry import Entry
from site_builder.digests import digest
from site_builder.model import vocabulary
from site_builder.model.editorial import Note
from site_builder.model.value import Value
from site_builder.pages import lists
from site_builder.render.job import Files, Job
from site_builder.render.renderer import Renderer

ADDRESSES = {"feed": "feed.xml"}
FEED_LENGTH = 50
LONGEST_FEED = 1000
_RECENT = timedelta(hours=48)  # so that a reader who polls once a day misses nothing
_created = attrgetter("card.created")


class Amendment(Value, frozen=True):
    updated: str
    notes: list[Note]


class Feed(Job):
    home: str  # the list that it follows
    name: str
    entries: list[Entry]  # the last to change comes first
    amendments: dict[int, Amendment]  # by the key of the entry
    is_brief: bool  # a morning rewrites hundreds of topics' feeds, so their entries are short

    def digest(self) -> bytes:
        return digest(replace(self, entries=[entry.key for entry in self.entries]))

    def render(self, renderer: Renderer) -> Files:
        entries = Markup("".join([self._xml(entry, renderer) for entry in self.entries]))
        updated = _updated(self.entries[0], self.amendments) if self.entries else ""
        variables = asdict(self) | {"entries": entries, "updated": updated}
        yield self.address, renderer.standalone("feed.xml", variables)

    def _xml(self, entry: Entry, renderer: Renderer) -> str:
        amendment = self.amendments.get(entry.key)
        template = "feed_brief.xml" if self.is_brief and not amendment else "feed_entry.xml"
        key = encode((template, entry.key, amendment))
        return renderer.fragment(template, key, {"entry": entry, "amendment": amendment})


def plan(catalog: Catalog) -> Iterator[Job]:
    if not catalog.settings.base_url:
        return
    amendments = {
        entry.key: Amendment(catalog.updated(entry), catalog.notes_of(entry))
        for entry in catalog.amended
    }
    listed = {entry.key for entry in catalog.current}
    unlisted = _by_list(catalog, (entry for entry in catalog.every if entry.key not in listed))
    amended = _by_list(catalog, catalog.amended)
    for kind, group in lists.groups(catalog):
        if address := lists.feed_of(catalog, kind, group):
            entries = _held(_with(group, unlisted), amended.get(group.address, []), amendments)
            keys = [entry.key for entry in amended.get(group.address, ())]
            home = "" if kind == "all" else group.address
            name = vocabulary.label(group.name) if kind == "verdict" else group.name
            name = "contested" if kind == "contested" else name
            own = {key: amendments[key] for key in keys}
            yield Feed(address, home, name, entries, own, is_brief=kind == "topic")


def _by_list(catalog: Catalog, entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    """Each review under the address of every list that it would belong in."""
    found = defaultdict(list)
    for entry in entries:
        for address in lists.homes_of(catalog, entry):
            found[address].append(entry)
    return found


def _with(group: Group, unlisted: dict[str, list[Entry]]) -> list[Entry]:
    others = unlisted.get(group.address)
    return sorted(group.entries + others, key=_created) if others else group.entries


def _updated(entry: Entry, amendments: dict[int, Amendment]) -> str:
    return amendments[entry.key].updated if entry.key in amendments else entry.card.created


def _held(
    entries: list[Entry], amended: list[Entry], amendments: dict[int, Amendment]
) -> list[Entry]:
    """Those that a feed holds, of entries that run from the oldest."""
    dated = entries[bisect_right(entries, "", key=_created) :][-LONGEST_FEED:]
    if not dated:
        return []
    # From the newest review: a note is dated by hand, and must push no new review out.
    since = (datetime.fromisoformat(dated[-1].card.created) - _RECENT).isoformat()[:19]
    if not amended:
        recent = len(dated) - bisect_left(dated, since, key=_created)
        return dated[::-1][: max(recent, FEED_LENGTH)]
    # A note brings an old review back into the feed.
    candidates = {entry.key: entry for entry in amended + dated}.values()
    changes = sorted(((_updated(e, amendments), e.address, e) for e in candidates), reverse=True)
    recent = sum(updated >= since for updated, _, _ in changes)
    return [entry for _, _, entry in changes[: min(max(recent, FEED_LENGTH), LONGEST_FEED)]]
