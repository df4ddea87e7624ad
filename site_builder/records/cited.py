"""The works that a review says its paper cites, as keys that two reviews can share."""

import re

from site_builder import ids
from site_builder.model import vocabulary
from site_builder.model.review import Review

_NOT_LETTERS = re.compile(r"[\W_]+")
# What extraction from a PDF often leaves in place of a title: a venue, or authors' initials.
_VENUE = re.compile(r"in[: ]|proceedings|advances in|arxiv preprint|ieee |(?:\w\.[ -]?)+,")
_SHORTEST = 20  # letters; a shorter title is a fragment


def title_key(title: str) -> str:
    """The title's letters alone, as PDFs damage spaces and hyphens. Empty if it is no title."""
    title = title.lower()
    key = _NOT_LETTERS.sub("", title)
    return "" if len(key) < _SHORTEST or _VENUE.match(title) else key


def cited_keys(review: Review) -> tuple[str, ...]:
    keys = []
    for work in review.supporting_citations:
        if work.cited_arxiv_id and (parsed := ids.parse_paper(work.cited_arxiv_id)):
            keys.append(parsed[0])
        elif work.cited_title and work.cited_title not in vocabulary.MARKS:
            keys.append(title_key(work.cited_title))
    return tuple(dict.fromkeys(filter(None, keys)))
