"""What review prose holds besides words: formulas, code, links, citations and emphasis."""

import re
from collections.abc import Iterator
from operator import add
from typing import Literal

from site_builder import ids, urls
from site_builder.model.vocabulary import MARKS
from site_builder.text.delimiters import FormulaFinder

Kind = Literal["inline", "display", "code", "url", "arxiv", "citation", "mark"]
Span = tuple[int, int, Kind, str]  # start, end, kind, content

_PARAGRAPH_BREAK = re.compile(r"\n[^\S\n]*+\n\s*+")
# One set of single characters, which `re` finds far faster than a choice of words.
_SIGN = re.compile(r"[$\\`\[:]")
_CODE = re.compile(r"(?<![\w`])`([^`\n]++)`(?![\w`])")
CITATION = re.compile(r"\[(?<![\w\[\])]\[)(\d{1,4})\](?![\w(\[\]])")
_SCHEME = re.compile(r"(?<!\w)(?:https?|ar[Xx]iv)\Z")
_URL_REST = re.compile(r"://\w[^\s<>\"`$\\{}|]{0,2000}+")
_ARXIV_REST = re.compile(
    r":(\d{4}\.\d{4,5}|[a-z-]{2,9}(?:\.[A-Z]{2})?/\d{7})(?:v\d{1,3})?(?!\w)", re.ASCII
)
_BOLD = re.compile(r"\*\*(?<![\w*\\^)\]}]\*\*)(?![\s*])([^*\n]++)(?<!\s)\*\*(?![\w*(])")
_EMPHASIS = re.compile(
    r"\*(?<![\w*\\^)\]}]\*)([^\W\d_](?:[^\W_]|[ ,'’-])*+[.?!:]?+)(?<![ ,-])\*(?![\w*(])"
)
HELD = "\0"  # keeps a span's place; text that has been through `characters.clean` has none
MATHS = ("inline", "display")


def may_be_in(text: str) -> bool:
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
    """All but the ordinary text of a paragraph, from left to right."""
    formulas = FormulaFinder(text)
    position = 0
    while sign := _SIGN.search(text, position):
        at = sign.start()
        span: Span | None = None
        step = 1
        if sign[0] in "$\\":
            if formula := formulas.at(at):
                tex, is_display, end = formula
                span = at, end, "display" if is_display else "inline", tex
            elif text.startswith(("\\$", "\\\\", "$$"), at):
                step = 2
        elif sign[0] == ":":
            span = _link(text, at, position)
        elif code := _CODE.match(text, at):
            span = at, code.end(), "code", code[1]
        elif citation := CITATION.match(text, at):
            span = at, citation.end(), "citation", citation[1]
        elif text.startswith(MARKS, at):
            span = at, text.index("]", at) + 1, "mark", ""
        if span:
            yield span
        position = span[1] if span else at + step


def _link(text: str, colon: int, earliest: int) -> Span | None:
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
    spare = {pair[1]: address.count(pair[1]) - address.count(pair[0]) for pair in ("()", "[]")}
    end = len(address)
    while (last := address[end - 1]) in ".,;:!?*'’”" or spare.get(last, 0) > 0:
        spare[last] = spare.get(last, 0) - 1
        end -= 1
    return address[:end]


def split(text: str) -> tuple[str, list[Span]]:
    """A paragraph with `HELD` in the place of each span, and the spans."""
    found = list(find(text))
    pieces, position = [], 0
    for start, end, _, _ in found:
        pieces.append(text[position:start])
        position = end
    return HELD.join([*pieces, text[position:]]), found


def weave(frame: str, shown: list[str]) -> str:
    return "".join(map(add, frame.split(HELD), [*shown, ""]))


def emphasised(frame: str, bold: str, italic: str) -> str:
    """`bold` and `italic` are replacements, in which group 1 is the words."""
    return _EMPHASIS.sub(italic, _BOLD.sub(bold, frame)) if "*" in frame else frame
