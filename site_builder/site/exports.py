"""/data/: one row of summary fields a paper, as JSON Lines and as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator

import orjson

from site_builder import ids
from site_builder.site.catalog import Entry
from site_builder.text import escapes, prose

FILE_LIMIT = 24 * 2**20  # Cloudflare Pages takes no file over 25 MiB
Row = dict[str, object]
COLUMNS = {
    "paper": "The paper’s id. In the CSV an arXiv id starts with arXiv:, so it stays text.",
    "paper_version": "The version that was reviewed.",
    "title": "The paper’s title, where known.",
    "authors": "Its authors, with semicolons between them.",
    "categories": "Its arXiv categories.",
    "source": "Always “machine review”.",
    "headline": "The paper’s claim, in the model’s words.",
    "verdict": "The machine’s verdict.",
    "objection": "The machine’s main objection.",
    "confidence": "The model’s confidence in its verdict.",
    "novelty_score": "Out of 10.",
    "correctness_risk": "The risk that the claim is wrong.",
    "contested": "Whether the stages disagree.",
    "notes": "The kinds of human note on the page: correction, note, reply.",
    "model": "The model that wrote the review.",
    "created_at": "When, in UTC.",
    "review_id": "The review’s id.",
    "url": "The review’s page.",
}


def row(entry: Entry, authors: tuple[str, ...], categories: tuple[str, ...], url: str) -> Row:
    card = entry.card
    return {
        "paper": card.paper,
        "paper_version": card.paper_version,
        "title": prose.plain(entry.title),
        "authors": "; ".join(authors),
        "categories": " ".join(categories),
        "source": "machine review",
        "headline": prose.plain(card.headline),
        "verdict": card.verdict,
        "objection": prose.plain(card.objection),
        "confidence": card.confidence,
        "novelty_score": card.novelty,
        "correctness_risk": card.risk,
        "contested": card.contested,
        "notes": " ".join(entry.marks),
        "model": card.model,
        "created_at": card.created and f"{card.created[:19]}Z",
        "review_id": card.id,
        "url": url,
    }


def json_lines(rows: Iterable[Row]) -> Iterator[tuple[str, bytes]]:
    lines = (orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE) for row in rows)
    return _parts("jsonl", b"", lines)


def spreadsheet(rows: Iterable[Row]) -> Iterator[tuple[str, bytes]]:
    buffer = io.StringIO()
    writer = csv.writer(buffer)

    def line(cells: Iterable[object]) -> bytes:
        buffer.seek(0)
        buffer.truncate()
        writer.writerow([escapes.spreadsheet_cell(c) if type(c) is str else c for c in cells])
        return buffer.getvalue().encode()

    lines = (line((row | {"paper": ids.cite(str(row["paper"]))}).values()) for row in rows)
    # Without the byte order mark, Excel takes the file for Latin-1.
    return _parts("csv", b"\xef\xbb\xbf" + line(COLUMNS), lines)


def _parts(suffix: str, header: bytes, lines: Iterable[bytes]) -> Iterator[tuple[str, bytes]]:
    number, part = 1, bytearray(header)

    def finished() -> tuple[str, bytes]:
        return f"reviews{f'-{number}' if number > 1 else ''}.{suffix}", bytes(part)

    for line in lines:
        if len(part) + len(line) > FILE_LIMIT and len(part) > len(header):
            yield finished()
            number, part = number + 1, bytearray(header)
        part += line
    yield finished()
