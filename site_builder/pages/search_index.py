"""The words of one segment of the search index, as static/search-index.js reads them.

Two sorted tables are cut into shards of even size: the reviews that hold each term, and the
places of each word, which only a phrase needs. A term is a word with any of these marks after it:

    -       a compound written as one word
    !  $    in the headline or title; in a keyword or an author's name
    %HASH   it starts the title that has this hash
"""

import zlib
from array import array
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import accumulate, chain, groupby, pairwise
from typing import NamedTuple

import orjson

from site_builder.text import terms

_TERM_SHARD = 19_000  # bytes
_PLACE_SHARD = 90_000  # places
_LAST_PLACE = 0xFFFF  # a place is a review's number and then a word's, in 16 bits each


class Texts(NamedTuple):
    """What a review is found by."""

    titles: list[str]
    top: list[str]
    middle: list[str]
    whole: Iterable[str]  # those above too


def shards(reviews: Iterable[Texts]) -> Iterator[tuple[str, bytes]]:
    """Name and JSON of each file. The head gives the first term of each shard."""
    places, marked = _postings(reviews)
    words = sorted(places)
    place_shards = _cut(words, [len(places[word]) for word in words], _PLACE_SHARD)
    lines: list[bytes] = []
    for number, held in enumerate(place_shards):
        own = [places.pop(word) for word in held]  # their memory is wanted for the files
        lines += map(_line, held, map(_reviews_at, own))
        yield f"places{number}", _packed(held, own)
    lines += [_line(term, numbers) for term, numbers in marked.items()]
    lines.sort()
    term_shards = _cut(lines, map(len, lines), _TERM_SHARD)
    for number, held in enumerate(term_shards):
        yield f"terms{number}", orjson.dumps(b"\n".join(held).decode())
    starts = {"terms": term_shards, "places": place_shards}
    yield "head", orjson.dumps({name: _starts(table) for name, table in starts.items()})


def _postings(
    reviews: Iterable[Texts],
) -> tuple[dict[bytes, "array[int]"], dict[bytes, "array[int]"]]:
    """The places of each word, and the reviews of each marked term. Reviews count from 1."""
    places: dict[bytes, array[int]] = defaultdict(partial(array, "I"))
    marked: dict[bytes, array[int]] = defaultdict(partial(array, "H"))
    for number, texts in enumerate(reviews, 1):
        folded = terms.fold(texts.whole)
        words = terms.words(folded)
        for place, word in enumerate(words[:_LAST_PLACE], number << 16):
            places[word].append(place)
        for word in set(words[_LAST_PLACE:]):  # still found, though not as part of a phrase
            places[word].append(number << 16 | _LAST_PLACE)
        for term in _marked(texts, folded):
            marked[term].append(number)
    places.pop(terms.BREAK, None)
    return places, marked


def _marked(texts: Texts, whole: bytes) -> set[bytes]:
    found = {word + b"-" for word in terms.joined(whole)}
    for mark, tier in ((b"!", texts.top), (b"$", texts.middle)):
        folded = terms.fold(tier)
        found.update([word + mark for word in terms.words(folded) if word != terms.BREAK])
        found.update([word + b"-" + mark for word in terms.joined(folded)])
    for title in texts.titles:
        found.update(_title_terms(title))
    return found


def _title_terms(title: str) -> list[bytes]:
    """They sort beside its first word, so that a query needs no further shard for them."""
    compounds = [words for part in terms.fold([title]).split() if (words := terms.words(part))]
    if not compounds:
        return []
    first, whole = compounds[0], zlib.crc32(b"".join(chain(*compounds)))
    return [b"%b%%%d" % (b"".join(first[:count]), whole) for count in {1, 2, len(first)}]


def _reviews_at(places: "array[int]") -> "array[int]":
    return array("H", places.tobytes())[1::2]


def _line(term: bytes, numbers: "array[int]") -> bytes:
    """The term, and the gaps between the numbers of its reviews, which may repeat."""
    if len(numbers) == 1:
        return b"%b [%d]" % (term, numbers[0])
    # Read as one long integer, rising numbers give all their gaps in a single subtraction.
    gaps = int.from_bytes(numbers, "little") - (int.from_bytes(numbers[:-1], "little") << 16)
    unpacked = array("H", gaps.to_bytes(2 * len(numbers), "little"))
    return b"%b %b" % (term, orjson.dumps(list(filter(None, unpacked))))


def _packed(words: list[bytes], places: list["array[int]"]) -> bytes:
    data = b"".join(places)
    # All the first bytes, then all the second, and so on: alike, they pack far smaller.
    packer = zlib.compressobj(strategy=zlib.Z_RLE)
    packed = b"".join([*(packer.compress(data[at::4]) for at in range(4)), packer.flush()])
    counts = list(map(len, places))
    return orjson.dumps([b" ".join(words).decode(), counts, b64encode(packed).decode()])


def _cut(items: list[bytes], sizes: Iterable[int], limit: int) -> list[list[bytes]]:
    shard_of = [total // limit for total in accumulate(sizes)]
    ends = accumulate((len(list(run)) for _, run in groupby(shard_of)), initial=0)
    return [items[start:end] for start, end in pairwise(ends)]


def _starts(table: list[list[bytes]]) -> list[str]:
    """A character for each byte, so that the script compares them as they were sorted here."""
    return [shard[0].partition(b" ")[0].decode("latin-1") for shard in table]
