"""/data/: a row of summary fields for each standing review, as JSON Lines and as CSV."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, count

import orjson

from site_builder import ids
from site_builder.catalog.catalog import Catalog
from site_builder.memo import Memo
from site_builder.reading.columns import COLUMNS, Row
from site_builder.render.job import Files, Job
from site_builder.render.renderer import Renderer
from site_builder.text import escapes

FILE_LIMIT = 24 * 2**20  # Cloudflare Pages takes no file over 25 MiB
ADDRESSES = {"data": "data/"}
_Lines = list[tuple[bytes, bytes]]  # each row as a line of JSON and as a line of CSV


class Exports(Job):
    in_sitemap = True
    is_bulk = True
    in_worker = False
    rows: list[Row]  # oldest first, so that a full file stays as it is

    def paths(self) -> Iterable[str]:
        return [self.address + name for name in ("", "reviews.jsonl", "reviews.csv")]

    def render(self, renderer: Renderer) -> Files:
        sizes = {}
        for name, data in _tables(self.rows, renderer.cached.memo):
            sizes[name] = len(data)
            yield self.address + name, data
        variables = {"address": self.address, "files": sizes, "count": len(self.rows)}
        yield renderer.page("data.html", variables | {"columns": COLUMNS})


def plan(catalog: Catalog) -> Iterator[Job]:
    base_url = catalog.settings.base_url
    rows = [Row(entry, catalog.paper_of(entry).details, base_url) for entry in catalog.standing]
    yield Exports(ADDRESSES["data"], rows)


def _tables(rows: list[Row], memo: Memo) -> Files:
    by_review = {row.entry.card.id: row for row in rows}
    blocks = memo.call_in_blocks("export", _lines, by_review, _Lines)
    lines = [pair for block in blocks for pair in block]
    yield from _parts("jsonl", b"", [as_json for as_json, _ in lines])
    header = escapes.csv_header(column.name for column in COLUMNS)
    yield from _parts("csv", header, [as_csv for _, as_csv in lines])


def _lines(rows: list[Row]) -> _Lines:
    lines = []
    for row in rows:
        cells = {column.name: column.get(row) for column in COLUMNS}
        as_csv = escapes.csv_line((cells | {"paper": ids.cite(row.paper.id)}).values())
        lines.append((orjson.dumps(cells) + b"\n", as_csv))
    return lines


def _parts(suffix: str, header: bytes, lines: list[bytes]) -> Files:
    """reviews.csv, and once that is full reviews-2.csv, and so on."""
    for number in count(1):
        fitting = bisect_right(list(accumulate(map(len, lines))), FILE_LIMIT - len(header)) or 1
        name = f"reviews{f'-{number}' if number > 1 else ''}.{suffix}"
        yield name, b"".join([header, *lines[:fitting]])
        if not (lines := lines[fitting:]):
            return
