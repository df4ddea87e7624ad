"""Finds each of some hundred short words in a text.

A search for one word after another took as long as all the rest of reading a record. The libraries
that do it in one pass lack wheels for Alpine or for the newest Python.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator

import numpy as np
from numpy.typing import NDArray

# A cue is looked up by its first four bytes, or by its first six if it has so many.
_KEY_LENGTHS = (4, 6)
_HASH_BITS = 18
_MIXER = 0x9E3779B97F4A7C15  # Fibonacci hashing


def _hashes(text: bytes, length: int) -> NDArray[np.int64]:
    """For each offset, a hash of the `length` bytes that start there."""
    eight_bytes = np.ndarray(len(text), "<u8", text + bytes(7), strides=1)
    # The shift makes the bytes beyond `length` overflow, and so drop out.
    mixed: NDArray[np.uint64] = eight_bytes * np.uint64((_MIXER << 8 * (8 - length)) % 2**64)
    mixed >>= np.uint64(64 - _HASH_BITS)
    return mixed.view(np.int64)


class Cues:
    def __init__(self, cues: Collection[bytes]) -> None:
        self._by_key: dict[bytes, list[bytes]] = defaultdict(list)
        self._is_key = {length: np.zeros(2**_HASH_BITS, bool) for length in _KEY_LENGTHS}
        for cue in cues:
            length = max(length for length in _KEY_LENGTHS if length <= len(cue))
            self._by_key[cue[:length]].append(cue)
            self._is_key[length][_hashes(cue, length)[0]] = True

    def find(self, text: bytes) -> Iterator[tuple[int, bytes]]:
        """The offset of each cue in the text, with that cue."""
        for length, is_key in self._is_key.items():
            for at in is_key.take(_hashes(text, length)).nonzero()[0].tolist():
                for cue in self._by_key.get(text[at : at + length], ()):
                    if text.startswith(cue, at):
                        yield at, cue
