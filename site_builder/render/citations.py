"""Joins a record's two lists of citations: one has the titles, and the other markers like "[3]"."""

import re

from site_builder import ids
from site_builder.model import vocabulary
from site_builder.model.review import CitedWork, Review
from site_builder.text.characters import clean

# Extraction from a PDF leaves a venue or the tail of an author list in place of many titles.
_NOT_A_TITLE = re.compile(
    r"In[: ] ?(?:Proc|Adv|\d|The |International|IEEE|ACM)|In:|Proceedings of|(?:[A-Z]\.[ -]?)+,"
    r"|(?:pp|vol)\. ?\d|arXiv preprint|\W*$"
)
_BROKEN_WORD = re.compile(r"\b(\w++)- (?!(?:and|or|to)\b)(\w+)")
_LOOSE_ACCENT = re.compile(r" ?([¨´˜ˆ])([A-Za-z])")
_ACCENTS = {"¨": "\u0308", "´": "\u0301", "˜": "\u0303", "ˆ": "\u0302"}
# A hyphen after one of these prefixes, or before one of these suffixes, is no broken line.
_PREFIXES = frozenset({"self", "semi", "non", "cross", "multi", "few", "low", "high", "large"})
_SUFFIXES = frozenset(
    {"aware", "based", "driven", "free", "guided", "level", "scale", "shot", "specific", "wise"}
    | {"agnostic", "efficient", "invariant", "dimensional", "supervised", "time", "order"}
)
_NUMBERS = re.compile(r"\[[\d, ]+\]")


Citation = tuple[str, str, str, str]  # marker, title, arXiv id, why it is cited


def _mended(word: re.Match[str]) -> str:
    """Gives "learning" for "learn- ing", but "self-supervised" for "self- supervised"."""
    first, second = word.groups()
    is_compound = first.lower() in _PREFIXES or second in _SUFFIXES or not second[0].islower()
    return f"{first}-{second}" if is_compound else first + second


def tidy_title(title: str) -> str:
    """The title without the damage of a PDF, or nothing if it is no title."""
    title = title.strip().rstrip(",;")
    if _NOT_A_TITLE.match(title):
        return ""
    if "- " in title and len(title) < 1000:
        title = _BROKEN_WORD.sub(_mended, title)
    if not title.isascii():
        title = _LOOSE_ACCENT.sub(lambda m: clean(m[2] + _ACCENTS[m[1]]), title)
    return title


def _citation(marker: str, why: str, work: CitedWork | None) -> Citation:
    if work is None:
        return marker, "", "", why
    title, named = tidy_title(work.cited_title or ""), work.cited_arxiv_id or ""
    parsed = ids.parse_paper(named) if named else None
    if parsed and ids.is_arxiv(parsed[0]):
        return marker, title, parsed[0], why
    return marker, f"{title} {named}".strip(), "", why


def joined(review: Review) -> list[Citation]:
    """The two lists differ in length and order, so they are matched by the reason for citing."""
    works: dict[str, list[CitedWork]] = {}
    for cited in reversed(review.supporting_citations):
        works.setdefault(cited.evidence_quote.strip(), []).append(cited)
    citations = []
    for marked in review.pith_extraction.supporting_citations:
        why = marked.why.strip()
        matches = works.get(why) if why and why not in vocabulary.MARKS else None
        citations.append(_citation(marked.marker, why, matches.pop() if matches else None))
    for why, unmatched in reversed(works.items()):
        citations += (_citation("", why, work) for work in reversed(unmatched))
    return [citation for citation in citations if any(citation)]


def anchors(citations: list[Citation]) -> dict[str, str]:
    """By the paper's own reference number, the anchor of that work in the page's list."""
    by_number: dict[str, str] = {}
    for place, (marker, _, _, _) in enumerate(citations, 1):
        if _NUMBERS.fullmatch(marker):
            for number in marker[1:-1].split(","):
                by_number.setdefault(number.strip(), f"cite-{place}")
    return by_number
