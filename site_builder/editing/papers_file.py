"""Adds to papers.jsonl, line by line, so that the editor's own lines stay as they were typed.

A paper has at most one imported line and one from arXiv. Each carries a digest, and counts as the
editor's line once the editor changes it.
"""

import os
import re
from collections.abc import Mapping
from enum import IntEnum
from typing import Any

import orjson

from site_builder.content import papers
from site_builder.decode import file_bytes, json_stream
from site_builder.editing.writer import Edit, Writer, content_of
from site_builder.problems import Failure, Problem

_NAME = "papers.jsonl"
_COMMENT = re.compile(rb"//[^\r\n]*")
_IMPORTED = {"source": "import"}


class LineOrigin(IntEnum):
    """Who wrote a line. A paper's lines stand in this order, and a later one wins, key by key."""

    IMPORT = 0
    ARXIV = 1
    EDITOR = 2


class PapersFile:
    """papers.jsonl in memory. Raises Failure if the file has a line that cannot be read."""

    def __init__(self, content: str) -> None:
        names = os.listdir(content) if os.path.isdir(content) else []
        name = next((name for name in names if name.lower() == _NAME), _NAME)
        self.path = os.path.join(content, name)
        self._load()

    def _load(self) -> None:
        self._bytes = content_of(self.path)
        exists = self._bytes is not None
        items = list(papers.read_lines(self.path)) if exists else []
        if errors := [p for p in items if isinstance(p, Problem) and p.level != "warning"]:
            raise Failure(*errors)
        parsed = [item for item in items if not isinstance(item, Problem)]
        text = b"".join(file_bytes.blocks(self.path)) if exists else b""
        typed_lines = text.removesuffix(b"\n").split(b"\n") if text.strip(b"[] \r\n") else []
        indexes = [item.piece.line - 1 for item in parsed]
        if any(typed_lines[item.piece.line - 1].strip() != item.piece.data for item in parsed):
            typed_lines, indexes = _one_object_a_line(text, parsed)
        # A slot holds one line of the file and any lines that are added beside it, by their source.
        self._slots: list[dict[LineOrigin, bytes]] = [
            {LineOrigin.EDITOR: line} for line in typed_lines
        ]
        self._slots_by_paper: dict[str, list[dict[LineOrigin, bytes]]] = {}
        for index, item in zip(indexes, parsed, strict=True):
            self._slots[index] = {_source(item): typed_lines[index]}
            self._slots_by_paper.setdefault(item.paper.id, []).append(self._slots[index])

    def sources(self, paper: str) -> set[LineOrigin]:
        return {source for slot in self._slots_by_paper.get(paper, ()) for source in slot}

    def add(
        self, writer: Writer, lines: Mapping[str, Mapping[str, Any]], source: LineOrigin
    ) -> int:
        """Writes each paper's keys, and returns the number of papers that changed.

        An answer from arXiv replaces the previous answer. An import adds to the imports before it,
        and takes away each key whose value is None.
        """
        if content_of(self.path) != self._bytes:  # the editor or another command has saved it
            self._load()
        changed = sum(self._set_line(paper, keys, source) for paper, keys in lines.items())
        if changed:
            text = b"".join(slot[key] + b"\n" for slot in self._slots for key in sorted(slot))
            writer.apply(Edit(self.path, self._bytes, text))
            self._bytes = text
        return changed

    def _set_line(self, paper: str, keys: Mapping[str, Any], source: LineOrigin) -> bool:
        """Puts in the paper's one line from `source`, and returns whether that changed anything."""
        if paper not in self._slots_by_paper:
            self._slots.append({})
            self._slots_by_paper[paper] = [self._slots[-1]]
        slots = self._slots_by_paper[paper]
        # The line goes before the first line that must win over it.
        target = next((slot for slot in slots if max(slot, default=source) >= source), slots[-1])
        earlier_lines = [orjson.loads(slot[source]) for slot in slots if source in slot]
        line = {"id": paper} | {key: value for key, value in keys.items() if value}
        if source is LineOrigin.IMPORT:
            line = (earlier_lines[-1] if earlier_lines else {}) | line | _IMPORTED
            line = {key: value for key, value in line.items() if keys.get(key, "") is not None}
        # The digest must be of the values as they will be read back.
        line = papers.marked_as_fetched(orjson.loads(orjson.dumps(line)))
        if source in target and earlier_lines == [line]:
            return False
        for slot in slots:
            slot.pop(source, None)
        target[source] = orjson.dumps(line)
        return True


def _one_object_a_line(
    text: bytes, parsed: list[papers.ParsedLine]
) -> tuple[list[bytes], list[int]]:
    """Rewrites an array or indented objects as JSON Lines, and keeps the comments.

    Returns the lines, and the index of each object among them.
    """
    gaps_and_pieces, last_gap = json_stream.with_gaps(text, (item.piece for item in parsed))
    lines, indexes = list[bytes](), []
    for gap, piece in gaps_and_pieces:
        lines += _COMMENT.findall(gap)
        indexes.append(len(lines))
        lines.append(b" ".join(piece.data.splitlines()))
    return lines + _COMMENT.findall(last_gap), indexes


def _source(line: papers.ParsedLine) -> LineOrigin:
    if not line.is_as_fetched:
        return LineOrigin.EDITOR
    return LineOrigin.IMPORT if _IMPORTED.items() <= line.raw.items() else LineOrigin.ARXIV
