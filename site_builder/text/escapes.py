"""Keeping text as text in Markdown, CSV and JSON inside a page."""

import codecs
import csv
import io
import re
from collections.abc import Iterable

import orjson

# Not every reader of Markdown takes a backslash before the signs of HTML.
_MARKDOWN_SIGNS = str.maketrans(
    {sign: "\\" + sign for sign in "\\`*_[]|$~#"}
    | {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\n": " "}
)
_MARKDOWN_BLOCK_START = re.compile(r"\d{1,9}(?=[.)])|(?=[-+=])")
_FORMULA_START = re.compile(r"[\t\r]|\s*[-=+@－＝＋＠]")  # a spreadsheet would run such a cell


def markdown(text: str) -> str:
    """The text on one line, with no character left that Markdown would act on."""
    text = text.strip().translate(_MARKDOWN_SIGNS)
    if start := _MARKDOWN_BLOCK_START.match(text):
        return f"{start[0]}\\{text[start.end() :]}"
    return text


def csv_line(values: Iterable[object]) -> bytes:
    line = io.StringIO()
    cells = [f"'{v}" if _FORMULA_START.match(str(v)) else v for v in values]
    csv.writer(line, quoting=csv.QUOTE_ALL).writerow(cells)
    return line.getvalue().encode()


def csv_header(names: Iterable[str]) -> bytes:
    """Without the byte order mark, Excel takes the file for Latin-1."""
    return codecs.BOM_UTF8 + csv_line(names)


def script_json(value: object) -> str:
    return orjson.dumps(value).replace(b"<", b"\\u003c").decode()
