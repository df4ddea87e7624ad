"""Finds the markup in review prose: formulas, code, links, citations and emphasis.

Each of these but emphasis is a "span". `split` takes the spans out of a paragraph and leaves a
"frame", which a renderer can escape and emphasise without harm to them. `fill` puts them back.
"""

import re
from collections.abc import Iterator
from operator import add
from typing import Literal

from site_builder import ids, urls
from site_builder.model.vocabulary import MARKS
from site_builder.text.delimiters import FormulaFinder

# "inline" and "display" are formulas. A "mark" stands in place of removed or withheld text.
SpanKind = Literal["inline", "display", "code", "url", "arxiv", "citation", "mark"]
Span = tuple[int, int, SpanKind, str]  # start, end, kind, content

_PARAGRAPH_BREAK = re.compile(r"\n[^\S\n]*+\n\s*+")
# Every span has one of these signs. `re` finds a set of characters far faster than a choice of
# words, so a link is found by its colon, and the patterns below start with a sign and look back.
_SIGN = re.compile(r"[$\\`\[:]")
_CODE = re.compile(r"(?<![\w`])`([^`\n]++)`(?![\w`])")
# `[12]`, but not `x[12]`, `[1][2]` or `[12](address)`.
CITATION = re.compile(r"\[(?<![\w\[\])]\[)(\d{1,4})\](?![\w(\[\]])")
_SCHEME = re.compile(r"(?<!\w)(?:https?|ar[Xx]iv)\Z")
_URL_REST = re.compile(r"://\w[^\s<>\"`$\\{}|]{0,2000}+")
_ARXIV_REST = re.compile(
    r":(\d{4}\.\d{4,5}|[a-z-]{2,9}(?:\.[A-Z]{2})?/\d{7})(?:v\d{1,3})?(?!\w)", re.ASCII
)
# `**words**` and `*words*`, but not the asterisks of `2*eta*L` or `x**2`.
_BOLD = re.compile(r"\*\*(?<![\w*\\^)\]}]\*\*)(?![\s*])([^*\n]++)(?<!\s)\*\*(?![\w*(])")
_EMPHASIS = re.compile(
    r"\*(?<![\w*\\^)\]}]\*)([^\W\d_](?:[^\W_]|[ ,'’-])*+[.?!:]?+)(?<![ ,-])\*(?![\w*(])"
)
_BRACKETS = (("(", ")"), ("[", "]"))
PLACEHOLDER = "\0"  # a span's place in a frame; `characters.clean` leaves none in a text
MATHS = ("inline", "display")


def may_have_markup(text: str) -> bool:
    """A quick test: False means that the text has no span and no emphasis."""
    return (
        "$" in text
        or "\\" in text
        or "[" in text
        or "*" in text
        or "`" in text
        or (":" in text and ("://" in text or "iv:" in text))
    )


def paragraphs(text: str) -> list[str]:
    text = text.strip()
    return _PARAGRAPH_BREAK.split(text) if "\n" in text else [text]


def find(text: str) -> Iterator[Span]:
    """The spans of a paragraph, from left to right."""
    formulas = FormulaFinder(text)
    position = 0
    while sign := _SIGN.search(text, position):
        offset = sign.start()
        span: Span | None = None
        step = 1
        if sign[0] in "$\\":
            if formula := formulas.formula_at(offset):
                tex, is_display, end = formula
                span = offset, end, "display" if is_display else "inline", tex
            elif text.startswith(("\\$", "\\\\", "$$"), offset):
                step = 2  # the second sign opens no formula either
        elif sign[0] == ":":
            span = _link(text, offset, position)
        elif code := _CODE.match(text, offset):
            span = offset, code.end(), "code", code[1]
        elif citation := CITATION.match(text, offset):
            span = offset, citation.end(), "citation", citation[1]
        elif text.startswith(MARKS, offset):
            span = offset, text.index("]", offset) + 1, "mark", ""
        if span:
            yield span
        position = span[1] if span else offset + step


def _link(text: str, colon: int, earliest: int) -> Span | None:
    """The web address or arXiv id that has this colon, and starts no sooner than `earliest`."""
    scheme = _SCHEME.search(text, max(earliest, colon - 5), colon)
    if scheme is None:
        return None
    start = scheme.start()
    if scheme[0].startswith("ar"):
        rest = _ARXIV_REST.match(text, colon)
        if rest is None or not ids.is_arxiv(rest[1]):
            return None
        return start, rest.end(), "arxiv", urls.arxiv(rest[0][1:])
    if (rest := _URL_REST.match(text, colon)) is None:
        return None
    address = _without_trailing_punctuation(text[start : rest.end()])
    return start, start + len(address), "url", address


def _without_trailing_punctuation(address: str) -> str:
    """A closing bracket belongs to the address only if the address also opens it."""
    unopened = {right: address.count(right) - address.count(left) for left, right in _BRACKETS}
    end = len(address)
    while (last := address[end - 1]) in ".,;:!?*'’”" or unopened.get(last, 0) > 0:
        unopened[last] = unopened.get(last, 0) - 1
        end -= 1
    return address[:end]


def split(text: str) -> tuple[str, list[Span]]:
    """The frame, which is the paragraph with `PLACEHOLDER` for each span, and the spans."""
    spans = list(find(text))
    pieces, position = [], 0
    for start, end, _, _ in spans:
        pieces.append(text[position:start])
        position = end
    return PLACEHOLDER.join([*pieces, text[position:]]), spans


def fill(frame: str, rendered_spans: list[str]) -> str:
    """The frame with each placeholder replaced by the next of `rendered_spans`."""
    return "".join(map(add, frame.split(PLACEHOLDER), [*rendered_spans, ""]))


def emphasised(frame: str, bold: str, italic: str) -> str:
    """Rewrites emphasis. `bold` and `italic` are `re` templates, whose group 1 is the words."""
    return _EMPHASIS.sub(italic, _BOLD.sub(bold, frame)) if "*" in frame else frame
