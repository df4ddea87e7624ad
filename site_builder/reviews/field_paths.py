"""A review's fields by path, as in `referee_report.minor_comments[4].comment`."""

import re
from collections.abc import Callable, Iterator, Set
from functools import cache
from itertools import chain
from operator import attrgetter
from typing import Annotated, Any, cast, get_args, get_origin, get_type_hints

from msgspec.structs import asdict, astuple

from site_builder.model import vocabulary
from site_builder.model.review import Part, Review, TextKind

# Without these there is no page; the editor withdraws the review instead.
FIXED = (
    *("id", "arxiv_id", "paper_version", "review_version", "created_at"),
    *(f"review_digest.{name}" for name in ("reviewer", "imported_from", "license", "accept_from")),
)
_INDEX = re.compile(r"\[\d+\]")
_STEP = re.compile(r"[.\[]")


@cache
def _getters(kind: type[Part]) -> tuple[Callable[[Part], tuple[Any, ...]], list[str]]:
    """What gets the text fields of a kind of part, and the names of those that hold more."""
    types = get_type_hints(kind)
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


def is_fixed(path: str, review: Review) -> bool:
    """Whether the field must stay. A verdict in the model's own words is text, and may go."""
    return path in FIXED or (path == "verdict" and review.verdict in vocabulary.KNOWN["verdict"])


def shape_of(path: str) -> str:
    """The path without the numbers of its list items."""
    return _INDEX.sub("", path)


def _declared_kinds(part: type[Part], prefix: str = "") -> Iterator[tuple[str, TextKind]]:
    for name, declared in get_type_hints(part, include_extras=True).items():
        held = get_args(declared)[0] if get_origin(declared) is tuple else declared
        if get_origin(held) is Annotated:
            yield prefix + name, get_args(held)[1]
        elif _is_part(held):
            yield from _declared_kinds(held, f"{prefix}{name}.")


_KIND_BY_SHAPE = dict(_declared_kinds(Review))


def kind_of(path: str) -> TextKind:
    return _KIND_BY_SHAPE.get(shape_of(path), TextKind.PROSE)


def is_prose(path: str) -> bool:
    """By its type alone. `statements.is_followed` also looks at what a label says."""
    return kind_of(path) in (TextKind.PROSE, TextKind.NAME)


def as_named(path: str) -> str:
    """The path as an editor would name it: a comment, not the text inside it."""
    return path.removesuffix(".comment").removesuffix(".text")
