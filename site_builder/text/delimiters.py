"""Where a formula starts and ends. Review prose and the editor's Markdown share these rules."""

import re

_CLOSERS = {"\\(": "\\)", "\\[": "\\]", "$$": "$$", "$": "$"}
_TEXT_GROUP = re.compile(r"\\(?:text[a-z]{0,2}|mbox|mathrm|operatorname)\{[^{}]*\}")
# Signs of prose between two dollar signs: three words in a row, or one word that stands alone.
_THREE_WORDS = re.compile(r"(?<![^\s(])[A-Za-z]{2,}+,?\s++[A-Za-z]{2,}+,?\s++[A-Za-z]{2,}")
_LONE_WORD = re.compile(r"(?<!\S)[a-z]{2,}+(?![^\s.,;:])")
# A shortcut for most formulas, such as `$x + y$`: no digit at the start, no space at either end and
# no word after a space, so `_is_prose` need not be asked.
_PLAINLY_MATHS = re.compile(r"\$(?![\s\d$])((?:[^\s$]++|\ (?![A-Za-z]{2}))++)(?<![\s\\])\$")
TEX_SIGN = re.compile(r"[\\^_=]")


class FormulaFinder:
    """Finds the formulas of one paragraph, in time linear in its length."""

    def __init__(self, text: str) -> None:
        self._text = text
        # By closer, the offset from which the text has none. This spares a second vain search.
        self._absent_from: dict[str, int] = {}

    def formula_at(self, start: int) -> tuple[str, bool, int] | None:
        """The formula that opens at `start`: its TeX, whether it is displayed, and its end."""
        text = self._text
        if plain := _PLAINLY_MATHS.match(text, start):
            return plain[1], False, plain.end()
        opener = text[start : start + 2]
        if opener not in _CLOSERS:
            opener = text[start]
            if opener != "$":
                return None
        tex_start = start + len(opener)
        tex_end = self._find_closer(_CLOSERS[opener], tex_start)
        if tex_end < 0:
            return None
        tex, end = text[tex_start:tex_end], tex_end + len(opener)
        if not tex.strip() or (opener == "$" and _is_prose(tex, text[end : end + 1])):
            return None
        return tex, opener in ("$$", "\\["), end

    def _find_closer(self, closer: str, start: int) -> int:
        """The offset of the next `closer` that is not escaped, or -1."""
        text = self._text
        if start >= self._absent_from.get(closer, len(text)):
            return -1
        offset = text.find(closer, start)
        while offset >= 0 and text[offset - 1] == "\\" and _is_escaped(text, offset):
            offset = text.find(closer, offset + 1)
        if offset < 0:
            self._absent_from[closer] = start
        return offset


def _is_escaped(text: str, offset: int) -> bool:
    """Whether an odd number of backslashes stands before `offset`."""
    start = offset
    while start and text[start - 1] == "\\":
        start -= 1
    return (offset - start) % 2 == 1


def _is_prose(between: str, after: str) -> bool:
    """Whether the text between two dollar signs is prose, as in "$5 or $6", and not maths."""
    first, last = between[0], between[-1]
    if (
        first.isdigit()
        and (last.isspace() or last in "([{" or after.isdigit())
        and not TEX_SIGN.search(between)
    ):
        return True
    words = _TEXT_GROUP.sub("_", between)
    if _THREE_WORDS.search(words):
        return True
    return (first.isspace() or last.isspace()) and _LONE_WORD.search(words) is not None
