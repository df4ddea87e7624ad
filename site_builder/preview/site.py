"""The site, kept in memory as a plan. A file is made when it is asked for, and none is written."""

import threading
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlsplit

import msgspec

from site_builder import problems
from site_builder.content.folder import Folder, scan
from site_builder.content.gate import Stored
from site_builder.content.settings import read_settings
from site_builder.engine import pool, store
from site_builder.engine.cache import Cache, program_digest
from site_builder.engine.intake import Intake
from site_builder.engine.survey import survey
from site_builder.problems import Failure
from site_builder.site import jobs
from site_builder.site.render import Layout, Renderer


class Answer(NamedTuple):
    data: bytes | None
    error: str = ""


class _Site(NamedTuple):
    jobs: dict[str, jobs.Job]
    layout: Layout
    renderer: Renderer
    fallback: Renderer | None  # of the theme before, for a page that this one fails on


class Preview:
    def __init__(self, content: str, origin: str, base_url: str | None) -> None:
        self._content, self._origin, self._base_url = content, origin, base_url
        self._cache = Cache("preview", content)
        self._program = program_digest()
        self._intake = Intake(self._cache, self._program)
        self._lock = threading.Lock()
        self._seen: Folder | None = None
        self._site: _Site | None = None
        self._stores: list[store.Store] = []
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
                except store.Damaged:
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
                self._intake.save()

    def has_page(self, address: str) -> bool:
        return self._site is not None and address in self._site.jobs

    def get(self, path: str) -> Answer:
        try:
            return self._get(path)
        except store.Damaged:
            with self._lock:
                self._forget()
            self.refresh()
            try:
                return self._get(path)
            except store.Damaged:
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
        self._intake = Intake(self._cache, self._program)
        self._seen = None

    def _plan(self, folder: Folder) -> None:
        base_url = self._base_url
        if base_url is None:
            base_url = read_settings(folder.settings)[0].base_url
        sub_path = urlsplit(base_url).path or "/"
        self._cache.create()
        with pool.Pool(pool.all_cores()) as workers:
            found = survey(
                folder, self._intake, workers, base_url=self._origin + sub_path, drafts=True
            )
        found.raise_unless_fit()
        old = self._site
        # The store of the plan that is being served stays at hand.
        self._stores = [self._intake.store(), *self._stores[-1:]]
        if old and old.layout == found.layout:
            renderer, fallback = old.renderer, old.fallback
        else:
            renderer, fallback = Renderer(found.layout, self._review), old and old.renderer
            _try_each_template(renderer, found.jobs)
        self._site = _Site(
            {job.address: job for job in found.jobs}, found.layout, renderer, fallback
        )
        self._stores = self._stores[:1]
        self.sub_path, self.reviews = sub_path, found.reviews
        self.warnings = problems.report(found.problems, warnings=problems.BRIEF)

    def _review(self, digest: bytes) -> Stored:
        stores = self._stores
        return next((s for s in stores if digest in s.places), stores[0]).load(digest)


def _try_each_template(renderer: Renderer, planned: list[jobs.Job]) -> None:
    samples = {(type(job), getattr(job, "template", "")): job for job in planned}
    for job in samples.values():
        if not isinstance(job, jobs.Segment | jobs.Exports | jobs.Copy | jobs.Sitemap):
            list(renderer.render(job))


def _files_of(renderer: Renderer, job: jobs.Job) -> dict[str, bytes]:
    if isinstance(job, jobs.Segment):  # slow, and asked for file after file
        return _segment(renderer, msgspec.msgpack.encode(job))
    return dict(renderer.render(job))


@lru_cache(maxsize=32)
def _segment(renderer: Renderer, packed: bytes) -> dict[str, bytes]:
    return dict(renderer.render(msgspec.msgpack.decode(packed, type=jobs.Segment)))
