"""/data/days/: each day's reviews as gzipped JSON Lines, with an index and a dataset card."""

import re
import zlib
from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import repeat

import orjson
from msgspec.structs import asdict

from site_builder import urls
from site_builder.catalog.catalog import Catalog
from site_builder.model.entry import Entry
from site_builder.model.value import Value
from site_builder.pages.exports import parts
from site_builder.render.data_rows import SCHEMA, RowSource, data_row
from site_builder.render.job import DataJob, Files, Job, digest_of
from site_builder.render.renderer import Cached, Renderer

ADDRESSES = {
    "day_index": f"{urls.DAY_FILES}index.json",
    "dataset_card": f"{urls.DAY_FILES}README.md",
}
_PART_NUMBER = re.compile(r"(-\d\d-\d\d|undated)-\d+(?=\.jsonl\.gz$)")
_GZIP = 31  # zlib's code for a gzip header, which then holds no time
_LEVEL = 4  # half the time of the default, for files that are a twentieth larger


class ListedFile(Value, frozen=True):
    name: str
    day: str  # empty for the undated
    rows: int
    size: int  # in bytes
    sha256: str


class DayFile(DataJob):
    """A day's file, and any that continue it."""

    day: str
    entries: list[Entry]
    sources: list[RowSource]  # for each entry

    def write(self, cached: Cached) -> Files:
        made = list(self._made(cached))
        self._remembered(made, cached)
        return ((urls.DAY_FILES + file.name, data) for file, data in made)

    def listed(self, cached: Cached) -> list[ListedFile]:
        """What the index says of the files. They are made only if the cache does not know that."""
        return self._remembered(self._made(cached), cached)

    def _remembered(
        self, made: Iterable[tuple[ListedFile, bytes]], cached: Cached
    ) -> list[ListedFile]:
        name = f"day {self.entries[0].card.id}"
        return cached.memo.call(
            name, lambda _: [file for file, _ in made], digest_of(self), list[ListedFile]
        )

    def _made(self, cached: Cached) -> Iterator[tuple[ListedFile, bytes]]:
        rows = map(data_row, self.entries, self.sources, repeat(cached))
        lines = (orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE) for row in rows)
        for name, part in parts(self.address.removeprefix(urls.DAY_FILES), lines):
            data = zlib.compress(b"".join(part), _LEVEL, _GZIP)
            yield ListedFile(name, self.day, len(part), len(data), sha256(data).hexdigest()), data


class DayIndex(Job):
    is_bulk = True
    is_last = True
    days: list[DayFile]

    def paths(self) -> Iterable[str]:
        return ADDRESSES.values()

    def render(self, renderer: Renderer) -> Files:
        folder = renderer.settings.base_url + self.address
        listed = [file for day in self.days for file in day.listed(renderer.cached)]
        files = [asdict(file) | {"url": folder + file.name} for file in listed]
        index = {"rows": sum(file.rows for file in listed), "files": files}
        yield ADDRESSES["day_index"], orjson.dumps(index, option=orjson.OPT_INDENT_2) + b"\n"
        yield ADDRESSES["dataset_card"], renderer.standalone("dataset_card.md", SCHEMA)


def first_file(path: str) -> str:
    """For the path of a file that continues a day, that of the day's first. Else the path."""
    return _PART_NUMBER.sub(r"\1", path)


def plan(catalog: Catalog) -> Iterator[Job]:
    undated = [entry for entry in catalog.every if not entry.card.published]
    days = []
    for day, entries in ({"": undated} | catalog.days).items():
        if entries:
            sources = [_source(catalog, entry) for entry in entries]
            days.append(DayFile(urls.day_file(day), day, entries, sources))
            yield days[-1]
    yield DayIndex(urls.DAY_FILES, days)


def _source(catalog: Catalog, entry: Entry) -> RowSource:
    paper = catalog.paper_of(entry)
    rulings = paper.rulings_on(entry.card) if entry.marks else {}
    return RowSource(
        paper.details,
        catalog.settings.base_url,
        list(catalog.record_of(entry).keywords.values()),
        paper.tags[entry.card.id] if len(paper.once_public) > 1 else (),
        {anchor: str(note.finding) for anchor, note in rulings.items()},
        catalog.places_of(entry),
    )
