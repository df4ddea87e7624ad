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
    pin: str  # a digest of the field's text
    sentence: str  # for the editor's eyes only: never in a build's messages
    is_withheld: bool


def subject_of(review: Review) -> str:
    """What the paper is about. Words that are charges elsewhere may describe a paper on fraud."""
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
    texts: dict[str, str],
    typed: Review,
    copied: dict[str, str],
    allowed: Set[str],
    withhold: bool,
) -> dict[Charge, str]:
    """Each undecided field of `review`, with the field's whole text.

    `texts` are that review's, by path. `typed` is the review before redaction, and `copied` is
    what `near_copies` gave.
    """
    charging = find_charges(list(texts.values()), subject_of(review))
    if not (charging or copied):
        return {}
    # A pin is a digest of the text as typed, from which a redaction may since have cut a quotation.
    pins = Pins(typed).by_path if review is not typed else {}
    undecided = {}
    for path, text in texts.items():
        if not (text in charging or path in copied):
            continue
        if not allowed.isdisjoint(field_paths.own_holders(path)):
            continue
        if path in copied:
            kind, sentence = NEAR_COPY, copied[path]
        else:
            kind, sentence = charging[text].kind, charging[text].sentences[0]
        is_withheld = (withhold or path in copied) and not field_paths.is_fixed(path, review)
        pin = pins.get(path) or pin_of(text)
        undecided[Charge(field_paths.as_named(path), kind, pin, sentence, is_withheld)] = text
    return undecided
