"""The sentences of an imported review's running text, on each of which the editor can decide.

Such a text may be the whole review in one paragraph. A sentence has a path of its own, as in
`review_digest.passages[1].sentence[3]`.
"""

import re
from collections import defaultdict
from collections.abc import Mapping

from site_builder.model.review import Review
from site_builder.records import field_paths
from site_builder.screening.charges import check

_RUNNING_TEXT = re.compile(r"review_digest\.(?:summary|passages\[\d+\]\.text)")
_LIST_MARKER = re.compile(r"^[-*+] +")
_STEP = ".sentence["


def of_field(path: str, text: str) -> dict[str, str]:
    """The field's sentences, by their paths. Empty if the field is only decided on whole."""
    if not _RUNNING_TEXT.fullmatch(path):
        return {}
    pieces = (_LIST_MARKER.sub("", piece) for piece in check.sentences_of(text))
    found = [piece for piece in pieces if any(map(str.isalpha, piece))]  # "2." only numbers an item
    start = field_paths.as_named(path) + _STEP
    return {f"{start}{n}]": sentence for n, sentence in enumerate(found)} if found[1:] else {}


def of_review(review: Review) -> dict[str, str]:
    texts = field_paths.texts(review) if review.review_digest.imported_from else {}
    return {path: words for item in texts.items() for path, words in of_field(*item).items()}


def field_of(path: str) -> str:
    """The field that holds the sentence, as an editor names it. Empty for any other path."""
    return path.rpartition(_STEP)[0] if path.startswith("review_digest.") else ""


def marked(review: Review, sentences: Mapping[str, str], mark: str) -> Review:
    """The review with `mark` in place of these sentences, which are given by their paths."""
    by_field = defaultdict(set)
    for path, sentence in sentences.items():
        by_field[field_of(path)].add(sentence)

    def change(path: str, value: object) -> object:
        if isinstance(value, str) and (gone := by_field.get(field_paths.as_named(path))):
            return without(value, gone, mark)
        return value

    return field_paths.changed(review, change) if sentences else review


def without(text: str, sentences: set[str], mark: str) -> str:
    for sentence in sorted(sentences, key=lambda sentence: (-len(sentence), sentence)):
        text = text.replace(sentence, mark)
    return text
