"""Finding source files, and telling whether a file has changed.

A file's stamp is a hash of its size, times and inode. While the stamp is the same, so is the file.
"""

import errno
import glob
import os
import stat
import time
from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import NamedTuple

from xxhash import xxh3_128

MISSING = 0  # the stamp of a file that is not there
_LITTER_NAMES = frozenset(
    {"thumbs.db", "desktop.ini", "__macosx", "__pycache__", "icon\r", "@eadir", "$recycle.bin"}
)
_LITTER_ENDS = ("~", ".swp", ".swo", ".tmp", ".bak", ".orig", ":zone.identifier")
_CLOCK_TICK = 0.02  # seconds; a file system's clock may be this coarse


class Source(NamedTuple):
    """An input file."""

    path: str
    name: str  # below the folder that was searched, with forward slashes
    size: int
    stamp: int


def readable(name: str) -> str:
    """A file's name as valid text, the same in every locale."""
    return name if name.isascii() else os.fsencode(name).decode(errors="replace")


def _stamp(status: os.stat_result) -> int:
    return hash((status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino))


def stamp(path: str) -> int:
    try:
        return _stamp(os.lstat(path))
    except OSError:
        return MISSING


def content_digest(path: str) -> bytes:
    """Unlike a stamp, this stays the same when a file is copied or checked out again."""
    hasher = xxh3_128()
    with open(path, "rb", buffering=0) as file:
        while block := file.read(1 << 16):
            hasher.update(block)
    return hasher.digest()


def source(path: str, name: str, status: os.stat_result) -> Source:
    if not stat.S_ISREG(status.st_mode):
        raise OSError(errno.EINVAL, "not an ordinary file", path)
    if os.name == "nt":  # no change time there, so a swapped file could keep its stamp
        return Source(path, name, status.st_size, int.from_bytes(content_digest(path)[:7]))
    if abs(time.time() - status.st_ctime) < _CLOCK_TICK:
        time.sleep(_CLOCK_TICK)  # or a second write within this tick would keep the stamp
    return Source(path, name, status.st_size, _stamp(status))


def _is_litter(name: str) -> bool:
    if name.startswith((".", "~$")) or (name.startswith("#") and name.endswith("#")):
        return not name.endswith(".icloud")  # iCloud's stand-in for a file not yet downloaded
    return name.endswith(_LITTER_ENDS) or name in _LITTER_NAMES


def entries(folder: str) -> list[os.DirEntry[str]]:
    """What a folder holds, less the litter of editors and operating systems."""
    with os.scandir(folder) as listing:
        return sorted(
            (e for e in listing if not _is_litter(e.name.lower())), key=attrgetter("name")
        )


def _raise(error: OSError) -> None:
    raise error


def walk(
    folder: str,
    on_error: Callable[[OSError], None] = _raise,
    skip_folder: Callable[[str], bool] = lambda path: False,
) -> Iterator[Source]:
    """Every file below a folder. Links are followed, but into each folder only once."""
    seen = set()
    pending = [(folder, "")]
    while pending:
        path, prefix = pending.pop()
        if (real := os.path.realpath(path)) in seen:
            continue
        seen.add(real)
        try:
            listing = entries(path)
        except OSError as error:
            on_error(error)
            continue
        for entry in listing:
            try:
                if not entry.is_dir():
                    yield source(entry.path, prefix + entry.name, entry.stat())
                elif not skip_folder(entry.path):
                    pending.append((entry.path, f"{prefix}{entry.name}/"))
            except OSError as error:
                on_error(error)


def remove_partial_copies(path: str) -> None:
    """Deletes what a killed `replace_file` left. No other process may be writing the file."""
    folder, name = os.path.split(path)
    for partial in glob.glob(glob.escape(os.path.join(folder, f".{name}")) + ".[0-9]*.tmp"):
        os.unlink(partial)


def replace_file(path: str, data: bytes) -> None:
    """Write a file whole or not at all."""
    folder, name = os.path.split(path)
    partial = os.path.join(folder, f".{name}.{os.getpid()}.tmp")
    try:
        with open(partial, "wb") as file:
            if os.path.exists(path):
                os.chmod(partial, stat.S_IMODE(os.stat(path).st_mode))
            file.write(data)
        os.replace(partial, path)
    finally:
        if os.path.exists(partial):
            os.unlink(partial)
