"""Keeping text as text in Markdown, BibTeX, CSV and JSON inside a page."""

import csv
import io
import re
from collections.abc import Iterable

import orjson

from site_builder.text import prose

_MARKDOWN_SIGNS = [(sign, "\\" + sign) for sign in "\\`*_[]<>&|$~#"]
_MARKDOWN_BLOCK_START = re.compile(r"\d{1,9}(?=[.)])|(?=[-+=])")
_FORMULA_STARTS = ("=", "+", "@", "-")  # a spreadsheet would run such a cell
_BIBTEX = str.maketrans(
    {sign: "\\" + sign for sign in "&%#_$"}
    # BibTeX counts an escaped brace too, so a lone one would end the field.
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}", "\\": r"\textbackslash{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\ensuremath{<}", ">": r"\ensuremath{>}", "@": "{@}"}
)


def markdown_each(texts: list[str]) -> list[str]:
    """Each text on one line, fit for the middle of a line of Markdown."""
    joined = "\0".join(texts).replace("\n", " ")
    for sign, escaped in _MARKDOWN_SIGNS:
        if sign in joined:
            joined = joined.replace(sign, escaped)
    return joined.split("\0")


def markdown(text: str) -> str:
    """The text on one line, with no character left that Markdown would act on."""
    [text] = markdown_each([text.strip()])
    if start := _MARKDOWN_BLOCK_START.match(text):
        return f"{start[0]}\\{text[start.end() :]}"
    return text


def bibtex(text: str) -> str:
    """The text as a field's value. A formula that renders stays TeX."""
    done = []
    for typed, renders in prose.formulas(text):
        if renders and "\\{" not in typed and "\\}" not in typed:
            before, _, text = text.partition(typed)
            done += [before.translate(_BIBTEX), typed]
    return "".join(done) + text.translate(_BIBTEX)


def csv_line(values: Iterable[object]) -> bytes:
    line = io.StringIO()
    cells = [f"'{v}" if str(v).startswith(_FORMULA_STARTS) else v for v in values]
    csv.writer(line, quoting=csv.QUOTE_ALL).writerow(cells)
    return line.getvalue().encode()


def script_json(value: object) -> str:
    return orjson.dumps(value).replace(b"<", b"\\u003c").decode()
