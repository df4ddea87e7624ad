"""The jobs of a site, planned no further than the pages that are asked for."""

import threading
from collections.abc import Iterator

from site_builder import pages
from site_builder.build.site_plan import SitePlan, plan_site
from site_builder.catalog.catalog import Catalog
from site_builder.content.folder import Folder
from site_builder.pages.day_files import first_file
from site_builder.render.job import Job

_KINDS = {getattr(kind, "__name__", ""): kind for kind in pages.KINDS}


class LazyPlan:
    """An edit seldom changes which kind of page stands at an address, so that kind goes first."""

    def __init__(self, folder: Folder, catalog: Catalog, earlier: "LazyPlan | None") -> None:
        self.folder, self.catalog = folder, catalog
        # By address, the module that planned its job in the last whole plan.
        self._kind_at: dict[str, str] = earlier._kind_at if earlier else {}
        self._jobs: dict[str, Job] = {}  # by address
        self._begun: dict[str, Iterator[Job]] = {}  # by module, its plan as far as it has run
        self._whole: SitePlan | None = None
        self._part_lock, self._whole_lock = threading.Lock(), threading.Lock()

    def job_for(self, path: str) -> Job | None:
        """The job at this address, or the one that fills its folder."""
        addresses = (first_file(path), path[: path.rfind("/") + 1])
        known = next((address for address in addresses if address in self._kind_at), None)
        if known is not None and (job := self._from_its_kind(known)):
            return job
        self.whole()
        return next(filter(None, map(self._jobs.get, addresses)), None)

    def has_page(self, address: str) -> bool:
        self.whole()
        return address in self._jobs

    def whole(self) -> SitePlan:
        with self._whole_lock:
            if self._whole is None:
                site = plan_site(self.folder, self.catalog)
                self._jobs = {job.address: job for job in site.jobs}
                self._kind_at = {job.address: type(job).__module__ for job in site.jobs}
                self._whole = site
            return self._whole

    def _from_its_kind(self, address: str) -> Job | None:
        """Runs the plan of the module that had this address, until that yields the job."""
        with self._part_lock:
            name, jobs = self._kind_at.get(address, ""), self._jobs
            if address not in jobs and name in _KINDS and self._whole is None:
                if name not in self._begun:
                    self._begun[name] = iter(_KINDS[name].plan(self.catalog))
                for job in self._begun[name]:
                    jobs[job.address] = job
                    if job.address == address:
                        break
            return jobs.get(address)
