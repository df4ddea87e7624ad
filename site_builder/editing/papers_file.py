"""Adds to papers.jsonl, line by line, so that the editor's own lines stay as they were typed.

A paper has at most one imported line and one from arXiv. Each carries a digest, and becomes the
editor's once they change it.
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


class Source(IntEnum):
    """In the order of a paper's lines, of which a later one wins, key by key."""

    IMPORT = 0
    ARXIV = 1
    EDITOR = 2


class PapersFile:
    """The content folder's own file. Raises Failure if it has a line that cannot be read."""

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
        found = [item for item in items if not isinstance(item, Problem)]
        text = b"".join(file_bytes.blocks(self.path)) if exists else b""
        typed = text.removesuffix(b"\n").split(b"\n") if text.strip(b"[] \r\n") else []
        places = [item.piece.line - 1 for item in found]
        if any(typed[item.piece.line - 1].strip() != item.piece.data for item in found):
            typed, places = _one_object_a_line(text, found)
        # A slot is one line of the file, with any new lines that go before it.
        self._slots: list[dict[Source, bytes]] = [{Source.EDITOR: line} for line in typed]
        self._slots_of: dict[str, list[dict[Source, bytes]]] = {}
        for place, item in zip(places, found, strict=True):
            self._slots[place] = {_source(item): typed[place]}
            self._slots_of.setdefault(item.paper.id, []).append(self._slots[place])

    def sources(self, paper: str) -> set[Source]:
        return {source for slot in self._slots_of.get(paper, ()) for source in slot}

    def add(self, writer: Writer, lines: Mapping[str, Mapping[str, Any]], source: Source) -> int:
        """Writes each paper's keys, and returns for how many papers that changed anything.

        arXiv's answer is whole and replaces the last. An import adds to the imports before it.
        """
        if content_of(self.path) != self._bytes:  # the editor or another command has saved it
            self._load()
        changed = sum(self._set(paper, keys, source) for paper, keys in lines.items())
        if changed:
            text = b"".join(slot[key] + b"\n" for slot in self._slots for key in sorted(slot))
            writer.apply(Edit(self.path, self._bytes, text))
            self._bytes = text
        return changed

    def _set(self, paper: str, keys: Mapping[str, Any], source: Source) -> bool:
        if paper not in self._slots_of:
            self._slots.append({})
            self._slots_of[paper] = [self._slots[-1]]
        slots = self._slots_of[paper]
        home = next((slot for slot in slots if max(slot, default=source) >= source), slots[-1])
        earlier = [orjson.loads(slot[source]) for slot in slots if source in slot]
        line = {"id": paper} | {key: value for key, value in keys.items() if value}
        if source is Source.IMPORT:
            line = (earlier[-1] if earlier else {}) | line | _IMPORTED
        line = papers.marked_as_fetched(orjson.loads(orjson.dumps(line)))
        if source in home and earlier == [line]:
            return False
        for slot in slots:
            slot.pop(source, None)
        home[source] = orjson.dumps(line)
        return True


def _one_object_a_line(text: bytes, found: list[papers.Line]) -> tuple[list[bytes], list[int]]:
    """An array or indented objects as lines, with their comments; and each object's place."""
    parts, rest = json_stream.with_gaps(text, (item.piece for item in found))
    lines, places = list[bytes](), []
    for gap, piece in parts:
        lines += _COMMENT.findall(gap)
        places.append(len(lines))
        lines.append(b" ".join(piece.data.splitlines()))
    return lines + _COMMENT.findall(rest), places


def _source(line: papers.Line) -> Source:
    if not line.is_as_fetched:
        return Source.EDITOR
    return Source.IMPORT if _IMPORTED.items() <= line.raw.items() else Source.ARXIV
