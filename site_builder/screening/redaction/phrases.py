"""Runs of words: finds many phrases in a text at once, and keeps digests of a text's runs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from xxhash import xxh3_64_digest

from site_builder.screening.redaction import copies

RUN_LENGTH = 6  # words
# Only every third run gets a digest. Any eight words in a row still hold one, and nobody can guess
# the text from its digests word by word.
_STEP = 3
DIGEST_BYTES = 6

Words = tuple[str, ...]


def runs_of(words: Sequence[str]) -> Iterator[Words]:
    """Every `RUN_LENGTH` words in a row, overlapping."""
    return zip(*(words[start:] for start in range(RUN_LENGTH)), strict=False)


def digest_of(run: Words) -> bytes:
    """Editions store these, so the recipe never changes."""
    return xxh3_64_digest(" ".join(run).encode())[:DIGEST_BYTES]


def packed_digests(texts: Iterable[str]) -> bytes:
    all_runs = (list(runs_of(copies.words_of(text))) for text in texts)
    kept = {digest_of(run) for runs in all_runs for run in (*runs[::_STEP], *runs[-1:])}
    return b"".join(sorted(kept))


class Phrases:
    """A long phrase is looked up by its first run, and a short one by its longest word."""

    def __init__(self, phrases: Iterable[Words]) -> None:
        self._by_run: dict[Words, list[Words]] = defaultdict(list)
        self._by_word: dict[str, list[Words]] = defaultdict(list)
        for phrase in phrases:
            if len(phrase) >= RUN_LENGTH:
                self._by_run[phrase[:RUN_LENGTH]].append(phrase)
            else:
                self._by_word[max(phrase, key=len)].append(phrase)

    def __bool__(self) -> bool:
        return bool(self._by_run or self._by_word)

    def found_in(self, text: str) -> set[Words]:
        words = copies.words_of(text)
        likely = [self._by_run[run] for run in self._by_run.keys() & runs_of(words)]
        if self._by_word:
            likely += (self._by_word[word] for word in self._by_word.keys() & words)
        spaced = copies.spaced(words) if likely else ""
        return {phrase for own in likely for phrase in own if copies.spaced(phrase) in spaced}
