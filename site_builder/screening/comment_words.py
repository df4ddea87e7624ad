"""What lets a note find its comment again after the comments have been renumbered."""

from collections.abc import Iterable

from xxhash import xxh3_64_intdigest

from site_builder.model import vocabulary
from site_builder.model.review import Review
from site_builder.model.value import Value
from site_builder.screening.cards import objection_of
from site_builder.screening.redaction import copies
from site_builder.screening.redaction.pins import pin_of


class CommentWords(Value, frozen=True):
    """A comment is known by its anchor here, such as "major-2"."""

    pins: dict[str, str] = {}  # by comment, a digest of its text
    quoting: dict[str, list[str]] = {}  # by a note's `quote`, the comments that hold it
    verdict_pins: dict[str, str] = {}  # what a ruling on the verdict stores


def comment_texts(review: Review) -> dict[str, str]:
    """By anchor."""
    report = review.referee_report
    return {
        f"{rank}-{number}": text
        for rank, comments in (("major", report.major_comments), ("minor", report.minor_comments))
        for number, item in enumerate(comments, 1)
        if (text := item.comment or item.section)
    }


def comment_words(review: Review, quotes: Iterable[str] = ()) -> CommentWords:
    texts = comment_texts(review)
    # Only words are compared, since a quote that is copied from the page has lost its markup.
    spaced = {anchor: copies.spaced(copies.words_of(text)) for anchor, text in texts.items()}
    wanted = {quote: copies.spaced(copies.words_of(quote)) for quote in quotes if quote}
    objection, _ = objection_of(review)
    return CommentWords(
        pins={anchor: pin_of(text) for anchor, text in texts.items()},
        quoting={
            quote: [anchor for anchor, text in spaced.items() if words in text]
            for quote, words in wanted.items()
        },
        verdict_pins={
            "verdict": pin_of(review.verdict),
            "objection": pin_of(objection or review.id),
        },
    )


def major_keys(typed: Review, published: Review) -> tuple[int, ...]:
    """A digest of each major comment's words, or 0 if readers cannot see the comment.

    Every review has these, for the spot checks, so the digest is a cheaper one than a pin.
    """
    pairs = zip(
        typed.referee_report.major_comments, published.referee_report.major_comments, strict=True
    )
    return tuple(
        0
        if (shown.comment or shown.section) in ("", *vocabulary.MARKS)
        else xxh3_64_intdigest((item.comment or item.section).encode())
        for item, shown in pairs
    )
