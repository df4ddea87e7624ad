"""Reads one wanted version after another, and keeps what came of each."""

import os
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from functools import partial
from typing import NamedTuple, Self, TypeVar

from site_builder import ids
from site_builder.build.cache import Cache, FolderCache
from site_builder.build.pool import Pool
from site_builder.content import arxiv
from site_builder.content.places import Places
from site_builder.editing import places_file
from site_builder.locating import pdf
from site_builder.locating.kept_pdfs import KeptPdfs
from site_builder.locating.origins import Origin, Server
from site_builder.locating.pdf import Unusable
from site_builder.locating.wanted import Wanted
from site_builder.store import Damaged, Shelf

T = TypeVar("T")
LONGEST_READING = 30  # seconds
_MOST_TRIES = 3
_REST = 30 * 24 * 3600  # seconds, after the last try
_SAVE_EVERY = 2  # seconds; each saving writes the whole file


class _Miss(NamedTuple):
    tries: int = 0
    at: float = 0
    digest: str = ""  # as the origin gave it


def apart(pool: Pool, work: Callable[[str], T], path: str) -> T:
    """Opens a PDF in a worker."""
    try:
        return pool.apart(work, path, LONGEST_READING)
    except TimeoutError:
        raise Unusable(f"reading it took more than {LONGEST_READING} s") from None
    except BrokenExecutor:
        raise Unusable("reading it killed a worker process") from None


class Locator:
    """Leaving its `with` block saves what it has located, whatever ended the block."""

    def __init__(self, path: str, origin: Origin, cache: Cache, own: FolderCache) -> None:
        self._path, self._origin = path, origin
        self._pdfs, self._pool = KeptPdfs(cache), Pool(1)
        server = origin.url if isinstance(origin, Server) else ""  # another may have the PDF
        self._shelf: Shelf[_Miss] = own.shelf("pdf misses", _Miss, os.fsencode(server))
        self._misses: dict[bytes, _Miss] = {}
        with suppress(Damaged):
            self._misses = self._shelf.get_all()
        self._unsaved: list[tuple[Wanted, Places]] = []
        self._saved_at = time.monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.close()
        self._save()

    def _miss(self, wanted: Wanted) -> _Miss:
        miss = self._misses.get(wanted.name.encode())
        return miss if miss and miss.digest == self._origin.digest_of(wanted) else _Miss()

    def has_missed(self, wanted: Wanted) -> bool:
        return self._miss(wanted).tries > 0

    def queue(self, versions: list[Wanted]) -> list[Wanted]:
        """What is new. What has failed comes last, so that it never uses up a limit."""

        def is_due(wanted: Wanted) -> bool:
            miss, known = self._miss(wanted), wanted.known
            if miss.tries >= _MOST_TRIES and time.time() < miss.at + _REST:
                return False
            is_replaced = known and self._origin.digest_of(wanted) not in ("", known.pdf)
            return wanted.has_news or bool(is_replaced)

        def is_at_hand(wanted: Wanted) -> bool:
            known = wanted.known
            return self._origin.has(wanted) or bool(
                known and known.pdf and known.pdf == self._pdfs.digest_of(wanted.name)
            )

        return sorted(filter(is_at_hand, filter(is_due, versions)), key=self.has_missed)

    def locate(self, wanted: Wanted) -> None:
        """Raises Unusable, NoPdf or Failure."""
        try:
            self._unsaved.append((wanted, self._read(wanted)))
        except Unusable:
            self._pdfs.remove(wanted.name)
            self._note_miss(wanted, _MOST_TRIES)
            raise
        except (arxiv.NoPdf, arxiv.ServerError):
            self._note_miss(wanted, self._miss(wanted).tries + 1)
            raise
        if isinstance(self._origin, Server) or time.monotonic() > self._saved_at + _SAVE_EVERY:
            self._save()

    def _read(self, wanted: Wanted) -> Places:
        name, pdfs, known = wanted.name, self._pdfs, wanted.known
        is_kept = isinstance(self._origin, Server) and pdfs.digest_of(name)
        if self._origin.has(wanted) and not is_kept:
            if len(data := self._origin.get(wanted)) > arxiv.MOST_BYTES:
                raise Unusable(f"it is larger than {arxiv.MOST_BYTES // 10**6} MB")
            pdfs.add(name, data, wanted.wanted_at)
        digest = pdfs.digest_of(name)
        if digest in wanted.other_pdfs and not ids.is_arxiv(wanted.paper):  # as NAME.pdf may be
            raise Unusable("it is the file that was read for another version")
        read = partial(pdf.read, quotations=wanted.quotations)
        places, quotations, stamp = apart(self._pool, read, pdfs.path_of(name))
        stamped = ids.parse_paper(stamp) if ids.is_arxiv(wanted.paper) else None
        if stamped not in (None, (wanted.paper, wanted.version)):
            raise Unusable(f"its margin says that it is arXiv:{stamp}")
        # papers.jsonl may have come to name a later revision than the file that was read.
        url = (known.url if known and known.pdf == digest else "") or wanted.url
        sought = tuple(sorted(wanted.quotations.keys() - quotations.keys()))
        return Places(wanted.paper, wanted.version, digest, url, places, quotations, sought)

    def _note_miss(self, wanted: Wanted, tries: int) -> None:
        miss = _Miss(tries, time.time(), self._origin.digest_of(wanted))
        with suppress(Damaged):  # the next run then only tries it again
            self._shelf.put(miss, wanted.name.encode())

    def _save(self) -> None:
        if changed := [(wanted, new) for wanted, new in self._unsaved if new != wanted.known]:
            outdated = {wanted.line for wanted, _ in changed}
            places_file.add(self._path, [new for _, new in changed], outdated)
        self._unsaved, self._saved_at = [], time.monotonic()
