"""A review's comments, with the anchors by which links reach them."""

from collections.abc import Iterator
from typing import NamedTuple

from xxhash import xxh3_64_hexdigest

from site_builder.model.review import Comment, Review

_DIGEST_LENGTH = 6  # static/paper.js knows it too


class Numbered(NamedTuple):
    anchor: str
    number: int
    section: str
    text: str
    digest: str  # ends a shared link, which so finds its words under another number


def numbered(rank: str, comments: tuple[Comment, ...]) -> list[Numbered]:
    """An empty comment is left out, and its number too. Only a major one can be shared."""
    return [
        Numbered(f"{rank}-{n}", n, item.section, item.comment, _digest(item) * (rank == "major"))
        for n, item in enumerate(comments, 1)
        if item.comment or item.section
    ]


def _digest(item: Comment) -> str:
    return xxh3_64_hexdigest((item.comment or item.section).encode())[:_DIGEST_LENGTH]


def tagged_anchors(review: Review, tags: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Those that name their review and so outlive a new one, each with the part that it means."""
    report = review.referee_report
    comments = numbered("major", report.major_comments) + numbered("minor", report.minor_comments)
    for tag in tags:
        if review.main_falsifier:
            yield f"falsifier-{tag}", "falsifier"
        for comment in comments:
            yield f"{comment.anchor}-{tag}", comment.anchor
            if comment.digest:
                yield f"{comment.anchor}-{tag}-{comment.digest}", comment.anchor


def possible_anchors(counts: tuple[int, int], tag: str) -> Iterator[str]:
    """Those that a review may have had, of which nothing is shown any more."""
    yield f"falsifier-{tag}"
    for rank, count in zip(("major", "minor"), counts, strict=True):
        yield from (f"{rank}-{number}-{tag}" for number in range(1, count + 1))
