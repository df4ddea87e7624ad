"""What lets a note find its comment again after the comments have been renumbered."""

from collections.abc import Iterable

from site_builder.model.review import Review
from site_builder.model.value import Value
from site_builder.reviews import copies
from site_builder.reviews.pins import pin_of


class CommentWords(Value, frozen=True):
    """A comment is known by its anchor here, such as "major-2"."""

    pins: dict[str, str] = {}  # by comment, a digest of its text
    quoting: dict[str, list[str]] = {}  # by a note's `quote`, the comments that hold it


def comment_words(review: Review, quotes: Iterable[str]) -> CommentWords:
    report = review.referee_report
    texts = {
        f"{rank}-{number}": text
        for rank, comments in (("major", report.major_comments), ("minor", report.minor_comments))
        for number, item in enumerate(comments, 1)
        if (text := item.comment or item.section)
    }
    # Only words are compared, since a quote that is copied from the page has lost its markup.
    spaced = {anchor: copies.spaced(copies.words_of(text)) for anchor, text in texts.items()}
    wanted = {quote: copies.spaced(copies.words_of(quote)) for quote in quotes if quote}
    return CommentWords(
        pins={anchor: pin_of(text) for anchor, text in texts.items()},
        quoting={
            quote: [anchor for anchor, text in spaced.items() if words in text]
            for quote, words in wanted.items()
        },
    )
