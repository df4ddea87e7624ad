"""Cuts a stream of JSON into its records without parsing them.

The stream may be one object, an array of objects, JSON Lines, or objects one after another. After a
broken record the search goes on with the next, so that one run reports every problem.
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

# What may stand between records: white space, commas, record separators, the byte order mark of an
# appended file, a // comment and a code fence.
_BETWEEN_RECORDS = re.compile(rb"(?:[ \t\r\n,\x1e\x1a]++|\xef\xbb\xbf|(?://|```)[^\r\n]*+)*+")
# Up to the next bracket outside a string, or to a string that is not closed on its line.
_TO_BRACKET = re.compile(rb'(?:[^"{}\[\]]++|"(?:[^"\\\n]++|\\.)*+")*+')
# A line break after which JSON expects no value, so that a "{" there starts another record.
_BREAK_BEFORE_RECORD = re.compile(rb"(?:[^,:\[\s]|\A)\s*\n\Z")
_validate_json = msgspec.json.Decoder(msgspec.Raw).decode
_LOOKAHEAD = MAX_RECORD_BYTES + 1
_LOOKBEHIND = 80  # enough to see how a record is indented


class Piece(NamedTuple):
    """One record's bytes, not yet parsed."""

    line: int
    number: int  # counted from 1 in its file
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
    has_broken_record = False
    while sign := stream.next_sign():
        if sign == b"[" or (sign == b"]" and (open_arrays or has_broken_record)):
            open_arrays = max(0, open_arrays + (1 if sign == b"[" else -1))
            if open_arrays > MAX_DEPTH:
                raise Unreadable("limit", *TOO_DEEP, stream.line)
            stream.advance(stream.position + 1)
            continue
        number += 1
        line = stream.line
        if number > MAX_RECORDS:
            raise Unreadable("limit", f"it holds more than {MAX_RECORDS:,} records", "split it")
        try:
            yield Piece(line, number, stream.take_object())
        except Unreadable as error:
            has_broken_record = True
            yield error.problem.at("", line, number if number > 1 else 0)
            stream.skip_to_next_record()
    if open_arrays and not has_broken_record:
        cause = "the array is never closed, so the file is probably cut short"
        raise Unreadable("json", cause, "export it again", stream.line)


class _Stream:
    """A window on the bytes, which reaches at least one record of the largest size ahead."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks = blocks
        self._data = b""
        self._ended = False
        self._line_tried_until = 0  # the end of the last line that `_whole_line` tried
        self.position = 0
        self.line = 1

    def _fill(self) -> None:
        if self._ended or len(self._data) - self.position >= _LOOKAHEAD:
            return
        dropped = max(0, self.position - _LOOKBEHIND)
        parts = [self._data[dropped:]]
        size = len(parts[0])
        while size < 2 * _LOOKAHEAD and not self._ended:
            block = next(self._blocks, None)
            self._ended = block is None
            parts.append(block or b"")
            size += len(parts[-1])
        self._data = b"".join(filter(None, parts))
        self.position -= dropped
        self._line_tried_until -= dropped

    def advance(self, to: int) -> None:
        self.line += self._data.count(b"\n", self.position, to)
        self.position = to

    def next_sign(self) -> bytes:
        """Skips what stands between records, and returns the next byte. Empty at the end."""
        while True:
            self._fill()
            end = _end_of(_BETWEEN_RECORDS, self._data, self.position, len(self._data))
            if end == self.position:
                return self._data[end : end + 1]
            self.advance(end)

    def take_object(self) -> bytes:
        data, start = self._data, self.position
        if data[start] != ord("{"):
            remedy = "a record is a JSON object, in braces; if this is no record, move it away"
            raise Unreadable("json", "this is not a record", remedy)
        if line := self._whole_line():
            self.position += len(line)
            return line
        self.advance(self._end_of_object())
        return data[start : self.position]

    def _whole_line(self) -> bytes | None:
        """The rest of the line, if it is one record. This is the usual case.

        Validating the line is several times faster than counting its brackets.
        """
        data, start = self._data, self.position
        if start < self._line_tried_until:
            return None
        end = data.find(b"\n", start, start + _LOOKAHEAD)
        if end < 0:
            end = min(len(data), start + _LOOKAHEAD)
        self._line_tried_until = end
        line = data[start:end].rstrip(b"\r\t ,")
        try:
            return line if len(line) <= MAX_RECORD_BYTES and _validate_json(line) else None
        except (msgspec.DecodeError, RecursionError, UnicodeError):
            return None

    def _end_of_object(self) -> int:
        """Counts brackets to find where the object at `position` ends."""
        data, offset = self._data, self.position
        limit = min(len(data), offset + MAX_RECORD_BYTES)
        depth = 0
        while offset < limit and (sign := data[offset]) != ord('"'):
            depth += 1 if sign in b"{[" else -1
            if depth == 0:
                return offset + 1
            if depth > MAX_DEPTH:
                raise Unreadable("limit", *TOO_DEEP)
            last_bracket = offset
            offset = _end_of(_TO_BRACKET, data, offset + 1, limit)
            if data[offset - 1 : offset + 1] == b"\n{" and _BREAK_BEFORE_RECORD.search(
                data[max(last_bracket, offset - 40) : offset]
            ):
                break  # the next record starts, so this one was cut short
        if limit < len(data) and (offset >= limit or data.find(b"\n", offset, limit) < 0):
            remedy = "a real one has about 24 KB; give each review an object of its own"
            raise Unreadable("limit", "the record is larger than 5 MB", remedy)
        cause = "the JSON is cut short: a quotation mark or a bracket is not closed"
        raise Unreadable("json", cause, "export the record again")

    def skip_to_next_record(self) -> None:
        """Goes to the next line that opens an object, indented no more than the broken record."""
        before = self._data[max(0, self.position - _LOOKBEHIND) : self.position]
        margin = before.rpartition(b"\n")[2]
        indent = len(margin) if margin.isspace() else 0
        opening = re.compile(rb"\n[ \t]{0,%d}[\[,]?\{" % indent)
        while not (next_record := opening.search(self._data, self.position)):
            if self._ended:
                self.advance(len(self._data))
                return
            self.advance(max(self.position, len(self._data) - 100))
            self._fill()
        self.advance(next_record.start())


def _end_of(pattern: re.Pattern[bytes], data: bytes, start: int, limit: int) -> int:
    match = pattern.match(data, start, limit)
    return match.end() if match else start


def with_gaps(text: bytes, pieces: Iterable[Piece]) -> tuple[list[tuple[bytes, Piece]], bytes]:
    """Pairs each record with the gap before it, such as a comment. Also returns the last gap."""
    pairs, end = [], 0
    for piece in pieces:
        start = _end_of(_BETWEEN_RECORDS, text, end, len(text))
        while text[start] in b"[]":
            start = _end_of(_BETWEEN_RECORDS, text, start + 1, len(text))
        pairs.append((text[end:start], piece))
        end = start + len(piece.data)
    return pairs, text[end:]
