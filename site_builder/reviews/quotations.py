"""Takes quotations of kept-back text out of what people wrote: replies, issues and pages.

People quote in part and add markup, so texts are compared by their words alone. Words that a
review or its paper still publishes are no secret, and stay.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from site_builder.model import vocabulary
from site_builder.reviews import copies
from site_builder.text.likeness import FILLER

_RUN = 6  # words in a row that make a quotation without quotation marks
# How many words of such a run must be more than filler. Machine reviews share many stock phrases,
# so a text that is not about the passage's own paper needs more.
_TELLING, _TELLING_ELSEWHERE = 4, 6
_LONG_RUN = 30  # so many words in a row are a quotation whatever they are
_QUOTED = re.compile(r'“[^“”]*”|"[^"]*"|‘[^‘’]*’|«[^«»]*»|(?<!\w)\'[^\']*\'|(?:^ *>.*\n?)+', re.M)
# The first three are markup that may stand between words: a link's address, a footnote, an entity.
_TOKEN = re.compile(rf"\]\([^\s()]*|\[\^\w+\]|&#?\w+;|(?P<word>{copies.WORD.pattern})")

_Words = tuple[str, ...]


class Passage(NamedTuple):
    paper: str
    text: str
    mark: str  # what stands in its place


class _Quotation(NamedTuple):
    start: int  # counted in words
    end: int
    passage: Passage


class KeptBackText:
    def __init__(self, passages: list[Passage], published: Callable[[str], Iterable[str]]) -> None:
        """`published(paper)` gives the texts that the site shows of a paper."""
        self._passages, self._published = passages, published
        self._published_words: dict[str, str] = {"": ""}

    def without_quotations(self, text: str, about: str = "") -> tuple[str, list[Passage]]:
        """The text with a mark for each quotation, and the passages. `about` is its own paper."""
        if not (self._passages and text):
            return text, []
        tokens = [token for token in _TOKEN.finditer(text) if token["word"]]
        words = tuple(token[0].casefold() for token in tokens)
        candidates = {
            *self._runs(words, about),
            *self._sentences(words),
            *self._quoted(text, tokens),
        }
        quotations = sorted(
            quotation
            for quotation in candidates
            if not self._is_public(words[quotation.start : quotation.end], quotation.passage, about)
        )
        pieces: list[str] = []
        position = 0
        for start, end, passage in quotations:
            if tokens[start].start() >= position:
                pieces += text[position : tokens[start].start()], passage.mark
            position = max(position, tokens[end - 1].end())
        revised = "".join(pieces) + text[position:]
        for mark in vocabulary.MARKS if quotations else ():  # or Markdown would see a link
            revised = re.sub(rf"(?<={re.escape(mark)})(?=[(\[:])", " ", revised)
        return revised, [quotation.passage for quotation in quotations]

    @cached_property
    def _by_words(self) -> dict[str, Passage]:
        return {copies.spaced(copies.words_of(passage.text)): passage for passage in self._passages}

    @cached_property
    def _by_run(self) -> dict[_Words, Passage]:
        return {run: p for words, p in self._by_words.items() for run in _runs_of(words.split())}

    @cached_property
    def _pairs(self) -> set[tuple[str, str]]:
        return {pair for words in self._by_words for pair in pairwise(words.split())}

    @cached_property
    def _plain_sentences(self) -> dict[_Words, Passage]:
        """Those that are too short, or have too much filler, for a run to find them."""
        sentences = (
            (tuple(copies.words_of(sentence)), passage)
            for passage in self._passages
            for sentence in (passage.text, *copies.sentences_of(passage.text))
            if len(sentence) >= copies.QUOTATION
        )
        return {words: own for words, own in sentences if _telling(words) < _TELLING_ELSEWHERE}

    @cached_property
    def _lengths_by_start(self) -> dict[_Words, set[int]]:
        """The lengths of the plain sentences, by their first two words."""
        lengths = defaultdict(set)
        for words in self._plain_sentences:
            lengths[words[:2]].add(len(words))
        return lengths

    def _runs(self, words: _Words, about: str) -> Iterator[_Quotation]:
        matches = enumerate(map(self._by_run.get, _runs_of(words)))
        for _, group in groupby(matches, key=lambda match: match[1] is not None):
            (start, passage), *rest = group
            end = start + len(rest) + _RUN
            needed = _TELLING if passage and passage.paper == about else _TELLING_ELSEWHERE
            if passage and _telling(words[start:end]) >= needed:
                yield _Quotation(start, end, passage)

    def _sentences(self, words: _Words) -> Iterator[_Quotation]:
        for start in range(len(words)):
            for length in self._lengths_by_start.get(words[start : start + 2], ()):
                if passage := self._plain_sentences.get(sentence := words[start : start + length]):
                    yield _Quotation(start, start + len(sentence), passage)

    def _quoted(self, text: str, tokens: list[re.Match[str]]) -> Iterator[_Quotation]:
        """What stands in quotation marks needs to be no longer than a copy in a review does."""
        starts = [token.start() for token in tokens]
        for quoted in _QUOTED.finditer(text):
            start, end = (bisect_left(starts, edge) for edge in quoted.span())
            words = [token[0].casefold() for token in tokens[start:end]]
            wanted = copies.spaced(words)
            passage = self._by_words.get(wanted) if len(words) > 1 else None
            is_long = len(wanted.strip()) >= copies.QUOTATION
            # The pairs rule most quoted words out, which saves a search of every passage.
            if not passage and is_long and self._pairs.issuperset(pairwise(words)):
                passage = next((p for own, p in self._by_words.items() if wanted in own), None)
            if passage:
                yield _Quotation(start, end, passage)

    def _is_public(self, words: _Words, passage: Passage, about: str) -> bool:
        for paper in {passage.paper, about} - self._published_words.keys():
            texts = map(copies.words_of, self._published(paper))
            self._published_words[paper] = "|".join(map(copies.spaced, texts))
        return any(copies.spaced(words) in self._published_words[p] for p in (passage.paper, about))


def _runs_of(words: Sequence[str]) -> Iterator[_Words]:
    return zip(*(words[start:] for start in range(_RUN)), strict=False)


def _telling(words: _Words) -> int:
    if len(words) >= _LONG_RUN:
        return len(words)
    return sum(word not in FILLER and (len(word) > 2 or word.isdigit()) for word in words)
