"""A review's fields by path, as in `referee_report.minor_comments[4].comment`."""

import re
from collections.abc import Callable, Set
from functools import cache
from itertools import chain
from operator import attrgetter
from typing import Any, cast, get_origin

from msgspec.structs import asdict, astuple, fields

from site_builder.model import vocabulary
from site_builder.model.review import Part, Review

# Without these there is no page; the editor withdraws the review instead.
FIXED = (
    *("id", "arxiv_id", "paper_version", "review_version", "created_at", "verdict"),
    *(f"review_digest.{name}" for name in ("reviewer", "imported_from", "license", "accept_from")),
)
_LABELS = ("section", "marker", "model", "reader", "emoji", "cited_arxiv_id", "score")
_STEP = re.compile(r"[.\[]")


@cache
def _getters(kind: type[Part]) -> tuple[Callable[[Part], tuple[Any, ...]], list[str]]:
    """What gets the text fields of a kind of part, and the names of those that hold more."""
    types = {field.name: field.type for field in fields(kind)}
    texts = [name for name, held in types.items() if held in (str, str | None)]
    nested = [name for name, held in types.items() if get_origin(held) is tuple or _is_part(held)]
    return (attrgetter(*texts) if len(texts) > 1 else astuple), nested


def _is_part(held: object) -> bool:
    return isinstance(held, type) and issubclass(held, Part)


def strings(review: Review) -> list[str]:
    """All the text, in no set order, many times faster than `texts` gives it."""
    found: list[str] = []
    parts: list[Part] = [review]
    for part in parts:
        get_texts, nested = _getters(type(part))
        found += get_texts(part)
        for name in nested:
            value = getattr(part, name)
            if type(value) is not tuple:
                parts.append(value)
            elif value:  # the items of a list are text, or parts that hold only text
                found += value if type(value[0]) is str else chain(*map(astuple, value))
    return list(filter(None, found))


def leaves(part: Part, prefix: str = "") -> list[tuple[str, Any]]:
    """Each field that has a value, with its path."""
    found = []
    for name, child in zip(part.__struct_fields__, astuple(part), strict=True):
        if type(child) is tuple:
            for at, item in enumerate(child):
                if type(item) is not str:
                    found += leaves(item, f"{prefix}{name}[{at}].")
                elif item:
                    found.append((f"{prefix}{name}[{at}]", item))
        elif type(child) is not str and isinstance(child, Part):
            found += leaves(child, f"{prefix}{name}.")
        elif child is not None and child != "":
            found.append((prefix + name, child))
    return found


def texts(part: Part) -> list[tuple[str, str]]:
    return [leaf for leaf in leaves(part) if type(leaf[1]) is str]


def changed(review: Review, change: Callable[[str, Any], Any]) -> Review:
    """A copy in which each field is `change(path, value)`."""

    def rebuild(value: Any, path: str) -> Any:
        if isinstance(value, tuple):
            return tuple(rebuild(item, f"{path}[{at}]") for at, item in enumerate(value))
        if isinstance(value, Part):
            children = asdict(value).items()
            return type(value)(*(rebuild(v, f"{path}.{name}".lstrip(".")) for name, v in children))
        return change(path, value)

    return cast(Review, rebuild(review, ""))


def holders(path: str) -> list[str]:
    """Every path by which a note can name this field: its own, and those of what holds it."""
    return [*(path[: step.start()] for step in _STEP.finditer(path)), path]


def is_among(path: str, named: Set[str]) -> bool:
    return bool(named) and not named.isdisjoint(holders(path))


def is_prose(path: str) -> bool:
    """False for a short label: that two of those are equal does not make one a copy."""
    return not (path in FIXED or path in vocabulary.KNOWN or path.endswith(_LABELS))


def as_named(path: str) -> str:
    """The path as an editor would name it: a comment, not the text inside it."""
    return path.removesuffix(".comment").removesuffix(".text")
