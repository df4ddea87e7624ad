"""/data/: a row of summary fields for each standing review, as JSON Lines and as CSV."""

import shlex
from collections.abc import Iterable, Iterator
from itertools import count, repeat

import orjson

from site_builder import ids, urls
from site_builder.catalog.catalog import Catalog
from site_builder.memo import Memo
from site_builder.model.entry import Entry
from site_builder.model.paper import Paper
from site_builder.reading.columns import COLUMNS, Row
from site_builder.render.data_rows import SCHEMA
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
    entries: list[Entry]  # oldest first, so that a full file stays as it is
    papers: list[Paper]  # of each entry
    newest_file: str  # of the days; empty if no review is shown

    def paths(self) -> Iterable[str]:
        return [self.address + name for name in ("", "reviews.jsonl", "reviews.csv")]

    def render(self, renderer: Renderer) -> Files:
        sizes, base_url = {}, renderer.settings.base_url
        rows = list(map(Row, self.entries, self.papers, repeat(base_url)))
        for name, data in _tables(rows, renderer.cached.memo):
            sizes[name] = len(data)
            yield self.address + name, data
        variables = {
            "address": self.address,
            "files": sizes,
            "count": len(rows),
            "newest_file": self.newest_file,
            "fetching": base_url and _fetching(base_url + urls.DAY_FILES),
        }
        yield renderer.page("data.html", variables | SCHEMA)


def plan(catalog: Catalog) -> Iterator[Job]:
    papers = [catalog.paper_of(entry).details for entry in catalog.standing]
    newest = urls.day_file(catalog.every[-1].card.published[:10]) if catalog.every else ""
    yield Exports(ADDRESSES["data"], catalog.standing, papers, newest)


def _fetching(folder: str) -> str:
    """A shell command that copies the days' files and their card into a new folder."""
    index, card = (shlex.quote(folder + name) for name in ("index.json", "README.md"))
    return f"mkdir days && wget -qO- {index} | jq -r '.files[].url' | wget -nv -P days -i - {card}"


def _tables(rows: list[Row], memo: Memo) -> Files:
    by_review = {row.entry.card.id: row for row in rows}
    blocks = memo.call_in_blocks("export", _lines, by_review, _Lines)
    lines = [pair for block in blocks for pair in block]
    for name, part in parts("reviews.jsonl", (as_json for as_json, _ in lines)):
        yield name, b"".join(part)
    header = escapes.csv_header(column.name for column in COLUMNS)
    for name, part in parts("reviews.csv", (as_csv for _, as_csv in lines), header):
        yield name, b"".join([header, *part])


def _lines(rows: list[Row]) -> _Lines:
    lines = []
    for row in rows:
        cells = {column.name: column.get(row) for column in COLUMNS}
        as_csv = escapes.csv_line((cells | {"paper": ids.cite(row.paper.id)}).values())
        lines.append((orjson.dumps(cells) + b"\n", as_csv))
    return lines


def parts(
    name: str, lines: Iterable[bytes], header: bytes = b""
) -> Iterator[tuple[str, list[bytes]]]:
    """The name and lines of reviews.csv, and once that is full of reviews-2.csv, and so on."""
    stem, _, suffix = name.partition(".")
    names = (f"{stem}-{number}.{suffix}" for number in count(2))
    part, size = list[bytes](), len(header)
    for line in lines:
        if part and size + len(line) > FILE_LIMIT:
            yield name, part
            name, part, size = next(names), [], len(header)
        part.append(line)
        size += len(line)
    yield name, part
