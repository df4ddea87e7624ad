"""Finds the opening sentence in the HTML that we made of a comment.

In HTML one rule serves prose, outlines and Markdown alike, and no formula or emphasis is cut.
"""

import re
from functools import lru_cache
from itertools import islice

from site_builder.text import sentences

_BLOCK = r"(?:p|li|[uo]l|h\d|pre|div|table|blockquote|hr)\b"
# The inside of a paragraph or a list item, up to the next block.
_TEXT = re.compile(rf"<(?:p|li)\b[^>]*>((?:[^<]++|<(?!/?{_BLOCK}))++)")
_MARKUP = re.compile(r"<math\b.*?</math>|<code>.*?</code>|<[^>]*>", re.DOTALL)
_LINK = re.compile(r"</?a\b[^>]*>")
_WORD = re.compile(r"[^\W\d_]{3}")  # "W1." is a label, and no sentence
_MOST_TRIED = 20  # ends of sentences; each try reads the text from its start


def _masked(markup: re.Match[str]) -> str:
    """Of the same length. A closing tag may follow a full stop, as an asterisk may."""
    return ("*" if markup[0].startswith("</") else "X") * len(markup[0])


def _is_balanced(html: str) -> bool:
    return html.count("<") - html.count("<br>") - html.count("/>") == 2 * html.count("</")


@lru_cache(maxsize=1024)
def _span(html: str) -> tuple[int, int] | None:
    block = next((block for block in _TEXT.finditer(html) if block[1].strip()), None)
    if block is None:
        return None
    text = block[1]
    ends = (offsets[-1] for offsets in sentences.cuts(_MARKUP.sub(_masked, text)))
    whole = (end for end in islice(ends, _MOST_TRIED) if _is_balanced(text[:end]))
    end = next((end for end in whole if _WORD.search(_MARKUP.sub("", text[:end]))), len(text))
    return block.start(1), block.start(1) + len(text[:end].rstrip().removesuffix("<br>"))


def sentence(html: str) -> str:
    """Without its links, so that it can be one. Empty if the comment has no running text."""
    span = _span(html)
    return _LINK.sub("", html[span[0] : span[1]]) if span else ""


def marked(html: str) -> str:
    """The comment, in which that sentence stands out."""
    if (span := _span(html)) is None:
        return html
    start, end = span
    return f'{html[:start]}<span class="first">{html[start:end]}</span>{html[end:]}'
