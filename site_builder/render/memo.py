"""For a job that covers every review: the pieces that its last run made, kept in the cache."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, TypeVar

from msgspec.msgpack import encode
from xxhash import xxh3_128_digest

T = TypeVar("T")


class _Kept(NamedTuple):
    salt: bytes
    pieces: dict[bytes, bytes]  # by the digest of the item


class Store(Protocol):
    def load(self, name: str, shape: type[T]) -> T | None: ...

    def save(self, name: str, value: object) -> None: ...


class Memo(NamedTuple):
    store: Store | None = None
    salt: bytes = b""  # changes with the program and the settings

    def map(self, name: str, make: Callable[[T], bytes], items: Sequence[T]) -> list[bytes]:
        """As `map`, but `make` is called only for items that the last run did not have."""
        if self.store is None:
            return list(map(make, items))
        kept = self.store.load(name, _Kept)
        old = kept.pieces if kept and kept.salt == self.salt else {}
        keys = [xxh3_128_digest(encode(item)) for item in items]
        new = {key: old.get(key) or make(item) for key, item in zip(keys, items, strict=True)}
        self.store.save(name, _Kept(self.salt, new))
        return [new[key] for key in keys]
