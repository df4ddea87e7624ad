"""What became of a paper: a venue's decision, or else a publication that arXiv tells of."""

import re
from functools import lru_cache
from typing import Literal

from site_builder import ids
from site_builder.model.paper import Paper
from site_builder.model.value import Value
from site_builder.track_record.announcements import announcement_in

Kind = Literal["accepted", "rejected", "published", "unknown"]

_PENDING = re.compile(r"\b(?:conditional|pending|invite|submitted|under review)")
_REJECTED = re.compile(r"\b(?:reject|declin|not[ _-]accept)")
_ACCEPTED = re.compile(r"\b(?:accept|oral\b|spotlight|poster|notable|talk\b|findings|published)")


class Outcome(Value, frozen=True):
    kind: Kind  # "unknown" for a decision that is neither, such as "Withdrawn"
    words: str  # the venue's or the authors' own
    source: Literal["decision", "journal-ref", "comments"]  # the key of papers.jsonl
    venue: str = ""
    on_arxiv: bool = False


@lru_cache(maxsize=1024)
def kind_of_decision(decision: str) -> Kind:
    words = decision.lower().partition("(also ")[0]  # as in "Accept (also desk-rejected)"
    if _REJECTED.search(words):
        return "rejected"
    return "accepted" if _ACCEPTED.search(words) and not _PENDING.search(words) else "unknown"


def outcome_of(paper: Paper) -> Outcome | None:
    decided = None
    if paper.decision:
        decided = Outcome(kind_of_decision(paper.decision), paper.decision, "decision", paper.venue)
        if decided.kind != "unknown":
            return decided
    if paper.journal:
        return Outcome("published", paper.journal, "journal-ref", on_arxiv=ids.is_arxiv(paper.id))
    if paper.comments and (words := announcement_in(paper.comments)):
        return Outcome("published", words, "comments", on_arxiv=ids.is_arxiv(paper.id))
    return decided
