"""Finds the <think> blocks that a reasoning model leaves in its answer.

Papers are written about such models, so the same tag may be a word of the review. It is one in
code, in quotation marks, and where a sentence runs through it.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

TAG = re.compile(r"<(/?)think(?:ing)?>", re.IGNORECASE)
# Each of these lies within limits, so that a stray backtick or quotation mark hides no tag far off.
_CODE_OR_QUOTATION = re.compile(
    r"(```|~~~)(?s:.){0,5000}?\1|(`{1,2})[^`\n]{1,400}\2|“[^“”\n]{1,400}”|«[^«»\n]{1,400}»"
    r'|(?<![^\s(\[*_:—])(?:"(?! )[^"\n]{1,400}(?<! )"|[\'‘](?! )[^\'‘’\n]{1,400}(?<! )[\'’])(?!\w)'
)
_AT_SENTENCE_START = re.compile(r"(?:^|\n|[.!?:][\"'”’)*]*|</think(?:ing)?>)[ \t]*\Z", re.I)
_SENTENCE_GOES_ON = re.compile(r"[*_]*(?:[.,;:!?)\]/…-]| +[(&/…]| +\.\.| +[a-z])")
_STANDS_FREE = re.compile(r"(?:^|[\s(\[/…>]|\.\.)[*_]*\Z")  # and does not touch a thought's end
_AFTER_A_WORD = re.compile(r"\w \Z")
_EXAMPLE = re.compile(r"\s*(?:[^\s.!?]+\s*){0,3}")  # as in "the form <think>reasoning</think> is"
_CONTEXT = 40  # characters

Span = tuple[int, int]


class _Tag(NamedTuple):
    start: int
    end: int
    closes: bool
    is_text: bool
    is_certain: bool  # it opens a block even if no closing tag is clearly one


def _tags(text: str) -> Iterator[_Tag]:
    quotations = _CODE_OR_QUOTATION.finditer(text)
    quotation = next(quotations, None)
    for match in TAG.finditer(text):
        start, end = match.span()
        while quotation and quotation.end() <= start:
            quotation = next(quotations, None)
        is_quoted = quotation is not None and quotation.start() < start
        before = text[max(start - _CONTEXT, 0) : start]
        starts = bool(_AT_SENTENCE_START.search(before))
        goes_on = bool(_SENTENCE_GOES_ON.match(text, end, end + _CONTEXT))
        is_last = end == len(text)
        if match[1]:
            ends_phrase = is_last and _AFTER_A_WORD.search(before)
            is_word = bool(_STANDS_FREE.search(before) and (goes_on or ends_phrase))
        else:
            is_word = is_last or (goes_on and not starts)
        is_text = is_quoted or is_word
        yield _Tag(start, end, bool(match[1]), is_text, starts and not (goes_on or is_text))


def _is_example(text: str, opening: _Tag, closing: _Tag) -> bool:
    """Whether a pair of tags stands inside a sentence, round a few words."""
    is_short = closing.start - opening.end < _CONTEXT
    return (
        is_short
        and not opening.is_certain
        and bool(_EXAMPLE.fullmatch(text, opening.end, closing.start))
    )


def blocks(text: str) -> list[Span]:
    """Where the thoughts are, tags included.

    A closing tag that was never opened ends thoughts that began with the text, or after the last
    block. An opening tag that is never closed takes all that follows it.
    """
    found: list[Span] = []
    opening: _Tag | None = None
    doubtful_end = None  # of a closing tag that looks like a word, and may yet be the only one
    for tag in _tags(text):
        if tag.is_text:
            doubtful_end = tag.end if tag.closes and opening else doubtful_end
        elif tag.closes:
            if not (opening and _is_example(text, opening, tag)):
                found.append((opening.start if opening else found[-1][1] if found else 0, tag.end))
            opening = doubtful_end = None
        elif opening is None or (doubtful_end and not opening.is_certain):
            opening, doubtful_end = tag, None
    if opening and opening.is_certain:
        found.append((opening.start, doubtful_end or len(text)))
    return found


def without(text: str, spans: list[Span]) -> str:
    """The text less these blocks. Where one stood, the wider of the two gaps beside it stays."""
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    pieces: list[str] = []
    gap = " "
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        before, words, after = text[start:end].partition(text[start:end].strip() or "\0")
        gap = max(gap, before, key=lambda space: space.count("\n"))
        if words:
            pieces += (gap, words) if pieces else (words,)
            gap = after or " "
    return "".join(pieces)
