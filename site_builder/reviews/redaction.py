"""Taking fields out of a review, with every copy of their text."""

from collections import defaultdict
from collections.abc import Set
from typing import Any

from site_builder.model import vocabulary
from site_builder.model.review import Review
from site_builder.reviews import copies, field_paths
from site_builder.reviews.field_paths import FIXED, is_among, is_prose


def passages(review: Review, named: Set[str]) -> list[str]:
    """The text of the named fields, less their labels."""
    return [
        text
        for path, text in field_paths.texts(review)
        if is_among(path, named) and is_prose(path) and text not in vocabulary.MARKS
    ]


def redacted(review: Review, named: Set[str], removed: Set[str], mark: str) -> Review:
    """The review with `mark` in place of the named fields, and of copies of the `removed` keys.

    Lists keep their length.
    """
    keys = {
        path: copies.key_of(text)
        for path, text in field_paths.texts(review)
        if is_prose(path) and not is_among(path, named)
    }
    distinct = set(keys.values())
    excerpts = {excerpt for excerpt, _ in copies.containing(distinct, removed)}
    quotations = defaultdict(list)
    for passage, key in copies.containing(removed, distinct):
        quotations[key].append(passage)

    def change(path: str, value: Any) -> Any:
        if value == "" or value in vocabulary.MARKS or path in FIXED:
            return value
        if (key := keys.get(path)) is None:
            if value is None or not is_among(path, named):
                return value
            return None if not isinstance(value, str) else mark if is_prose(path) else ""
        # A keyword or a title is no copy of a passage that merely mentions it.
        is_name = "keywords[" in path or path.endswith("cited_title")
        if key in removed or (key in excerpts and not is_name):
            return mark
        return copies.without(value, quotations[key], mark) if key in quotations else value

    return field_paths.changed(review, change)
