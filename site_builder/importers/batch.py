"""Collects all that one import reads. Nothing is written until all is read without an error."""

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


class ImportOptions(NamedTuple):
    """The options of the `import` command. Each is None if it was not given."""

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
    options: ImportOptions
    reviews: list[tuple[Place, Draft]] = field(default_factory=list)
    papers: dict[str, dict[str, str | list[str]]] = field(default_factory=lambda: defaultdict(dict))
    left_out: Counter[str] = field(default_factory=Counter)  # counts, by description
    problems: list[Problem] = field(default_factory=list)

    def describe(self, paper: str, **keys: str | list[str]) -> None:
        """Adds the values that are not empty to the paper's line of papers.jsonl."""
        for key, value in keys.items():
            if isinstance(value, list):
                value = list(filter(None, map(characters.one_line, value)))
            elif isinstance(value, str):
                value = characters.one_line(value)
            if value:
                self.papers[paper][key] = value

    def warn(self, place: Place, kind: str, cause: str, remedy: str) -> None:
        self.problems.append(Problem("warning", kind, cause, remedy).at(*place))

    @contextmanager
    def reading(self, place: Place) -> Iterator[None]:
        """Records an `Unreadable` as a problem at `place` and goes on, to report every fault."""
        try:
            yield
        except Unreadable as error:
            line = place.line
            if error.problem.line:  # which counts from the start of the record
                line = max(place.line, 1) + error.problem.line - 1
            self.problems.append(error.problem.at(place.path, line))

    def objects(self, path: str) -> Iterator[tuple[Place, dict[str, Any]]]:
        """The objects in a JSON file, read with the same limits as records are."""
        for piece in json_stream.split_file(path):
            if isinstance(piece, Problem):
                self.problems.append(piece.at(path))
                continue
            place, value = Place(path, piece.line), None
            with self.reading(place):
                value = json_value.parse(piece.data)
            if value is not None:
                yield place, value
