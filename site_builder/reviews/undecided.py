"""The fields of a review that wait for the editor: charges, and near copies of redacted text."""

from collections.abc import Collection, Set

from site_builder.model.review import Review, TextKind
from site_builder.model.value import Value
from site_builder.reviews import field_paths, redaction
from site_builder.reviews.charges import find_charges
from site_builder.reviews.near_copies import RedactedSentences
from site_builder.reviews.pins import Pins, pin_of

NEAR_COPY = "a near copy of redacted text"


class Charge(Value, frozen=True):
    """A field that may charge the authors or bring redacted text back, and has no decision."""

    field: str
    kind: str  # the kind of misconduct, or NEAR_COPY
    pin: str
    sentence: str  # for the editor's eyes only: never in a build's messages
    is_withheld: bool


def subject_of(review: Review) -> str:
    explained = review.pith_extraction
    return " ".join((*explained.keywords, explained.feed_headline, explained.headline))


def near_copies(review: Review, removed: Collection[str]) -> dict[str, str]:
    """By path, the sentence that is much like one of the `removed` passages."""
    if not removed:
        return {}
    redacted = RedactedSentences(removed)
    return {
        path: sentence
        for path, text in redaction.followed_texts(review).items()
        if field_paths.kind_of(path) is not TextKind.NAME
        and (sentence := redacted.near_copy_in(text))
    }


def charges(
    review: Review,
    strings: list[str],
    typed: Review,
    copied: dict[str, str],
    allow: Set[str],
    *,
    withhold: bool,
) -> list[tuple[Charge, str]]:
    """Each undecided field with its whole text.

    `strings` are the review's texts, and `copied` is what `near_copies` gave.
    """
    charging = find_charges(strings, subject_of(review))
    if not (charging or copied):
        return []
    # A pin is of the text as typed, which a redacted quotation may since have changed.
    pins = Pins(typed).by_path if review is not typed else {}
    undecided = []
    for path, text in field_paths.texts(review):
        if (text in charging or path in copied) and not field_paths.is_among(path, allow):
            kind, (sentence, *_) = (NEAR_COPY, [copied[path]]) if path in copied else charging[text]
            is_withheld = (withhold or path in copied) and not field_paths.is_fixed(path, review)
            pin = pins.get(path) or pin_of(text)
            charge = Charge(field_paths.as_named(path), kind, pin, sentence, is_withheld)
            undecided.append((charge, text))
    return undecided
