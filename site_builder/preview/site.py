"""The site, kept in memory as a plan. A file is made when it is asked for, and none is written."""

import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, time, timedelta
from functools import lru_cache, partial
from typing import NamedTuple
from urllib.parse import urlsplit

import msgspec
from msgspec.structs import replace

from site_builder import pages, problems
from site_builder.build import pool
from site_builder.build.cache import NO_CACHE, Cache
from site_builder.build.load import load
from site_builder.build.record_cache import RecordCache, load_review
from site_builder.content.folder import Folder
from site_builder.content.settings import read_settings
from site_builder.editions import views
from site_builder.editions.questions import Ask, Flags
from site_builder.editions.stops import described
from site_builder.files import readable
from site_builder.model.fate import Fate
from site_builder.pages.issues import Newsletter, newsletter
from site_builder.preview.plan import LazyPlan
from site_builder.preview.watch import rescan
from site_builder.problems import Failure, Problem
from site_builder.render.job import Job
from site_builder.render.renderer import Cached, Renderer, shared_context
from site_builder.screening.checked import StoredReview
from site_builder.store import Damaged

_NO_ADDRESS = "Its links need the address of the published site. Set base_url in site.toml."


class Answer(NamedTuple):
    data: bytes | None
    error: str = ""
    is_for_sending: bool = False  # a newsletter, to which the preview must add nothing


class _Site(NamedTuple):
    plan: LazyPlan
    renderer: Renderer
    fallback: Renderer | None  # with the theme before the last edit, in case this one fails
    base_url: str  # where the site is published, and not where it is previewed


class Preview:
    def __init__(
        self, content: str, origin: str, base_url: str | None, *, is_private: bool
    ) -> None:
        """Unless it `is_private` to this machine, it shows only what a build would write."""
        self.content, self.origin, self._base_url = content, origin, base_url
        self.is_private = is_private
        self.cache = Cache()
        self._records: RecordCache | None = None
        self._lock = threading.Lock()
        self._seen: Folder | None = None  # the files as they were last read
        self._valid_until = datetime.now(UTC)  # when the day or a review's wait ends
        self._site: _Site | None = None
        self._replaced: _Site | None = None  # freeing it takes time, so that waits for `finish`
        self._is_finished = True
        self.sub_path = "/"
        self._before_skips: _Site | None = None  # it has the last good page of a torn record
        self.error = ""
        self.skips = ""  # the errors of the records that the plan is without
        self.warnings = ""

    @property
    def plan(self) -> LazyPlan | None:
        """The last plan that had no error, other than in a record."""
        return self._site.plan if self._site else None

    @property
    def is_current(self) -> bool:
        return self.error == self.skips

    def refresh(self, changed: Collection[str] = (), *, afresh: bool = False) -> bool:
        """Reads the site again if its sources changed, and says whether there is any news.

        After an error the last good plan stays. `afresh` is for a cache that has lost a review.
        """
        with self._lock:
            before, self._seen, error = self._seen, None, self.error
            with self._errors_kept():
                folder = self._seen = rescan(self.content, before, changed)
                now = datetime.now(UTC)
                if folder == before and now < self._valid_until and not afresh:
                    return False
                self._valid_until = datetime.combine(now.date() + timedelta(1), time(), UTC)
                self.cache.despite_damage(lambda damaged: self._read(folder, afresh or damaged))
                self.error = self.skips
                return True
            return self._seen is not None or self.error != error

    def finish(self) -> None:
        """What no page waits for: the whole plan, its warnings, and the cache for a next start."""
        with self._lock, self._errors_kept():
            if self._is_finished or self._site is None or self._records is None:
                return
            self._is_finished, self._replaced = True, None
            try:
                found = self._site.plan.whole().problems
            except Damaged:
                self._seen = None  # so the next look at the folder reads it again
                return
            problems.stop_on_errors(found, keep_going=bool(self.skips))
            self.warnings = problems.report(
                found, warnings=problems.BRIEF, errors=0, content=self.content
            )
            with suppress(OSError, Damaged):  # only the next start is slower for it
                self._records.save()

    @contextmanager
    def _errors_kept(self) -> Iterator[None]:
        try:
            yield
        except Failure as failure:
            self.error = problems.report(failure.problems, warnings=0)
        except OSError as error:
            self.error = f"{problems.from_os_error(error)}\n"

    def has_page(self, address: str) -> bool:
        with suppress(Damaged):
            return self._site is not None and self._site.plan.has_page(address)
        return False

    def get(self, path: str) -> Answer:
        with suppress(Damaged):
            return self._get(path)
        self.refresh(afresh=True)
        with suppress(Damaged):
            return self._get(path)
        return Answer(None, self.error or "The cache is damaged; save a file to retry.")

    def _get(self, path: str) -> Answer:
        site = self._site
        job = site and site.plan.job_for(path)
        if job is None and (site := self._before_skips):
            job = site.plan.job_for(path)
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
        """As a build writes it, since the editor sends it: no waiting review, and public links."""
        if self.error or not site.base_url:
            return Answer(None, self.error or _NO_ADDRESS, is_for_sending=True)
        if stops := [q for q in site.plan.catalog.stops.open if q.kind is Ask.RETURNING]:
            return Answer(None, f"{described(stops[0])}. Answer that first.", is_for_sending=True)
        if not (published := newsletter(site.plan.catalog.as_published, job.week.name)):
            return Answer(None)
        settings = replace(site.renderer.settings, base_url=site.base_url)
        shared = replace(site.renderer.shared, settings=settings)
        try:
            data = dict(published.files(Renderer(shared, site.renderer.cached))).get(path)
        except Failure as failure:
            return Answer(None, problems.report(failure.problems, warnings=0), is_for_sending=True)
        return Answer(data, is_for_sending=data is not None)

    def _read(self, folder: Folder, afresh: bool) -> None:
        base_url = self._base_url
        if base_url is None:
            base_url = read_settings(folder.settings)[0].base_url
        sub_path = urlsplit(base_url).path or "/"
        cache = self.cache.open(self.content)  # anew each time, as anyone may delete the cache
        if afresh or self._records is None:
            self._records = RecordCache(cache, afresh=afresh)
        self._records.cache = cache
        with pool.Pool(pool.all_cores()) as workers:
            address = self.origin + sub_path
            view = views.ahead() if self.is_private else views.as_published(Flags())
            catalog = load(
                folder, self._records, workers, base_url=address, drafts=self.is_private, view=view
            )
        # The editor must be able to hold a review whose record is torn, and to settle the others.
        records = {readable(source.path) for source in folder.records if self.is_private}
        skipped = [p for p in catalog.problems if p.level == "error" and p.file in records]
        _stop_on_others(catalog.problems, skipped)
        old = self._site
        plan = LazyPlan(folder, catalog, old.plan if old else None)
        shared = shared_context(catalog, pages.addresses(catalog))
        cached = Cached(partial(load_review, cache), catalog.memo)
        if old and old.renderer.shared == shared:
            renderer, fallback = old.renderer, old.fallback
        else:
            _stop_on_others(plan.whole().problems, skipped)
            renderer, fallback = Renderer(shared, cached), old and old.renderer
            _try_each_template(renderer, plan.whole().jobs)
        for kept in filter(None, (renderer, fallback)):
            kept.cached = cached
        self._site, self._replaced = _Site(plan, renderer, fallback, base_url), old
        self.sub_path, self._is_finished = sub_path, False
        self._before_skips = (self._before_skips or old) if skipped else None
        ends = (p.until for p in catalog.fates.pending if p.until and p.fate is Fate.WAITING)
        self._valid_until = min([self._valid_until, *ends])
        self.skips = problems.report(skipped, warnings=0)

    def review(self, digest: bytes) -> StoredReview:
        return load_review(self._records.cache if self._records else NO_CACHE, digest)


def _stop_on_others(found: list[Problem], skipped: list[Problem]) -> None:
    if problems.has_errors(set(found).difference(skipped)):
        raise Failure(*found)


def _try_each_template(renderer: Renderer, planned: list[Job]) -> None:
    """Renders one job of each kind, so that a theme's mistake shows before its page is visited."""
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
