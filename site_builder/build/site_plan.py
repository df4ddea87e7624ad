"""A catalog to every job of its site, and the problems that only the whole site shows."""

from collections.abc import Iterator
from typing import NamedTuple

from site_builder import pages
from site_builder.build.review_store import ReviewStore
from site_builder.catalog.catalog import Catalog
from site_builder.content.folder import Folder
from site_builder.problems import Failure, Problem, quoted
from site_builder.render.job import Job
from site_builder.render.renderer import Renderer, SharedContext, shared_context


class SitePlan(NamedTuple):
    jobs: list[Job]
    shared: SharedContext
    store: ReviewStore
    reviews: int
    problems: list[Problem]  # those of the catalog too


def plan_site(folder: Folder, catalog: Catalog, store: ReviewStore) -> SitePlan:
    shared = shared_context(catalog, pages.ADDRESSES)
    jobs = pages.plan(catalog)
    problems = [*catalog.problems, *_broken_links(catalog, jobs)]
    if folder.theme:
        try:
            Renderer(shared, store.load).check_templates()
        except Failure as failure:
            problems += failure.problems
    return SitePlan(jobs, shared, store, catalog.reviews, problems)


def _broken_links(catalog: Catalog, jobs: list[Job]) -> Iterator[Problem]:
    """Links in the editor's Markdown that lead nowhere."""
    if not catalog.editorial.links:
        return
    known = {path for job in jobs for path in job.paths()}
    for path, address in dict.fromkeys(catalog.editorial.links):
        if address not in known:
            cause = f"the link to {quoted('/' + address)} leads to no page and no file beside it"
            yield Problem("warning", "link", cause, "correct or remove it").at(path)


def missing_contact(site: SitePlan, folder: Folder) -> list[Problem]:
    settings = site.shared.settings
    if settings.contact or not settings.base_url:
        return []
    cause = "not set, so the authors of a reviewed paper have no way to reply"
    problem = Problem("warning", "contact", cause, "give an e-mail address or a form's", "contact")
    return [problem.at(folder.settings.path if folder.settings else "site.toml")]
