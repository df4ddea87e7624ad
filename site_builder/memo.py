"""For a job that covers every review: the pieces that its last run made, kept in the cache."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol, TypeVar

T = TypeVar("T")


class _Kept(NamedTuple):
    salt: bytes
    pieces: dict[int, bytes]


class Store(Protocol):
    def load(self, name: str, shape: type[T]) -> T | None: ...

    def save(self, name: str, value: object) -> None: ...


class Memo(NamedTuple):
    store: Store | None = None
    salt: bytes = b""  # changes with the program and the settings

    def map(self, name: str, make: Callable[[T], bytes], items: Mapping[int, T]) -> list[bytes]:
        """A piece for each item, made only if the last run had no item with that digest."""
        if self.store is None:
            return list(map(make, items.values()))
        kept = self.store.load(name, _Kept)
        old = kept.pieces if kept and kept.salt == self.salt else {}
        new = {key: old.get(key) or make(item) for key, item in items.items()}
        self.store.save(name, _Kept(self.salt, new))
        return list(new.values())
