"""/data/: one row of summary fields a paper, as JSON Lines and as CSV."""

import codecs
from collections.abc import Iterable, Iterator

import orjson

from site_builder import ids
from site_builder.site.jobs import Listed
from site_builder.text import escapes, prose

FILE_LIMIT = 24 * 2**20  # Cloudflare Pages takes no file over 25 MiB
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


def _row(listed: Listed, base_url: str) -> tuple[object, ...]:
    entry, card = listed.entry, listed.entry.card
    return (
        card.paper,
        card.paper_version,
        prose.plain(entry.title),
        "; ".join(listed.authors),
        " ".join(listed.categories),
        "machine review",
        prose.plain(card.headline),
        card.verdict,
        prose.plain(card.objection),
        card.confidence,
        card.novelty,
        card.risk,
        card.contested,
        " ".join(entry.marks),
        card.model,
        card.created and f"{card.created[:19]}Z",
        card.id,
        base_url + entry.address,
    )


def files(papers: Iterable[Listed], base_url: str) -> Iterator[tuple[str, bytes]]:
    # Without the byte order mark, Excel takes the file for Latin-1.
    sheet = _Parts("csv", codecs.BOM_UTF8 + escapes.csv_line(COLUMNS))
    lines = _Parts("jsonl")
    for listed in papers:
        row = _row(listed, base_url)
        as_json = orjson.dumps(dict(zip(COLUMNS, row, strict=True)))
        as_csv = escapes.csv_line((ids.cite(listed.entry.card.paper), *row[1:]))
        yield from filter(None, (lines.add(as_json + b"\n"), sheet.add(as_csv)))
    yield lines.close()
    yield sheet.close()
