"""Parses one JSON text, with the flaws of real exports: NaN, raw line breaks, repeated keys."""

import json
from typing import Any

from site_builder.decode import file_bytes
from site_builder.decode.json_stream import MAX_DEPTH, TOO_DEEP
from site_builder.problems import Unreadable

# Stands for the value of a key that one object gives twice, with different values.
AMBIGUOUS = object()
KEY_TWICE = "the key is there twice, with two values", "keep one"  # its cause and remedy
_CONTAINERS = (dict, list)
# By the start of the message that `json` gives.
_REMEDIES = {
    "Invalid \\": "write each backslash twice, as JSON asks",
    "Expecting property name": "put each key in double quotes, and no comma after the last",
}


def parse(data: bytes) -> Any:
    value = _loads(file_bytes.decode(data))
    check_depth(value)
    return value


def check_depth(value: Any) -> None:
    containers = [value] if type(value) in _CONTAINERS else []
    for _ in range(MAX_DEPTH):
        if not containers:
            return
        containers = [
            child
            for container in containers
            for child in (container.values() if type(container) is dict else container)
            if type(child) in _CONTAINERS
        ]
    if containers:
        raise Unreadable("limit", *TOO_DEEP)


def to_dict(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result = dict(pairs)
    if len(result) == len(pairs):
        return result
    result = {}
    for key, value in pairs:
        result[key] = value if result.get(key, value) == value else AMBIGUOUS
    return result


# Not orjson, which silently drops the first of two equal keys, and refuses the NaN and the
# half surrogate pairs that Python's own `json.dump` writes.
_DECODER = json.JSONDecoder(strict=False, object_pairs_hook=to_dict, parse_constant=lambda _: None)


def _loads(text: str) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        remedies = (remedy for start, remedy in _REMEDIES.items() if error.msg.startswith(start))
        cause = f"not valid JSON at column {error.colno} ({error.msg.removesuffix(' at')})"
        remedy = next(remedies, "correct it there, or export it again")
        raise Unreadable("json", cause, remedy, error.lineno) from error
    except RecursionError as error:
        raise Unreadable("limit", *TOO_DEEP) from error
    except ValueError as error:
        raise Unreadable("limit", "a number has thousands of digits", "remove it") from error
