"""Finds the source of a stored review that has no digest of it, as in format versions 2 and 3.

Its id was made from another arrangement of its texts, so it is known by its words. Once it is
found, its record gets the digest.
"""

import re
from itertools import chain, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from site_builder.importers.draft import SUGGESTION, Draft, Rating
from site_builder.importers.records_file import encoded
from site_builder.model.review import Review, TextKind
from site_builder.records import field_paths
from site_builder.records.read import read_record

_LETTERS = re.compile(r"[^\W\d_]+")
_LEAST_LIKENESS = 0.5


class Match(NamedTuple):
    """The better of two is the greater."""

    has_same_words: bool
    likeness: float  # the share of the stored review's pairs of words that the draft has


def match(draft: Draft, stored: Review) -> Match | None:
    """None if the draft is another review. Both are of one paper, and by one reviewer."""
    new = read_record(encoded(draft.record(None))).review
    if new is None or new.paper_version != stored.paper_version:
        return None
    old_scores, new_scores = _scores(stored), _scores(new)
    if any(new_scores.get(name, score) != score for name, score in old_scores.items()):
        return None
    pairs = set(pairwise(_all_words(stored)))
    likeness = len(pairs.intersection(pairwise(_all_words(new)))) / max(len(pairs), 1)
    if _have_same_words(stored, new):
        return Match(True, likeness)
    # The words differ. If the record is untouched the source has changed; else it may be corrected.
    may_be_corrected = likeness >= _LEAST_LIKENESS and not _is_untouched(stored, draft)
    return Match(False, likeness) if may_be_corrected else None


def _scores(review: Review) -> dict[str, Rating]:
    """Without their scales. The overall one is under no name."""
    origin = review.review_digest
    scores = {"": origin.score} | {item.section: item.score for item in origin.scores}
    return {name: Rating(score.partition(" of ")[0]) for name, score in scores.items() if score}


def _texts(review: Review) -> dict[str, str]:
    """By path. Format version 2 left the suggestions out."""
    texts = field_paths.texts(replace(review, id="", arxiv_id=""))
    return {path: text.partition(SUGGESTION)[0] for path, text in texts.items()}


def _prose(review: Review) -> dict[str, list[str]]:
    kinds = (TextKind.PROSE, TextKind.HEADING)
    texts = _texts(review).items()
    return {p: text.split() for p, text in texts if text and field_paths.kind_of(p) in kinds}


def _all_words(review: Review) -> list[str]:
    return _LETTERS.findall(" ".join(_texts(review).values()).casefold())


def _have_same_words(one: Review, other: Review) -> bool:
    """In another arrangement a list loses its numbers, and a heading may become a label."""
    if _prose(one).keys() == _prose(other).keys():
        return _prose(one) == _prose(other)
    return _has_its_words_in(one, other) and _has_its_words_in(other, one)


def _has_its_words_in(review: Review, other: Review) -> bool:
    prose = " ".join(chain(*_prose(review).values()))
    return set(_all_words(other)).issuperset(_LETTERS.findall(prose.casefold()))


def _is_untouched(stored: Review, draft: Draft) -> bool:
    """Whether the record still has the very texts from which its id was made."""
    origin, scores = stored.review_digest, _scores(stored)
    again = Draft("", "", "", overall=scores.pop("", None), ratings=scores, summary=origin.summary)
    again.comments = list(stored.referee_report.major_comments)
    again.passages, again.quotes = list(origin.passages), list(origin.quotes)
    return any(again.id_under(paper, origin.reviewer) == stored.id for paper in draft.papers)
