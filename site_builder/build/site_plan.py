"""A catalog to every job of its site, and the problems that only the whole site shows."""

from typing import NamedTuple

from site_builder import pages
from site_builder.build import links
from site_builder.build.review_store import ReviewStore
from site_builder.catalog import warnings
from site_builder.catalog.catalog import Catalog
from site_builder.content.folder import Folder
from site_builder.problems import Failure, Problem
from site_builder.render.job import Job
from site_builder.render.renderer import Renderer, SharedContext, shared_context


class SitePlan(NamedTuple):
    jobs: list[Job]
    shared: SharedContext
    store: ReviewStore
    reviews: int
    problems: list[Problem]  # those of the catalog too


def plan_site(
    folder: Folder, catalog: Catalog, store: ReviewStore, *, in_full: bool = False
) -> SitePlan:
    """Unless `in_full`, each warning that recurs at every build takes one line."""
    shared = shared_context(catalog, pages.ADDRESSES)
    jobs = pages.plan(catalog)
    problems = [*catalog.problems, *links.to_no_page(catalog, jobs)]
    if in_full:
        problems += (*warnings.of_each_title(catalog), *warnings.of_each_charge(catalog))
    else:
        problems = list(warnings.in_brief(problems, catalog))
    if folder.theme:
        try:
            Renderer(shared, store.load).check_templates()
        except Failure as failure:
            problems += failure.problems
    return SitePlan(jobs, shared, store, catalog.reviews, problems)


def missing_contact(site: SitePlan, folder: Folder) -> list[Problem]:
    settings = site.shared.settings
    if settings.contact or not settings.base_url:
        return []
    cause = "not set, so the authors of a reviewed paper have no way to reply"
    problem = Problem("warning", "contact", cause, "give an e-mail address or a form's", "contact")
    return [problem.at(folder.settings.path if folder.settings else "site.toml")]
