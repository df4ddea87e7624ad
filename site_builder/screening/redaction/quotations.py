"""Removes quotations of kept-back text from what may quote it: notes, issues, pages and stages.

People quote in part and add markup, so texts are compared by their words alone. A quotation is a
run of words, a whole sentence, or words in quotation marks. Words that are published anyway are no
secret, and stay.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import groupby, pairwise
from typing import NamedTuple

from site_builder.digests import short_digest
from site_builder.model import vocabulary
from site_builder.model.edition import RemovedQuotation
from site_builder.screening.charges.check import find_charges
from site_builder.screening.redaction import copies, phrases
from site_builder.screening.redaction.copies import MIN_QUOTATION_LENGTH
from site_builder.screening.redaction.phrases import RUN_LENGTH, Words, runs_of
from site_builder.screening.redaction.readings import Quoter, Range, Reading, is_clue
from site_builder.text import cutting, sentences
from site_builder.text.likeness import FILLER

# How many words of a run must be "telling", which means not filler. Machine reviews share many
# stock phrases, so a text that is not about the passage's own paper needs more.
_TELLING, _TELLING_ELSEWHERE = 4, 6
LONG_RUN = 8  # so many words in a row are a quotation whatever they are


class HiddenPassage(NamedTuple):
    """A text from a review of `paper` that is kept back."""

    paper: str
    text: str
    mark: str  # shown in place of a quotation of the text
    # It was redacted, or is a charge. Its short sentences then count in a text on any subject.
    is_singled_out: bool = True
    is_deleted: bool = False  # its record is gone, and only the cache still has it


class Phrase(NamedTuple):
    """Words that are taken out unless they are published."""

    words: Words
    paper: str  # of the kept-back text that has them
    # A charge against the very paper that the quoter is about. That another paper's review
    # makes the same charge does not publish this one.
    accuses: bool


class Revised(NamedTuple):
    text: str
    quoted: list[HiddenPassage]
    removed: set[RemovedQuotation]


class _Match(NamedTuple):
    """If the words of `piece` are not published, all of `pieces` go."""

    piece: Range
    pieces: list[Range]
    passage: HiddenPassage


class HiddenText:
    """Passages that are kept back, and the digests of some that are gone."""

    def __init__(
        self,
        passages: Iterable[HiddenPassage],
        remembered: Iterable[RemovedQuotation] = (),
        remembered_runs: Mapping[bytes, HiddenPassage] = {},
    ) -> None:
        """Of two passages with the same words, the later is the one that counts as quoted."""
        self._passages = {own: copies.spaced(copies.words_of(own.text)) for own in passages}
        self._remembered_runs = remembered_runs
        self._remembered = defaultdict(list)
        for quotation in remembered:
            self._remembered[quotation.start].append(quotation)
        self._by_run = {
            run: passage
            for passage, words in self._passages.items()
            for run in runs_of(words.split())
        }
        self._word_pairs = {
            pair for own in self._passages.values() for pair in pairwise(own.split())
        }
        # By their first two words, the sentences that are too short to be found as a run.
        self._short: dict[Words, dict[Words, HiddenPassage]] = defaultdict(dict)
        for passage in self._passages:
            for sentence in (passage.text, *sentences.split(passage.text)):
                words = tuple(copies.words_of(sentence))
                if len(sentence) >= MIN_QUOTATION_LENGTH and len(words) < LONG_RUN:
                    self._short[words[:2]][words] = passage

    def revised(
        self, readings: Iterable[Reading], published: Callable[[set[Phrase]], Collection[Phrase]]
    ) -> dict[Quoter, Revised]:
        """The texts that quote something. `published` gives those of the phrases that may stay."""
        found = [
            (reading, match, _phrase(reading, match))
            for reading in readings
            for find in (self._runs, self._sentences, self._marked, self._of_gone_passages)
            for match in find(reading)
        ]
        may_stay = published({phrase for *_, phrase in found}) if found else ()
        by_quoter: dict[Quoter, dict[Reading, list[_Match]]] = defaultdict(
            lambda: defaultdict(list)
        )
        for reading, match, phrase in found:
            if phrase not in may_stay:
                by_quoter[reading.quoter][reading].append(match)
        return {quoter: _without(quoter, matches) for quoter, matches in by_quoter.items()}

    def _runs(self, reading: Reading) -> Iterator[_Match]:
        """Stretches in which every `RUN_LENGTH` words in a row are in a passage."""
        sources = list(map(self._by_run.get, runs_of(reading.words)))
        for is_hidden, group in groupby(range(len(sources)), lambda n: bool(sources[n])):
            start, *rest = group
            end, passage = start + len(rest) + RUN_LENGTH, sources[start]
            if is_hidden and passage and _is_quotation(reading, (start, end), passage):
                for piece in _windows(start, end):
                    yield _Match(piece, [piece], sources[piece[0]] or passage)

    def _sentences(self, reading: Reading) -> Iterator[_Match]:
        for start, pair in enumerate(pairwise(reading.words)) if self._short else ():
            for words, passage in self._short[pair].items() if pair in self._short else ():
                piece = start, start + len(words)
                counts = passage.is_singled_out or passage.paper == reading.quoter.about
                if counts and reading.of(piece) == words:
                    yield _Match(piece, [piece], passage)

    def _marked(self, reading: Reading) -> Iterator[_Match]:
        """Words in quotation marks that are a whole passage, or enough of one."""
        for pieces in reading.in_quotation_marks:
            spaced = {piece: copies.spaced(reading.of(piece)) for piece in pieces}
            # The pairs rule most quoted words out, which saves a search of every passage.
            possible = [p for p in pieces if self._word_pairs.issuperset(pairwise(reading.of(p)))]
            clues = [spaced[p] for p in possible if 1 < p[1] - p[0] < LONG_RUN]
            has_run = any(end - start >= LONG_RUN for start, end in possible)
            for passage, words in (
                self._passages.items() if clues or (has_run and pieces[1:]) else ()
            ):
                own = [piece for piece in possible if spaced[piece] in words]
                is_whole = passage.is_singled_out and clues == [words]
                length = sum(len(spaced[piece].strip()) for piece in own)
                has_clue = any(is_clue(reading.of(piece)) for piece in own)
                if is_whole or (has_clue and length >= MIN_QUOTATION_LENGTH):
                    short = [(start, end) for start, end in own if end - start < LONG_RUN]
                    yield from (_Match(w, [w, *short], passage) for p in own for w in _windows(*p))

    def _of_gone_passages(self, reading: Reading) -> Iterator[_Match]:
        """While a passage is there, the other rules decide alone."""
        words = reading.words
        for start, run in enumerate(runs_of(words)) if self._remembered_runs else ():
            passage = self._remembered_runs.get(phrases.digest_of(run))
            if passage and run not in self._by_run:
                piece = start, start + RUN_LENGTH
                yield _Match(piece, [piece], passage)
        for start in range(len(words)) if self._remembered else ():
            for known in self._remembered.get(short_digest(words[start : start + 2]), ()):
                run = words[start : start + known.length]
                spaced = copies.spaced(run)
                if (
                    _as_remembered(known.paper, run) == known
                    and (len(spaced) > MIN_QUOTATION_LENGTH or start in reading.quoted_words)
                    and not any(spaced in passage for passage in self._passages.values())
                ):
                    passage = HiddenPassage(known.paper, "", vocabulary.REMOVED)
                    pieces = _windows(start, start + known.length)
                    yield from (_Match(piece, [piece], passage) for piece in pieces)


def _is_charge(words: Words) -> bool:
    return bool(find_charges([" ".join(words)], about=""))


def _is_quotation(reading: Reading, piece: Range, passage: HiddenPassage) -> bool:
    words = reading.of(piece)
    telling = sum(word not in FILLER and (len(word) > 2 or word.isdigit()) for word in words)
    return (
        len(words) >= LONG_RUN
        or telling >= (_TELLING if reading.quoter.is_about(passage.paper) else _TELLING_ELSEWHERE)
        or reading.quoted_words.issuperset(range(*piece))
        or _is_charge(words)
    )


def _windows(start: int, end: int) -> list[Range]:
    """A long quotation is weighed `LONG_RUN` words at a time, as part of it may be published."""
    starts = range(start, max(end - LONG_RUN, start) + 1)
    return [(first, min(first + LONG_RUN, end)) for first in starts]


def _phrase(reading: Reading, match: _Match) -> Phrase:
    words, paper = reading.of(match.piece), match.passage.paper
    return Phrase(words, paper, reading.quoter.about == paper and _is_charge(words))


def _without(quoter: Quoter, matches: dict[Reading, list[_Match]]) -> Revised:
    cuts, removed = [], set()
    for reading, own in matches.items():
        stretches: list[tuple[int, int, HiddenPassage]] = []
        for start, end, passage in sorted({(*p, m.passage) for m in own for p in m.pieces}):
            if stretches and start < stretches[-1][1]:
                start, last_end, passage = stretches.pop()
                end = max(end, last_end)
            stretches.append((start, end, passage))
        for start, end, passage in stretches:
            cuts.append(
                (reading.tokens[start].start(), reading.tokens[end - 1].end(), passage.mark)
            )
            removed.add(_as_remembered(passage.paper, reading.words[start:end]))
    quoted = {match.passage: None for own in matches.values() for match in own}
    return Revised(cutting.with_marks(quoter.text, cuts), list(quoted), removed)


def _as_remembered(paper: str, words: Words) -> RemovedQuotation:
    return RemovedQuotation(paper, short_digest(words[:2]), len(words), short_digest(words))
