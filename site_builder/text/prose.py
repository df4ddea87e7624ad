"""Review prose: plain text with some TeX in it, and not Markdown.

The only characters that vanish are the delimiters of something that was rendered.
"""

import re
from collections.abc import Iterator, Mapping
from html import escape as escape_attribute
from typing import Literal

from site_builder import ids, urls
from site_builder.text import maths
from site_builder.text.delimiters import FormulaFinder
from site_builder.vocabulary import MARKS

Kind = Literal["inline", "display", "code", "url", "arxiv", "citation", "mark"]
Span = tuple[int, int, Kind, str]  # start, end, kind, content

_PARAGRAPH_BREAK = re.compile(r"\n[^\S\n]*+\n\s*+")
# One set of single characters, which `re` finds far faster than a choice of words.
_SIGN = re.compile(r"[$\\`\[:]")
_CODE = re.compile(r"(?<![\w`])`([^`\n]++)`(?![\w`])")
_CITATION = re.compile(r"(?<![\w\[\])])\[(\d{1,4})\](?![\w(\[\]])")
_SCHEME = re.compile(r"(?<!\w)(?:https?|ar[Xx]iv)\Z")
_URL_REST = re.compile(r"://\w[^\s<>\"`$\\{}|]{0,2000}+")
_ARXIV_REST = re.compile(
    r":(\d{4}\.\d{4,5}|[a-z-]{2,9}(?:\.[A-Z]{2})?/\d{7})(?:v\d{1,3})?(?!\w)", re.ASCII
)
_BOLD = re.compile(r"\*\*(?<![\w*\\^)\]}]\*\*)(?![\s*])([^*\n]++)(?<!\s)\*\*(?![\w*(])")
_EMPHASIS = re.compile(
    r"\*(?<![\w*\\^)\]}]\*)([^\W\d_](?:[^\W_]|[ ,'’-])*+[.?!:]?+)(?<![ ,-])\*(?![\w*(])"
)
_HELD = "<>"  # keeps a span's place in escaped text, which cannot hold it


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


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
                span = at, formula.end, "display" if formula.display else "inline", formula.tex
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
    if kind in ("inline", "display"):
        return maths.html(content, kind == "display") or escape(typed).replace("\n", "<br>\n")
    if kind == "code":
        return f"<code>{escape(content)}</code>"
    if kind == "mark":
        return f'<span class="removed">{typed}</span>'
    if anchors is None or (kind == "citation" and content not in anchors):
        return escape(typed)
    target = f"#{anchors[content]}" if kind == "citation" else escape_attribute(content)
    return f'<a href="{target}">{escape(typed)}</a>'


def _span_plain(typed: str, kind: Kind, content: str) -> str:
    if kind in ("inline", "display"):
        return maths.plain(content, kind == "display") or typed
    return content if kind == "code" else typed


def _split(text: str) -> tuple[str, list[Span]]:
    """A paragraph, escaped, with a placeholder for each of its spans."""
    spans = list(_spans(text))
    position = 0
    pieces = []
    for start, end, _, _ in spans:
        pieces.append(escape(text[position:start]))
        position = end
    pieces.append(escape(text[position:]))
    return _HELD.join(pieces), spans


def _weave(pieces: list[str], between: list[str]) -> str:
    return "".join(map(str.__add__, pieces, [*between, ""]))


def _paragraph_html(text: str, anchors: Mapping[str, str] | None) -> str:
    if not _may_have_markup(text):
        return escape(text).replace("\n", "<br>\n")
    frame, spans = _split(text)
    if "*" in frame:
        frame = _EMPHASIS.sub(r"<em>\1</em>", _BOLD.sub(r"<strong>\1</strong>", frame))
    rendered = [_span_html(text[a:b], kind, content, anchors) for a, b, kind, content in spans]
    return _weave(frame.replace("\n", "<br>\n").split(_HELD), rendered)


def _paragraph_plain(text: str) -> str:
    frame, spans = _split(text)
    pieces = [
        piece.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
        for piece in _EMPHASIS.sub(r"\1", _BOLD.sub(r"\1", frame)).split(_HELD)
    ]
    return _weave(pieces, [_span_plain(text[a:b], kind, content) for a, b, kind, content in spans])


def blocks(text: str, anchors: Mapping[str, str]) -> str:
    """HTML paragraphs. `anchors` gives the element that each citation number links to."""
    if "\n" not in text:
        return f"<p>{_paragraph_html(text, anchors)}</p>" if text else ""
    return "\n".join([f"<p>{_paragraph_html(part, anchors)}</p>" for part in _paragraphs(text)])


def inline(text: str) -> str:
    """HTML without paragraphs or links, fit for a heading or for the inside of a link."""
    if "\n" not in text:
        return _paragraph_html(text, None)
    return "<br>\n".join([_paragraph_html(part, None) for part in _paragraphs(text)])


def plain(text: str) -> str:
    """A readable form on one line, for titles, descriptions and tables."""
    if _may_have_markup(text):
        text = " ".join(map(_paragraph_plain, _paragraphs(text)))
    return " ".join(text.split()) if "\n" in text or "\t" in text else text.strip()


def formulas(text: str) -> Iterator[tuple[str, bool]]:
    """Each formula as typed, and whether it renders."""
    for part in _paragraphs(text):
        for start, end, kind, tex in _spans(part):
            if kind in ("inline", "display"):
                yield part[start:end], maths.mathml(tex, kind == "display") is not None


def unrendered(text: str) -> list[str]:
    if "$" not in text and "\\" not in text:
        return []
    return [typed for typed, renders in formulas(text) if not renders]
