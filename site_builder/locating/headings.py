"""Finds the numbered headings of a paper's sections and appendices.

A number and a capital also start list items, footnotes and rows of tables. So a heading must stand
out from the running text, and fit into the order of the headings around it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from site_builder.locating.lines import Layout, Line, Style
from site_builder.text.references import ROMAN, is_roman, spelled, value_of

# A heading's number in two groups: its first part, and the rest, as in "3" and ".2".
_NUMBER = rf"([0-9]{{1,2}}|{ROMAN}|[A-Z])((?<=[IVX])[-.][A-H]|(?:\.[0-9]{{1,2}}){{0,3}})"
_NUMBERED = re.compile(rf"{_NUMBER}([.:]?) (?=\S)")
_NAMED_APPENDIX = re.compile(rf"A(?:ppendix|PPENDIX) {_NUMBER}(?:\Z|[.:](?: |\Z)| ?[-–—]| [A-Z])")
_END_OF_BODY = re.compile(r"(?:references|appendix|appendices|acknowledge?ments?)", re.IGNORECASE)
_DOT_LEADERS = re.compile(r"(?:\. ?){4}")
_SHORT_PAPER = 3  # pages
_SMALLEST = 0.85  # of the size of the running text; footnotes are smaller


class _Look(NamedTuple):
    """What the numbers of all the sections have in common."""

    style: Style
    sign: str  # after the number
    is_roman: bool


def _stands_out(style: Style, line: Line, layout: Layout) -> bool:
    is_large_enough = style.size >= _SMALLEST * layout.body.size
    is_other = style.font != layout.body.font or style.size > layout.body.size
    return is_large_enough and (is_other or line.text.isupper())


def _candidates(layout: Layout) -> list[Line]:
    """The lines that may be headings, less the entries of a table of contents."""
    fresh, lines = set(layout.fresh_lines()), []
    for line in layout.lines:
        is_entry = _DOT_LEADERS.search(line.text) or (
            line.text.rpartition(" ")[2].isdigit() and layout.is_at_right_edge(line)
        )
        # A subsection's heading may follow its section's at once, but never in the body's type.
        is_fresh = line in fresh or line.style != layout.body
        style = line.style if _NAMED_APPENDIX.match(line.text) else line.title_style
        if is_fresh and not is_entry and _stands_out(style, line, layout):
            lines.append(line)
    return lines


def _numbered(line: Line) -> re.Match[str] | None:
    match = _NUMBERED.match(line.text)
    title = line.text[match.end() :] if match else ""
    return (
        match
        if re.match(r"(?:[0-9.]+ )?\S*?[A-Z]", title) and re.search(r"[^\W\d_]{2}", title)
        else None
    )


def _look(line: Line, layout: Layout) -> _Look | None:
    """None if it cannot head a whole section. A list item's number is in the body's type."""
    match = _numbered(line)
    if (
        match
        and not match[2]
        and (_stands_out(line.style, line, layout) or layout.is_centred(line))
    ):
        return _Look(line.style, match[3], is_roman(match[1]))
    return None


def _look_of_sections(lines: list[Line], layout: Layout) -> _Look | None:
    """The largest type in which the numbers 1 and 2 stand. On one page alone they are a list."""
    values, pages = defaultdict[_Look, set[int]](set), defaultdict[_Look, set[int]](set)
    for line in lines:
        number = line.text.split()[0].rstrip(".:")
        if (look := _look(line, layout)) and (look.is_roman or number.isdigit()):
            values[look].add(value_of(number))
            pages[look].add(line.page)
    is_short = layout.lines[-1].page <= _SHORT_PAPER
    looks = (k for k in values if {1, 2} <= values[k] and (len(pages[k]) > 1 or is_short))
    return max(looks, key=lambda look: (look.style.size, len(values[look])), default=None)


def _follows(letter: str, last: str) -> bool:
    return letter == (chr(ord(last) + 1) if last else "A")


def headings(layout: Layout) -> Iterator[tuple[str, str, int]]:
    """The kind, the number and the page of each."""
    lines = _candidates(layout)
    sections = _look_of_sections(lines, layout)
    kind = top = ""  # of the section or appendix that the line lies in
    last_subsection = last_appendix = ""  # their letters
    for line in lines:
        if named := _NAMED_APPENDIX.match(line.text):
            kind, top = "appendix", named[1]
            yield kind, spelled(top + named[2]), line.page
        elif _END_OF_BODY.fullmatch(line.text) and kind == "section":
            kind = ""
        if not (match := _numbered(line)):
            continue
        first, below, sign = match.groups()
        look = _look(line, layout)
        is_top = look and sections and look.style == sections.style
        # Below "II. METHOD" comes "A. Data". Without its full stop, "A" may be a word.
        may_be_lettered = sections and sections.is_roman and kind == "section"
        is_lettered = sign or (not is_top and line.style.size > layout.body.size)
        if below:
            if first == top and kind:
                yield kind, spelled(first + below), line.page
        elif may_be_lettered and is_lettered and _follows(first, last_subsection):
            last_subsection = first
            yield kind, f"{top}-{first}", line.page
        elif is_top and top and _follows(first, last_appendix):
            kind, top, last_appendix = "appendix", first, first
            yield kind, top, line.page
        elif look and look == sections and (look.is_roman or first.isdigit()):
            kind, top, last_subsection = "section", first, ""
            yield kind, top, line.page
