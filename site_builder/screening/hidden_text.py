"""Gathers the hidden text of all reviews, redacted or withheld, which no person may quote."""

from collections.abc import Callable, Iterable, Iterator

from site_builder.model import vocabulary
from site_builder.model.edition import RemovedQuotation
from site_builder.model.paper import Paper
from site_builder.records import field_paths
from site_builder.screening.checked import CheckedReview, StoredReview
from site_builder.screening.distinct import ReviewsByPaper
from site_builder.screening.redaction.quotations import HiddenPassage, HiddenText


def hidden_text(
    known: ReviewsByPaper,
    details: dict[str, Paper],
    load_review: Callable[[CheckedReview], StoredReview],
    remembered: Iterable[RemovedQuotation],
) -> HiddenText:
    redacted, withheld = list[HiddenPassage](), list[HiddenPassage]()
    for paper, reviews in sorted(known.items()):
        for review in reviews:
            for text in review.removed_passages:
                redacted.append(HiddenPassage(paper, text, vocabulary.REMOVED))
            for charge in review.charges:
                if charge.is_withheld:
                    withheld.append(HiddenPassage(paper, charge.sentence, vocabulary.WITHHELD))

    def published_texts(paper: str) -> Iterator[str]:
        if paper in details:
            yield from (details[paper].title, details[paper].abstract)
        for review in known.get(paper, ()):
            yield from field_paths.texts(load_review(review).review).values()

    # Of two passages with the same words the later gives the mark, so the redacted come last.
    return HiddenText(withheld + redacted, published_texts, remembered)
