"""Taking fields out of a review, with every copy of their text."""

from collections import defaultdict
from collections.abc import Mapping, Set
from typing import Any

from site_builder.model import vocabulary
from site_builder.model.review import Review, TextKind
from site_builder.records import field_paths
from site_builder.records.field_paths import is_among
from site_builder.screening.redaction import copies, stage_quotations
from site_builder.screening.redaction.statements import is_followed


def _is_followed(path: str, text: str, review: Review) -> bool:
    is_text = text not in vocabulary.MARKS and not field_paths.is_fixed(path, review)
    return is_text and is_followed(path, text)


def followed_texts(review: Review) -> dict[str, str]:
    """By path, each text whose copies a redaction looks for: no label, and no fixed field."""
    return {
        p: text for p, text in field_paths.texts(review).items() if _is_followed(p, text, review)
    }


def passages_in(review: Review, named: Set[str]) -> list[str]:
    """The text of the named fields, less their labels."""
    return [text for path, text in followed_texts(review).items() if is_among(path, named)]


def changes(
    review: Review, values: Mapping[str, Any], named: Set[str], passages: Set[str], mark: str
) -> dict[str, Any]:
    """What puts `mark` in place of the `named` fields, and of each copy of a passage.

    `values` are the review's, and the result has the new ones, both by path.
    A field that is a copy or an excerpt of a passage goes whole. A field that quotes one loses only
    the quotation.

    Lists keep their length. A label or a heading goes whole and leaves no mark, but the verdict
    gets one, as no review can be without a verdict.
    """
    starts = tuple(named)  # a quick test, which most paths fail
    in_named = {path for path in values if path.startswith(starts) and is_among(path, named)}
    texts = {path: v for path, v in values.items() if type(v) is str and path not in in_named}
    keys = {
        path: copies.key_of(text)
        for path, text in copies.possible_copies(passages, texts).items()
        if path in review.stage_texts or _is_followed(path, text, review)
    }
    distinct = set(keys.values())
    removed = set(map(copies.key_of, passages)) if keys else set()
    excerpts = {excerpt for excerpt, _ in copies.texts_containing(distinct, removed)}
    quotations = defaultdict(list)
    for passage, key in copies.texts_containing(removed, distinct):
        quotations[key].append(passage)

    def stand_in(path: str) -> str:
        return mark if field_paths.is_prose(path) or path == "verdict" else ""

    def change(path: str, value: Any) -> Any:
        if value in vocabulary.MARKS or field_paths.is_fixed(path, review):
            return value
        if path in in_named:
            return stand_in(path) if isinstance(value, str) else None
        key = keys[path]
        if key in removed or (key in excerpts and field_paths.kind_of(path) is not TextKind.NAME):
            return stand_in(path)
        if key not in quotations:
            return value
        if field_paths.is_prose(path):
            return copies.with_copies_marked(value, quotations[key], mark)
        return stand_in(path)

    new = {path: change(path, values[path]) for path in (*in_named, *keys)}
    return new | stage_quotations.changes(review, {**values, **new}, passages, mark)
