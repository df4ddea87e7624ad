"""Cuts a list into pages, so that a new item moves none of the older pages."""

from collections.abc import Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from site_builder import urls

T = TypeVar("T")


class PageOfList(NamedTuple, Generic[T]):
    address: str
    items: list[T]  # the newest first
    number: int  # counted from the oldest; 0 for the newest page
    total: int  # on the newest page alone, or each new item would rewrite the others
    newer: str  # the neighbours' addresses; empty at either end
    older: str


def parts_of(items: Sequence[T], home: str, size: int) -> Iterator[PageOfList[T]]:
    """`items` run from the oldest. Older pages are full, and counted from the oldest.

    The newest page takes the remainder on top of a full page, and so is never nearly empty.
    """
    older_pages = max(len(items) // size - 1, 0)
    addresses = ["", *(urls.older_page(home, n + 1) for n in range(older_pages)), home, ""]
    for number in range(1, older_pages + 2):
        is_newest = number > older_pages
        yield PageOfList(
            addresses[number],
            list(items[(number - 1) * size : None if is_newest else number * size][::-1]),
            number=0 if is_newest else number,
            total=len(items) if is_newest else 0,
            newer=addresses[number + 1],
            older=addresses[number - 1],
        )
