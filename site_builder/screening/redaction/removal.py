"""Taking fields out of a review, with every copy of their text."""

from collections import defaultdict
from collections.abc import Set
from typing import Any

from site_builder.model import vocabulary
from site_builder.model.review import Review, TextKind
from site_builder.records import field_paths
from site_builder.records.field_paths import is_among
from site_builder.screening.redaction import copies
from site_builder.screening.redaction.statements import is_followed


def followed_texts(review: Review) -> dict[str, str]:
    """By path, each text whose copies a redaction looks for: no label, and no fixed field."""
    return {
        path: text
        for path, text in field_paths.texts(review).items()
        if text not in vocabulary.MARKS
        and not field_paths.is_fixed(path, review)
        and is_followed(path, text)
    }


def passages_in(review: Review, named: Set[str]) -> list[str]:
    """The text of the named fields, less their labels."""
    return [text for path, text in followed_texts(review).items() if is_among(path, named)]


def redacted(review: Review, named: Set[str], passages: Set[str], mark: str) -> Review:
    """The review with `mark` in place of the `named` fields, and of each copy of a passage.

    A field that is a copy or an excerpt of a passage goes whole. A field that quotes one loses only
    the quotation.

    Lists keep their length. A label or a heading goes whole and leaves no mark, but the verdict
    gets one, as no review can be without a verdict.
    """
    removed = set(map(copies.key_of, passages))
    keys = {
        path: copies.key_of(text)
        for path, text in (followed_texts(review) | review.stage_texts).items()
        if not is_among(path, named)
    }
    distinct = set(keys.values())
    excerpts = {excerpt for excerpt, _ in copies.texts_containing(distinct, removed)}
    quotations = defaultdict(list)
    for passage, key in copies.texts_containing(removed, distinct):
        quotations[key].append(passage)

    def stand_in(path: str) -> str:
        return mark if field_paths.is_prose(path) or path == "verdict" else ""

    def change(path: str, value: Any) -> Any:
        if value in ("", None, *vocabulary.MARKS) or field_paths.is_fixed(path, review):
            return value
        if is_among(path, named):
            return stand_in(path) if isinstance(value, str) else None
        key = keys.get(path, "")
        if key in removed or (key in excerpts and field_paths.kind_of(path) is not TextKind.NAME):
            return stand_in(path)
        if key not in quotations:
            return value
        if field_paths.is_prose(path):
            return copies.with_copies_marked(value, quotations[key], mark)
        return stand_in(path)

    return field_paths.changed(review, change)
