"""The PDFs in the cache. arXiv lets them be stored, and not served to others."""

import os
from contextlib import suppress
from functools import cached_property

from site_builder import files
from site_builder.build.cache import Cache
from site_builder.digests import digest

MOST_BYTES = 1_000_000_000


class KeptPdfs:
    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._folder = cache.path("pdfs")

    def path_of(self, name: str) -> str:
        """A digest, since some file systems take two ids that differ in case for one."""
        return os.path.join(self._folder, f"{digest(name).hex()}.pdf")

    def digest_of(self, name: str) -> str:
        """Empty if that PDF is not here."""
        try:
            return files.content_digest(self.path_of(name)).hex()
        except OSError:
            return ""

    @cached_property
    def _ages_and_sizes(self) -> dict[str, tuple[float, int]]:
        with os.scandir(self._folder) as entries:
            return {e.path: (e.stat().st_mtime, e.stat().st_size) for e in entries}

    def add(self, name: str, data: bytes, wanted_at: float) -> None:
        """To make room, the files with the earliest `wanted_at` go."""
        self._cache.create()
        os.makedirs(self._folder, exist_ok=True)
        path, kept = self.path_of(name), self._ages_and_sizes
        kept.pop(path, None)
        excess = sum(size for _, size in kept.values()) + len(data) - MOST_BYTES
        while excess > 0 and kept:
            oldest = min(kept, key=kept.__getitem__)
            excess -= kept.pop(oldest)[1]
            with suppress(FileNotFoundError):
                os.unlink(oldest)
        files.replace_file(path, data)
        os.utime(path, (wanted_at, wanted_at))
        kept[path] = wanted_at, len(data)

    def remove(self, name: str) -> None:
        with suppress(FileNotFoundError):
            os.unlink(self.path_of(name))
