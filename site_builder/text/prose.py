"""Review prose: plain text with some TeX in it, and not Markdown.

The only characters that vanish are the delimiters of something that was rendered.
"""

import re
from collections.abc import Iterator, Mapping
from html import escape as escape_attribute
from operator import add
from typing import Literal

from site_builder import ids, urls
from site_builder.model.vocabulary import MARKS
from site_builder.text import maths, plain_maths
from site_builder.text.delimiters import FormulaFinder

Kind = Literal["inline", "display", "code", "url", "arxiv", "citation", "mark"]
Span = tuple[int, int, Kind, str]  # start, end, kind, content

_PARAGRAPH_BREAK = re.compile(r"\n[^\S\n]*+\n\s*+")
# One set of single characters, which `re` finds far faster than a choice of words.
_SIGN = re.compile(r"[$\\`\[:]")
_CODE = re.compile(r"(?<![\w`])`([^`\n]++)`(?![\w`])")
_CITATION = re.compile(r"\[(?<![\w\[\])]\[)(\d{1,4})\](?![\w(\[\]])")
_SCHEME = re.compile(r"(?<!\w)(?:https?|ar[Xx]iv)\Z")
_URL_REST = re.compile(r"://\w[^\s<>\"`$\\{}|]{0,2000}+")
_ARXIV_REST = re.compile(
    r":(\d{4}\.\d{4,5}|[a-z-]{2,9}(?:\.[A-Z]{2})?/\d{7})(?:v\d{1,3})?(?!\w)", re.ASCII
)
_BOLD = re.compile(r"\*\*(?<![\w*\\^)\]}]\*\*)(?![\s*])([^*\n]++)(?<!\s)\*\*(?![\w*(])")
_EMPHASIS = re.compile(
    r"\*(?<![\w*\\^)\]}]\*)([^\W\d_](?:[^\W_]|[ ,'’-])*+[.?!:]?+)(?<![ ,-])\*(?![\w*(])"
)
_HELD = "\0"  # keeps a span's place; text that has been through `characters.clean` has none
_MATHS = ("inline", "display")


def escape(text: str) -> str:
    if "&" in text or "<" in text or ">" in text:
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text


def _lines(text: str) -> str:
    return escape(text).replace("\n", "<br>\n") if "\n" in text else escape(text)


def _may_have_markup(text: str) -> bool:
    return (
        "$" in text
        or "\\" in text
        or "[" in text
        or "*" in text
        or "`" in text
        or (":" in text and ("://" in text or "iv:" in text))
    )


def _paragraphs(text: str) -> list[str]:
    text = text.strip()
    return _PARAGRAPH_BREAK.split(text) if "\n" in text else [text]


def _spans(text: str) -> Iterator[Span]:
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
        elif citation := _CITATION.match(text, at):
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


def _span_html(typed: str, kind: Kind, content: str, anchors: Mapping[str, str] | None) -> str:
    if kind == "code":
        return f"<code>{escape(content)}</code>"
    if kind == "mark":
        return f'<span class="removed">{typed}</span>'
    if anchors is None or (kind == "citation" and content not in anchors):
        return escape(typed)
    target = f"#{anchors[content]}" if kind == "citation" else escape_attribute(content)
    return f'<a href="{target}">{escape(typed)}</a>'


def has_script_marks(text: str) -> bool:
    return "_" in text or "^" in text


def _paragraph_html(
    text: str, anchors: Mapping[str, str] | None, unrendered: list[str], scripts: bool
) -> str:
    scripts = scripts and has_script_marks(text)
    if not _may_have_markup(text):
        return plain_maths.set_scripts(_lines(text)) if scripts else _lines(text)
    pieces, rendered = [], []
    position = 0
    for start, end, kind, content in _spans(text):
        pieces.append(text[position:start])
        position = end
        if kind not in _MATHS:
            rendered.append(_span_html(text[start:end], kind, content, anchors))
        elif formula := maths.html(content, kind == "display"):
            rendered.append(formula)
        else:
            unrendered.append(text[start:end])
            rendered.append(_lines(text[start:end]))
    frame = _lines(_HELD.join([*pieces, text[position:]]))
    if "*" in frame:
        frame = _EMPHASIS.sub(r"<em>\1</em>", _BOLD.sub(r"<strong>\1</strong>", frame))
    return _weave(plain_maths.set_scripts(frame) if scripts else frame, rendered)


def _paragraph_plain(text: str) -> str:
    pieces, shown = [], []
    position = 0
    for start, end, kind, content in _spans(text):
        pieces.append(text[position:start])
        position = end
        formula = maths.plain(content, kind == "display") if kind in _MATHS else None
        shown.append(content if kind == "code" else formula or text[start:end])
    frame = _HELD.join([*pieces, text[position:]])
    return _weave(_EMPHASIS.sub(r"\1", _BOLD.sub(r"\1", frame)), shown)


def _weave(frame: str, spans: list[str]) -> str:
    return "".join(map(add, frame.split(_HELD), [*spans, ""]))


def _blocks(text: str, anchors: Mapping[str, str], unrendered: list[str], scripts: bool) -> str:
    scripts = scripts and "```" not in text  # a block of code may hold any name
    parts = [_paragraph_html(part, anchors, unrendered, scripts) for part in _paragraphs(text)]
    return "<p>" + "</p>\n<p>".join(parts) + "</p>"


def blocks(text: str, anchors: Mapping[str, str], scripts: bool = True) -> str:
    """HTML paragraphs. `anchors` gives the element that each citation number links to."""
    if "\n" in text or _may_have_markup(text):
        return _blocks(text, anchors, [], scripts)
    if scripts and has_script_marks(text):
        return f"<p>{plain_maths.set_scripts(escape(text))}</p>"
    return f"<p>{escape(text)}</p>" if text else ""


def typeset(texts: list[str]) -> tuple[dict[str, str], dict[str, list[str]]]:
    """For texts that may hold maths: their `blocks`, and their formulas that show as typed.

    The blocks of a text that may cite a work are left out, since they depend on its anchors.
    """
    html, failures = {}, {}
    for text in dict.fromkeys([text for text in texts if "$" in text or "\\" in text]):
        unrendered: list[str] = []
        rendered = _blocks(text, {}, unrendered, scripts=True)
        if unrendered:
            failures[text] = unrendered
        if "[" not in text or not _CITATION.search(text):
            html[text] = rendered
    return html, failures


def inline(text: str, scripts: bool = True) -> str:
    """HTML without paragraphs or links, fit for a heading or for the inside of a link."""
    if "\n" in text or _may_have_markup(text) or has_script_marks(text):
        parts = [_paragraph_html(part, None, [], scripts) for part in _paragraphs(text)]
        return "<br>\n".join(parts)
    return escape(text)


def plain(text: str) -> str:
    """A readable form on one line, for titles, descriptions and tables."""
    if _may_have_markup(text):
        text = " ".join(map(_paragraph_plain, _paragraphs(text)))
    return " ".join(text.split()) if "\n" in text or "\t" in text else text.strip()


def formulas(text: str) -> Iterator[tuple[str, bool]]:
    """Each formula as typed, and whether it renders."""
    for part in _paragraphs(text) if "$" in text or "\\" in text else ():
        for start, end, kind, tex in _spans(part):
            if kind in _MATHS:
                yield part[start:end], maths.mathml(tex, kind == "display") is not None
