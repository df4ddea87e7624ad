"""The site, kept in memory as a plan. A file is made when it is asked for, and none is written."""

import gc
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlsplit

import msgspec
from msgspec.structs import replace

from site_builder import pages, problems
from site_builder.build import pool, review_store
from site_builder.build.cache import Cache, program_digest
from site_builder.build.load import load
from site_builder.build.read_cache import ReadCache
from site_builder.content.folder import Folder, scan
from site_builder.content.settings import read_settings
from site_builder.pages.issues import Newsletter
from site_builder.preview.plan import LazyPlan
from site_builder.preview.watch import rescan
from site_builder.problems import Failure
from site_builder.render.job import Job
from site_builder.render.renderer import Renderer, SharedContext, shared_context
from site_builder.reviews.admit import StoredReview

_NO_ADDRESS = "Its links need the address of the published site. Set base_url in site.toml."


class Answer(NamedTuple):
    data: bytes | None
    error: str = ""
    is_for_sending: bool = False  # a newsletter, to which the preview must add nothing


class _Site(NamedTuple):
    plan: LazyPlan
    shared: SharedContext
    renderer: Renderer
    fallback: Renderer | None  # of the theme before, for a page that this one fails on
    base_url: str  # where the site is published, and not where it is previewed


class Preview:
    def __init__(self, content: str, origin: str, base_url: str | None) -> None:
        self.content, self.origin, self._base_url = content, origin, base_url
        self._cache = Cache("preview", content)
        self._program = program_digest()
        self._read_cache = ReadCache(self._cache, self._program)
        self._lock = threading.Lock()
        self._seen: Folder | None = None
        self._site: _Site | None = None
        self._replaced: _Site | None = None  # freeing it takes time, so that waits for `settle`
        self._stores: list[review_store.ReviewStore] = []
        self._is_settled = True
        self.sub_path = "/"
        self.error = ""
        self.warnings = ""

    @property
    def plan(self) -> LazyPlan | None:
        """The last that had no error."""
        return self._site.plan if self._site else None

    def refresh(self, changed: Collection[str] = ()) -> bool:
        """Read the site again if its sources changed. After an error the last good plan stays."""
        with self._lock:
            before, self._seen, error = self._seen, None, self.error
            with self._errors_kept():
                self._seen = rescan(self.content, before, changed)
                if self._seen == before:
                    return False
                try:
                    self._read(self._seen)
                except review_store.Damaged:
                    self._forget()
                    self._read(scan(self.content))
                self.error = ""
                return True
            return self._seen is not None or self.error != error

    def settle(self) -> None:
        """What no page waits for: the whole plan, its warnings, and the cache for a next start."""
        with self._lock, self._errors_kept():
            gc.enable()
            if self._is_settled or self._site is None:
                return
            self._is_settled, self._replaced = True, None
            found = self._site.plan.whole().problems
            problems.stop_on_errors(found)
            self.warnings = problems.report(found, warnings=problems.BRIEF, content=self.content)
            if not self.error:  # saving drops what the last good plan may still need
                with suppress(OSError):  # only the next start is slower for it
                    self._cache.create()
                    self._read_cache.save()

    @contextmanager
    def _errors_kept(self) -> Iterator[None]:
        try:
            yield
        except Failure as failure:
            self.error = problems.report(failure.problems, warnings=0)
        except OSError as error:
            self.error = f"{problems.from_os_error(error)}\n"

    def has_page(self, address: str) -> bool:
        return self._site is not None and self._site.plan.has_page(address)

    def get(self, path: str) -> Answer:
        try:
            return self._get(path)
        except review_store.Damaged:
            self.mend()
            try:
                return self._get(path)
            except review_store.Damaged:
                return Answer(None, self.error or "The cache is damaged; save a file to retry.")

    def mend(self) -> None:
        """Read everything again, after the cache has lost a review."""
        with self._lock:
            self._forget()
        self.refresh()

    def _get(self, path: str) -> Answer:
        site = self._site
        job = site and site.plan.job_for(path)
        if site is None or job is None:
            return Answer(None, self.error)
        if isinstance(job, Newsletter):
            return self._newsletter(site, job, path)
        error = self.error
        for renderer in filter(None, (site.renderer, site.fallback)):
            try:
                return Answer(_files_of(renderer, job).get(path), error)
            except Failure as failure:
                error = error or problems.report(failure.problems, warnings=0)
            except OSError:  # a static file that has just been deleted
                break
        return Answer(None, error)

    def _newsletter(self, site: _Site, job: Newsletter, path: str) -> Answer:
        """As a build writes it, with links to the published site, since the editor sends it."""
        if self.error or not site.base_url:
            return Answer(None, self.error or _NO_ADDRESS, is_for_sending=True)
        shared = replace(
            site.shared, settings=replace(site.shared.settings, base_url=site.base_url)
        )
        try:
            data = dict(job.files(Renderer(shared, self.review))).get(path)
        except Failure as failure:
            return Answer(None, problems.report(failure.problems, warnings=0), is_for_sending=True)
        return Answer(data, is_for_sending=data is not None)

    def _forget(self) -> None:
        self._cache.create()
        self._cache.empty()
        self._read_cache = ReadCache(self._cache, self._program)
        self._seen = None

    def _read(self, folder: Folder) -> None:
        gc.disable()  # until `settle`: collecting was a sixth of the way to the new page
        base_url = self._base_url
        if base_url is None:
            base_url = read_settings(folder.settings)[0].base_url
        sub_path = urlsplit(base_url).path or "/"
        self._cache.create()
        with pool.Pool(pool.all_cores()) as workers:
            address = self.origin + sub_path
            catalog = load(folder, self._read_cache, workers, base_url=address, drafts=True)
        problems.stop_on_errors(catalog.problems)
        old = self._site
        plan = LazyPlan(folder, catalog, self._read_cache.store(), old.plan if old else None)
        shared = shared_context(catalog, pages.ADDRESSES)
        # The store of the plan that is being served stays at hand.
        self._stores = [plan.store, *self._stores[-1:]]
        if old and old.shared == shared:
            renderer, fallback = old.renderer, old.fallback
        else:
            problems.stop_on_errors(plan.whole().problems)
            renderer, fallback = Renderer(shared, self.review), old and old.renderer
            _try_each_template(renderer, plan.whole().jobs)
        self._site, self._replaced = _Site(plan, shared, renderer, fallback, base_url), old
        self._stores = self._stores[:1]
        self.sub_path, self._is_settled = sub_path, False

    def review(self, digest: bytes) -> StoredReview:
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
