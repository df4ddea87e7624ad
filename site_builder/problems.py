"""What went wrong, where, and what to do about it."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

# `--keep-going` passes over an error, but never over a fatal one.
Level = Literal["warning", "error", "fatal"]


class Problem(Struct, frozen=True, array_like=True, gc=False):
    level: Level
    kind: str
    cause: str
    remedy: str
    field: str = ""
    file: str = ""
    line: int = 0
    record: int = 0
    paste: str = ""  # a file's text that would settle it

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        if self.record:
            place += f" (record {self.record})"
        cause = f"warning: {self.cause}" if self.level == "warning" else self.cause
        text = ": ".join(filter(None, (place, self.field, f"{cause}; {self.remedy}")))
        return f"{text}\n{self.paste}" if self.paste else text


class Failure(Exception):
    """Stops a command, which prints the problems and exits with status 1."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems


def fail(kind: str, cause: str, remedy: str, file: str = "", line: int = 0) -> Failure:
    return Failure(Problem("fatal", kind, cause, remedy, file=file, line=line))


def from_os_error(error: OSError, level: Level = "fatal", file: str = "") -> Problem:
    remedy = "check that it exists, its permissions and the free disk space, then run again"
    file = file or str(error.filename or "")
    return Problem(level, "file", error.strerror or str(error), remedy, file=file)


def quoted(value: str, limit: int = 60) -> str:
    """A value as a message shows it: short, on one line, and harmless to a terminal."""
    shown = "".join(c if c.isprintable() else " " for c in value[:limit])
    return f'"{shown}..."' if len(value) > limit else f'"{shown}"'


def suggestion(word: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches

    choices = sorted(known)
    if close := get_close_matches(word.lower(), choices, n=1):
        return f'did you mean "{close[0]}"?'
    return "use one of " + ", ".join(choices)


def report(problems: Iterable[Problem], *, warnings: int, errors: int = 50) -> str:
    """The problems as text, errors last, with at most so many of each kind spelled out."""
    groups: dict[tuple[bool, str, str], list[Problem]] = defaultdict(list)
    for problem in problems:
        is_error = problem.level != "warning"
        field = problem.field.partition("[")[0] if is_error else ""
        groups[is_error, problem.kind, field].append(problem)
    lines = []
    for (is_error, kind, _), group in sorted(groups.items()):
        shown = errors if is_error else warnings
        lines += map(str, group[:shown])
        if rest := group[shown:]:
            lines.append(
                f"... and {len(rest):,} more like this ({kind}); "
                "`review-digest check --format json` lists them all"
            )
    return "".join(line + "\n" for line in lines)
