"""Cuts text into words with numpy, since an object for each word would be most of the work."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from site_builder.model.value import Value

_FIRST_BYTES = np.array([256**count - 1 for count in range(9)], np.uint64)  # masks
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class NumberedWords(Value, frozen=True):
    """The words of several reviews in a row, each as its index in a vocabulary."""

    vocabulary: bytes  # with a space between words
    indexes: bytes  # an array of `dtype`
    dtype: str
    lengths: list[int]  # how many words each review has

    def text(self) -> NDArray[np.uint32]:
        return np.frombuffer(self.indexes, self.dtype)


def numbered(reviews: list[bytes]) -> NumberedWords:
    """`reviews` have spaces between their words, which are told apart by their hashes."""
    text = b" ".join([b"", *reviews, b""])
    is_space = np.frombuffer(text, np.uint8) == ord(" ")
    starts, ends = (np.flatnonzero(is_space[1:] != is_space[:-1]) + 1).reshape(-1, 2).T.copy()
    distinct, indexes = np.unique(_hashes(text, starts, ends - starts), return_inverse=True)
    examples = np.empty(len(distinct), np.intp)
    examples[indexes] = np.arange(len(indexes))
    spans = map(slice, starts[examples].tolist(), ends[examples].tolist())
    indexes = indexes.astype(np.min_scalar_type(len(distinct)))
    review_ends = np.cumsum([len(review) + 1 for review in reviews])
    lengths = np.diff(starts.searchsorted(review_ends), prepend=0).tolist()
    vocabulary = b" ".join(map(text.__getitem__, spans))
    return NumberedWords(vocabulary, indexes.tobytes(), indexes.dtype.str, lengths)


def _hashes(text: bytes, starts: NDArray[np.intp], lengths: NDArray[np.intp]) -> NDArray[np.uint64]:
    """64 bits for each word. numpy reads up to 16 bytes of each, and few words are longer."""
    eight_bytes = np.ndarray(len(text), "<u8", text + bytes(7), strides=1)

    def mixed(hashes: NDArray[np.uint64], at: NDArray[np.intp], left: NDArray[np.intp]) -> Any:
        product = (hashes ^ eight_bytes[at] & _FIRST_BYTES.take(left, mode="clip")) * _MIXER
        return product ^ product >> np.uint64(32)

    hashes: NDArray[np.uint64] = mixed(lengths.astype(np.uint64) * _MIXER, starts, lengths)
    longer = np.flatnonzero(lengths > 8)
    rest = longer[lengths[longer] > 16]
    hashes[longer] = mixed(hashes[longer], starts[longer] + 8, lengths[longer] - 8)
    spans = map(slice, starts[rest].tolist(), (starts + lengths)[rest].tolist())
    hashes[rest] = np.fromiter((xxh3_64_intdigest(text[span]) for span in spans), np.uint64)
    return hashes


def hyphenated(folded: bytes) -> set[bytes]:
    """The words with a hyphen in them."""
    text = b" %b " % folded
    codes = np.frombuffer(text, np.uint8)
    spaces = np.flatnonzero(codes == ord(" "))
    after = spaces.searchsorted(np.flatnonzero(codes == ord("-")))
    spans = map(slice, (spaces[after - 1] + 1).tolist(), spaces[after].tolist())
    return set(map(text.__getitem__, spans))
