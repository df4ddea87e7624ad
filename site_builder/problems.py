"""What went wrong, where, and what to do about it."""

import os
from collections import defaultdict
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from site_builder.files import readable
from site_builder.invocation import command

# `--keep-going` passes over an error, but never over a fatal one.
Level = Literal["warning", "error", "fatal"]
BRIEF = 8  # how many warnings of a kind a build spells out, and how many ids a message lists


class Problem(Struct, frozen=True, array_like=True, gc=False):
    level: Level
    kind: str  # a word by which `check --format json` and the reports group problems
    cause: str
    remedy: str
    field: str = ""
    file: str = ""
    line: int = 0
    record: int = 0  # which record of the file, if the file has several
    paste: str = ""  # lines to print below it, such as a table for site.toml

    def at(self, path: str, line: int = 0, record: int = 0) -> "Problem":
        return replace(self, file=readable(path), line=line or self.line, record=record)

    def as_level(self, level: Level) -> "Problem":
        return replace(self, level=level)

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        if self.record:
            place += f" (record {self.record})"
        cause = f"warning: {self.cause}" if self.level == "warning" else self.cause
        text = ": ".join(filter(None, (place, self.field, f"{cause}; {self.remedy}")))
        return f"{text}\n{self.paste}" if self.paste else text


class Unreadable(Exception):
    """Raised by a reader that does not know which file it reads; its caller adds that."""

    def __init__(self, kind: str, cause: str, remedy: str, line: int = 0) -> None:
        super().__init__(kind, cause, remedy, line)
        self.problem = Problem("error", kind, cause, remedy, line=line)


class Failure(Exception):
    """Stops a command, which prints the problems and exits with status 1."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems
        self.preface = ""  # lines that are printed before them


def fail(kind: str, cause: str, remedy: str, file: str = "", line: int = 0) -> Failure:
    return Failure(Problem("fatal", kind, cause, remedy).at(file, line))


def from_os_error(error: OSError, level: Level = "fatal", file: str = "") -> Problem:
    remedy = "check that it exists, its permissions and the free disk space, then run again"
    problem = Problem(level, "file", error.strerror or str(error), remedy)
    return problem.at(file or os.fsdecode(error.filename or ""))


def quoted(value: str, limit: int = 60) -> str:
    """A value as a message shows it: short, on one line, and harmless to a terminal."""
    shown = "".join(c if c.isprintable() else " " for c in value[:limit])
    return f'"{shown}..."' if len(value) > limit else f'"{shown}"'


def listed(names: list[str]) -> str:
    """The first few, as in "a, b, and 3 more"."""
    return ", ".join(names[:BRIEF]) + (
        f", and {len(names) - BRIEF:,} more" if names[BRIEF:] else ""
    )


def suggestion(word: str, known: Iterable[str]) -> str:
    """The remedy for a mistyped word: the nearest known one, or else all of them."""
    from difflib import get_close_matches

    choices = sorted(known)
    if close := get_close_matches(word.lower(), choices, n=1):
        return f'did you mean "{close[0]}"?'
    return "use one of " + ", ".join(choices)


def report(
    problems: Iterable[Problem], *, warnings: int, errors: int = 50, content: str = "content"
) -> str:
    """The problems as text, errors last, spelling out at most `warnings` or `errors` of a kind."""
    groups: dict[tuple[bool, str, str], list[Problem]] = defaultdict(list)
    for problem in problems:
        is_error = problem.level != "warning"
        field = problem.field.partition("[")[0] if is_error else ""
        groups[is_error, problem.kind, field].append(problem)
    lines: list[str] = []
    for (is_error, kind, _), group in sorted(groups.items()):
        shown = errors if is_error else warnings
        lines += map(str, group[:shown])
        if shown and (rest := group[shown:]):
            lines.append(
                f"... and {len(rest):,} more like this ({kind}); "
                f"`{command('check', '--format', 'json', content=content)}` lists them all"
            )
    return "".join(line + "\n" for line in lines)


def has_errors(problems: Iterable[Problem]) -> bool:
    return any(problem.level != "warning" for problem in problems)


def stop_on_errors(problems: list[Problem], *, keep_going: bool = False) -> None:
    passable = ("warning", "error") if keep_going else ("warning",)
    if any(problem.level not in passable for problem in problems):
        raise Failure(*problems)
