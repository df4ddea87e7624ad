"""Finds the numbered headings of a paper's sections and appendices.

A number and a capital also start list items, footnotes and rows of tables. So a heading must stand
out from the running text, and fit into the order of the headings around it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from site_builder.locating.lines import Layout, Line, Style
from site_builder.text.references import ROMAN, is_roman, spelled, value_of

# A heading's number in two groups: its first part, and the rest, as in "3" and ".2".
_NUMBER = rf"([0-9]{{1,2}}|{ROMAN}|[A-Z])((?<=[IVX])[-.][A-H]|(?:\.[0-9]{{1,2}}){{0,3}})"
_NUMBERED = re.compile(rf"{_NUMBER}([.:]?) (?=\S)")
_NAMED_APPENDIX = re.compile(rf"A(?:ppendix|PPENDIX) {_NUMBER}(?:\Z|[.:](?: |\Z)| ?[-–—]| [A-Z])")
_END_OF_BODY = re.compile(r"(?:references|appendix|appendices|acknowledge?ments?)", re.IGNORECASE)
_DOT_LEADERS = re.compile(r"(?:\. ?){4}")
_SMALLEST = 0.85  # of the size of the running text; footnotes are smaller
_Look = tuple[Style, str, bool]  # the number's type, the sign after it, and whether it is Roman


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
        if is_fresh and not is_entry and _stands_out(line.title_style, line, layout):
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


def _look_of_sections(lines: list[Line], layout: Layout) -> _Look | None:
    """The largest type in which the numbers 1 and 2 stand, if possible on several pages."""
    values, pages = defaultdict[_Look, set[int]](set), defaultdict[_Look, set[int]](set)
    for line in lines:
        match = _numbered(line)
        is_number = match and not match[2] and (match[1].isdigit() or is_roman(match[1]))
        if match and is_number and _stands_out(line.style, line, layout):
            look = line.style, match[3], is_roman(match[1])
            values[look].add(value_of(match[1]))
            pages[look].add(line.page)
    looks = [
        look
        for look in values
        if {1, 2} <= values[look] and (len(pages[look]) > 1 or look[0].size > layout.body.size)
    ]
    return max(
        looks,
        key=lambda look: (len(pages[look]) > 1, look[0].size, len(values[look])),
        default=None,
    )


def headings(layout: Layout) -> Iterator[tuple[str, str, int]]:
    """The kind, the number and the page of each."""
    lines = _candidates(layout)
    top_style, sign, are_roman = _look_of_sections(lines, layout) or (None, "", False)
    kind, top = "", ""  # of the section or appendix that the line lies in
    letter = last_appendix = "@"  # which comes before "A"
    for line in lines:
        if named := _NAMED_APPENDIX.match(line.text):
            kind, top = "appendix", named[1]
            yield kind, spelled(top + named[2]), line.page
        elif _END_OF_BODY.fullmatch(line.text) and kind == "section":
            kind = ""
        elif match := _numbered(line):
            first, below = match[1], match[2]
            is_top = not below and line.style == top_style
            is_letter = match[3] or line.style.size > layout.body.size  # "A" may be a word
            if below:
                if first == top:
                    yield kind, spelled(first + below), line.page
            elif is_top and top and first == chr(ord(last_appendix) + 1):
                kind, top, last_appendix = "appendix", first, first
                yield kind, top, line.page
            elif (
                is_top and match[3] == sign and (is_roman(first) if are_roman else first.isdigit())
            ):
                kind, top, letter = "section", first, "@"
                yield kind, top, line.page
            elif are_roman and kind == "section" and is_letter and first == chr(ord(letter) + 1):
                letter = first
                yield kind, f"{top}-{letter}", line.page
