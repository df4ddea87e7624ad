"""Reads a file as UTF-8, even if it is gzipped or is in UTF-16 or UTF-32."""

import codecs
import gzip
import json
import os
import zlib
from collections.abc import Iterator
from functools import partial
from itertools import chain

from site_builder.problems import Unreadable

MAX_TEXT_BYTES = 1_000_000  # of a settings or Markdown file
# A gzipped file may expand to the larger of these two limits.
GZIP_ALLOWANCE = 64_000_000  # bytes
GZIP_RATIO = 200  # times its size; real records reach about 4
_BLOCK_BYTES = 1 << 20
_GZIP_MAGIC = b"\x1f\x8b"
SAVE_AS_UTF8 = "save the file as UTF-8"


def blocks(path: str) -> Iterator[bytes]:
    """The file's content as UTF-8, block by block, without a byte order mark."""
    raw = _unpacked(path)
    first = next(raw, b"")
    encoding = json.detect_encoding(first)
    data = chain([first.removeprefix(codecs.BOM_UTF8)], raw)
    return data if encoding.startswith("utf-8") else _transcoded(data, encoding)


def _unpacked(path: str) -> Iterator[bytes]:
    with open(path, "rb", buffering=0) as file:
        size = os.fstat(file.fileno()).st_size
        read = partial(file.read, min(size + 1, _BLOCK_BYTES))
        first = read()
        if not first.startswith(_GZIP_MAGIC):
            yield first
            yield from iter(read, b"")
            return
        file.seek(0)
        bytes_left = max(GZIP_ALLOWANCE, GZIP_RATIO * size)
        try:
            for block in iter(partial(gzip.GzipFile(fileobj=file).read, _BLOCK_BYTES), b""):
                bytes_left -= len(block)
                if bytes_left < 0:
                    cause = f"it expands to more than {GZIP_RATIO} times its size"
                    raise Unreadable("limit", cause, "unpack it yourself if that is meant")
                yield block
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            cause = "the gzip data is damaged or cut short"
            raise Unreadable("encoding", cause, "copy or export the file again") from error


def _transcoded(raw: Iterator[bytes], encoding: str) -> Iterator[bytes]:
    try:
        for text in codecs.iterdecode(raw, encoding, "surrogatepass"):
            yield text.encode(errors="surrogatepass")
    except UnicodeError as error:
        cause = f"it starts as {encoding.upper()} but is damaged or cut short"
        raise Unreadable("encoding", cause, SAVE_AS_UTF8) from error


def decode(data: bytes) -> str:
    try:
        return data.decode(errors="surrogatepass")
    except UnicodeDecodeError as error:
        cause = f"byte 0x{data[error.start]:02X} is not UTF-8, and no encoding is guessed"
        line = data.count(b"\n", 0, error.start) + 1
        raise Unreadable("encoding", cause, SAVE_AS_UTF8, line) from error


def read_text(path: str) -> str:
    data = b""
    for block in blocks(path):
        data += block
        if len(data) > MAX_TEXT_BYTES:
            raise Unreadable("limit", "it holds more than 1 MB of text", "shorten or split it")
    return decode(data).replace("\r\n", "\n").replace("\r", "\n")
