"""Work that covers every review, kept in the cache from one build to the next."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Generic, NamedTuple, Protocol, TypeVar

from msgspec import Raw, Struct
from msgspec.msgpack import decode

from site_builder.digests import digest

T = TypeVar("T")
R = TypeVar("R")


class _Kept(Struct, Generic[T]):
    key: bytes
    value: T


class Store(Protocol):
    def load(self, name: str, shape: type[T]) -> T | None: ...

    def save(self, name: str, value: object) -> None: ...


class Memo(NamedTuple):
    store: Store | None = None
    salt: bytes = b""  # changes with whatever else the work depends on

    def call(self, name: str, make: Callable[[T], R], given: T, shape: type[R]) -> R:
        """`make(given)`, unless the last run was given the same."""
        if self.store is None:
            return make(given)
        key = digest((self.salt, given))
        if (kept := self.store.load(name, _Kept[Raw])) and kept.key == key:
            return decode(kept.value, type=shape)
        value = make(given)
        _keep(self.store, name, _Kept(key, value))
        return value

    def map(self, name: str, make: Callable[[T], bytes], items: Mapping[int, T]) -> list[bytes]:
        """A piece for each item, made only if the last run had no item with that digest."""
        if self.store is None:
            return list(map(make, items.values()))
        kept = self.store.load(name, _Kept[dict[int, bytes]])
        old = kept.value if kept and kept.key == self.salt else {}
        new = {key: old.get(key) or make(item) for key, item in items.items()}
        _keep(self.store, name, _Kept(self.salt, new))
        return list(new.values())


def _keep(store: Store, name: str, kept: object) -> None:
    with suppress(OSError):  # only the next run is slower for it
        store.save(name, kept)
