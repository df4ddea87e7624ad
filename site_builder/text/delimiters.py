"""Where a formula starts and ends. Review prose and the editor's Markdown share these rules."""

import re

_CLOSERS = {"\\(": "\\)", "\\[": "\\]", "$$": "$$", "$": "$"}
_TEXT_GROUP = re.compile(r"\\(?:text[a-z]{0,2}|mbox|mathrm|operatorname)\{[^{}]*\}")
_THREE_WORDS = re.compile(r"(?<![^\s(])[A-Za-z]{2,}+,?\s++[A-Za-z]{2,}+,?\s++[A-Za-z]{2,}")
_FREE_WORD = re.compile(r"(?<!\S)[a-z]{2,}+(?![^\s.,;:])")
# Most formulas: no rule against money or stray dollar signs can touch them.
_PLAINLY_MATHS = re.compile(r"\$(?![\s\d$])((?:[^\s$]++|\ (?![A-Za-z]{2}))++)(?<![\s\\])\$")
_TEX_SIGN = re.compile(r"[\\^_=]")


class FormulaFinder:
    """Finds the formulas of one paragraph, in time linear in its length."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._none_from: dict[str, int] = {}

    def at(self, start: int) -> tuple[str, bool, int] | None:
        """The TeX of the formula that opens here, whether it is displayed, and its end."""
        text = self._text
        if plain := _PLAINLY_MATHS.match(text, start):
            return plain[1], False, plain.end()
        opener = text[start : start + 2]
        if opener not in _CLOSERS:
            opener = text[start]
            if opener != "$":
                return None
        inside = start + len(opener)
        close = self._next(_CLOSERS[opener], inside)
        if close < 0:
            return None
        tex, end = text[inside:close], close + len(opener)
        if not tex.strip() or (opener == "$" and _is_prose(tex, text[end : end + 1])):
            return None
        return tex, opener in ("$$", "\\["), end

    def _next(self, closer: str, start: int) -> int:
        text = self._text
        if start >= self._none_from.get(closer, len(text)):
            return -1
        found = text.find(closer, start)
        while found >= 0 and text[found - 1] == "\\" and _is_escaped(text, found):
            found = text.find(closer, found + 1)
        if found < 0:
            self._none_from[closer] = start
        return found


def _is_escaped(text: str, at: int) -> bool:
    start = at
    while start and text[start - 1] == "\\":
        start -= 1
    return (at - start) % 2 == 1


def _is_prose(between: str, after: str) -> bool:
    """Whether two dollar signs are money, or belong to different formulas."""
    first, last = between[0], between[-1]
    if (
        first.isdigit()
        and (last.isspace() or last in "([{" or after.isdigit())
        and not _TEX_SIGN.search(between)
    ):
        return True
    words = _TEXT_GROUP.sub("_", between)
    if _THREE_WORDS.search(words):
        return True
    return (first.isspace() or last.isspace()) and _FREE_WORD.search(words) is not None
