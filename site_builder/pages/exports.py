"""/data/: a row of summary fields for each standing review, as JSON Lines and as CSV."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, count

import orjson
from msgspec.msgpack import encode
from xxhash import xxh3_64_intdigest

from site_builder import ids
from site_builder.catalog.catalog import Catalog
from site_builder.catalog.columns import COLUMNS, Row
from site_builder.digests import digest
from site_builder.memo import Memo
from site_builder.render.job import Files, Job
from site_builder.render.renderer import Renderer
from site_builder.text import escapes

FILE_LIMIT = 24 * 2**20  # Cloudflare Pages takes no file over 25 MiB
ADDRESSES = {"data": "data/"}


class Exports(Job):
    in_sitemap = True
    is_bulk = True
    in_worker = False
    rows: dict[int, Row]  # by digest; oldest first, so that a full file stays as it is

    def digest(self) -> bytes:
        return digest(list(self.rows))

    def paths(self) -> Iterable[str]:
        return [self.address + name for name in ("", "reviews.jsonl", "reviews.csv")]

    def render(self, renderer: Renderer) -> Files:
        sizes = {}
        for name, data in _tables(self.rows, renderer.memo):
            sizes[name] = len(data)
            yield self.address + name, data
        variables = {"address": self.address, "files": sizes, "count": len(self.rows)}
        yield renderer.page("data.html", variables | {"columns": COLUMNS})


def plan(catalog: Catalog) -> Iterator[Job]:
    papers, base_url = catalog.papers, catalog.settings.base_url
    rows = (Row(entry, papers[entry.card.paper], base_url) for entry in catalog.standing)
    by_digest = {xxh3_64_intdigest(encode((row.entry.key, row.paper))): row for row in rows}
    yield Exports(ADDRESSES["data"], by_digest)


def _tables(rows: dict[int, Row], memo: Memo) -> Files:
    yield from _parts("jsonl", b"", memo.map("export-jsonl", _json_line, rows))
    header = escapes.csv_header(column.name for column in COLUMNS)
    yield from _parts("csv", header, memo.map("export-csv", _csv_line, rows))


def _cells(row: Row) -> dict[str, object]:
    return {column.name: column.get(row) for column in COLUMNS}


def _json_line(row: Row) -> bytes:
    return orjson.dumps(_cells(row)) + b"\n"


def _csv_line(row: Row) -> bytes:
    return escapes.csv_line((_cells(row) | {"paper": ids.cite(row.paper.id)}).values())


def _parts(suffix: str, header: bytes, lines: list[bytes]) -> Files:
    """A file goes on in another when it is full."""
    for number in count(1):
        fitting = bisect_right(list(accumulate(map(len, lines))), FILE_LIMIT - len(header)) or 1
        name = f"reviews{f'-{number}' if number > 1 else ''}.{suffix}"
        yield name, b"".join([header, *lines[:fitting]])
        if not (lines := lines[fitting:]):
            return
