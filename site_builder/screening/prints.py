"""Digests of what a review says, by which its words are known again in another record.

Editions store them, so their recipes never change.
"""

from collections.abc import Iterable

from site_builder.digests import digest, short_digest, unpacked
from site_builder.model.edition import Prints
from site_builder.model.review import Review
from site_builder.records import field_paths
from site_builder.screening.redaction import copies
from site_builder.text import sentences

_PRINT_BYTES = 4
# These parts describe the paper and its sources, and two honest reviews may share them.
_NOT_JUDGING = ("supporting_citations", "review_digest.quotes", "review_digest.minor_quotes")


def judgement_of(review: Review) -> str:
    """A digest of the verdict and the comments, in whatever order those stand."""
    report = review.referee_report
    texts = [item.comment or item.section for item in report.major_comments + report.minor_comments]
    texts += (passage.text for passage in review.review_digest.passages)
    return short_digest((review.verdict, sorted(map(str.strip, texts))))


def prints_of(review: Review) -> Prints:
    judging = (
        text
        for path, text in field_paths.texts(review).items()
        if field_paths.is_prose(path) and not path.startswith(_NOT_JUDGING)
    )
    comments = (item.comment for item in review.referee_report.major_comments)
    return Prints(_packed(comments), _packed(judging))


def _packed(texts: Iterable[str]) -> bytes:
    """Short sentences recur by chance, so they count only if there is no other."""
    parts = (part for text in texts for _, own in sentences.with_parts(text) for part in own)
    keys = {" ".join(copies.words_of(part)) for part in parts} - {""}
    long = [key for key in keys if len(key) >= copies.MIN_QUOTATION_LENGTH]
    return b"".join(sorted(digest(key)[:_PRINT_BYTES] for key in long or keys))


def repeats(review: Prints, earlier: Prints) -> bool:
    """Whether it has most sentences of the earlier one's major comments, or of all its text."""
    present = unpacked(review.everything, _PRINT_BYTES)
    wanted = (unpacked(own, _PRINT_BYTES) for own in (earlier.comments, earlier.everything))
    return any(2 * len(own & present) > len(own) for own in wanted)
