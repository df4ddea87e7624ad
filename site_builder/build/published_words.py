"""Tells which phrases the site publishes, in a review or in its paper's title or abstract."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from msgspec import Struct

from site_builder.build.record_cache import RecordCache
from site_builder.digests import digest
from site_builder.editions.fates import Fates
from site_builder.records import field_paths
from site_builder.screening.checked import CheckedReview
from site_builder.screening.redaction.phrases import Phrases, Words
from site_builder.screening.redaction.quotations import Phrase
from site_builder.store import Shelf


class _Search(Struct):
    """A search of the whole site. The cache keeps it, as reading every review takes seconds."""

    texts: set[bytes] = set()  # a digest of each review with its paper's title and abstract
    absent: set[Words] = set()  # from all those texts
    found: dict[Words, bytes] = {}  # each with one text that has it


class PublishedWords:
    def __init__(self, fates: Fates, records: RecordCache) -> None:
        self._fates, self._records = fates, records

    def among(self, wanted: set[Phrase]) -> set[Phrase]:
        """Most such phrases are in their own paper's reviews, so the whole site is read last."""
        by_paper: dict[str, set[Words]] = defaultdict(set)
        for phrase in wanted:
            by_paper[phrase.paper].add(phrase.words)
        for paper, own in by_paper.items():
            shown = (p.review for p in self._fates.papers.get(paper, ()) if p.is_shown)
            by_paper[paper] = Phrases(own).found_in(self._text_of(paper, shown))
        at_home = {phrase for phrase in wanted if phrase.words in by_paper[phrase.paper]}
        others = {phrase for phrase in wanted - at_home if not phrase.accuses}
        elsewhere = self._search({phrase.words for phrase in others}).found if others else {}
        return at_home | {phrase for phrase in others if phrase.words in elsewhere}

    def _text_of(self, paper: str, reviews: Iterable[CheckedReview]) -> str:
        details, load = self._fates.content.details_of(paper), self._records.whole_review
        texts = (text for own in reviews for text in field_paths.texts(load(own).review).values())
        return " ".join((details.title, details.abstract, *texts))

    def _search(self, wanted: set[Words]) -> _Search:
        """A review that the last search has read is read again only for a new phrase."""
        shelf: Shelf[_Search] = self._records.cache.shelf("published words", _Search)
        last, reviews = shelf.get() or _Search(), {}
        for placed in self._fates.shown:
            details = self._fates.content.details_of(placed.card.paper)
            reviews[digest((placed.card.digest, details.title, details.abstract))] = placed.review
        found = {words: text for words, text in last.found.items() if text in reviews}
        # The last search's phrases stay in, because a preview and a build ask for different ones.
        wanted = wanted | last.absent
        for texts, known in ((reviews.keys() - last.texts, set()), (last.texts, last.absent)):
            sought = Phrases(wanted - known - found.keys())
            for text in texts:
                review = reviews.get(text) if sought else None
                if review and (own := sought.found_in(self._text_of(review.card.paper, [review]))):
                    found |= dict.fromkeys(own, text)
                    sought = Phrases(wanted - known - found.keys())
        search = _Search(set(reviews), wanted - found.keys(), found)
        if search != last:
            with suppress(OSError):  # only the next search is slower for it
                shelf.put(search)
        return search
