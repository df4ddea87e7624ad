"""A review's fields by path, as in `referee_report.minor_comments[4].comment`.

The walk follows the types in model/review.py, so a field that is added there needs no code here.
Those fields are "built in". The texts that `[[stage]]` tables name have paths of the same form.
"""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cache, lru_cache
from itertools import chain
from types import UnionType
from typing import Annotated, Any, NamedTuple, TypeVar, Union, get_args, get_origin, get_type_hints

from msgspec.structs import astuple

from site_builder.model import vocabulary
from site_builder.model.review import Part, Review, TextKind

P = TypeVar("P", bound=Part)
# Without these fields there is no page, so the editor withdraws the review instead.
CANNOT_BE_REDACTED = (
    *("id", "arxiv_id", "paper_version", "review_version", "created_at"),
    *(f"review_digest.{name}" for name in ("reviewer", "imported_from", "license", "accept_from")),
)
_INDEX = re.compile(r"\[\d*\]")
_STEP = re.compile(r"[.\[]")


class _Field(NamedTuple):
    """What a field's type says of the field, or of each item if the field is a list."""

    name: str
    is_list: bool = False
    part: type[Part] | None = None  # None for text, a number and other plain values
    kind: TextKind = TextKind.PROSE
    is_by_path: bool = False  # it is `Review.stage_texts`, whose keys are paths themselves


def _described(field: _Field, declared: Any) -> _Field:
    if field.name == "stage_texts":
        return field._replace(is_by_path=True)
    wrapper, inside = get_origin(declared), get_args(declared)
    if wrapper is None:
        return field._replace(part=declared) if issubclass(declared, Part) else field
    if wrapper is Annotated:
        return _described(field._replace(kind=inside[1]), inside[0])
    if wrapper in (Union, UnionType) and inside[1:] == (type(None),):
        return _described(field, inside[0])
    if wrapper is tuple and not field.is_list:
        return _described(field._replace(is_list=True), inside[0])
    # Text in any other container would pass by the charge check and by redaction.
    raise TypeError(f"{field.name} must be a plain value, a Part, or a tuple of one of those")


@cache
def _fields_of(part: type[Part]) -> list[_Field]:
    declared = get_type_hints(part, include_extras=True)
    return [_described(_Field(name), declared[name]) for name in part.__struct_fields__]


@cache
def _is_flat(part: type[Part]) -> bool:
    """Whether all its fields are plain values."""
    return not any(field.is_list or field.part for field in _fields_of(part))


@lru_cache(maxsize=4096)
def _field_paths(part: type[Part], prefix: str) -> list[str]:
    return [prefix + field.name for field in _fields_of(part)]


@lru_cache(maxsize=256)
def _paths_in_list(path: str, length: int, part: type[Part] | None) -> list[str]:
    """Those of the plain values in a list of such values, or in a list of flat parts."""
    endings = _field_paths(part, ".") if part else [""]
    return [f"{path}[{index}]{ending}" for index in range(length) for ending in endings]


def _walk(part: Part, prefix: str, paths: list[str], values: list[Any]) -> None:
    """Appends each plain value and its path, in the order of the fields."""
    own_paths = _field_paths(type(part), prefix)
    if _is_flat(type(part)):
        paths += own_paths
        values += astuple(part)
        return
    for path, field, value in zip(own_paths, _fields_of(type(part)), astuple(part), strict=True):
        if value is None:
            continue
        if field.is_list and (not field.part or (_is_flat(field.part) and None not in value)):
            paths += _paths_in_list(path, len(value), field.part)
            values += chain.from_iterable(map(astuple, value)) if field.part else value
        elif field.is_list:
            for index, item in enumerate(value):
                if item is not None:
                    _walk(item, f"{path}[{index}].", paths, values)
        elif field.part:
            _walk(value, f"{path}.", paths, values)
        elif field.is_by_path:
            paths += value
            values += value.values()
        else:
            paths.append(path)
            values.append(value)


def _plain_values(review: Review) -> Iterator[tuple[str, Any]]:
    paths, values = list[str](), list[Any]()
    _walk(review, "", paths, values)
    return zip(paths, values, strict=True)


def leaves(review: Review) -> dict[str, Any]:
    """By path, each plain value that is neither None nor empty."""
    return {path: value for path, value in _plain_values(review) if value not in (None, "")}


def texts(review: Review) -> dict[str, str]:
    """The `leaves` that are text."""
    return {path: v for path, v in _plain_values(review) if v and type(v) is str}


def changed(review: Review, values: Mapping[str, Any]) -> Review:
    """A copy with these plain values, which are given by their paths.

    Each stage is made anew, touched or not. msgspec packs a default stage otherwise than an equal
    copy of it, and the ids and digests that editors have stored rest on the copy.
    """
    # A further stage's path may look like a built-in one, but its text lies in `stage_texts`.
    touched = {holder for path in values.keys() - review.stage_texts for holder in holders(path)}

    def new_value(field: _Field, path: str, value: Any) -> Any:
        if field.part and value is not None and (path in touched or not field.is_list):
            return new_part(value, f"{path}.")
        return values[path] if path in touched else value

    def new_part(part: P, prefix: str) -> P:
        new: list[Any] = []
        for field, value in zip(_fields_of(type(part)), astuple(part), strict=True):
            path = prefix + field.name
            if field.is_by_path:
                new.append({own: values.get(own, text) for own, text in value.items()})
            elif field.is_list and path in touched:
                new.append(tuple(new_value(field, f"{path}[{n}]", v) for n, v in enumerate(value)))
            elif field.part or path in touched:
                new.append(new_value(field, path, value))
            else:
                new.append(value)
        return type(part)(*new)

    return new_part(review, "")


@lru_cache(maxsize=4096)
def holders(path: str) -> tuple[str, ...]:
    """Every path by which a note can name this field: "a.b[0]" gives "a", "a.b" and "a.b[0]"."""
    return (*(path[: step.start()] for step in _STEP.finditer(path)), path)


def is_among(path: str, named: Set[str]) -> bool:
    """Whether the field is named itself, or lies inside a field that is."""
    return bool(named) and not named.isdisjoint(holders(path))


def is_fixed(path: str, review: Review) -> bool:
    """Whether the field must stay. A verdict in the model's own words is text, and may go."""
    return path in CANNOT_BE_REDACTED or (
        path == "verdict" and review.verdict in vocabulary.KNOWN["verdict"]
    )


def shape_of(path: str) -> str:
    """The path without the numbers of its list items."""
    return _INDEX.sub("", path)


def _declared_kinds(part: type[Part], prefix: str = "") -> Iterator[tuple[str, TextKind]]:
    for field in _fields_of(part):
        if field.part:
            yield from _declared_kinds(field.part, f"{prefix}{field.name}.")
        elif not field.is_by_path:
            yield prefix + field.name, field.kind


_KIND_BY_SHAPE = dict(_declared_kinds(Review))
_BUILT_IN_SHAPES = {holder for shape in _KIND_BY_SHAPE for holder in holders(shape)}


def is_built_in(path: str) -> bool:
    """Whether the path leads to a built-in field, or to an object or a list of those."""
    return shape_of(path) in _BUILT_IN_SHAPES


def own_holders(path: str) -> Sequence[str]:
    """The `holders` whose pin and whose `allow` cover the field.

    A `[[stage]]` table may add a field to a built-in part after the editor has decided on that
    part. The decision then stands, and does not allow the text that the editor never saw.
    """
    if is_built_in(path):
        return holders(path)
    return [holder for holder in holders(path) if not is_built_in(holder)]


def kind_of(path: str) -> TextKind:
    return _KIND_BY_SHAPE.get(shape_of(path), TextKind.PROSE)


def is_prose(path: str) -> bool:
    """Whether the field is declared as prose or as a name, whatever text it holds."""
    return kind_of(path) in (TextKind.PROSE, TextKind.NAME)


def as_named(path: str) -> str:
    """The path as an editor would name it: a comment, not the text inside it."""
    return path.removesuffix(".comment").removesuffix(".text") if is_built_in(path) else path
