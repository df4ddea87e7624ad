"""Reads our own HTML as a reader does, so that markup can be added around words found in it."""

import re
from bisect import bisect_right
from html import unescape

_MARKUP = re.compile(
    r"<(math|code|a)\b.*?</\1>|<(/?(?:p|li|br|h\d|t[dh]|div)\b)?[^>]*>|&#?\w+;", re.DOTALL
)
_TAG = re.compile(r"<[^>]*>")
_TYPED_FORMULA = re.compile(r'data-typed="([^"]*)"')


class HtmlText:
    """The text of some HTML, with the way back from an offset in it.

    A formula, a link or a piece of code is one piece, whose characters all span the whole of it.
    """

    def __init__(self, html: str) -> None:
        pieces, position, length = list[str](), 0, 0
        self._offsets = [0]  # in the text, after each piece of markup
        self._markup = [(0, 0, 0)]  # its start in the text, and its start and end in the HTML
        for markup in _MARKUP.finditer(html):
            typed = _TYPED_FORMULA.search(markup[0]) if markup[1] == "math" else None
            shown = "\n" if markup[2] else typed[1] if typed else _TAG.sub("", markup[0])
            before, shown = html[position : markup.start()], unescape(shown)
            pieces += before, shown
            self._markup.append((length + len(before), *markup.span()))
            position, length = markup.end(), length + len(before) + len(shown)
            self._offsets.append(length)
        self.text = "".join(pieces) + html[position:]

    def span(self, offset: int) -> tuple[int, int]:
        """Where the character at that offset starts and ends in the HTML."""
        index = bisect_right(self._offsets, offset) - 1
        for text_start, start, end in self._markup[index + 1 : index + 2]:
            if offset >= text_start:
                return start, end
        start = self._markup[index][2] + offset - self._offsets[index]
        return start, start + 1
