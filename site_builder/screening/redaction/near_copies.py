"""Finds a redacted sentence that has come back with a few words changed, or inside a longer one.

Such a match is no proof, so the field is withheld for the editor to decide, and is not removed.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import pairwise

from site_builder.model import vocabulary
from site_builder.screening.redaction import copies
from site_builder.text import sentences

_MIN_LIKENESS = 0.75  # the share of words that two sentences have in the same order
_FEWEST_WORDS = 4
_FEWEST_WORDS_INSIDE = 6  # for a sentence to be looked for inside a longer one
# These three keep the cost linear in the length of the texts.
_MOST_WORDS = 80  # a longer sentence is compared in parts
_MOST_PER_PAIR = 50  # sentences that are listed under one pair of words
_MOST_COMPARED = 8  # for each sentence, the redacted ones that share the most pairs with it

_Words = tuple[str, ...]


def _sentences_with_words(text: str) -> Iterator[tuple[str, _Words]]:
    """Each sentence as typed, with its words. A long sentence comes in overlapping parts."""
    found = sentences.split(text)
    # A short text also counts whole, as each of its sentences may be too short to count.
    if len(found) > 1 and len(text) < 300:
        found.append(text)
    step = _MOST_WORDS // 2
    for sentence in found:
        words = copies.words_of(sentence.replace(vocabulary.REMOVED, " "))
        for start in range(0, max(len(words) - step, 1), step):
            if len(part := tuple(words[start : start + _MOST_WORDS])) >= _FEWEST_WORDS:
                yield sentence, part


def _are_alike(first: _Words, second: _Words) -> bool:
    matcher = SequenceMatcher(None, first, second, autojunk=False)
    if matcher.ratio() >= _MIN_LIKENESS:
        return True
    shorter = min(len(first), len(second))
    words_in_shared_runs = sum(run.size for run in matcher.get_matching_blocks() if run.size > 1)
    return shorter >= _FEWEST_WORDS_INSIDE and words_in_shared_runs >= _MIN_LIKENESS * shorter


class RedactedSentences:
    """The sentences of redacted text, indexed by each pair of adjacent words."""

    def __init__(self, passages: Iterable[str]) -> None:
        self._by_word_pair: dict[tuple[str, str], list[_Words]] = defaultdict(list)
        for words in sorted(
            {words for passage in passages for _, words in _sentences_with_words(passage)}
        ):
            for pair in set(pairwise(words)):
                if len(self._by_word_pair[pair]) < _MOST_PER_PAIR:
                    self._by_word_pair[pair].append(words)

    def near_copy_in(self, text: str) -> str:
        """The text's first sentence that is much like a redacted one. Empty if there is none."""
        if not self._by_word_pair:
            return ""
        for sentence, words in _sentences_with_words(text):
            pairs = dict.fromkeys(pairwise(words))
            shared_pairs = Counter(
                redacted for pair in pairs for redacted in self._by_word_pair.get(pair, ())
            )
            candidates = (
                redacted
                for redacted, count in shared_pairs.most_common(_MOST_COMPARED)
                if 4 * count >= min(len(words), len(redacted))
            )
            if any(_are_alike(words, redacted) for redacted in candidates):
                return sentence
        return ""
