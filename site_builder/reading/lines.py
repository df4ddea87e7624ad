"""The short form in which a day or a week lists its reviews: lines, in sections that fold."""

from collections.abc import Iterator
from itertools import groupby
from math import ceil
from typing import NamedTuple

from site_builder import ids
from site_builder.catalog.catalog import Catalog
from site_builder.catalog.tally import Tally, tally
from site_builder.model.entry import Entry
from site_builder.model.value import Value

_KEYWORDS_FOR_A_TITLE = 3
_LONGEST_FOLD = 150  # lines


class Line(Value, frozen=True):
    """A paper and its verdict. It has no headline, as there is no room for the assessment."""

    link: str
    name: str  # the paper's title, or what stands in for it
    entry: Entry | None  # None if the review is withdrawn
    remark: str = ""  # what changed


class Part(NamedTuple):
    """One of the folds of a long section."""

    lines: list[Line]
    verdict: str  # the one that all its lines have, if it is cut by verdict
    is_cross_listed: bool
    number: int  # among the parts of its kind, from 1
    out_of: int


class Section(Value, frozen=True):
    name: str
    anchor: str
    lines: list[Line]
    is_folded: bool
    # Only a field has the rest.
    is_field: bool = False
    code: str = ""  # of a category
    address: str = ""  # of the field's own list, if it has one
    cross_listed: list[Line] = []

    @property
    def count(self) -> int:
        return len(self.lines) + len(self.cross_listed)

    @property
    def tally(self) -> Tally:
        lines = self.lines + self.cross_listed
        return tally("", [line.entry.card for line in lines if line.entry])

    @property
    def parts(self) -> list[Part]:
        """Empty if all its lines fit in one fold."""
        if self.count <= _LONGEST_FOLD:
            return []
        by_verdict = groupby(self.lines, key=_verdict) if self.is_field else [("", self.lines)]
        own = (part for verdict, lines in by_verdict for part in _cut(list(lines), verdict, False))
        return [*own, *_cut(self.cross_listed, "", True)]


def _verdict(line: Line) -> str:
    return line.entry.card.verdict if line.entry else ""


def _cut(lines: list[Line], verdict: str, is_cross_listed: bool) -> Iterator[Part]:
    """Into as few parts as will do, of even length."""
    count = ceil(len(lines) / _LONGEST_FOLD)
    for at in range(count):
        own = lines[at * len(lines) // count : (at + 1) * len(lines) // count]
        yield Part(own, verdict, is_cross_listed, at + 1, count)


def name_of(catalog: Catalog, entry: Entry) -> str:
    if entry.title:
        return entry.title
    keywords = list(catalog.record_of(entry).keywords.values())[:_KEYWORDS_FOR_A_TITLE]
    subject = ", ".join(keywords) or entry.card.opening
    return ids.cite(entry.card.paper) + (subject and f" · {subject}")
