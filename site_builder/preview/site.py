"""The site, kept in memory as a plan. A file is made when it is asked for, and none is written."""

import threading
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlsplit

import msgspec

from site_builder import problems
from site_builder.build import pool, review_store
from site_builder.build.cache import Cache, program_digest
from site_builder.build.load import load
from site_builder.build.read_cache import ReadCache
from site_builder.build.site_plan import plan_site
from site_builder.content.folder import Folder, scan
from site_builder.content.settings import read_settings
from site_builder.problems import Failure
from site_builder.render.job import Job
from site_builder.render.renderer import Renderer, SharedContext
from site_builder.reviews.admit import StoredReview


class Answer(NamedTuple):
    data: bytes | None
    error: str = ""


class _Site(NamedTuple):
    jobs: dict[str, Job]
    shared: SharedContext
    renderer: Renderer
    fallback: Renderer | None  # of the theme before, for a page that this one fails on


class Preview:
    def __init__(self, content: str, origin: str, base_url: str | None) -> None:
        self._content, self._origin, self._base_url = content, origin, base_url
        self._cache = Cache("preview", content)
        self._program = program_digest()
        self._read_cache = ReadCache(self._cache, self._program)
        self._lock = threading.Lock()
        self._seen: Folder | None = None
        self._site: _Site | None = None
        self._stores: list[review_store.ReviewStore] = []
        self.sub_path = "/"
        self.reviews = 0
        self.error = ""
        self.warnings = ""

    def refresh(self) -> bool:
        """Plan the site again if its sources changed. After an error the last good plan stays."""
        with self._lock:
            before, self._seen = self._seen, None
            try:
                self._seen = scan(self._content)
                if self._seen == before:
                    return False
                try:
                    self._plan(self._seen)
                except review_store.Damaged:
                    self._forget()
                    self._plan(scan(self._content))
                self.error = ""
            except Failure as failure:
                self.error = problems.report(failure.problems, warnings=0)
            except OSError as error:
                self.error = f"{problems.from_os_error(error)}\n"
            return True

    def save(self) -> None:
        """Keep what was read for the next start."""
        with self._lock:
            if not self.error:  # saving drops what the last good plan may still need
                self._cache.create()
                self._read_cache.save()

    def has_page(self, address: str) -> bool:
        return self._site is not None and address in self._site.jobs

    def get(self, path: str) -> Answer:
        try:
            return self._get(path)
        except review_store.Damaged:
            with self._lock:
                self._forget()
            self.refresh()
            try:
                return self._get(path)
            except review_store.Damaged:
                return Answer(None, self.error or "The cache is damaged; save a file to retry.")

    def _get(self, path: str) -> Answer:
        site = self._site
        job = site and (site.jobs.get(path) or site.jobs.get(path[: path.rfind("/") + 1]))
        if site is None or job is None:
            return Answer(None, self.error)
        error = self.error
        for renderer in filter(None, (site.renderer, site.fallback)):
            try:
                return Answer(_files_of(renderer, job).get(path), error)
            except Failure as failure:
                error = error or problems.report(failure.problems, warnings=0)
            except OSError:  # a static file that has just been deleted
                break
        return Answer(None, error)

    def _forget(self) -> None:
        self._cache.create()
        self._cache.empty()
        self._read_cache = ReadCache(self._cache, self._program)
        self._seen = None

    def _plan(self, folder: Folder) -> None:
        base_url = self._base_url
        if base_url is None:
            base_url = read_settings(folder.settings)[0].base_url
        sub_path = urlsplit(base_url).path or "/"
        self._cache.create()
        with pool.Pool(pool.all_cores()) as workers:
            address = self._origin + sub_path
            catalog = load(folder, self._read_cache, workers, base_url=address, drafts=True)
        found = plan_site(folder, catalog, self._read_cache.store())
        problems.stop_on_errors(found.problems)
        old = self._site
        # The store of the plan that is being served stays at hand.
        self._stores = [found.store, *self._stores[-1:]]
        if old and old.shared == found.shared:
            renderer, fallback = old.renderer, old.fallback
        else:
            renderer, fallback = Renderer(found.shared, self._review), old and old.renderer
            _try_each_template(renderer, found.jobs)
        self._site = _Site(
            {job.address: job for job in found.jobs}, found.shared, renderer, fallback
        )
        self._stores = self._stores[:1]
        self.sub_path, self.reviews = sub_path, found.reviews
        self.warnings = problems.report(found.problems, warnings=problems.BRIEF)

    def _review(self, digest: bytes) -> StoredReview:
        stores = self._stores
        return next((s for s in stores if digest in s.places), stores[0]).load(digest)


def _try_each_template(renderer: Renderer, planned: list[Job]) -> None:
    samples = {(type(job), getattr(job, "template", "")): job for job in planned}
    for job in samples.values():
        if not job.is_bulk:
            list(job.files(renderer))


def _files_of(renderer: Renderer, job: Job) -> dict[str, bytes]:
    if job.is_bulk:  # slow, and asked for file after file
        return _remembered_files(renderer, type(job), msgspec.msgpack.encode(job))
    return dict(job.files(renderer))


@lru_cache(maxsize=32)
def _remembered_files(renderer: Renderer, kind: type[Job], packed: bytes) -> dict[str, bytes]:
    return dict(msgspec.msgpack.decode(packed, type=kind).files(renderer))
