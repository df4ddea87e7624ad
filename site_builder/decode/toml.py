"""Reads TOML as people type it, for site.toml and for front matter.

`first_line` is the line of the file at which the TOML starts, for the line numbers of problems.
"""

import re
import tomllib
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from site_builder.decode import coerce
from site_builder.problems import Problem, Unreadable
from site_builder.text.characters import clean, one_line

S = TypeVar("S", bound=Struct)
_PLACE_IN_MESSAGE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_AROUND_KEY = re.compile(r"^[^\S\n]*([\w-]+)[^\S\n]*=[^\S\n]*", re.MULTILINE)


def tidied(text: str) -> str:
    """Text that was copied from a web page brings no-break spaces."""
    text = clean(text)
    return _AROUND_KEY.sub(r"\1 = ", text) if "\xa0" in text else text


def load(text: str, first_line: int = 1) -> dict[str, Any]:
    text = tidied(text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = _PLACE_IN_MESSAGE.search(str(error))
        lines_above = int(place[1]) - 1 if place and place[1] else text.count("\n")
        remedy = 'write key = "text", in straight quotation marks, each key once'
        cause = f"not valid TOML ({_PLACE_IN_MESSAGE.sub('', str(error))})"
        raise Unreadable("toml", cause, remedy, first_line + lines_above) from error
    except (RecursionError, ValueError) as error:
        raise Unreadable("limit", "a value is too deep or too long", "remove it") from error


def line_of(key: str, text: str, first_line: int = 1) -> int:
    """The first line that starts with this key or its table, or 0 if there is none."""
    name = re.escape(key.strip('"').partition("[")[0].partition(".")[0])
    match = re.search(rf"^[^\S\n]*\[*{name}\b", text, re.MULTILINE)
    return first_line + text.count("\n", 0, match.start()) if match else 0


def read_toml(text: str, shape: type[S], first_line: int = 1) -> tuple[S, list[Problem]]:
    value, problems = coerce.conform(load(text, first_line), shape, closed=True)
    placed = [replace(p, line=line_of(p.field, text, first_line)) for p in problems]
    return _on_one_line(value), placed


def _on_one_line(value: Any) -> Any:
    """The value with each text on one line, but for fields that a struct lists in `multiline`."""
    if isinstance(value, Struct):
        names = set(value.__struct_fields__).difference(getattr(value, "multiline", ()))
        return replace(value, **{name: _on_one_line(getattr(value, name)) for name in names})
    if isinstance(value, tuple):
        return tuple(map(_on_one_line, value))
    if isinstance(value, dict):
        return {one_line(key): _on_one_line(item) for key, item in value.items()}
    return one_line(value) if type(value) is str else value  # an enum stays as it is
