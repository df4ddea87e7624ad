"""Removes quotations of redacted or withheld text from what people wrote: replies, issues, pages.

People quote in part and add markup, so texts are compared by their words alone. A quotation is a
run of words, a whole sentence, or words in quotation marks. Words that a review or its paper still
publishes are no secret, and stay.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from site_builder.digests import short_digest
from site_builder.model import vocabulary
from site_builder.model.edition import RemovedQuotation
from site_builder.screening.redaction import copies
from site_builder.text import sentences
from site_builder.text.likeness import FILLER

_RUN_LENGTH = 6  # words in a row that make a quotation without quotation marks
# How many words of such a run must be "telling", which means not filler. Machine reviews share many
# stock phrases, so a text that is not about the passage's own paper needs more.
_TELLING, _TELLING_ELSEWHERE = 4, 6
_LONG_RUN = 30  # so many words in a row are a quotation whatever they are
# Text in any kind of quotation marks, or lines that start with Markdown's ">".
_IN_QUOTATION_MARKS = re.compile(
    r'“[^“”]*”|"[^"]*"|‘[^‘’]*’|«[^«»]*»|(?<!\w)\'[^\']*\'|(?:^ *>.*\n?)+', re.M
)
# A word, or markup that must not count as words: a link's address, a footnote, an entity.
_TOKEN = re.compile(rf"\]\([^\s()]*|\[\^\w+\]|&#?\w+;|(?P<word>{copies.WORD.pattern})")

_Words = tuple[str, ...]


class HiddenPassage(NamedTuple):
    """A redacted or withheld text from a review of `paper`."""

    paper: str
    text: str
    mark: str  # shown in place of a quotation of the text


class _Quotation(NamedTuple):
    start: int  # counted in words
    end: int
    passage: HiddenPassage


class HiddenText:
    """All the redacted and withheld passages of a site. The indexes are built on first use."""

    def __init__(
        self,
        passages: list[HiddenPassage],
        published: Callable[[str], Iterable[str]],
        remembered: Iterable[RemovedQuotation],
    ) -> None:
        """`published(paper)` gives the texts that the site shows of a paper.

        The `remembered` quotations stay out even if a new export has taken their passage away.
        """
        self.removed: set[RemovedQuotation] = set()  # of redacted text, from the texts so far
        self._passages, self._published = passages, published
        self._remembered = defaultdict(list)
        for quotation in remembered:
            self._remembered[quotation.start].append(quotation)
        self._published_words: dict[str, str] = {"": ""}  # by paper; "" is no paper

    def without_quotations(self, text: str, about: str = "") -> tuple[str, list[HiddenPassage]]:
        """The text with a mark in place of each quotation, and the passages that it quoted.

        `about` is the id of the paper that the text is about, if there is one.
        """
        if not ((self._passages or self._remembered) and text):
            return text, []
        tokens = [token for token in _TOKEN.finditer(text) if token["word"]]
        words = tuple(token[0].casefold() for token in tokens)
        candidates = {
            *self._quoted_runs(words, about),
            *self._quoted_sentences(words),
            *self._marked_quotations(text, tokens),
            *self._remembered_quotations(words),
        }
        quotations = [
            quotation
            for quotation in sorted(candidates, key=_in_order)
            if not self._is_public(words[quotation.start : quotation.end], quotation.passage, about)
        ]
        pieces: list[str] = []
        position = 0
        for start, end, passage in quotations:
            if tokens[start].start() >= position:
                pieces += text[position : tokens[start].start()], passage.mark
            position = max(position, tokens[end - 1].end())
            if passage.mark == vocabulary.REMOVED:
                self.removed.add(_as_remembered(passage.paper, words[start:end]))
        revised = "".join(pieces) + text[position:]
        if quotations:
            # A mark is in square brackets, so before "(", "[" or ":" Markdown would see a link.
            for mark in vocabulary.MARKS:
                revised = re.sub(rf"(?<={re.escape(mark)})(?=[(\[:])", " ", revised)
        return revised, [quotation.passage for quotation in quotations]

    @cached_property
    def _by_words(self) -> dict[str, HiddenPassage]:
        return {copies.spaced(copies.words_of(passage.text)): passage for passage in self._passages}

    @cached_property
    def _by_run(self) -> dict[_Words, HiddenPassage]:
        return {
            run: passage
            for words, passage in self._by_words.items()
            for run in _runs_of(words.split())
        }

    @cached_property
    def _word_pairs(self) -> set[tuple[str, str]]:
        return {pair for words in self._by_words for pair in pairwise(words.split())}

    @cached_property
    def _short_sentences(self) -> dict[_Words, HiddenPassage]:
        """The sentences that are too short, or have too much filler, to be found as a run."""
        found = (
            (tuple(copies.words_of(sentence)), passage)
            for passage in self._passages
            for sentence in (passage.text, *sentences.split(passage.text))
            if len(sentence) >= copies.MIN_QUOTATION_LENGTH
        )
        return {
            words: passage for words, passage in found if _count_telling(words) < _TELLING_ELSEWHERE
        }

    @cached_property
    def _lengths_by_start(self) -> dict[_Words, set[int]]:
        """The lengths of the short sentences, by their first two words."""
        lengths = defaultdict(set)
        for words in self._short_sentences:
            lengths[words[:2]].add(len(words))
        return lengths

    def _quoted_runs(self, words: _Words, about: str) -> Iterator[_Quotation]:
        """Stretches of the text in which every `_RUN_LENGTH` words in a row are in a passage."""
        matches = enumerate(map(self._by_run.get, _runs_of(words)))
        for _, group in groupby(matches, key=lambda match: match[1] is not None):
            (start, passage), *rest = group
            end = start + len(rest) + _RUN_LENGTH
            telling_needed = _TELLING if passage and passage.paper == about else _TELLING_ELSEWHERE
            if passage and _count_telling(words[start:end]) >= telling_needed:
                yield _Quotation(start, end, passage)

    def _quoted_sentences(self, words: _Words) -> Iterator[_Quotation]:
        for start in range(len(words)):
            for length in self._lengths_by_start.get(words[start : start + 2], ()):
                if passage := self._short_sentences.get(sentence := words[start : start + length]):
                    yield _Quotation(start, start + len(sentence), passage)

    def _marked_quotations(self, text: str, tokens: list[re.Match[str]]) -> Iterator[_Quotation]:
        """Words in quotation marks that are a whole passage, or a long enough part of one."""
        starts = [token.start() for token in tokens]
        for quoted in _IN_QUOTATION_MARKS.finditer(text):
            start, end = (bisect_left(starts, edge) for edge in quoted.span())
            words = [token[0].casefold() for token in tokens[start:end]]
            phrase = copies.spaced(words)
            passage = self._by_words.get(phrase) if len(words) > 1 else None
            is_long = len(phrase.strip()) >= copies.MIN_QUOTATION_LENGTH
            # The pairs rule most quoted words out, which saves a search of every passage.
            if not passage and is_long and self._word_pairs.issuperset(pairwise(words)):
                passage = next((p for whole, p in self._by_words.items() if phrase in whole), None)
            if passage:
                yield _Quotation(start, end, passage)

    def _remembered_quotations(self, words: _Words) -> Iterator[_Quotation]:
        """Those whose passage is gone. While it is there, the other rules decide alone."""
        for start in range(len(words)) if self._remembered else ():
            for known in self._remembered.get(short_digest(words[start : start + 2]), ()):
                run = words[start : start + known.length]
                if _as_remembered(known.paper, run) == known and not any(
                    copies.spaced(run) in passage for passage in self._by_words
                ):
                    passage = HiddenPassage(known.paper, "", vocabulary.REMOVED)
                    yield _Quotation(start, start + known.length, passage)

    def _is_public(self, words: _Words, passage: HiddenPassage, about: str) -> bool:
        """Whether the site shows these words anyway, for the passage's paper or for `about`."""
        for paper in {passage.paper, about} - self._published_words.keys():
            texts = map(copies.words_of, self._published(paper))
            self._published_words[paper] = "|".join(map(copies.spaced, texts))
        return any(copies.spaced(words) in self._published_words[p] for p in (passage.paper, about))


def _as_remembered(paper: str, words: _Words) -> RemovedQuotation:
    return RemovedQuotation(paper, short_digest(words[:2]), len(words), short_digest(words))


def _in_order(quotation: _Quotation) -> tuple[object, ...]:
    """A sort key. Words that two passages have are marked as withheld if one of them is."""
    start, end, passage = quotation
    return start, end, passage.paper, passage.mark != vocabulary.WITHHELD, passage.text


def _runs_of(words: Sequence[str]) -> Iterator[_Words]:
    """Every `_RUN_LENGTH` words in a row, overlapping."""
    return zip(*(words[start:] for start in range(_RUN_LENGTH)), strict=False)


def _count_telling(words: _Words) -> int:
    """How many of the words are not filler. In a long run, every word counts."""
    if len(words) >= _LONG_RUN:
        return len(words)
    return sum(word not in FILLER and (len(word) > 2 or word.isdigit()) for word in words)
