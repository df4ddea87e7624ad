"""Finds each of some hundred short words in a text.

A search for one word after another took as long as all the rest of reading a record. The libraries
that do it in one pass lack wheels for Alpine or for the newest Python.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

# A cue is looked up by as many of its first bytes as it has, among these lengths.
_KEY_LENGTHS = (4, 5, 6, 8)
_HASH_BITS = 16
_MIXER = 0x9E3779B97F4A7C15  # Fibonacci hashing
# The shift makes the bytes beyond each length overflow, and so drop out.
_MIXERS = np.array([[(_MIXER << 8 * (8 - length)) % 2**64] for length in _KEY_LENGTHS], np.uint64)


def _rough_hashes(text: bytes) -> NDArray[np.uint16]:
    """For each offset, a hash of the four bytes that start there."""
    codes = np.frombuffer(text, np.uint8).astype(np.uint16)
    pairs = codes[:-1] * np.uint16(131) + codes[1:]
    hashes: NDArray[np.uint16] = pairs[:-2] * np.uint16(40503) + pairs[2:]
    return hashes


def _hashes(text: bytes, offsets: NDArray[np.intp]) -> NDArray[np.int64]:
    """A row for each of the key lengths, with a hash of the key at each of the offsets."""
    eight_bytes = np.ndarray(len(text), "<u8", text + bytes(7), strides=1)
    mixed: NDArray[np.uint64] = eight_bytes[offsets] * _MIXERS >> np.uint64(64 - _HASH_BITS)
    return mixed.view(np.int64)


class Cues:
    """Two sieves of hashes leave the few offsets at which the text is compared with the cues."""

    def __init__(self, cues: Collection[bytes]) -> None:
        self._by_key: dict[bytes, list[bytes]] = defaultdict(list)
        self._may_start, self._is_key = np.zeros((2, 2**_HASH_BITS), bool)
        for cue in cues:
            row = bisect_right(_KEY_LENGTHS, len(cue)) - 1
            self._by_key[cue[: _KEY_LENGTHS[row]]].append(cue)
            self._may_start[_rough_hashes(cue)[0]] = True
            self._is_key[_hashes(cue, np.zeros(1, np.intp))[row]] = True

    def find(self, text: bytes) -> list[tuple[int, bytes]]:
        """The offset of each cue in the text, with that cue."""
        offsets = self._may_start.take(_rough_hashes(text)).nonzero()[0]
        rows, columns = self._is_key.take(_hashes(text, offsets)).nonzero()
        return [
            (at, cue)
            for row, at in zip(rows.tolist(), offsets[columns].tolist(), strict=True)
            for cue in self._by_key.get(text[at : at + _KEY_LENGTHS[row]], ())
            if text.startswith(cue, at)
        ]
