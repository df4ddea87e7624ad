"""A PDF's text as lines, with their type and position, and without the margin's line numbers."""

import ctypes
import math
import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from site_builder.text.references import NUMBER

EQUATION_NUMBER = re.compile(rf"\(((?:{NUMBER})[a-z]?)\)")
_LINE = re.compile(r"[^\r\n\ufffe]+\ufffe?")
_LONE_NUMBER = re.compile(r"(?<![^\s\ufffe])[0-9]{1,4}(?!\S)")
_BEYOND_16_BITS = re.compile("[\U00010000-\U0010ffff]")
# An equation's number, or a second caption, may share a line with what it does not belong to.
_SEAM = re.compile(
    rf"(?<=\S)(?<!Eq\.)(?<!quation) +(?=\((?:{NUMBER})[a-z]?\)|Fig|FIG|Table|TABLE)"
    r"|(?<=[0-9a-z]\)) +(?=\S)"
)
_TITLE = re.compile(r"(?<= )[^\W\d_]")
_FEWEST_LINE_NUMBERS = 5
_LONG_LINE = 30  # characters


class Style(NamedTuple):
    font: bytes
    size: float


class Line(NamedTuple):
    page: int  # from 1
    text: str
    style: Style  # of its first character
    title_style: Style  # of the first letter after a space, where a heading's title starts
    left: float
    right: float
    baseline: float
    drop: float  # how far it stands below the line before it, if that ends in the same size


class _PageText:
    def __init__(self, page: pdfium.PdfPage) -> None:
        self._height, self._text_page = page.get_height(), page.get_textpage()
        self._handle = self._text_page.raw
        self.text: str = self._text_page.get_text_range(errors="replace")
        self._wide = [match.start() for match in _BEYOND_16_BITS.finditer(self.text)]

    def _index(self, offset: int) -> int:
        """PDFium counts in UTF-16, and has characters that its text leaves out."""
        offset += bisect_left(self._wide, offset)
        return int(raw.FPDFText_GetCharIndexFromTextIndex(self._handle, offset))

    def _edges(self, offset: int) -> tuple[float, float]:
        box = raw.FS_RECTF()
        raw.FPDFText_GetLooseCharBox(self._handle, self._index(offset), box)
        return box.left, box.right

    def _baseline(self, offset: int) -> float:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self._handle, self._index(offset), x, y)
        return y.value

    def _style(self, offset: int) -> Style:
        index, name, matrix = self._index(offset), ctypes.create_string_buffer(128), raw.FS_MATRIX()
        raw.FPDFText_GetFontInfo(self._handle, index, name, len(name), None)
        raw.FPDFText_GetMatrix(self._handle, index, matrix)
        size = raw.FPDFText_GetFontSize(self._handle, index) * math.hypot(matrix.c, matrix.d)
        return Style(name.value.rpartition(b"+")[2], round(size, 1))

    def number_columns(self) -> dict[int, list[re.Match[str]]]:
        """The numbers that stand alone, by where their last digit ends."""
        columns = defaultdict(list)
        for number in _LONE_NUMBER.finditer(self.text):
            columns[round(self._edges(number.end() - 1)[1])].append(number)
        return columns

    def is_margin(self, right: int, numbers: list[re.Match[str]]) -> bool:
        """Whether the numbers count lines: they rise evenly, with no letter above or below them."""
        steps = Counter(b - a for a, b in pairwise(sorted(int(number[0]) for number in numbers)))
        if max(steps[1], steps[5]) + 1 < _FEWEST_LINE_NUMBERS:
            return False
        strip = self._text_page.get_text_bounded(right - 4, 0, right, self._height)
        return not any(map(str.isalpha, strip))

    def lines(self, page: int, line_numbers: list[re.Match[str]]) -> Iterator[Line]:
        characters = list(self.text)
        for number in line_numbers:
            characters[number.start() : number.end()] = " " * len(number[0])
        text, last_baseline, last_size = "".join(characters), 0.0, 0.0
        for start, end in self._spans(text):
            style, baseline = self._style(start), self._baseline(start)
            title = _TITLE.search(text, start, end)
            yield Line(
                page,
                " ".join(text[start:end].split()),
                style,
                self._style(title.start()) if title else style,
                self._edges(start)[0],
                self._edges(end - 1)[1],
                baseline,
                round(last_baseline - baseline, 1) if style.size == last_size else 0,
            )
            last_baseline, last_size = self._baseline(end - 1), self._style(end - 1).size

    def _spans(self, text: str) -> Iterator[tuple[int, int]]:
        """Where each line starts and ends. A gap as wide as a letter is high may end one too."""
        for line in _LINE.finditer(text):
            start, end = line.end() - len(line[0].lstrip()), line.start() + len(line[0].rstrip())
            for seam in _SEAM.finditer(text, start, end):
                gap = self._edges(seam.end())[0] - self._edges(seam.start() - 1)[1]
                if gap > 0.95 * self._style(seam.end()).size:
                    yield start, seam.start()
                    start = seam.end()
            if start < end:
                yield start, end


class Layout:
    """A paper's lines, and what its running text looks like."""

    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        long = [line for line in lines if len(line.text) >= _LONG_LINE]
        # The references and appendices may outweigh the body, and be set in smaller type.
        styles = Counter(line.style for line in long[:300])
        self.body = max(styles, key=styles.__getitem__, default=Style(b"", 0))
        drops = Counter(line.drop for line in long if line.style == self.body and line.drop > 0)
        self._leading = max(drops, key=drops.__getitem__, default=0)
        self._lefts = _common(Counter(round(line.left) for line in long))
        self._rights = _common(Counter(round(line.right) for line in long))

    def is_at_left_edge(self, line: Line) -> bool:
        return any(abs(line.left - edge) <= 2 for edge in self._lefts)

    def is_at_right_edge(self, line: Line) -> bool:
        return any(abs(line.right - edge) <= 3 for edge in self._rights)

    def is_centred(self, line: Line) -> bool:
        columns = ((left, right) for left in self._lefts for right in self._rights)
        indents = ((line.left - left, right - line.right) for left, right in columns)
        return any(left > 3 * line.style.size and abs(left - right) <= 2 for left, right in indents)

    def fresh_lines(self) -> Iterator[Line]:
        """Those that do not go on with a sentence, as "Table 2. It has" does after "given in"."""
        before = ""
        for line in self.lines:
            is_next = 0 < line.drop <= self._leading * 1.05
            is_unfinished = before[-1:].islower() or before.endswith((",", "(", "cf.", "e.g."))
            if not (is_next and is_unfinished):
                yield line
            before = line.text


def _common(edges: Counter[int]) -> list[int]:
    return [edge for edge, count in edges.items() if count >= 0.03 * edges.total()]


def layout_of(document: pdfium.PdfDocument) -> Layout:
    """A margin that one page shows to hold line numbers is taken for one on all later pages."""
    margins, lines = set[int](), list[Line]()
    for number, page in enumerate(document, 1):
        text = _PageText(page)
        columns = text.number_columns()
        margins |= {x for x in columns.keys() - margins if text.is_margin(x, columns[x])}
        lines += text.lines(number, [n for x in margins & columns.keys() for n in columns[x]])
        page.close()
    return Layout(lines)
