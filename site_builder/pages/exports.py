"""/data/: one row of summary fields a paper, as JSON Lines and as CSV."""

import codecs
from collections.abc import Iterable, Iterator

import orjson
from msgspec.msgpack import encode
from xxhash import xxh3_128_digest

from site_builder import ids
from site_builder.catalog.catalog import Catalog
from site_builder.catalog.columns import COLUMNS, Row
from site_builder.render.job import Files, Job
from site_builder.render.renderer import Renderer
from site_builder.text import escapes

FILE_LIMIT = 24 * 2**20  # Cloudflare Pages takes no file over 25 MiB
ADDRESSES = {"data": "data/"}


class _Parts:
    """A file that goes on in another when it is full."""

    def __init__(self, suffix: str, header: bytes = b"") -> None:
        self._suffix, self._header = suffix, header
        self._number, self._part = 1, bytearray(header)

    def add(self, line: bytes) -> tuple[str, bytes] | None:
        """Gives the part before, if this line starts a new one."""
        full = self.close() if len(self._part) + len(line) > FILE_LIMIT else None
        self._part += line
        return full

    def close(self) -> tuple[str, bytes]:
        name = f"reviews{f'-{self._number}' if self._number > 1 else ''}.{self._suffix}"
        data, self._part = bytes(self._part), bytearray(self._header)
        self._number += 1
        return name, data


class Exports(Job):
    in_sitemap = True
    is_bulk = True
    in_worker = False
    rows: list[Row]

    def digest(self) -> bytes:
        return xxh3_128_digest(encode([(r.entry.key, r.authors, r.categories) for r in self.rows]))

    def paths(self) -> Iterable[str]:
        return [self.address + name for name in ("", "reviews.jsonl", "reviews.csv")]

    def render(self, renderer: Renderer) -> Files:
        sizes = {}
        for name, data in _tables(self.rows):
            sizes[name] = len(data)
            yield self.address + name, data
        variables = {"address": self.address, "files": sizes, "count": len(self.rows)}
        yield renderer.page("data.html", variables | {"columns": COLUMNS})


def plan(catalog: Catalog) -> Iterator[Job]:
    base_url, rows = catalog.settings.base_url, []
    for entry in reversed(catalog.current):
        paper = catalog.papers[entry.card.paper]
        rows.append(Row(entry, paper.authors, paper.categories, base_url + entry.address))
    yield Exports(ADDRESSES["data"], rows)


def _tables(rows: list[Row]) -> Files:
    # Without the byte order mark, Excel takes the file for Latin-1.
    sheet = _Parts("csv", codecs.BOM_UTF8 + escapes.csv_line(column.name for column in COLUMNS))
    lines = _Parts("jsonl")
    for row in rows:
        cells = {column.name: column.get(row) for column in COLUMNS}
        as_csv = escapes.csv_line((cells | {"paper": ids.cite(row.entry.card.paper)}).values())
        yield from filter(None, (lines.add(orjson.dumps(cells) + b"\n"), sheet.add(as_csv)))
    yield lines.close()
    yield sheet.close()
