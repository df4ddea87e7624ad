"""What one build leaves for the next. All of it is disposable, and checked before it is used."""

import os
import shutil
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

import msgspec
from xxhash import xxh3_64_hexdigest, xxh3_128_digest

from site_builder import files
from site_builder.content.folder import MANIFEST
from site_builder.digests import digest

T = TypeVar("T")
ENVIRONMENT_VARIABLE = "REVIEW_DIGEST_CACHE"
CACHE_FOLDER = ".review-digest-cache"
# Those whose upgrade can change what a build writes.
_LIBRARIES = (
    *("anyascii", "jinja2", "markdown_it", "markupsafe", "math_core", "mdit_py_plugins"),
    *("msgspec", "orjson", "pygments", "pylatexenc", "xxhash"),
)


def program_digest() -> bytes:
    """Changes with the program or its libraries, and imports none of them to tell."""
    package = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    own = sorted(source.stamp for source in files.walk(package) if source.name.endswith(".py"))
    origins = (spec.origin for spec in map(find_spec, _LIBRARIES) if spec)
    return digest((sys.version, own, [files.stamp(origin) for origin in origins if origin]))


def is_within(path: str, folder: str) -> bool:
    """Whether `path` is the folder or lies below it, by whatever links or spelling."""
    path, folder = os.path.realpath(path), os.path.realpath(folder)
    exists = os.path.exists(folder)
    while not (
        path == folder or (exists and os.path.exists(path) and os.path.samefile(path, folder))
    ):
        if path == (path := os.path.dirname(path)):
            return False
    return True


def _is_in_a_built_site(path: str) -> bool:
    """What lies there is published with the site."""
    real = Path(path).resolve()
    return any(os.path.exists(folder / MANIFEST) for folder in (real, *real.parents))


class Cache:
    def __init__(self, name: str, subject: str, avoid: str | None = None) -> None:
        """The cache of one `subject` folder. It never lies in `avoid` or in a built site."""
        root = os.environ.get(ENVIRONMENT_VARIABLE) or CACHE_FOLDER
        is_writable = ENVIRONMENT_VARIABLE in os.environ or os.access(os.curdir, os.W_OK)
        if not is_writable or (avoid and is_within(root, avoid)) or _is_in_a_built_site(root):
            from platformdirs import user_cache_dir

            root = user_cache_dir("review-digest")
        key = xxh3_64_hexdigest(os.fsencode(os.path.realpath(subject)))
        self._root = os.path.abspath(root)
        self.folder = os.path.join(self._root, f"{name}-{key}")

    def path(self, name: str) -> str:
        return os.path.join(self.folder, name)

    def create(self) -> None:
        os.makedirs(self._root, exist_ok=True)
        # Only its owner may look: it can hold text that was redacted since.
        os.makedirs(self.folder, mode=0o700, exist_ok=True)
        if not os.path.exists(self.path(".gitignore")):
            files.replace_file(self.path(".gitignore"), b"*\n")

    def load(self, name: str, shape: type[T]) -> T | None:
        """None if it is missing, damaged, or written by another version."""
        try:
            with open(self.path(name), "rb") as file:
                check, data = file.read(16), file.read()
            if xxh3_128_digest(data) != check:
                return None
            return msgspec.msgpack.decode(data, type=shape)
        except (OSError, msgspec.DecodeError):
            return None

    def save(self, name: str, value: object) -> None:
        data = msgspec.msgpack.encode(value)
        with open(self.path(name), "wb") as file:  # a torn write fails its check
            file.write(xxh3_128_digest(data))
            file.write(data)

    def empty(self) -> None:
        """Delete all but the lock, which may be held."""
        for entry in files.entries(self.folder):
            if entry.is_dir():
                shutil.rmtree(entry.path, ignore_errors=True)
            elif entry.name != "lock":
                os.unlink(entry.path)

    def remove(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        with suppress(OSError):
            os.rmdir(self._root)
