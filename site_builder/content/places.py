"""Reads places.jsonl, in which `papers locate` keeps the pages of each reviewed version."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, NamedTuple

import msgspec

from site_builder.decode import json_stream
from site_builder.files import Source
from site_builder.problems import Problem
from site_builder.text.references import Reference, is_roman, roman, value_of

NAME = "places.jsonl"
_Page = Annotated[int, msgspec.Meta(ge=1, le=9999)]
Version = tuple[str, int]  # a paper's id, and the number of a version


class Places(msgspec.Struct, frozen=True, omit_defaults=True):
    """One line of the file. A page is counted from the PDF's first, as `#page=` counts it."""

    id: str
    version: int
    pdf: str = ""  # a digest of the file that was read
    url: Annotated[str, msgspec.Meta(pattern=r"^(https?://[!$-;=?-~]+)?\Z")] = ""  # off arXiv only
    places: dict[str, _Page] = {}  # by label
    quotations: dict[str, _Page] = {}  # by key
    sought: tuple[str, ...] = ()  # the keys of further quotations, so that none is sought twice

    def page_of(self, reference: Reference, number: str) -> int:
        """The page of one of the reference's numbers, or 0."""
        pages = map(self.places.get, self._labels(reference.kind, number))
        page = next(filter(None, pages), 0)
        if reference.is_appended and reference.kind != "appendix" and "." not in number:
            # "Supplementary Figure 1" is not the Figure 1 of the main text.
            appendices = (p for label, p in self.places.items() if label.startswith("appendix"))
            return page if page >= min(appendices, default=page + 1) else 0
        return page

    def _labels(self, kind: str, number: str) -> Iterator[str]:
        """The label as it was typed, and then those that can only mean the same place."""
        yield f"{kind} {number}"
        if kind == "equation":
            yield f"{kind} {number}a"
        elif kind in ("figure", "table") and number[-1].islower():  # a panel
            yield f"{kind} {number[:-1]}"
        elif kind == "section" and "A" <= number[0] <= "H" and "section I" not in self.places:
            yield f"appendix {number}"  # among Roman sections, a letter names a subsection
        if kind in ("table", "figure", "section"):  # "Table 2" for TABLE II, and the reverse
            if number.isdigit() and f"{kind} 1" not in self.places:
                yield f"{kind} {roman(int(number))}"
            elif is_roman(number) and f"{kind} I" not in self.places:
                yield f"{kind} {value_of(number)}"


parse = msgspec.json.Decoder(Places).decode


class PlacesFile(NamedTuple):
    # Each line stays unparsed, since a worker needs one and the main process none.
    lines: dict[Version, bytes]
    problems: list[Problem]


@lru_cache(maxsize=1)  # a preview asks after each edit
def read_places(source: Source | None) -> PlacesFile:
    """Of two lines for one version the later counts. A bad line costs only its links."""
    lines, problems = file = PlacesFile({}, [])

    def pass_over(cause: str, line: int) -> None:
        remedy = "it is passed over; delete it, and `papers locate` will write it again"
        problem = Problem("warning", "places", cause, remedy)
        problems.append(problem.at(source.path if source else "", line))

    for piece in json_stream.split_file(source.path) if source else ():
        if isinstance(piece, Problem):
            pass_over(piece.cause, piece.line)
            continue
        try:
            places = parse(piece.data)
        except (msgspec.DecodeError, UnicodeError) as error:
            pass_over(f"this is no line of places ({error})", piece.line)
        else:
            lines[places.id, places.version] = piece.data
    return file
