"""The desk's search: a review by its id, and a paper by its id, title or any of its authors."""

import re

from site_builder import ids
from site_builder.catalog.catalog import Catalog
from site_builder.editing.holds import Hold
from site_builder.model.entry import Entry
from site_builder.text import terms

# A review's id inside a reply's subject line, or inside a link to the review or a comment.
_NAMED_REVIEW = re.compile(r"\b[Rr]eview[ -](\S{8,})|#(?:major|minor)-\d+-(\w+)")
_SHORTEST_START = 4  # of an id; a shorter one would add chance matches to a search for a word


def reviews_found(catalog: Catalog, typed: str) -> list[Entry]:
    """Those whose id matches come first, and then the newest."""
    paper, _ = ids.parse_paper(typed) or ("", None)
    if paper in catalog.papers:
        return catalog.papers[paper].entries[::-1]
    entries = {entry.card.id: entry for entry in reversed(catalog.every)}
    found = {review: entries[review] for review in _named(typed, list(entries))}
    if wanted := terms.terms(typed):
        for review, entry in entries.items():
            authors = catalog.paper_of(entry).details.authors
            text = terms.fold([entry.card.paper, entry.title, entry.heading, *authors])
            if all(word in text for word in wanted):
                found.setdefault(review, entry)
    return list(found.values())


def is_hold_found(catalog: Catalog, hold: Hold, typed: str) -> bool:
    papers = [paper.id for paper in hold.papers]
    reviews = [r.card.id for paper in papers for r in catalog.content.reviews.get(paper, ())]
    if ids.loose_paper(typed) in map(ids.loose_paper, papers) or _named(typed, reviews):
        return True
    names = (name for paper in hold.papers for name in (paper.id, paper.title, *paper.authors))
    text = terms.fold([hold.subject, *names])
    return all(word in text for word in terms.terms(typed))


def _named(typed: str, reviews: list[str]) -> list[str]:
    inside = _NAMED_REVIEW.search(typed)
    name = (inside[1] or inside[2]) if inside else typed.strip()
    is_exact_enough = len(name) >= _SHORTEST_START or name in reviews
    return ids.named_reviews(name, reviews) if is_exact_enough else []
