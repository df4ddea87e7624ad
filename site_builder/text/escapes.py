"""Escapes text for Markdown, for CSV, and for JSON inside a page."""

import codecs
import csv
import io
import re
from collections.abc import Iterable

import orjson

# The signs of HTML become entities, as not every Markdown parser takes a backslash before them.
_MARKDOWN_SIGNS = str.maketrans(
    {sign: "\\" + sign for sign in "\\`*_[]|$~#"}
    | {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\n": " "}
)
# The start of a list item or a rule. The match ends where the backslash goes: "1\." or "\-".
_MARKDOWN_BLOCK_START = re.compile(r"\d{1,9}(?=[.)])|(?=[-+=])")
_SPREADSHEET_FORMULA = re.compile(r"[\t\r]|\s*[-=+@－＝＋＠]")


def markdown(text: str) -> str:
    """The text on one line, with no character left that Markdown would act on."""
    text = text.strip().translate(_MARKDOWN_SIGNS)
    if start := _MARKDOWN_BLOCK_START.match(text):
        return f"{start[0]}\\{text[start.end() :]}"
    return text


def csv_line(values: Iterable[object]) -> bytes:
    line = io.StringIO()
    # The apostrophe keeps a spreadsheet from running the cell as a formula.
    cells = [f"'{value}" if _SPREADSHEET_FORMULA.match(str(value)) else value for value in values]
    csv.writer(line, quoting=csv.QUOTE_ALL).writerow(cells)
    return line.getvalue().encode()


def csv_header(names: Iterable[str]) -> bytes:
    """The first line, after a byte order mark, without which Excel reads the file as Latin-1."""
    return codecs.BOM_UTF8 + csv_line(names)


def script_json(value: object) -> str:
    """JSON for a <script> element, which a "</script>" in the data must not end."""
    return orjson.dumps(value).replace(b"<", b"\\u003c").decode()
