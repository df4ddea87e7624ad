"""Loose values to typed ones: what is plainly meant is taken, and the rest is a problem.

So "yes" is true, "6.0" is 6 and "N/A" is nothing, where msgspec alone would refuse each of them.
"""

import math
import re
import unicodedata
from collections.abc import Callable
from datetime import datetime
from functools import cache
from typing import Any, TypeVar, cast

from msgspec import inspect

from site_builder.decode import json_value
from site_builder.decode.times import parse_time
from site_builder.problems import Problem, Unreadable, quoted, suggestion

T = TypeVar("T")
_NOTHING = frozenset({"", "null", "none", "nan", "n/a", "na"})
_TRUTH = dict.fromkeys(("true", "t", "yes", "y", "1"), True) | dict.fromkeys(
    ("false", "f", "no", "n", "0"), False
)
_NUMBER = re.compile(r"[+-]?(?:\d{1,30}(?:\.\d{0,30})?|\.\d{1,30})(?:e[+-]?\d{1,2})?")
# Keys that hold ids. As a number, 2501.10000 would lose its zeros.
_IDS = frozenset({"id", "arxiv_id", "cited_arxiv_id", "paper", "papers", "review"})
_TYPE_NAMES = {dict: "an object", list: "a list", bool: "true or false", int: "a number"}
_TYPE_NAMES |= {float: "a number", str: "text"}
_CHOICES = inspect.LiteralType | inspect.EnumType
_type_info: Callable[[type], inspect.Type] = cache(inspect.type_info)


def conform(value: object, shape: type[T], *, closed: bool = False) -> tuple[T, list[Problem]]:
    """The value as a `shape`. A field in error keeps its default.

    `closed` is for files that people type: an unknown key is an error, and a lone item is a list.
    """
    reader = _Reader(closed)
    result = reader.read(value, _type_info(shape), "")
    return cast(T, shape() if result is None else result), reader.problems


def _wrong(value: object, expected: str, example: str = "") -> Unreadable:
    given = _TYPE_NAMES.get(type(value), "a date")
    if isinstance(value, str | int | float) and example:
        given = quoted(str(value))
    remedy = f"write it as in {example}" if example else "correct it, or leave it out"
    return Unreadable("shape", f"expected {expected}, found {given}", remedy)


def _word(value: object) -> str:
    return unicodedata.normalize("NFKC", str(value)).strip().lower()


class _Reader:
    def __init__(self, closed: bool) -> None:
        self._closed = closed
        self.problems: list[Problem] = []

    def read(self, value: object, shape: inspect.Type, path: str) -> Any:
        if isinstance(shape, inspect.UnionType):
            shape = shape.types[0]  # ours are all "X or None"
        try:
            if value is json_value.AMBIGUOUS:
                raise Unreadable("shape", *json_value.KEY_TWICE)
            if isinstance(shape, inspect.StrType):
                return None if value is None else _text(value, path)
            if value is None or (isinstance(value, str) and _word(value) in _NOTHING):
                return _choice(value, shape) if isinstance(shape, _CHOICES) else None
            if isinstance(shape, inspect.StructType):
                return self._struct(_unpacked(value), shape, path)
            if isinstance(shape, inspect.VarTupleType):
                return self._items(_unpacked(value), shape.item_type, path)
            if isinstance(shape, inspect.DictType):
                return self._table(value, shape.value_type, path)
            return _scalar(value, shape)
        except Unreadable as error:
            problem = error.problem
            self.problems.append(Problem("error", "shape", problem.cause, problem.remedy, path))
            return None

    def _struct(self, value: object, shape: inspect.StructType, path: str) -> Any:
        if value == []:  # how PHP writes an empty object
            return None
        # A struct's `shorthand` names the field that a bare value fills.
        if not isinstance(value, dict) and hasattr(shape.cls, "shorthand"):
            value = {shape.cls.shorthand: value}
        if not isinstance(value, dict):
            raise _wrong(value, "an object")
        if hasattr(shape.cls, "any_case"):
            value = json_value.to_dict([(key.lower(), item) for key, item in value.items()])
        known = {field.encode_name: field for field in shape.fields}
        values = {}
        for key, item in value.items():
            if field := known.get(key):
                values[field.name] = self.read(item, field.type, f"{path}.{key}".lstrip("."))
            elif self._closed:
                remedy = suggestion(key, known)
                self.problems.append(Problem("error", "key", "unknown key", remedy, quoted(key)))
        return shape.cls(**{name: item for name, item in values.items() if item is not None})

    def _table(self, value: object, shape: inspect.Type, path: str) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise _wrong(value, "a table")
        return {key: self.read(item, shape, f"{path}.{key}") for key, item in value.items()}

    def _items(self, value: object, shape: inspect.Type, path: str) -> tuple[Any, ...]:
        if self._closed and value and isinstance(value, str | dict):
            value = [value]
        if not isinstance(value, list) and value != {}:
            raise _wrong(value, "a list")
        # An empty item keeps its place, so that the others keep their numbers.
        empty = shape.cls() if isinstance(shape, inspect.StructType) else ""
        items = enumerate(cast(list[object], value))
        return tuple(self.read(item, shape, f"{path}[{index}]") or empty for index, item in items)


def _unpacked(value: object) -> object:
    """Databases export a nested part as a string of JSON."""
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        return json_value.parse(value.encode(errors="surrogatepass"))
    return value


def _text(value: object, path: str) -> str:
    if isinstance(value, str):
        return value
    name = path.rpartition(".")[2].partition("[")[0]
    if type(value) in (int, float) and name in _IDS:
        cause = "the id arrived as a number, which may have lost zeros"
        raise Unreadable("shape", cause, "write it in quotation marks")
    if type(value) is int:
        return str(value)
    if isinstance(value, bool) and name == "reading_group":
        return "yes" if value else "no"
    raise _wrong(value, "text in quotation marks")


def _choice(value: object, shape: inspect.LiteralType | inspect.EnumType) -> object:
    options = shape.values if isinstance(shape, inspect.LiteralType) else tuple(shape.cls)
    choices = {str(option): option for option in options}
    if (word := re.sub(r"[\s_]+", "-", _word(value).rstrip("."))) not in choices:
        remedy = suggestion(word, choices)
        raise Unreadable("shape", f"{quoted(str(value))} is not a choice here", remedy)
    return choices[word]


def _scalar(value: object, shape: inspect.Type) -> object:
    if isinstance(shape, _CHOICES):
        return _choice(value, shape)
    if isinstance(shape, inspect.BoolType):
        if (word := _word(value).removesuffix(".0")) not in _TRUTH:
            raise _wrong(value, "true or false", "true")
        return _TRUTH[word]
    if isinstance(shape, inspect.DateTimeType | inspect.DateType):
        try:
            moment = parse_time(value)
        except ValueError:
            example = "2026-08-15T22:15:00Z or 2026-08-15"
            raise _wrong(value, "a date, year first", example) from None
        if isinstance(value, datetime) and value.tzinfo:
            moment = value  # TOML's own time keeps its zone, so that its day is the writer's
        return moment if isinstance(shape, inspect.DateTimeType) else moment.date()
    return _number(value, whole=isinstance(shape, inspect.IntType))


def _number(value: object, *, whole: bool) -> float | None:
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if not _NUMBER.fullmatch(word := _word(value)):
        raise _wrong(value, "a number", "6")
    number = float(word)
    if whole and not (number.is_integer() and abs(number) < 2**53):
        raise _wrong(value, "a whole number", "2")
    return int(number) if whole else number
