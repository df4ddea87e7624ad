"""A review's fields by path, as in `referee_report.minor_comments[4].comment`."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar, cast

from msgspec.structs import astuple

from site_builder.review import Part

P = TypeVar("P", bound=Part)


def strings(part: Part) -> list[str]:
    """All the text, in no set order. Much faster than `leaves`."""
    found = []
    pending = list(astuple(part))
    for value in pending:
        kind = type(value)
        if kind is str:
            found.append(value)
        elif kind is tuple:
            pending += value
        elif isinstance(value, Part):
            pending += astuple(value)
    return found


def _children(value: object, path: str) -> list[tuple[str, Any]] | None:
    if isinstance(value, Part):
        prefix = f"{path}." if path else ""
        return [(prefix + name, getattr(value, name)) for name in value.__struct_fields__]
    if isinstance(value, tuple):
        return [(f"{path}[{at}]", item) for at, item in enumerate(value)]
    return None


def leaves(value: object, path: str = "") -> Iterator[tuple[str, Any]]:
    """Each field that has a value, with its path."""
    for child_path, child in _children(value, path) or ():
        if isinstance(child, Part | tuple):
            yield from leaves(child, child_path)
        elif child is not None and child != "":
            yield child_path, child


def texts(part: Part) -> list[tuple[str, str]]:
    return [(path, value) for path, value in leaves(part) if isinstance(value, str)]


def changed(part: P, change: Callable[[str, Any], Any]) -> P:
    """A copy in which each field is `change(path, value)`."""

    def rebuild(value: Any, path: str) -> Any:
        children = _children(value, path)
        if children is None:
            return change(path, value)
        items = [rebuild(child, child_path) for child_path, child in children]
        return tuple(items) if isinstance(value, tuple) else type(value)(*items)

    return cast(P, rebuild(part, ""))


def covers(named: str, path: str) -> bool:
    """Whether a path in a note names this field, or a part that holds it."""
    return path == named or path.startswith((f"{named}.", f"{named}["))


def as_named(path: str) -> str:
    """The path as an editor would name it: a comment, not the text inside it."""
    return path.removesuffix(".comment")
