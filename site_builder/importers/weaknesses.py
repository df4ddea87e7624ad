"""Finds the weaknesses in a review's running text, where they stand under a heading of their own.

Models write a heading as `## Weaknesses`, as `**Weaknesses**`, or as "Weaknesses:" on a line of its
own or before a paragraph.
"""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from textwrap import dedent
from typing import NamedTuple

from site_builder.records.objections import is_no_objection

# The ranks of headings; 1 to 6 are Markdown's own. A section ends at a heading whose number is not
# higher than its own. A "run-in" heading has its text on the same line.
_BOLD, _PLAIN, _RUN_IN = 7, 8, 9
_NAME = r"(?P<name>[^\W\d_][\w ,&/()’'-]{1,60}?)"
_NUMBER = r"(?:(?:\d{1,2}|[IVX]{1,4})[.)] ++)?"
_HEADINGS = (
    (0, re.compile(rf"(?P<level>#{{1,6}}) ++\**+{_NUMBER}\**+(?P<name>.{{1,200}}?)[*:# ]*")),
    (
        _BOLD,
        re.compile(rf"(?:[-*] +)?{_NUMBER}(\*\*|__){_NUMBER}(?P<name>[^*_]{{1,200}}?):?\1:? *"),
    ),
    (_PLAIN, re.compile(rf"{_NAME}: *")),
    (_RUN_IN, re.compile(rf"(\*\*|){_NAME}(?::\1|\1:) +(?P<rest>\S.*)")),
)
_FAULTS = r"(?:weakness(?:es)?|weak points|concerns|issues|flaws|shortcomings|cons)"
_GRAVE = r"(?:major|main|key|critical|significant|primary|serious)"
_AND_MORE = r"(?: (?:and|&|/) (?!strength|pros)[a-z ]+| \([^()]*\)| include| are significant)?"
# The headings of major comments. If a review has several, the first of these patterns decides.
_MAJOR = (
    re.compile(
        rf"(?:{_GRAVE} (?:[a-z]+ )?)?{_FAULTS}{_AND_MORE}|{_GRAVE} (?:comments|points)|major"
    ),
    re.compile(r"(?:technical|methodological|quality|experimental) (?:concerns|issues|weaknesses)"),
)
_MINOR = (
    re.compile(
        rf"minor(?: (?:{_FAULTS}|comments|points|remarks){_AND_MORE})?"
        rf"|{_FAULTS} are minor and include"
    ),
)
# These end the weaknesses, whatever their rank.
_OTHER_PART = re.compile(
    r"(?:strengths?|pros|questions?|conclusion|overall|summary|recommendations?|verdict|decision"
    r"|suggestions|rating|score|minor)(?: [a-z ]+)?"
)
_MOST_TRIED = 10  # headings of one text, which keeps the time linear
_ITEM = re.compile(r"(?:[-*+•]|(?P<number>\d{1,3})[.)]) +(?=\S)")
_FENCE = re.compile(r" *(?:```|~~~)")


class _Heading(NamedTuple):
    rank: int
    name: str
    rest: str  # the text that follows it on its line


class Found(NamedTuple):
    before: str
    heading: str
    items: list[str]
    after: str


class _Line(NamedTuple):
    text: str
    is_outer: bool  # it has words, is not indented, and is not inside a block of code
    heading: _Heading | None

    @property
    def marker(self) -> re.Match[str] | None:
        return _ITEM.match(self.text) if self.is_outer else None


def _heading(line: str) -> _Heading | None:
    for rank, pattern in _HEADINGS:
        if match := pattern.fullmatch(line):
            parts = match.groupdict()
            return _Heading(rank or len(parts["level"]), parts["name"], parts.get("rest", ""))
    is_bare = line.strip().lower() in ("weaknesses", "strengths", "questions")
    return _Heading(_PLAIN, line.strip(), "") if is_bare else None


def _lines(text: str) -> Iterator[_Line]:
    in_code = False
    for line in text.split("\n"):
        is_fence = bool(_FENCE.match(line))
        is_outer = bool(line[:1].strip()) and not (in_code or is_fence)
        in_code ^= is_fence and line.count("```") < 2
        yield _Line(line, is_outer, _heading(line) if is_outer else None)


def _joined(lines: list[_Line]) -> str:
    return "\n".join(line.text for line in lines).strip("\n ")


def _starts_paragraph(lines: list[_Line], index: int) -> bool:
    """False for a table, a quotation and a formula, which belong to the words above them."""
    line = lines[index]
    is_prose = line.is_outer and not line.marker and not line.text.startswith(("|", ">", "$$"))
    return is_prose and (index == 0 or not lines[index - 1].text.strip())


def _body(lines: list[_Line], heading: _Heading) -> list[_Line]:
    """Of the lines below a heading, those that belong to it."""
    paragraphs, in_list = 0, False
    first = next((line.heading for line in lines if line.is_outer), None)
    has_titled_points = heading.rank < _RUN_IN and first is not None and first.rank == _RUN_IN
    for index, line in enumerate(lines):
        inner = line.heading
        is_titled_point = has_titled_points and inner is not None and inner.rank == _RUN_IN
        if inner:
            is_item = is_titled_point or (line.marker and not _is_named(inner, _MAJOR))
            outranks = inner.rank <= heading.rank or heading.rank == _PLAIN
            if _OTHER_PART.fullmatch(inner.name.lower()) or (outranks and not is_item):
                return lines[:index]
        in_list = (in_list and not (inner and inner.rank <= _BOLD)) or bool(line.marker)
        if _starts_paragraph(lines, index):
            paragraphs += 1
            # Nothing marks the end of a plain heading's section, so it has one paragraph or list.
            is_beyond_plain = heading.rank >= _PLAIN and paragraphs > 1 and not is_titled_point
            if in_list or is_beyond_plain:
                return lines[:index]
    return lines


def _items(body: list[_Line]) -> tuple[str, list[str]]:
    """The words that lead in; then the sub-sections, or the list's items, or the paragraphs."""
    outer = [index for index, line in enumerate(body) if line.is_outer]
    headings = [n for n in outer if (h := body[n].heading) and h.rank <= _BOLD]
    markers = {n: marker for n in outer if (marker := body[n].marker)}
    if any(n not in markers for n in headings):
        starts = headings
    else:
        starts = list(markers) or [n for n in outer if _starts_paragraph(body, n)]
    numbers = [markers[n]["number"] for n in starts if n in markers]
    # The page numbers the comments itself. Other numbers stay, as the text may refer to them.
    is_counted = not any(numbers) or numbers == [str(n + 1) for n in range(len(numbers))]
    items = []
    for start, end in pairwise([*starts, len(body)]):
        first, _, rest = _joined(body[start:end]).partition("\n")
        if start in markers and is_counted:
            first, rest = first[markers[start].end() :], dedent(rest)
        items.append(f"{first}\n{rest}".strip())
    intro = _joined(body[: starts[0]] if starts else body)
    return (intro, items) if items else ("", [intro] if intro else [])


def _is_named(heading: _Heading, names: tuple[re.Pattern[str], ...]) -> bool:
    return any(name.fullmatch(heading.name.lower()) for name in names)


def _find(text: str, names: tuple[re.Pattern[str], ...]) -> Found | None:
    lines = list(_lines(text))
    for name in names:
        headed = (
            n for n, line in enumerate(lines) if line.heading and _is_named(line.heading, (name,))
        )
        for index in islice(headed, _MOST_TRIED):
            if found := _under(lines, index, names):
                return found
    return None


def _under(lines: list[_Line], index: int, names: tuple[re.Pattern[str], ...]) -> Found | None:
    line, below, beyond = lines[index], lines[index + 1 :], list[_Line]()
    if (heading := line.heading) is None:
        return None
    if heading.rest:
        below = [_Line(heading.rest, True, None), *below]
    elif line.marker:  # the heading is an item of a list, and its points are indented below it
        end = next((n for n, other in enumerate(below) if other.is_outer), len(below))
        if nested := dedent("\n".join(other.text for other in below[:end])).strip("\n"):
            below, beyond = list(_lines(nested)), below[end:]
    elif below and re.fullmatch(r"[-=]{3,} *", below[0].text):  # the heading is underlined
        below = below[1:]
    body = _body(below, heading)
    first = next((other.heading for other in body if other.is_outer), None)
    intro, items = _items(body)
    if (first and not first.rest and _is_named(first, names)) or all(map(is_no_objection, items)):
        return None
    before = "\n\n".join(filter(None, (_joined(lines[:index]), intro)))
    return Found(before, heading.name, items, _joined(below[len(body) :] + beyond))


def major(text: str) -> Found | None:
    return _find(text, _MAJOR)


def minor(text: str) -> Found | None:
    return _find(text, _MINOR)
