"""The values of another tool's fields, checked. Each function raises `Unreadable`."""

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


def wrong(name: str, cause: str, remedy: str = "correct it, or export it again") -> Unreadable:
    return Unreadable("shape", f"{name}: {cause}", remedy)


def text(name: str, value: object) -> str:
    """Empty for a placeholder, such as "N/A"."""
    if value is None:
        return ""
    if value is json_value.AMBIGUOUS:
        raise wrong(name, "the key is there twice, with two values", "keep one")
    if not isinstance(value, str | int | float):
        raise wrong(name, "expected text")
    words = str(value).replace("\r\n", "\n").strip(" \n")
    return "" if len(words) < 40 and _PLACEHOLDER.fullmatch(words) else words


def texts(name: str, value: object) -> list[str]:
    """The items of a list, which a model may also give as one text, or nest."""
    if isinstance(value, dict):
        parts = ((key, " ".join(texts(name, item))) for key, item in value.items())
        value = "\n\n".join(f"{key}: {words}" for key, words in parts if words)
    if isinstance(value, list | tuple):
        return [words for item in value for words in texts(name, item)]
    return [words] if (words := text(name, value)) else []


def number(name: str, value: object) -> float | None:
    words = text(name, value).strip()
    if words and not _NUMBER.fullmatch(words):
        raise wrong(name, f"expected a score, found {quoted(words)}", "write it as in 6")
    return float(words.replace(",", ".")) if words else None


def mapping(name: str, value: object) -> dict[str, Any]:
    if value is not None and not isinstance(value, dict):
        raise wrong(name, "expected an object")
    return value or {}


def mappings(name: str, value: object) -> list[dict[str, Any]]:
    if value is not None and not isinstance(value, list):
        raise wrong(name, "expected a list")
    return [mapping(name, item) for item in value or ()]


def paper_id(name: str, value: object) -> str:
    """An id that is not arXiv's and has no slash is OpenReview's."""
    # The apostrophe keeps a spreadsheet from taking an id that starts with "-" for a formula.
    typed = _FORUM_ADDRESS.sub(r"\1", text(name, value).strip().removeprefix("'"))
    if not typed:
        raise wrong(name, "missing", "give each row its paper's id")
    # Since 2015 an arXiv id has five digits after the dot.
    is_cut = re.fullmatch(r"(?:1[5-9]|[2-9]\d)\d\d\.\d{4}|\d{3,4}\.\d{1,3}|\d{3}\.\d+", typed)
    found = ids.parse_paper(typed) or ("/" not in typed and ids.parse_paper(f"openreview/{typed}"))
    if is_cut or not found:
        remedy = "correct it; a spreadsheet changes ids unless their column is formatted as text"
        raise wrong(name, f"{quoted(typed)} is not an id", remedy)
    return found[0]


def forum_address(paper: str) -> str:
    """Empty for a paper that is not OpenReview's."""
    source, _, forum = paper.partition("/")
    return f"https://openreview.net/forum?id={forum}" if source == "openreview" else ""
