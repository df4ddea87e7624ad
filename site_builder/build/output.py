"""The output folder. No other module changes it, and this one changes only what it wrote."""

import os
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress

from site_builder import files
from site_builder.build import locks, moving
from site_builder.build.cache import CACHE_FOLDER, Cache, is_within
from site_builder.content import folder as content_folder
from site_builder.content.folder import MANIFEST
from site_builder.problems import Failure, Problem, fail

# Finished files wait here for a moment, since a rename cannot cross file systems.
ARRIVING = ".review-digest-arriving"
_MOVERS = 4
_HEADER = "# The files that Review Digest wrote here. It changes and deletes no others.\n"


def refuse_if_unsafe(out: str, content: str) -> None:
    if os.path.exists(out) and not os.path.isdir(out):
        raise fail("output", "the output is a file", "name a folder with -o", out)
    program = [*content_folder.builtin_theme_folders(), os.path.dirname(os.path.dirname(__file__))]
    parts = [os.path.join(content, name) for name in content_folder.FOLDERS]
    holds_sources = any(is_within(source, out) for source in (content, *parts, *program))
    if holds_sources or any(is_within(out, part) for part in (*parts[1:], *program)):
        cause = "the output folder would hold the sources, or lie among them"
        raise fail("output", cause, "name a folder of its own with -o", out)
    records = parts[0] if os.path.isdir(parts[0]) else content
    is_new = os.path.isdir(out) and not os.path.exists(os.path.join(out, MANIFEST))
    if is_new and is_within(out, records):
        for source in files.walk(out):
            if source.name.lower().endswith(content_folder.RECORD_SUFFIXES):
                cause = f"the output folder holds sources, such as {files.readable(source.name)}"
                raise fail("output", cause, "name a folder of its own with -o", out)


class Output:
    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.prefix = os.path.join(folder, "")  # the folder with a final slash

    def manifest_stamps(self) -> tuple[int, int]:
        """These change when another build writes here, or is killed while it does."""
        return files.stamp(self.prefix + MANIFEST), files.stamp(self.prefix + ARRIVING)

    @contextmanager
    def locked(self, cache: Cache) -> Iterator[None]:
        """Waits for any other build. If the folder is new and stays empty, it is removed again."""

        def lock_file() -> str:
            cache.create()
            return cache.path("lock")

        is_new = not os.path.isdir(self.folder)
        with locks.locked(self.folder, lock_file):
            # A command that ran in this folder before its first build may have left its cache here.
            shutil.rmtree(self.prefix + CACHE_FOLDER, ignore_errors=True)
            try:
                yield
            finally:
                if is_new:
                    with suppress(OSError):
                        os.rmdir(self.folder)

    def owned(self) -> set[str]:
        """The files that builds wrote here, as the list in the folder names them."""
        try:
            with open(self.prefix + MANIFEST, encoding="utf-8", errors="replace") as file:
                lines = file.read().splitlines()
        except FileNotFoundError:
            return set()
        return {line for line in lines if _is_plain_path(line)}

    def foreign(self, paths: Iterable[str]) -> set[str]:
        """Those of the paths at which the user has a file of their own."""
        return {path for path in paths if os.path.lexists(self.prefix + path)} - self.owned()

    def commit(self, staged: str, written: Collection[str], wanted: Collection[str]) -> int:
        """Move the `written` files in, delete ours that are not `wanted`, and say how many went.

        The list of our files grows before any file moves and shrinks after, so wherever this
        is killed, the next build knows all that it may have to clear away.
        """
        owned = self.owned()
        obsolete = owned.difference(wanted)
        claimed = set(wanted) - owned
        respelled = self._respelled(obsolete, wanted)
        for path in respelled.difference(written):  # or deleting the old name would delete it
            moving.copy_file(self.prefix + path, os.path.join(staged, path))
        in_the_way = [self.prefix + path for path in claimed.difference(written, respelled)]
        in_the_way += self._obstacles(staged, "", owned | respelled, obsolete)
        if in_the_way:
            cause = "this was not written by Review Digest, and is in the way of the site"
            problem = Problem("fatal", "output", cause, "move it, or build into another folder")
            raise Failure(*map(problem.at, sorted(in_the_way)))
        arriving = self.prefix + ARRIVING
        shutil.rmtree(arriving, ignore_errors=True)
        if not (written or obsolete):
            return 0
        try:
            moving.move_as_if_made_there(staged, arriving)
            if claimed:
                self._write_manifest(owned | claimed)
            removed = self._delete(obsolete)
            _merge(arriving, self.folder)
            if obsolete:
                self._write_manifest(wanted)
        finally:
            shutil.rmtree(arriving, ignore_errors=True)
        return removed

    def remove_all(self) -> int:
        removed = self._delete(self.owned())
        shutil.rmtree(self.prefix + ARRIVING, ignore_errors=True)
        with suppress(FileNotFoundError):
            os.unlink(self.prefix + MANIFEST)
        with suppress(OSError):
            os.rmdir(self.folder)
        return removed

    def _write_manifest(self, paths: Iterable[str]) -> None:
        partial = os.path.join(self.folder, ARRIVING, MANIFEST)
        with open(partial, "wb") as file:
            file.write((_HEADER + "\n".join(sorted(paths)) + "\n").encode())
        os.replace(partial, self.prefix + MANIFEST)

    def _respelled(self, obsolete: set[str], wanted: Collection[str]) -> set[str]:
        """The wanted paths that reach an obsolete file, because the file system ignores case."""
        old_names = {path.lower(): path for path in obsolete}
        respelled = set()
        for path in wanted if obsolete else ():
            if old := old_names.get(path.lower()):
                with suppress(OSError):
                    if os.path.samestat(os.lstat(self.prefix + path), os.lstat(self.prefix + old)):
                        respelled.add(path)
        return respelled

    def _obstacles(self, staged: str, below: str, owned: set[str], obsolete: set[str]) -> list[str]:
        """The user's own files and folders that stand where a staged file or folder must go."""
        obstacles = []
        for entry in list(os.scandir(os.path.join(staged, below))):
            path = below + entry.name
            target = self.prefix + path
            if not os.path.lexists(target):
                continue
            if not _is_folder(target):
                obstacles += [] if path in owned else [target]
            elif entry.is_dir():
                obstacles += self._obstacles(staged, f"{path}/", owned, obsolete)
            elif not any(gone.startswith(f"{path}/") for gone in obsolete):
                obstacles.append(target)
        return obstacles

    def _delete(self, paths: Iterable[str]) -> int:
        removed = 0
        root = os.path.realpath(self.folder)
        for path in paths:
            parts = path.split("/")
            parent = os.path.join(root, *parts[:-1])
            is_linked = os.path.normcase(os.path.realpath(parent)) != os.path.normcase(parent)
            if is_linked or _is_folder(self.prefix + path):
                continue  # a link or a folder that someone put there since
            with suppress(FileNotFoundError, NotADirectoryError):
                os.unlink(self.prefix + path)
                removed += 1
            with suppress(OSError):  # not empty
                for depth in range(len(parts) - 1, 0, -1):
                    with suppress(FileNotFoundError):
                        os.rmdir(os.path.join(root, *parts[:depth]))
        return removed


def _is_plain_path(line: str) -> bool:
    """False for a comment, and for a line that could lead out of the folder or to a hidden file."""
    is_odd = "\\" in line or ":" in line or "\0" in line or "//" in line
    return bool(line) and not (is_odd or line.startswith(("#", "/", ".")) or "/." in line)


def _is_folder(path: str) -> bool:
    return os.path.isdir(path) and not os.path.islink(path)


def _merge(source: str, target: str) -> None:
    """Replacing a file mostly waits for the disk, so several threads do it."""
    from concurrent.futures import ThreadPoolExecutor

    def move_all(moves: list[tuple[str, str]]) -> None:
        for move in moves:
            os.replace(*move)

    moves = list(_moves(source, target))
    with ThreadPoolExecutor(_MOVERS) as movers:
        list(movers.map(move_all, (moves[first::_MOVERS] for first in range(_MOVERS))))


def _moves(source: str, target: str) -> Iterator[tuple[str, str]]:
    """A folder that is new moves whole, so a first build takes a handful of renames."""
    for entry in list(os.scandir(source)):
        destination = os.path.join(target, entry.name)
        if entry.is_dir() and _is_folder(destination):
            yield from _moves(entry.path, destination)
        else:
            yield entry.path, destination
