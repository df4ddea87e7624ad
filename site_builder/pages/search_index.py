"""The words of one segment of the search index, as static/search-index.js reads them.

A segment has two tables, each sorted by word and cut into files of even size, called shards:

    terms    for each term, the reviews that hold it: `moss [1,4]` is reviews 1 and 1 + 4
    places   for each word, where it stands in each review, which only a phrase needs

A term is a word, alone or with these marks after it:

    -        a compound written as one word: `unet-` for "U-Net"
    !        it is in the headline or the title
    $        it is in a keyword or an author's name
    %HASH    it starts the title that has this hash

A term such as `%topics/moss/` is no word. It is held by the reviews that belong in that list, for
readers who follow it.

Cutting text into words is the slow part. It is done for a `Block` of some dozens of reviews, which
the cache keeps. `files` joins a segment's blocks into the two tables.
"""

import zlib
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, count, pairwise
from struct import Struct
from typing import NamedTuple

import numpy as np
import orjson
from numpy.typing import NDArray

from site_builder.model.value import Value
from site_builder.text import terms

_TERM_SHARD = 19_000  # bytes
_PLACE_SHARD = 90_000  # places
# A place is a review's number, from 1, and then the word's position in it, in 16 bits each. Words
# past the last position all get that one: they are found, though not as part of a phrase.
_LAST_POSITION = 0xFFFF
_fold = partial(terms.fold, decimals=True)


class Texts(NamedTuple):
    """What a review is found by."""

    titles: list[str]
    top: list[str]  # the titles and the headline
    middle: list[str]  # keywords and authors
    whole: list[str]  # all its text, the above included
    lists: list[str]  # the addresses of its topics and categories


class NumberedWords(Value, frozen=True):
    """The words of several reviews in a row, each as its index in a vocabulary."""

    vocabulary: bytes  # with a space between words
    indexes: bytes  # an array of `dtype`
    dtype: str
    lengths: list[int]  # how many words each review has

    def text(self) -> NDArray[np.uint32]:
        return np.frombuffer(self.indexes, self.dtype)


class Block(Value, frozen=True):
    words: NumberedWords  # in the order of the text
    marked_terms: NumberedWords


class _Vocabulary:
    """Gives each word an index when it is first seen."""

    def __init__(self) -> None:
        # An index is kept as four bytes, since joining those is quicker than converting numbers.
        self._index_of: dict[bytes, bytes] = defaultdict(map(Struct("<I").pack, count()).__next__)

    def indexes(self, words: Iterable[bytes]) -> NDArray[np.uint32]:
        return np.frombuffer(b"".join(map(self._index_of.__getitem__, words)), "<u4")

    def words(self) -> list[bytes]:
        return list(self._index_of)


def _numbered(reviews: Iterable[Iterable[bytes]]) -> NumberedWords:
    vocabulary = _Vocabulary()
    of_each = [vocabulary.indexes(words) for words in reviews]
    words = vocabulary.words()
    indexes = np.concatenate(of_each).astype(np.min_scalar_type(len(words)))
    lengths = list(map(len, of_each))
    return NumberedWords(b" ".join(words), indexes.tobytes(), indexes.dtype.str, lengths)


def block(reviews: list[Texts]) -> Block:
    folded = [_fold(texts.whole) for texts in reviews]
    return Block(
        _numbered(map(terms.words, folded)), _numbered(map(_marked_terms, reviews, folded))
    )


def _marked_terms(texts: Texts, folded_whole: bytes) -> set[bytes]:
    marked = {word + b"-" for word in terms.joined(folded_whole)}
    for mark, ranked_texts in ((b"!", texts.top), (b"$", texts.middle)):
        folded = _fold(ranked_texts)
        marked.update([word + mark for word in terms.words(folded) if word != terms.BREAK])
        marked.update([word + b"-" + mark for word in terms.joined(folded)])
    for title in texts.titles:
        marked.update(_title_terms(title))
    marked.update([b"%" + address.encode() for address in texts.lists])
    return marked


def _title_terms(title: str) -> list[bytes]:
    """The terms by which a pasted title is known as a whole.

    They start with the title's first word, so they lie in a shard that the query loads anyway. If
    that word is a compound, a reader may type it apart or joined, so each way gets a term.
    """
    compounds = [words for part in _fold([title]).split() if (words := terms.words(part))]
    if not compounds:
        return []
    first, title_hash = compounds[0], zlib.crc32(b"".join(chain(*compounds)))
    return [b"%b%%%d" % (b"".join(first[:joined]), title_hash) for joined in {1, 2, len(first)}]


class _Table(NamedTuple):
    """The places of `words[n]` are `places[starts[n] : starts[n + 1]]`, in rising order."""

    words: list[bytes]
    starts: NDArray[np.int64]
    places: NDArray[np.uint32]


def files(blocks: list[Block]) -> Iterator[tuple[str, bytes]]:
    """The name and JSON of each file of a segment. The file "head" has each shard's first word."""
    lines = _term_lines(_sorted_table([block.marked_terms for block in blocks]))
    table = _sorted_table([block.words for block in blocks])
    del blocks  # the build's memory peaks here
    first_words, first_terms = [], []
    for number, (start, end) in enumerate(_cuts(np.diff(table.starts).tolist(), _PLACE_SHARD)):
        shard = _part(table, start, end)
        yield f"places{number}", _places_json(shard)
        first_words.append(shard.words[0])
        lines += _term_lines(shard)
    lines.sort()
    for number, (start, end) in enumerate(_cuts(list(map(len, lines)), _TERM_SHARD)):
        yield f"terms{number}", orjson.dumps(b"\n".join(lines[start:end]).decode())
        first_terms.append(lines[start].partition(b" ")[0])
    # Latin-1 gives a character for each byte, so the script compares words as they were sorted.
    head = {"terms": first_terms, "places": first_words}
    yield "head", orjson.dumps(head, default=lambda word: word.decode("latin-1"))


def _ranked(blocks: list[NumberedWords]) -> tuple[list[bytes], list[NDArray[np.int64]]]:
    """All the blocks' words, sorted; and for each block, the rank of each of its words."""
    vocabulary = _Vocabulary()
    indexes = [vocabulary.indexes(block.vocabulary.split()) for block in blocks]
    words = sorted(vocabulary.words())
    rank_of_index = vocabulary.indexes(words).argsort()
    return words, [rank_of_index[of_block] for of_block in indexes]


def _sorted_table(blocks: list[NumberedWords]) -> _Table:
    """Counts each word to reserve its stretch of the table, and fills that block by block.

    One sort of the whole segment would need twice the memory.
    """
    words, ranks_by_block = _ranked(blocks)
    totals = np.zeros(len(words), np.int64)
    for block, ranks in zip(blocks, ranks_by_block, strict=True):
        totals[ranks] += np.bincount(block.text())
    starts = np.concatenate([[0], totals.cumsum()])
    places = np.empty(starts[-1], "<u4")
    next_free, first_review = starts.copy(), 1
    for block, ranks in zip(blocks, ranks_by_block, strict=True):
        text = block.text()
        by_word = _places_in_text(block.lengths, first_review)[text.argsort(kind="stable")]
        counts = np.bincount(text)
        # How far each word's run of places must move, from `by_word` into the table.
        shifts = next_free[ranks] - (counts.cumsum() - counts)
        places[np.arange(len(text)) + shifts.repeat(counts)] = by_word
        next_free[ranks] += counts
        first_review += len(block.lengths)
    table = _Table(words, starts, places)
    # The break between two texts takes up a position, but is no word. It sorts first.
    return _part(table, 1, len(words)) if words[:1] == [terms.BREAK] else table


def _places_in_text(lengths: list[int], first_review: int) -> NDArray[np.uint32]:
    """The place of each word of a block's text, whose reviews have these lengths."""
    positions = np.arange(max(lengths), dtype=np.uint32).clip(max=_LAST_POSITION)
    numbered = enumerate(lengths, first_review)
    return np.concatenate([review << 16 | positions[:length] for review, length in numbered])


def _part(table: _Table, start: int, end: int) -> _Table:
    """The table of the words from `start` to `end`."""
    first, last = table.starts[start], table.starts[end]
    starts = table.starts[start : end + 1] - first
    return _Table(table.words[start:end], starts, table.places[first:last])


def _cuts(sizes: list[int], limit: int) -> Iterator[tuple[int, int]]:
    """The start and end of each run of items whose sizes add up to about `limit`."""
    shard_of_item = np.cumsum(sizes) // limit
    starts = np.flatnonzero(np.diff(shard_of_item, prepend=-1))
    return pairwise([*starts.tolist(), len(sizes)])


def _places_json(shard: _Table) -> bytes:
    # All the places' first bytes, then all their second, and so on: like bytes pack far smaller.
    planes = shard.places.view(np.uint8).reshape(-1, 4).T
    packer = zlib.compressobj(strategy=zlib.Z_RLE)
    packed = packer.compress(planes.tobytes()) + packer.flush()
    counts = np.diff(shard.starts).tolist()
    return orjson.dumps([b" ".join(shard.words).decode(), counts, b64encode(packed).decode()])


def _term_lines(table: _Table) -> list[bytes]:
    """For each word a line such as `moss [1,4]`, with the gaps between its reviews' numbers."""
    if not table.words:
        return []
    reviews, firsts = table.places >> 16, table.starts[:-1]
    gaps = np.diff(reviews, prepend=reviews[:1])
    gaps[firsts] = reviews[firsts]
    # A gap of 0 is the word again in the same review, and is dropped. A 0 is then free to stand
    # between words, so that all the gaps are written as JSON in one call.
    kept = np.flatnonzero(gaps != 0)
    separated = np.insert(gaps[kept], kept.searchsorted(firsts[1:]), 0)
    lists = orjson.dumps(separated, option=orjson.OPT_SERIALIZE_NUMPY)[1:-1].split(b",0,")
    return [b"%b [%b]" % line for line in zip(table.words, lists, strict=True)]
