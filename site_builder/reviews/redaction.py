"""Taking fields out of a review, with every copy of their text."""

import re
from typing import Any

from site_builder.model import vocabulary
from site_builder.model.review import Review
from site_builder.reviews import field_paths

# Without these there is no page; the editor withdraws the review instead.
FIXED = ("id", "arxiv_id", "paper_version", "review_version", "created_at", "verdict")
# Shorter text than this can recur by chance, so only an equal field is a copy of it.
_QUOTATION = 24
# Short labels: that two of them are equal does not make one a copy.
_LABEL = re.compile(r"(?:section|marker|model|reader|emoji|cited_arxiv_id)$")


def _is_prose(path: str) -> bool:
    return not (path in FIXED or path in vocabulary.KNOWN or _LABEL.search(path))


def _is_within(text: str, other: str) -> bool:
    return text == other or (len(text) >= _QUOTATION and text in other)


def redacted(review: Review, named: list[str], mark: str) -> Review:
    """The review with `mark` in place of the named fields. Lists keep their length."""

    def is_named(path: str) -> bool:
        return path not in FIXED and any(field_paths.covers(name, path) for name in named)

    removed = [
        " ".join(text.split())
        for path, text in field_paths.texts(review)
        if is_named(path) and _is_prose(path) and text not in vocabulary.MARKS
    ]

    def change(path: str, value: Any) -> Any:
        if not isinstance(value, str):
            return None if is_named(path) else value
        if not value or value in vocabulary.MARKS:
            return value
        if is_named(path):
            return "" if path in vocabulary.KNOWN or _LABEL.search(path) else mark
        if not _is_prose(path):
            return value
        flat = " ".join(value.split())
        # A keyword or a title is no copy of a passage that merely mentions it.
        is_name = "keywords[" in path or path.endswith("cited_title")
        if any(flat == text if is_name else _is_within(flat, text) for text in removed):
            return mark
        for text in removed:
            if _is_within(text, flat):
                value = re.sub(r"\s+".join(map(re.escape, text.split())), mark, value)
        return value

    return field_paths.changed(review, change)
