"""imported.jsonl, to which each import adds. A review that is there keeps its id and its date."""

import json
import os
from itertools import chain
from typing import Any, Literal

from msgspec.structs import replace

from site_builder.content.folder import Folder
from site_builder.decode import file_bytes, json_stream, json_value
from site_builder.editing.writer import Edit, Writer, content_of
from site_builder.model.review import Review
from site_builder.problems import Failure, Problem
from site_builder.reviews.records import read_record

_NAME = "imported.jsonl"
_FROM_OPTIONS = ("score", "accept_from", "scores")
Change = Literal["new", "revised", "updated", "unchanged"]


def path_in(folder: Folder) -> str:
    """In a plain folder of records, a new reviews/ would hide all the others from a build."""
    is_plain = folder.records and "reviews" not in folder.parts
    return os.path.join(folder.root if is_plain else folder.path_of("reviews"), _NAME)


def encoded(record: dict[str, Any]) -> bytes:
    # Half a surrogate pair is written as its escape, and the build warns of it.
    return json.dumps(record, ensure_ascii=False).encode(errors="backslashreplace")


class RecordsFile:
    """Raises Failure if the file has a line that cannot be read."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.superseded: list[Review] = []  # by what was added
        self._lines: list[bytes] = []
        self._by_id: dict[str, int] = {}
        self._newest: dict[tuple[str, str], Review] = {}  # by paper and reviewer
        self._is_changed = False
        self._before = content_of(path)
        pieces = []
        for piece in json_stream.split_file(path) if self._before is not None else ():
            if isinstance(piece, Problem):
                raise Failure(piece.at(path))
            review, problems = read_record(piece.data)
            if review is None:
                raise Failure(*(problem.at(path, piece.line) for problem in problems))
            self._append(piece.data, review)
            pieces.append(piece)
        text = b"".join(file_bytes.blocks(path)) if self._before else b""
        parts, self._ending = json_stream.with_gaps(text, pieces)
        self._gaps = [gap for gap, _ in parts]  # what the editor typed before each record

    def _append(self, line: bytes, review: Review) -> None:
        self._by_id[review.id] = len(self._lines)
        self._lines.append(line)
        self._newest[_author(review)] = review

    def add(self, record: dict[str, Any], review: Review) -> Change:
        if review.id in self._by_id:
            return self._update(self._by_id[review.id], record)
        if earlier := self._newest.get(_author(review)):
            self.superseded.append(earlier)
            dates = {earlier.created_at, review.created_at} - {None}
            # Two dates say which is newer. Without them, it is the one that came later.
            record = record | {"review_version": (earlier.review_version or 0) + (len(dates) < 2)}
            review = replace(review, review_version=record["review_version"])
        self._append(encoded(record), review)
        self._is_changed = True
        return "revised" if earlier else "new"

    def _update(self, at: int, record: dict[str, Any]) -> Change:
        """Takes only what the options decide, so that a correction by hand stays."""
        old = json_value.parse(self._lines[at])
        kept, given = old.get("review_digest") or {}, record["review_digest"]
        new = old
        if any(kept.get(key) != given.get(key) for key in ("score", "accept_from")):
            origin = {key: value for key, value in kept.items() if key not in _FROM_OPTIONS}
            origin |= {key: given[key] for key in _FROM_OPTIONS if key in given}
            new = new | {"verdict": record["verdict"], "review_digest": origin}
        if "created_at" in record and not old.get("created_at"):
            new = new | {"created_at": record["created_at"]}
        if new is old:
            return "unchanged"
        self._lines[at], self._is_changed = encoded(new), True
        return "updated"

    def is_undated(self, review: Review) -> bool:
        return not (review.created_at or b'"created_at"' in self._lines[self._by_id[review.id]])

    def save(self, writer: Writer) -> None:
        if not self._is_changed:
            return
        text = b"".join(chain(*zip(self._gaps, self._lines, strict=False), [self._ending]))
        if text and not text.endswith(b"\n"):
            text += b"\n"
        text += b"".join(line + b"\n" for line in self._lines[len(self._gaps) :])
        writer.apply(Edit(self.path, self._before, text))


def _author(review: Review) -> tuple[str, str]:
    return review.arxiv_id, review.review_digest.reviewer.casefold()
