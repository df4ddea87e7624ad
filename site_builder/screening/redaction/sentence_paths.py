"""The sentences of a review's prose, on each of which the editor can decide.

A sentence has a path of its own, as in `desk_editor.letter.sentence[3]`.

The number counts the parts of sentences, which never change. Where a sentence ends may change with
the list of abbreviations, so each part has a path and a pin too, and a decision on one lasts.
"""

import re

from site_builder.model.review import Review, TextKind
from site_builder.records import field_paths
from site_builder.text import sentences

_LIST_MARKER = re.compile(r"^[-*+] +")
_PATH = re.compile(r"(.+)\.sentence\[\d+\](?:\[0\])?")


def of_field(path: str, text: str, *, with_parts: bool = False) -> dict[str, str]:
    """The field's sentences, by their paths. Empty if the field is only decided on whole."""
    found, start, number = {}, f"{field_paths.as_named(path)}.sentence[", 0
    is_prose = field_paths.kind_of(path) is TextKind.PROSE
    for sentence, typed_parts in sentences.with_parts(text) if is_prose else ():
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
    texts = field_paths.texts(review)
    fields = (of_field(path, text, with_parts=True) for path, text in texts.items())
    return {path: words for found in fields for path, words in found.items()}


def field_of(path: str) -> str:
    """The field that holds the sentence, as an editor names it. Empty for any other path."""
    return match[1] if (match := _PATH.fullmatch(path)) else ""


def without(text: str, gone: set[str], mark: str) -> str:
    for sentence in sorted(gone - {""}, key=lambda sentence: (-len(sentence), sentence)):
        text = text.replace(sentence, mark)
    return text
