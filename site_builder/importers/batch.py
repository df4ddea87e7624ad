"""Collects all that one import reads. Nothing is written until all is read without an error."""

import datetime
import os
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from site_builder.decode import json_stream, json_value
from site_builder.digests import digest
from site_builder.importers.draft import Draft, Rating
from site_builder.problems import Problem, Unreadable
from site_builder.text import characters

REVIEW_OPTIONS = ("paper", "title", "date")
PaperKeys = dict[str, str | list[str] | None]  # None takes a key off the paper's imported line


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
    same_papers: bool | None


class Place(NamedTuple):
    path: str
    line: int = 0


class Access(NamedTuple):
    """Who may read a review at its source. The first three fields say which review it is."""

    paper: str
    reviewer: str
    created: datetime.datetime | None
    is_public: bool
    private_texts: list[str]  # of a public review, the values that are not


@dataclass
class Batch:
    options: ImportOptions
    content: str  # the folder that is imported into
    reviews: list[tuple[Place, Draft]] = field(default_factory=list)
    papers: dict[str, PaperKeys] = field(default_factory=lambda: defaultdict(dict))
    former_papers: dict[str, str] = field(default_factory=dict)  # as `Draft.former_paper`, by id
    access: list[Access] = field(default_factory=list)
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

    def scope_of(self, path: str) -> str:
        """A digest of a file's or folder's place. It lasts if that moves along with the site."""
        place = os.path.realpath(path)
        with suppress(ValueError):  # Windows has no relative path to another drive
            place = os.path.relpath(place, os.path.realpath(self.content))
        return digest(os.fsencode(place.replace(os.sep, "/")))[:6].hex()

    def warn(self, place: Place, kind: str, cause: str, remedy: str) -> None:
        self.problems.append(Problem("warning", kind, cause, remedy).at(*place))

    def sub_score(self, place: Place, name: str, score: float, out_of: int | None) -> Rating:
        """The score as the model gave it, with a warning if it is off its scale."""
        if out_of and not 0 <= score <= out_of:
            cause = f"{name}: {score:g} is off its scale, which ends at {out_of}"
            self.warn(place, "score", cause, "it is kept as the model gave it")
        return Rating(score, out_of)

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
