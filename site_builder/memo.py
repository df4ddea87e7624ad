"""The last results of slow functions, kept in the cache from one build to the next.

A function must read nothing but what it is given, since only that is compared.
"""

from collections.abc import Callable, Iterator, Mapping, Set
from contextlib import suppress
from typing import TypeVar
from zlib import crc32

from msgspec import Raw, msgpack

from site_builder.digests import digest
from site_builder.store import Shelf

T = TypeVar("T")
R = TypeVar("R")
KeptResult = tuple[bytes, Raw]  # a digest of what the function was given, and its packed result
_USUAL_BLOCK, _LONGEST_BLOCK = 64, 96  # reviews


class Memo:
    def __init__(self, shelf: Shelf[KeptResult]) -> None:
        self._shelf = shelf

    def call(self, name: str, make: Callable[[T], R], given: T, shape: type[R]) -> R:
        """`make(given)`, unless the last call under this name was given the same."""
        given_digest = digest(given)
        if (kept := self._shelf.get(name.encode())) and kept[0] == given_digest:
            return msgpack.decode(kept[1], type=shape)
        result = make(given)
        with suppress(OSError):  # only the next call is slower for it
            self._shelf.put((given_digest, Raw(msgpack.encode(result))), name.encode())
        return result

    def call_in_blocks(
        self, name: str, make: Callable[[list[T]], R], by_review: Mapping[str, T], shape: type[R]
    ) -> Iterator[R]:
        """`make(block)` for each block of some dozens of items, so that an edit remakes one block.

        A review's id says whether a block starts there, and its position does not. Adding or
        removing a review therefore leaves nearly all blocks as they were.
        """
        blocks: dict[str, list[T]] = {}  # by the id of the first review
        block: list[T] = []
        for review, item in by_review.items():
            starts_block = crc32(review.encode()) < 2**32 // _USUAL_BLOCK
            if starts_block or len(block) in (0, _LONGEST_BLOCK):
                block = blocks[review] = []
            block.append(item)
        return (self.call(f"{name} {first}", make, block, shape) for first, block in blocks.items())

    def forget_blocks_except(self, reviews: Set[str]) -> None:
        """Deletes each block whose first review is gone."""
        wanted = {b"", *map(str.encode, reviews)}
        self._shelf.keep_only(lambda name: name.partition(b" ")[2] in wanted)
