"""Gathers the redacted and withheld text of all reviews, which no text of a person may quote."""

from collections.abc import Callable, Iterator

from site_builder.catalog.distinct import LocatedRecord, LocatedReview
from site_builder.model import vocabulary
from site_builder.model.paper import Paper
from site_builder.reviews import field_paths
from site_builder.reviews.admit import StoredReview
from site_builder.reviews.quotations import KeptBackText, Passage


def kept_back_text(
    known: dict[str, list[LocatedReview]],
    papers: dict[str, Paper],
    load_review: Callable[[LocatedRecord], StoredReview],
) -> KeptBackText:
    redacted, withheld = list[Passage](), list[Passage]()
    for paper, reviews in sorted(known.items()):
        for review in reviews:
            checked = review.found.checked
            if checked.removed:
                redacted += (Passage(paper, text, vocabulary.REMOVED) for text in checked.removed)
            for charge in checked.charges:
                if charge.is_withheld:
                    withheld.append(Passage(paper, charge.sentence, vocabulary.WITHHELD))

    def published(paper: str) -> Iterator[str]:
        if paper in papers:
            yield from (papers[paper].title, papers[paper].abstract)
        for review in known.get(paper, ()):
            yield from field_paths.strings(load_review(review.found).review)

    # Of two passages with the same words the later gives the mark, so the redacted come last.
    return KeptBackText(withheld + redacted, published)
