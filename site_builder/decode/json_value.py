"""One JSON text to values, as real exports write it."""

import json
from typing import Any

import orjson

from site_builder.content import decoding
from site_builder.content.splitter import MAX_DEPTH, TOO_DEEP
from site_builder.problems import Unreadable

# Stands for the value of a key that an object gives twice, differently.
AMBIGUOUS = object()
_CONTAINERS = (dict, list)
_REMEDIES = {
    "Invalid \\": "write each backslash twice, as JSON asks",
    "Expecting property name": "put each key in double quotes, and no comma after the last",
}


def parse(data: bytes) -> Any:
    try:
        value = orjson.loads(data)
        # orjson silently keeps the last of two equal keys; then this count comes out short.
        if _count_keys(value) == data.count(b'":'):
            return value
    except orjson.JSONDecodeError:
        pass
    value = _parse_leniently(decoding.decode(data))
    _count_keys(value)
    return value


def _count_keys(value: Any) -> int:
    keys = 0
    level = [value] if type(value) in _CONTAINERS else []
    for _ in range(MAX_DEPTH + 1):
        if not level:
            return keys
        children: list[Any] = []
        for container in level:
            if type(container) is dict:
                keys += len(container)
                children += container.values()
            else:
                children += container
        level = [child for child in children if type(child) in _CONTAINERS]
    raise Unreadable("limit", *TOO_DEEP)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for key, value in pairs:
        result[key] = value if result.get(key, value) == value else AMBIGUOUS
    return result


def _parse_leniently(text: str) -> Any:
    """Takes NaN and half a surrogate pair, which Python's own `json.dump` writes."""
    try:
        return json.loads(
            text, strict=False, object_pairs_hook=_object, parse_constant=lambda name: None
        )
    except json.JSONDecodeError as error:
        remedies = (remedy for start, remedy in _REMEDIES.items() if error.msg.startswith(start))
        cause = f"not valid JSON at column {error.colno} ({error.msg.removesuffix(' at')})"
        remedy = next(remedies, "correct it there, or export it again")
        raise Unreadable("json", cause, remedy, error.lineno) from error
    except RecursionError as error:
        raise Unreadable("limit", *TOO_DEEP) from error
    except ValueError as error:
        raise Unreadable("limit", "a number has thousands of digits", "remove it") from error
