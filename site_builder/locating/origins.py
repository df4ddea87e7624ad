"""Where PDFs come from: a folder of the editor's, or a server such as arXiv's."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from site_builder import files, ids
from site_builder.build.cache import FolderCache
from site_builder.content import arxiv
from site_builder.locating.wanted import Wanted
from site_builder.problems import fail
from site_builder.store import Damaged

ARXIV = "https://export.arxiv.org/pdf/"


class Choice(NamedTuple):
    """What `papers locate` was told. The cache keeps the last, for the desk to use."""

    folder: str = ""  # if it is set, no server is asked
    url: str = ARXIV

    def keep(self, cache: FolderCache) -> None:
        with suppress(Damaged):
            whole = self._replace(folder=self.folder and os.path.abspath(self.folder))
            cache.lasting_shelf("pdf origin", list[bytes]).put(list(map(os.fsencode, whole)))


def last_choice(cache: FolderCache) -> Choice:
    return Choice(*map(os.fsdecode, cache.lasting_shelf("pdf origin", list[bytes]).get() or ()))


class Server(NamedTuple):
    client: arxiv.Client
    url: str

    def has(self, wanted: Wanted) -> bool:
        return ids.is_arxiv(wanted.paper)

    def digest_of(self, wanted: Wanted) -> str:
        """Empty, since a version on arXiv does not change."""
        return ""

    def get(self, wanted: Wanted) -> bytes:
        return self.client.pdf(wanted.name)


class PdfFolder:
    def __init__(self, folder: str, cache: FolderCache) -> None:
        if not os.path.isdir(folder):
            raise fail("folder", "there is no such folder", "name the one with the PDFs", folder)
        self._files = {
            source.name[:-4]: source
            for source in files.walk(folder, on_error=lambda error: None)
            if source.name.lower().endswith(".pdf")
        }
        self._digests = cache.lasting_shelf("pdf digests", tuple[int, str])

    def _file(self, wanted: Wanted) -> files.Source | None:
        return next(filter(None, map(self._files.get, wanted.file_names)), None)

    def has(self, wanted: Wanted) -> bool:
        return self._file(wanted) is not None

    def digest_of(self, wanted: Wanted) -> str:
        """So that a file which the editor has replaced is read again."""
        if (file := self._file(wanted)) is None:
            return ""
        key = os.fsencode(file.name)
        with suppress(Damaged, OSError):
            if (kept := self._digests.get(key)) is None or kept[0] != file.stamp:
                kept = file.stamp, files.content_digest(file.path).hex()
                self._digests.put(kept, key)
            return kept[1]
        return ""

    def get(self, wanted: Wanted) -> bytes:
        """Of a file past the limit, only enough to show that."""
        try:
            with open(file.path if (file := self._file(wanted)) else "", "rb") as opened:
                return opened.read(arxiv.MOST_BYTES + 1)
        except OSError as error:
            raise arxiv.NoPdf(f"its file cannot be read ({error.strerror})") from error


Origin = Server | PdfFolder


@contextmanager
def opened(choice: Choice, cache: FolderCache) -> Iterator[Origin]:
    if choice.folder:
        yield PdfFolder(choice.folder, cache)
    else:
        with arxiv.connect(choice.url) as client:
            yield Server(client, choice.url)
