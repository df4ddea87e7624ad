"""The sentences of an imported review's running text, on each of which the editor can decide.

Such a text may be the whole review in one paragraph. A sentence has a path of its own, as in
`review_digest.passages[1].sentence[3]`.

The number counts the parts of sentences, which never change. Where a sentence ends may change with
the list of abbreviations, so each part has a path and a pin too, and a decision on one lasts.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from site_builder.model.review import Review
from site_builder.records import field_paths
from site_builder.text import sentences

_RUNNING_TEXT = re.compile(r"review_digest\.(?:summary|passages\[\d+\]\.text)")
_LIST_MARKER = re.compile(r"^[-*+] +")
_STEP = ".sentence["


def of_field(path: str, text: str, *, with_parts: bool = False) -> dict[str, str]:
    """The field's sentences, by their paths. Empty if the field is only decided on whole."""
    found, start, number = {}, field_paths.as_named(path) + _STEP, 0
    for sentence, typed_parts in (
        sentences.with_parts(text) if _RUNNING_TEXT.fullmatch(path) else ()
    ):
        # "2." only numbers an item.
        parts = [_LIST_MARKER.sub("", part) for part in typed_parts if any(map(str.isalpha, part))]
        if parts:
            found[f"{start}{number}]"] = _LIST_MARKER.sub("", sentence)
        if with_parts and parts and len(typed_parts) > 1:
            found[f"{start}{number}][0]"] = parts[0]
            found |= {f"{start}{n}]": part for n, part in enumerate(parts[1:], number + 1)}
        number += len(parts)
    return found if number > 1 else {}


def of_review(review: Review) -> dict[str, str]:
    """Its sentences and their parts."""
    texts = field_paths.texts(review) if review.review_digest.imported_from else {}
    fields = (of_field(path, text, with_parts=True) for path, text in texts.items())
    return {path: words for found in fields for path, words in found.items()}


def field_of(path: str) -> str:
    """The field that holds the sentence, as an editor names it. Empty for any other path."""
    return path.rpartition(_STEP)[0] if path.startswith("review_digest.") else ""


def marked(texts: Mapping[str, Any], by_path: Mapping[str, str], mark: str) -> dict[str, str]:
    """The texts that hold one of these sentences, with `mark` in its place. All are by path."""
    by_field = defaultdict(set)
    for path, sentence in by_path.items():
        by_field[field_of(path)].add(sentence)

    return {
        path: without(text, gone, mark)
        for path, text in (texts.items() if by_path else ())
        if (gone := by_field.get(field_paths.as_named(path)))
    }


def without(text: str, gone: set[str], mark: str) -> str:
    for sentence in sorted(gone, key=lambda sentence: (-len(sentence), sentence)):
        text = text.replace(sentence, mark)
    return text
