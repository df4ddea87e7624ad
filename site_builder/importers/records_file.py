"""Adds imported reviews to imported.jsonl. A review that is there already keeps its id and date."""

import json
import os
from typing import Any, Literal

from msgspec.structs import replace

from site_builder.content.folder import Folder
from site_builder.decode import file_bytes, json_stream, json_value
from site_builder.editing.writer import Edit, Writer, content_of
from site_builder.model.review import Review
from site_builder.problems import Failure, Problem
from site_builder.reviews.records import read_record

_NAME = "imported.jsonl"
_SET_BY_OPTIONS = ("score", "accept_from", "scores")
Change = Literal["new", "revised", "updated", "unchanged"]


def path_in(folder: Folder) -> str:
    """The path of imported.jsonl: in reviews/, or beside the records of a plain folder.

    In a plain folder of records, a new reviews/ would hide them all from a build.
    """
    is_plain = folder.records and "reviews" not in folder.parts
    return os.path.join(folder.root if is_plain else folder.path_of("reviews"), _NAME)


def encoded(record: dict[str, Any]) -> bytes:
    # Half a surrogate pair is written as its escape, and the build warns of it.
    return json.dumps(record, ensure_ascii=False).encode(errors="backslashreplace")


class RecordsFile:
    """imported.jsonl in memory. Raises Failure if the file has a line that cannot be read."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.superseded: list[Review] = []  # earlier reviews that an added one replaces
        self._lines: list[bytes] = []
        self._index_by_id: dict[str, int] = {}
        self._newest: dict[tuple[str, str], Review] = {}  # by paper and reviewer
        self._is_changed = False
        self._bytes_at_load = content_of(path)
        pieces = []
        for piece in json_stream.split_file(path) if self._bytes_at_load is not None else ():
            if isinstance(piece, Problem):
                raise Failure(piece.at(path))
            review, problems, _ = read_record(piece.data)
            if review is None:
                raise Failure(*(problem.at(path, piece.line) for problem in problems))
            self._append(piece.data, review)
            pieces.append(piece)
        text = b"".join(file_bytes.blocks(path)) if self._bytes_at_load else b""
        gaps_and_pieces, self._last_gap = json_stream.with_gaps(text, pieces)
        self._gaps = [gap for gap, _ in gaps_and_pieces]  # what the editor typed before each record

    def _append(self, line: bytes, review: Review) -> None:
        self._index_by_id[review.id] = len(self._lines)
        self._lines.append(line)
        self._newest[_paper_and_reviewer(review)] = review

    def add(self, record: dict[str, Any], review: Review) -> Change:
        if review.id in self._index_by_id:
            return self._update(self._index_by_id[review.id], record)
        if earlier := self._newest.get(_paper_and_reviewer(review)):
            self.superseded.append(earlier)
            version = earlier.review_version or 0
            # Two dates say which review is newer. Without them, a higher version has to.
            if len({earlier.created_at, review.created_at} - {None}) < 2:
                version += 1
            record = record | {"review_version": version}
            review = replace(review, review_version=version)
        self._append(encoded(record), review)
        self._is_changed = True
        return "revised" if earlier else "new"

    def _update(self, index: int, record: dict[str, Any]) -> Change:
        """Changes only the values that the options decide, so that a correction by hand stays."""
        old = json_value.parse(self._lines[index])
        stored, imported = old.get("review_digest") or {}, record["review_digest"]
        new = old
        if any(stored.get(key) != imported.get(key) for key in ("score", "accept_from")):
            origin = {key: value for key, value in stored.items() if key not in _SET_BY_OPTIONS}
            origin |= {key: imported[key] for key in _SET_BY_OPTIONS if key in imported}
            new = new | {"verdict": record["verdict"], "review_digest": origin}
        if "created_at" in record and not old.get("created_at"):
            new = new | {"created_at": record["created_at"]}
        if new is old:
            return "unchanged"
        self._lines[index], self._is_changed = encoded(new), True
        return "updated"

    def is_undated(self, review: Review) -> bool:
        line = self._lines[self._index_by_id[review.id]]
        return not (review.created_at or b'"created_at"' in line)

    def save(self, writer: Writer) -> None:
        if not self._is_changed:
            return
        # Only the records that were in the file have a gap. The added ones follow them.
        old_records = zip(self._gaps, self._lines, strict=False)
        text = b"".join(gap + line for gap, line in old_records) + self._last_gap
        if text and not text.endswith(b"\n"):
            text += b"\n"
        text += b"".join(line + b"\n" for line in self._lines[len(self._gaps) :])
        writer.apply(Edit(self.path, self._bytes_at_load, text))


def _paper_and_reviewer(review: Review) -> tuple[str, str]:
    return review.arxiv_id, review.review_digest.reviewer.casefold()
