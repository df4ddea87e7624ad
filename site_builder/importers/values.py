"""Checks and converts the values of another tool's fields.

Each converter takes the field's name, for its message, and raises `Unreadable` for a bad value.
"""

import re
from typing import Any

from site_builder import ids
from site_builder.decode import json_value
from site_builder.problems import Unreadable, quoted

_PLACEHOLDER = re.compile(
    r"\W*(?:n/?a|n\.a|none|null|nan|nil|not applicable|tbd|todo)\W*|[\s.–—-]*", re.IGNORECASE
)
_NUMBER = re.compile(r"\d{1,3}(?:[.,]\d{1,20})?(?:[eE]\+?0?\d)?")
_FORUM_ADDRESS = re.compile(r"(?:https?://)?openreview\.net/(?:forum|pdf)\?id=([^&#]+).*")


def field_error(
    name: str, cause: str, remedy: str = "correct it, or export it again"
) -> Unreadable:
    return Unreadable("shape", f"{name}: {cause}", remedy)


def text(name: str, value: object) -> str:
    """The value as text. A placeholder, such as "N/A", gives empty text."""
    if value is None:
        return ""
    if value is json_value.AMBIGUOUS:
        raise field_error(name, *json_value.KEY_TWICE)
    if not isinstance(value, str | int | float):
        raise field_error(name, "expected text")
    words = str(value).replace("\r\n", "\n").strip(" \n")
    return "" if len(words) < 40 and _PLACEHOLDER.fullmatch(words) else words


def texts(name: str, value: object) -> list[str]:
    """The value as a flat list of texts. A model may give one text, a list or nested objects."""
    if isinstance(value, dict):
        parts = ((key, " ".join(texts(name, item))) for key, item in value.items())
        value = "\n\n".join(f"{key}: {words}" for key, words in parts if words)
    if isinstance(value, list | tuple):
        return [words for item in value for words in texts(name, item)]
    return [words] if (words := text(name, value)) else []


def number(name: str, value: object) -> float | None:
    words = text(name, value).strip()
    if words and not _NUMBER.fullmatch(words):
        raise field_error(name, f"expected a score, found {quoted(words)}", "write it as in 6")
    return float(words.replace(",", ".")) if words else None


def mapping(name: str, value: object) -> dict[str, Any]:
    if value is not None and not isinstance(value, dict):
        raise field_error(name, "expected an object")
    return value or {}


def mappings(name: str, value: object) -> list[dict[str, Any]]:
    if value is not None and not isinstance(value, list):
        raise field_error(name, "expected a list")
    return [mapping(name, item) for item in value or ()]


def paper_id(name: str, value: object) -> str:
    """The paper's id without its version. An id with no slash is arXiv's or else OpenReview's."""
    # The apostrophe keeps a spreadsheet from taking an id that starts with "-" for a formula.
    typed = _FORUM_ADDRESS.sub(r"\1", text(name, value).strip().removeprefix("'"))
    if not typed:
        raise field_error(name, "missing", "give each row its paper's id")
    # An arXiv id that a spreadsheet read as a number, and so lost a zero at either end. Since 2015
    # an id has five digits after the dot.
    has_lost_zero = re.fullmatch(
        r"(?:1[5-9]|[2-9]\d)\d\d\.\d{4}|\d{3,4}\.\d{1,3}|\d{3}\.\d+", typed
    )
    parsed = ids.parse_paper(typed)
    if not parsed and "/" not in typed:
        parsed = ids.parse_paper(f"openreview/{typed}")
    if has_lost_zero or not parsed:
        remedy = "correct it; a spreadsheet changes ids unless their column is formatted as text"
        raise field_error(name, f"{quoted(typed)} is not an id", remedy)
    return parsed[0]


def off_scale(name: str, score: float, out_of: int) -> Unreadable:
    """For an overall score. This is what catches a spreadsheet's row of totals."""
    return field_error(name, f"{score:g} is off its scale, which ends at {out_of}")


def forum_address(paper: str) -> str:
    """The paper's page on OpenReview. Empty for a paper from elsewhere."""
    source, _, forum = paper.partition("/")
    return f"https://openreview.net/forum?id={forum}" if source == "openreview" else ""
