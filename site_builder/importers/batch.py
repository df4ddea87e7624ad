"""All that one import has read. Nothing is written until it is whole and sound."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from site_builder.decode import json_stream, json_value
from site_builder.importers.draft import Draft
from site_builder.problems import Problem, Unreadable
from site_builder.text import characters

REVIEW_OPTIONS = ("paper", "title", "date")


class Options(NamedTuple):
    model: str | None
    reviewers: list[str] | None
    paper: str | None
    title: str | None
    date: datetime.date | None
    accept_from: float | None
    out_of: int | None
    venue: str | None


class Place(NamedTuple):
    path: str
    line: int = 0


@dataclass
class Batch:
    options: Options
    reviews: list[tuple[Place, Draft]] = field(default_factory=list)
    papers: dict[str, dict[str, str | list[str]]] = field(default_factory=lambda: defaultdict(dict))
    left_out: Counter[str] = field(default_factory=Counter)  # by what they are
    problems: list[Problem] = field(default_factory=list)

    def describe(self, paper: str, **keys: str | list[str]) -> None:
        """Adds to the paper's line of papers.jsonl."""
        for key, value in keys.items():
            if isinstance(value, list):
                value = list(filter(None, map(characters.one_line, value)))
            if value := characters.one_line(value) if isinstance(value, str) else value:
                self.papers[paper][key] = value

    def warn(self, place: Place, kind: str, cause: str, remedy: str) -> None:
        self.problems.append(Problem("warning", kind, cause, remedy).at(*place))

    @contextmanager
    def reading(self, place: Place) -> Iterator[None]:
        """Names the place of what is `Unreadable` and goes on, so one run reports every fault."""
        try:
            yield
        except Unreadable as error:
            line = max(place.line, 1) + error.problem.line - 1 if error.problem.line else place.line
            self.problems.append(error.problem.at(place.path, line))

    def objects(self, path: str) -> Iterator[tuple[Place, dict[str, Any]]]:
        """Those of a file of JSON, under the limits that hold for records."""
        for piece in json_stream.split_file(path):
            if isinstance(piece, Problem):
                self.problems.append(piece.at(path))
                continue
            place, value = Place(path, piece.line), None
            with self.reading(place):
                value = json_value.parse(piece.data)
            if value is not None:
                yield place, value
