"""TOML as people type it, for site.toml and for front matter."""

import re
import tomllib
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from site_builder.decode import coerce
from site_builder.problems import Problem, Unreadable
from site_builder.text.characters import clean, one_line

S = TypeVar("S", bound=Struct)
_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_AROUND_KEY = re.compile(r"^[^\S\n]*([\w-]+)[^\S\n]*=[^\S\n]*", re.MULTILINE)


def load(text: str, first_line: int = 1) -> dict[str, Any]:
    text = clean(text)
    try:
        # Text copied from a web page brings no-break spaces.
        return tomllib.loads(_AROUND_KEY.sub(r"\1 = ", text) if "\xa0" in text else text)
    except tomllib.TOMLDecodeError as error:
        place = _PLACE.search(str(error))
        line = first_line + (int(place[1]) - 1 if place and place[1] else text.count("\n"))
        remedy = 'write key = "text", in straight quotation marks, each key once'
        cause = f"not valid TOML ({_PLACE.sub('', str(error))})"
        raise Unreadable("toml", cause, remedy, line) from error
    except (RecursionError, ValueError) as error:
        raise Unreadable("limit", "a value is too deep or too long", "remove it") from error


def line_of(key: str, text: str, first_line: int = 1) -> int:
    name = re.escape(key.strip('"').partition("[")[0])
    found = re.search(rf"^[^\S\n]*\[*{name}\b", text, re.MULTILINE)
    return first_line + text.count("\n", 0, found.start()) if found else 0


def read_toml(text: str, shape: type[S], first_line: int = 1) -> tuple[S, list[Problem]]:
    value, problems = coerce.conform(load(text, first_line), shape, closed=True)
    placed = [replace(p, line=line_of(p.field, text, first_line)) for p in problems]
    return _tidied(value), placed


def _tidied(value: Any) -> Any:
    """Each text on one line, unless its struct lists it under `multiline`."""
    if isinstance(value, Struct):
        names = set(value.__struct_fields__).difference(getattr(value, "multiline", ()))
        return replace(value, **{name: _tidied(getattr(value, name)) for name in names})
    if isinstance(value, tuple):
        return tuple(map(_tidied, value))
    return one_line(value) if isinstance(value, str) else value
