"""The cache's one SQLite file: values that are slow to make, kept from one command to the next.

Every value can be made again. SQLite keeps the file whole through a kill, and lets builds, their
workers and a preview use it at once. It does not notice a changed byte inside a value, so each
row has a checksum, and a row that fails its checksum counts as missing.
"""

import errno
import os
import sqlite3
import threading
import weakref
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, Generic, TypeVar

from msgspec import DecodeError, Raw, msgpack
from xxhash import xxh3_64_digest, xxh3_64_intdigest

from site_builder.digests import digest

T = TypeVar("T")
_SETUP = """
    PRAGMA page_size = 16384;
    PRAGMA synchronous = OFF;  -- after a power cut the checksums find the damage
    CREATE TABLE IF NOT EXISTS item (
        folder, shelf, key, checksum, value, UNIQUE (folder, shelf, key)
    );
    CREATE INDEX IF NOT EXISTS in_written_order ON item (folder, shelf);
"""
_SELECT = "SELECT key, checksum, value FROM item WHERE folder = ? AND shelf = ?"
_KEYS_IN_A_QUERY = 500  # an older SQLite takes at most 999 values
_LONGEST_WAIT = 600  # seconds, for another process that is writing
# These are the machine's fault. Any other error means that the file is damaged.
_OS_ERRORS = {
    "SQLITE_FULL": errno.ENOSPC,
    "SQLITE_IOERR": errno.EIO,
    "SQLITE_BUSY": errno.EBUSY,
    "SQLITE_CANTOPEN": errno.EACCES,
    "SQLITE_PERM": errno.EACCES,
    "SQLITE_READONLY": errno.EACCES,
}
_decoder: Callable[[Any], "msgpack.Decoder[Any]"] = cache(msgpack.Decoder)
_USED: "weakref.WeakSet[Store]" = weakref.WeakSet()


class Damaged(BaseException):
    """The cache has lost something that is needed, so the command must read everything again.

    It is no `Exception`, so that it is never reported as a template's mistake.
    """


class Store:
    """The file. With no path it keeps nothing. It can be shared by threads and sent to workers."""

    def __init__(self, path: str = "") -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[object, ...]:
        return _store_of_worker, (self.path,)

    def read(self, query: str, *values: object) -> list[Any]:
        if not self.path:
            return []
        with self._connected() as connection:
            return connection.execute(query, values).fetchall()

    def write(self, statement: str, rows: Collection[tuple[object, ...]]) -> None:
        """Runs the statement for each row, all in one transaction."""
        if self.path and rows:
            with self._connected() as connection, connection:
                connection.executemany(statement, rows)

    def forget(self, folder: str) -> None:
        """Deletes all that is kept for one content folder or output folder."""
        self.write("DELETE FROM item WHERE folder = ?", [(folder,)])

    def has_shelf(self, name: str) -> bool:
        return bool(self.read("SELECT 1 FROM item WHERE shelf = ? LIMIT 1", name))

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                if self._connection is None:
                    self._connection = sqlite3.connect(
                        self.path,
                        timeout=_LONGEST_WAIT,
                        isolation_level="IMMEDIATE",
                        check_same_thread=False,
                    )
                    weakref.finalize(self, self._connection.close)
                    _USED.add(self)
                    self._connection.executescript(_SETUP)
                yield self._connection
            # An error about a damaged table quotes the table's name, which may be no valid text.
            except (sqlite3.Error, UnicodeDecodeError) as error:
                self.close()
                raise self._explained(error) from error

    def _explained(self, error: Exception) -> BaseException:
        name = getattr(error, "sqlite_errorname", "")
        if name == "SQLITE_READONLY_DBMOVED":  # someone has deleted the cache meanwhile
            return Damaged()
        number = _OS_ERRORS.get("_".join(name.split("_")[:2]))  # without an ending such as _WRITE
        # SQLite also takes a file with a damaged header for one that it may only read.
        has_bad_header = name == "SQLITE_READONLY" and os.access(self.path, os.W_OK)
        if number and not has_bad_header:
            return OSError(number, os.strerror(number), self.path)
        with suppress(FileNotFoundError):
            os.unlink(self.path)
        return Damaged()


def close_all() -> None:
    """SQLite's connections must not cross a fork. A store connects again when it is next used."""
    for store in _USED:
        store.close()


@cache
def _store_of_worker(path: str) -> Store:
    """A worker opens a connection of its own, which serves all its batches."""
    return Store(path)


class Shelf(Generic[T]):
    """The values of one kind that are kept for one folder, each under a key.

    The `version` goes into each checksum, so a value that was put under another counts as missing.
    """

    def __init__(
        self, store: Store, folder: str, name: str, shape: type[T] | Any, version: bytes = b""
    ) -> None:
        self._store, self._shape = store, shape
        self._place = folder, name
        self._salt = digest((folder, name, version))

    def get(self, key: bytes = b"") -> T | None:
        return self.get_many([key]).get(key)

    def get_many(self, keys: Sequence[bytes]) -> dict[bytes, T]:
        rows = []
        for start in range(0, len(keys), _KEYS_IN_A_QUERY):
            some = keys[start : start + _KEYS_IN_A_QUERY]
            query = f"{_SELECT} AND key IN ({','.join('?' * len(some))})"
            rows += self._store.read(query, *self._place, *some)
        return self._sound(rows)

    def get_all(self) -> dict[bytes, T]:
        return self._sound(self._store.read(f"{_SELECT} ORDER BY rowid", *self._place))

    def put(self, value: T, key: bytes = b"") -> None:
        self.put_all({key: value})

    def put_all(self, values: Mapping[bytes, T | Raw]) -> None:
        """A value that is packed already comes as `Raw`."""
        packed = ((key, v if type(v) is Raw else msgpack.encode(v)) for key, v in values.items())
        rows = [(*self._place, key, self._checksum(key, data), data) for key, data in packed]
        self._store.write("INSERT OR REPLACE INTO item VALUES (?, ?, ?, ?, ?)", rows)

    def keep_only(self, is_wanted: Callable[[bytes], bool]) -> None:
        keys = self._store.read("SELECT key FROM item WHERE folder = ? AND shelf = ?", *self._place)
        rows = [(*self._place, key) for (key,) in keys if not is_wanted(key)]
        self._store.write("DELETE FROM item WHERE folder = ? AND shelf = ? AND key = ?", rows)

    def _checksum(self, key: bytes, data: bytes | Raw) -> bytes:
        return xxh3_64_digest(data, xxh3_64_intdigest(self._salt + key))

    def _sound(self, rows: list[tuple[bytes, bytes, bytes]]) -> dict[bytes, T]:
        values, decode = {}, _decoder(self._shape).decode
        for key, checksum, data in rows:
            try:
                if checksum == self._checksum(key, data):
                    values[key] = decode(data)
            except (TypeError, DecodeError):  # damage changed a column's type, or a release a shape
                continue
        return values
