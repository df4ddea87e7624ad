"""Where the cache lies, and which version of the program its contents belong to.

All commands that run in one folder share one cache. It is disposable.
"""

import os
import shutil
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from site_builder import files
from site_builder.content.folder import MANIFEST
from site_builder.digests import digest
from site_builder.problems import fail
from site_builder.store import Damaged, Shelf, Store

T = TypeVar("T")
ENVIRONMENT_VARIABLE = "REVIEW_DIGEST_CACHE"
CACHE_FOLDER = ".review-digest-cache"
# The libraries whose upgrade can change what a build writes.
_LIBRARIES = (
    *("anyascii", "jinja2", "markdown_it", "markupsafe", "math_core", "mdit_py_plugins"),
    *("msgspec", "numpy", "orjson", "pygments", "pylatexenc", "xxhash"),
)
_STORE = "cache.sqlite"
_ATTEMPTS = 3


def program_digest() -> bytes:
    """A digest of the program's source and of its libraries' versions, wherever they lie."""
    package = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    sources = (source for source in files.walk(package) if source.name.endswith(".py"))
    code = sorted((source.name, Path(source.path).read_bytes()) for source in sources)
    return digest((sys.version_info[:3], zlib.ZLIB_RUNTIME_VERSION, code, _library_versions()))


def _library_versions() -> list[str]:
    """The names of their metadata folders, such as "jinja2-3.1.6.dist-info".

    `importlib.metadata` would add a fifth to a build that has nothing to do.
    """
    origins = (spec.origin for spec in map(find_spec, _LIBRARIES) if spec and spec.origin)
    site_folders = {os.path.dirname(os.path.dirname(origin)) for origin in origins}
    names = (name.lower() for folder in site_folders for name in os.listdir(folder))
    return sorted(name for name in names if name.startswith(_LIBRARIES) and name.endswith("-info"))


def is_within(path: str, folder: str) -> bool:
    """Whether `path` is the folder or lies below it, by whatever links or spelling."""
    path, folder = os.path.realpath(path), os.path.realpath(folder)
    exists = os.path.exists(folder)
    while path != folder:
        if exists and os.path.exists(path) and os.path.samefile(path, folder):
            return True
        if (parent := os.path.dirname(path)) == path:
            return False
        path = parent
    return True


def _is_in_a_built_site(path: str) -> bool:
    real = Path(path).resolve()
    return any(os.path.exists(folder / MANIFEST) for folder in (real, *real.parents))


class FolderCache(NamedTuple):
    """What the cache keeps for one content folder, or for one output folder."""

    store: Store
    folder: str  # its name in the store
    program: bytes

    def shelf(self, name: str, shape: type[T] | Any, version: bytes = b"") -> Shelf[T]:
        """Values that count as missing once the program or the `version` has changed."""
        return Shelf(self.store, self.folder, name, shape, self.program + version)

    def lasting_shelf(self, name: str, shape: type[T]) -> Shelf[T]:
        """Values that another version of the program may use too."""
        return Shelf(self.store, self.folder, name, shape)


NO_CACHE = FolderCache(Store(), "", b"")


class Cache:
    def __init__(self, avoid: str | None = None) -> None:
        """The cache never lies in `avoid` or in a built site, where it would be published."""
        root = os.environ.get(ENVIRONMENT_VARIABLE) or CACHE_FOLDER
        is_writable = ENVIRONMENT_VARIABLE in os.environ or os.access(os.curdir, os.W_OK)
        if not is_writable or (avoid and is_within(root, avoid)) or _is_in_a_built_site(root):
            from platformdirs import user_cache_dir

            root = user_cache_dir("review-digest")
        self._root = os.path.abspath(root)
        # The root may be a folder of the user's, so all lies in one folder of our own below it.
        self.folder = os.path.join(self._root, "review-digest")
        self.program = program_digest()

    def path(self, name: str) -> str:
        return os.path.join(self.folder, name)

    def create(self) -> None:
        if os.path.exists(self.path(".gitignore")):
            return
        os.makedirs(self._root, exist_ok=True)
        # Only its owner may look: it can hold text that was redacted since.
        os.makedirs(self.folder, mode=0o700, exist_ok=True)
        files.replace_file(self.path(".gitignore"), b"*\n")

    def open(self, folder: str) -> FolderCache:
        """The part for a content or output folder, with a connection of its own."""
        self.create()
        # Within the project the path is relative, so a project that is moved keeps its cache.
        path, project = Path(folder).resolve(), Path(self._root).resolve().parent
        name = path.relative_to(project) if path.is_relative_to(project) else path
        store = Store(self.path(_STORE))
        return FolderCache(store, digest(os.fsencode(name))[:8].hex(), self.program)

    def despite_damage(self, work: Callable[[bool], T]) -> T:
        """Runs `work(False)`. If the cache proves damaged, `work(True)` must read all afresh."""
        for attempt in range(_ATTEMPTS):
            with suppress(Damaged):
                return work(attempt > 0)
            if attempt:  # a damaged index can hide the rows that were just written, with no error
                Path(self.path(_STORE)).unlink(missing_ok=True)
        raise fail(
            "cache", "the cache keeps changing", "leave it alone while this runs", self.folder
        )

    def remove(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        with suppress(OSError):  # the root is not there, or holds files of the user's
            os.rmdir(self._root)
