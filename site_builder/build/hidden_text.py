"""All the text that a site keeps back, and what of it the editor's texts quote.

That is what is redacted or withheld, and the whole of each review that is held, withdrawn, in doubt
or waiting.
"""

from collections.abc import Collection, Iterator
from functools import cached_property

from site_builder import ids
from site_builder.build.published_words import PublishedWords
from site_builder.build.record_cache import RecordCache
from site_builder.digests import unpacked
from site_builder.editions.fates import Fates
from site_builder.model.edition import Runs
from site_builder.model.fate import Fate
from site_builder.model.review import TextKind
from site_builder.model.vocabulary import REMOVED, WITHHELD
from site_builder.records import field_paths
from site_builder.screening.checked import CheckedReview
from site_builder.screening.redaction import phrases, removal
from site_builder.screening.redaction.phrases import Phrases
from site_builder.screening.redaction.pins import pin_of
from site_builder.screening.redaction.quotations import LONG_RUN, HiddenPassage, HiddenText, Revised
from site_builder.screening.redaction.readings import Quoter, readings_of


class KeptText:
    def __init__(self, fates: Fates, records: RecordCache) -> None:
        self._fates, self._records = fates, records
        self._before = fates.content.editorial.editions.kept_back
        self._reviews = [p.review for p in fates if p.fate is not Fate.UNSELECTED]
        self._unshown = [
            p.review for p in fates.not_live if not (p.is_shown or p.fate is Fate.UNSELECTED)
        ]

    def revised(self, quoters: Collection[Quoter]) -> dict[Quoter, Revised]:
        """Those of the texts that quote something, without their quotations."""
        before = self._before
        has_gaps = any(review.charges or review.removed_passages for review in self._reviews)
        if not (has_gaps or self._unshown or self._deleted or before.quotations or before.runs):
            return {}
        readings = [reading for quoter in quoters for reading in readings_of(quoter)]
        clues = Phrases({clue for reading in readings for clue in reading.clues()})
        passages = self._passages(clues, {quoter.about for quoter in quoters}) if readings else ()
        remembered = (own for own in before.quotations if not self._is_released(own.paper))
        hidden = HiddenText(passages, remembered, self._runs_of_gone_text())
        return hidden.revised(readings, PublishedWords(self._fates, self._records).among)

    def _passages(self, clues: Phrases, subjects: set[str]) -> Iterator[HiddenPassage]:
        """Thousands of reviews may wait, so only those texts are given that may be quoted."""

        def may_be_quoted(paper: str, text: str) -> bool:
            return paper in subjects or bool(clues.found_in(text))

        for is_deleted, reviews in ((True, self._deleted), (False, self._unshown)):
            for review in reviews:
                paper, stored = review.card.paper, self._records.whole_review(review)
                everything = " ".join(field_paths.texts(stored.review).values())
                is_likely = is_deleted or may_be_quoted(paper, everything)  # a quicker first test
                for text in self._own_words(review) if is_likely else ():
                    if may_be_quoted(paper, text):
                        yield HiddenPassage(paper, text, WITHHELD, False, is_deleted)
        for review in self._reviews:  # the unshown ones too
            paper = review.card.paper
            for charge in (charge for charge in review.charges if charge.is_withheld):
                quotable = [text for text in charge.paragraphs if may_be_quoted(paper, text)]
                yield from (HiddenPassage(paper, text, WITHHELD, False) for text in quotable)
                short = (s for s in charge.sentences.values() if s.count(" ") < LONG_RUN)
                yield from (HiddenPassage(paper, sentence, WITHHELD) for sentence in short)
        for review in self._reviews:
            yield from (
                HiddenPassage(review.card.paper, p, REMOVED) for p in review.removed_passages
            )

    def _own_words(self, review: CheckedReview) -> list[str]:
        """Not its labels, nor the titles that it cites."""
        texts = removal.followed_texts(self._records.whole_review(review).review).items()
        own = [text for path, text in texts if field_paths.kind_of(path) is not TextKind.NAME]
        paragraphs = (paragraph for charge in review.charges for paragraph in charge.paragraphs)
        return [*own, *paragraphs, *review.removed_passages]

    # Text that is gone from the folder

    @cached_property
    def _deleted(self) -> list[CheckedReview]:
        """The held and withdrawn reviews that were deleted before any edition could note them."""

        def is_removed(review: CheckedReview) -> bool:
            notes = (file.note for file in self._fates.notes.get(review.card.paper, ()))
            return any(
                note.scope == "paper" or ids.named_reviews(note.review, [review.card.id])
                for note in notes
                if note.kind.removes
            )

        removed = list(filter(is_removed, self._records.former_reviews))
        known = {*map(_key, self._reviews), *self._before.runs} if removed else ()
        return [review for review in removed if _key(review) not in known]

    def _is_released(self, paper: str) -> bool:
        """Whether the paper is on the site, and no note keeps anything of it back any more."""
        notes = (file.note for file in self._fates.notes.get(paper, ()))
        is_shown = any(placed.is_shown for placed in self._fates.papers.get(paper, ()))
        return is_shown and not any(note.redact or note.kind.removes for note in notes)

    def _runs_of_gone_text(self) -> dict[bytes, HiddenPassage]:
        present = {key for key, *_ in self._sources()}
        return {
            run: HiddenPassage(runs.paper, "", REMOVED)
            for key, runs in self._before.runs.items()
            if key not in present and not self._is_released(runs.paper)
            for run in unpacked(runs.digests, phrases.DIGEST_BYTES)
        }

    def _sources(self) -> Iterator[tuple[str, CheckedReview, str | None]]:
        """Each text that editions remember: its key, its review, and any redacted passage."""
        removed = (placed.review for placed in self._fates.not_live if placed.fate.is_removed)
        yield from ((_key(review), review, None) for review in (*removed, *self._deleted))
        for review in self._reviews:
            yield from ((pin_of(text), review, text) for text in review.removed_passages)

    def new_runs(self) -> dict[str, Runs]:
        """What the next edition must remember, in case a record is deleted or reworded."""
        found = {}
        for key, review, passage in self._sources():
            if key not in self._before.runs:
                texts = [passage] if passage else self._own_words(review)
                found[key] = Runs(review.card.paper, phrases.packed_digests(texts))
        return found


def _key(review: CheckedReview) -> str:
    return review.content_digest.hex()
