"""A review's comments, with the anchors by which links reach them."""

from collections.abc import Iterator

from xxhash import xxh3_64_hexdigest

from site_builder.model.review import Comment, Review

_DIGEST_LENGTH = 6  # static/paper.js knows it too

# Anchor, number, section, text, and for a major comment a digest of its text. By that digest a
# shared link finds the comment again after it has been renumbered.
Numbered = tuple[str, int, str, str, str]


def numbered(rank: str, comments: tuple[Comment, ...]) -> list[Numbered]:
    """`rank` is "major" or "minor". An empty comment is skipped; the rest keep their numbers."""
    return [
        (f"{rank}-{n}", n, item.section, item.comment, _digest(item) if rank == "major" else "")
        for n, item in enumerate(comments, 1)
        if item.comment or item.section
    ]


def _digest(item: Comment) -> str:
    return xxh3_64_hexdigest((item.comment or item.section).encode())[:_DIGEST_LENGTH]


def shared_anchor(anchor: str, tag: str, digest: str) -> str:
    """The anchor by which a comment is cited: it names the review, and a major comment's words."""
    return f"{anchor}-{tag}-{digest}" if digest else f"{anchor}-{tag}"


def tagged_anchors(review: Review, tags: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Anchors such as "major-2-d7aad23f", each with the plain anchor of the part that it means.

    They name their review by its tags, so a link to one still lands after a newer review arrives.
    """
    report = review.referee_report
    comments = numbered("major", report.major_comments) + numbered("minor", report.minor_comments)
    for tag in tags:
        yield f"review-{tag}", f"review-{tag}"
        if review.main_falsifier:
            yield f"falsifier-{tag}", "falsifier"
        for anchor, *_, digest in comments:
            yield f"{anchor}-{tag}", anchor
            if digest:
                yield shared_anchor(anchor, tag, digest), anchor


def possible_anchors(counts: tuple[int, int], tag: str) -> Iterator[str]:
    """The anchors that a withdrawn review may have had, kept so that old links still land."""
    yield from (f"review-{tag}", f"falsifier-{tag}")
    for rank, count in zip(("major", "minor"), counts, strict=True):
        yield from (f"{rank}-{number}-{tag}" for number in range(1, count + 1))
