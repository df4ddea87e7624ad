"""Puts a mark in place of some words, and leaves the Markdown round them whole."""

import re
from collections.abc import Iterable

from site_builder.model.vocabulary import MARKS

_LINK_END = r"\](?:\([^\s()]*\)|\[\w*\])"
_FOOTNOTE = r"\[\^\w+\]"
_ITEM_NUMBER = r"\n[ \t>]*\d{1,9}[.)] "
_GAP = re.compile(rf"(?:{_ITEM_NUMBER}|{_LINK_END}|{_FOOTNOTE}|[\W_])+")  # between two words
# A new paragraph, item, heading, rule, fence, footnote or table cell.
_NEW_BLOCK = re.compile(rf"\n[ \t>]*(?:\n|[-*+] |[#=]|--|```|~~~|\[\^)|{_ITEM_NUMBER}|(?<!\\)\|")
_HEADING = re.compile(r"[ \t>]*#")
_SIGN = re.compile(rf"\\[()]|\\.|{_FOOTNOTE}|!?\[|{_LINK_END}|\]|[*_]|~~|`+|\$\$?")
_NO_EMPHASIS = re.compile(r"[*_]| [*_] ")  # as in `x_i`, `2*eta` and `2 * eta`
_OPENERS = {"]": ("[", "!["), "\\)": ("\\(",)}
_BEFORE_OPENER = re.compile(r"[\s(\[“\"'‘—][*_~]*\Z")
# A mark is in square brackets, so before "(", "[" or ":" Markdown would see a link.
_AS_LINK = re.compile(rf"({'|'.join(map(re.escape, MARKS))})(?=[(:]|\[(?!\^))")


class _Unpaired:
    """The signs in a stretch of words whose other halves lie outside it."""

    def __init__(self) -> None:
        self.closers = ""
        self.openers: list[str] = []

    def add(self, gap: str) -> None:
        for match in _SIGN.finditer(gap) if not _NO_EMPHASIS.fullmatch(gap) else ():
            sign = match[0]
            pairs_with = _OPENERS.get(sign) or _OPENERS.get(sign[0]) or (sign,)
            is_bracket = sign in ("[", "![", "\\(")
            opens = sign[0] in "*_~`$" and bool(_BEFORE_OPENER.search(gap, 0, match.start()))
            if sign[0] == "\\" and sign[1] not in "()":
                continue
            if is_bracket or opens:
                self.openers.append(sign)
            elif self.openers and self.openers[-1] in pairs_with:
                self.openers.pop()
            else:
                self.closers += sign

    def around(self, mark: str) -> str:
        opening = "".join(self.openers)
        if opening and self.closers:
            return f"{mark}{self.closers} {opening}{mark}"
        return opening + mark + self.closers


def _stand_in(text: str, start: int, end: int, mark: str) -> str:
    """One mark for each block that the words lie in."""
    pieces, unpaired = list[str](), _Unpaired()
    for gap in _GAP.finditer(text, start, end):
        ends_heading = "\n" in gap[0] and _HEADING.match(text, text.rfind("\n", 0, gap.start()) + 1)
        if ends_heading or _NEW_BLOCK.search(gap[0]):
            pieces += unpaired.around(mark), gap[0]
            unpaired = _Unpaired()
        else:
            unpaired.add(gap[0])
    return "".join(pieces) + unpaired.around(mark)


def with_marks(text: str, cuts: Iterable[tuple[int, int, str]]) -> str:
    """Each cut has its start, its end and its mark. Cuts that overlap become one."""
    merged: list[tuple[int, int, str]] = []
    for start, end, mark in sorted(cuts):
        if merged and start <= merged[-1][1] + text.startswith(" ", merged[-1][1]):
            start, last_end, mark = merged.pop()
            end = max(end, last_end)
        merged.append((start, end, mark))
    pieces, position = list[str](), 0
    for start, end, mark in merged:
        # The backslash of a TeX command would escape the mark's bracket.
        pieces += text[position:start].removesuffix("\\"), _stand_in(text, start, end, mark)
        position = end
    return _AS_LINK.sub(r"\1 ", "".join(pieces) + text[position:]) if merged else text
