"""Says on which page each numbered place of a paper stands, where that is sure.

The paper's text must show the caption, heading or number on exactly one page. The PDF's named
destinations can only overrule that, since they are named after TeX's counters and not after what
is printed: "table.3" may lead to Table A3.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

from site_builder.locating.headings import headings
from site_builder.locating.lines import EQUATION_NUMBER, Layout
from site_builder.text.references import NUMBER, THEOREM_KINDS, is_roman, spelled, value_of

_KINDS = {"tab": "table", "fig": "figure"} | {
    kind: kind for kind in ("table", "figure", "algorithm", *THEOREM_KINDS)
}
_CAPTION = re.compile(
    rf"(?=[A-Z])(?P<word>(?i:{'|'.join(_KINDS)}))\.? ?(?P<number>(?:{NUMBER})(?:(?<=[0-9])[a-z])?)"
    r"(?:(?P<sign> ?[:|]|\.(?= |\Z)| ?[–—](?![0-9])| - )|\Z| (?=[A-Z(\[]))"
)
_REPEAT = re.compile(r"(?i:\W*(?:cont(?:inued|'?d|\.)|restate))")
_OPENING_LETTERS = 25
_SECTION_COUNTERS = ("chapter", "section", "subsection", "subsubsection", "appendix")
_Found = tuple[str, str, int]  # kind, number and page
_Destinations = Callable[[str], int]  # gives the page of a name, or 0


def _captions(layout: Layout) -> Iterator[_Found]:
    """Also the heads of theorems. One that is stated again counts where it is stated first."""
    statements = set()
    for line in layout.fresh_lines():
        if not (match := _CAPTION.match(line.text)):
            continue
        kind, number = _KINDS[match["word"].lower()], spelled(match["number"])
        rest = line.text[match.end() :]
        # Bitmap fonts have no names, so there bold type cannot be told from the running text.
        stands_out = line.style != layout.body or match["word"].isupper() or not line.style.font
        if kind in THEOREM_KINDS:
            statement = kind, number, re.sub(r"\W", "", rest)[:_OPENING_LETTERS]
            is_head = stands_out and not (statement in statements and statement[2])
            statements |= {statement} if is_head else set()
        else:
            is_head = bool(match["sign"]) or (stands_out and not rest.startswith("("))
        if is_head and not _REPEAT.match(rest):
            yield kind, number, line.page


def _equations(layout: Layout) -> Iterator[_Found]:
    """A number in brackets that stands apart, at the side of the column where most of them do."""
    numbers = [line for line in layout.lines if EQUATION_NUMBER.fullmatch(line.text)]
    # Several in one row are the heads of a table's columns.
    rows = Counter((line.page, round(line.baseline)) for line in numbers)
    numbers = [line for line in numbers if rows[line.page, round(line.baseline)] == 1]
    right = [line for line in numbers if layout.is_at_right_edge(line)]
    left = [line for line in numbers if layout.is_at_left_edge(line)]
    for line in left if len(left) > len(right) + 1 else right:
        yield "equation", spelled(line.text[1:-1]), line.page


def _destination(kind: str, number: str, page_of: _Destinations) -> int:
    """The page of the destination that hyperref would give this label, or 0."""
    parts = [str(value_of(part)) if is_roman(part) else part for part in re.split("[.-]", number)]
    if "-" in number:
        parts[1] = str(ord(number[-1]) - ord("A") + 1)
    counters = _SECTION_COUNTERS if kind in ("section", "appendix") else (kind,)
    names = (
        f"{counter}.{'.'.join(parts) if kind != 'appendix' else number}" for counter in counters
    )
    return next(filter(None, map(page_of, names)), 0)


def pages_of_labels(layout: Layout, page_of: _Destinations) -> dict[str, int]:
    pages = defaultdict(set)
    for kind, number, page in (*headings(layout), *_captions(layout), *_equations(layout)):
        pages[kind, number].add(page)
    return {
        f"{kind} {number}": page
        for (kind, number), (page, *others) in pages.items()
        if not others and _destination(kind, number, page_of) in (0, page)
    }
