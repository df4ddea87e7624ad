"""Cuts a stream of JSON into its records without parsing them.

It takes one object, an array of them, JSON Lines, or objects one after another. After a
broken record it finds the next, so that one run reports every problem.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import msgspec

from site_builder.decode import file_bytes
from site_builder.problems import Problem, Unreadable, from_os_error

MAX_RECORD_BYTES = 5_000_000
MAX_DEPTH = 64
MAX_RECORDS = 500_000
TOO_DEEP = f"it nests deeper than {MAX_DEPTH} levels", "flatten or drop the deep field"

# Besides commas: the mark of a file that was appended, a comment line, a code fence.
_BETWEEN = re.compile(rb"(?:[ \t\r\n,\x1e\x1a]++|\xef\xbb\xbf|(?://|```)[^\r\n]*+)*+")
_TO_BRACKET = re.compile(rb'(?:[^"{}\[\]]++|"(?:[^"\\\n]++|\\.)*+")*+')
_OPENS_LINE = re.compile(rb"(?:[^,:\[\s]|\A)\s*\n\Z")
_IS_JSON = msgspec.json.Decoder(msgspec.Raw).decode
_LOOKAHEAD = MAX_RECORD_BYTES + 1


class Piece(NamedTuple):
    line: int
    number: int
    data: bytes


def split_file(path: str) -> Iterator[Piece | Problem]:
    try:
        yield from split(file_bytes.blocks(path))
    except Unreadable as error:
        yield error.problem
    except OSError as error:
        yield from_os_error(error, "error")


def split(blocks: Iterator[bytes]) -> Iterator[Piece | Problem]:
    stream = _Stream(blocks)
    number = open_arrays = 0
    broken = False
    while sign := stream.next_sign():
        if sign == b"[" or (sign == b"]" and (open_arrays or broken)):
            open_arrays = max(0, open_arrays + (1 if sign == b"[" else -1))
            if open_arrays > MAX_DEPTH:
                raise Unreadable("limit", *TOO_DEEP, stream.line)
            stream.advance(stream.at + 1)
            continue
        number += 1
        line = stream.line
        if number > MAX_RECORDS:
            raise Unreadable("limit", f"it holds more than {MAX_RECORDS:,} records", "split it")
        try:
            yield Piece(line, number, stream.take_object())
        except Unreadable as error:
            broken = True
            yield error.problem.at("", line, number if number > 1 else 0)
            stream.skip_to_next_record()
    if open_arrays and not broken:
        cause = "the array is never closed, so the file is probably cut short"
        raise Unreadable("json", cause, "export it again", stream.line)


class _Stream:
    """A window on the bytes that always reaches a whole record ahead."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks = blocks
        self._data = b""
        self._ended = False
        self._scan_until = 0  # up to here, a line is known not to be one record
        self.at = 0
        self.line = 1

    def _fill(self) -> None:
        if self._ended or len(self._data) - self.at >= _LOOKAHEAD:
            return
        kept = max(0, self.at - 80)  # enough to see how the next record is indented
        parts = [self._data[kept:]]
        size = len(parts[0])
        while size < 2 * _LOOKAHEAD and not self._ended:
            block = next(self._blocks, None)
            self._ended = block is None
            parts.append(block or b"")
            size += len(parts[-1])
        self._data = b"".join(filter(None, parts))
        self.at -= kept
        self._scan_until -= kept

    def advance(self, to: int) -> None:
        self.line += self._data.count(b"\n", self.at, to)
        self.at = to

    def next_sign(self) -> bytes:
        while True:
            self._fill()
            end = _end_of(_BETWEEN, self._data, self.at, len(self._data))
            if end == self.at:
                return self._data[end : end + 1]
            self.advance(end)

    def take_object(self) -> bytes:
        data, start = self._data, self.at
        if data[start] != ord("{"):
            remedy = "a record is a JSON object, in braces; if this is no record, move it away"
            raise Unreadable("json", "this is not a record", remedy)
        if line := self._whole_line():
            self.at += len(line)
            return line
        self.advance(self._end_of_object())
        return data[start : self.at]

    def _whole_line(self) -> bytes | None:
        """The usual case, several times faster than counting brackets."""
        data, start = self._data, self.at
        if start < self._scan_until:
            return None
        end = data.find(b"\n", start, start + _LOOKAHEAD)
        self._scan_until = end = min(len(data), start + _LOOKAHEAD) if end < 0 else end
        line = data[start:end].rstrip(b"\r\t ,")
        try:
            return line if len(line) <= MAX_RECORD_BYTES and _IS_JSON(line) else None
        except (msgspec.DecodeError, RecursionError, UnicodeError):
            return None

    def _end_of_object(self) -> int:
        data, at = self._data, self.at
        limit = min(len(data), at + MAX_RECORD_BYTES)
        depth = 0
        while at < limit and (sign := data[at]) != ord('"'):
            depth += 1 if sign in b"{[" else -1
            if depth == 0:
                return at + 1
            if depth > MAX_DEPTH:
                raise Unreadable("limit", *TOO_DEEP)
            after, at = at + 1, _end_of(_TO_BRACKET, data, at + 1, limit)
            if data[at - 1 : at + 1] == b"\n{" and _OPENS_LINE.search(
                data[max(after - 1, at - 40) : at]
            ):
                break  # the next record starts, so this one was cut short
        if limit < len(data) and (at >= limit or data.find(b"\n", at, limit) < 0):
            remedy = "a real one has about 24 KB; give each review an object of its own"
            raise Unreadable("limit", "the record is larger than 5 MB", remedy)
        cause = "the JSON is cut short: a quotation mark or a bracket is not closed"
        raise Unreadable("json", cause, "export the record again")

    def skip_to_next_record(self) -> None:
        """Go to the next line that opens an object no further in than the broken one."""
        before = self._data[max(0, self.at - 80) : self.at].rpartition(b"\n")[2]
        indent = len(before) if before.isspace() else 0
        opening = re.compile(rb"\n[ \t]{0,%d}[\[,]?\{" % indent)
        while not (found := opening.search(self._data, self.at)):
            if self._ended:
                self.advance(len(self._data))
                return
            self.advance(max(self.at, len(self._data) - 100))
            self._fill()
        self.advance(found.start())


def _end_of(pattern: re.Pattern[bytes], data: bytes, start: int, limit: int) -> int:
    match = pattern.match(data, start, limit)
    return match.end() if match else start


def with_gaps(text: bytes, pieces: Iterable[Piece]) -> tuple[list[tuple[bytes, Piece]], bytes]:
    """Each piece of the text with what stands before it, such as comments, and then the rest."""
    parts, end = [], 0
    for piece in pieces:
        start = end
        while text[(start := _end_of(_BETWEEN, text, start, len(text)))] in b"[]":
            start += 1
        parts.append((text[end:start], piece))
        end = start + len(piece.data)
    return parts, text[end:]
