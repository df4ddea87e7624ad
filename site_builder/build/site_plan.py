"""What is wrong with a site as a whole, and the plan of all its jobs."""

from functools import partial
from typing import NamedTuple

from site_builder import pages
from site_builder.build import links, stage_warnings, warnings
from site_builder.build.cache import NO_CACHE
from site_builder.build.record_cache import load_review
from site_builder.catalog.catalog import Catalog
from site_builder.content.folder import Folder
from site_builder.editions import since_edition
from site_builder.problems import Failure, Problem
from site_builder.render.job import Job
from site_builder.render.renderer import Cached, Renderer, SharedContext, shared_context


class SitePlan(NamedTuple):
    jobs: list[Job]
    shared: SharedContext
    problems: list[Problem]


def plan_site(folder: Folder, catalog: Catalog, *, in_full: bool = False) -> SitePlan:
    """All the jobs at once, for `check` and the preview. A build takes them one at a time."""
    shared = shared_context(catalog, pages.addresses(catalog))
    jobs = list(pages.plan(catalog))
    problems = site_problems(folder, catalog, shared, in_full=in_full)
    problems += links.to_no_page(catalog, (path for job in jobs for path in job.paths()))
    return SitePlan(jobs, shared, problems)


def site_problems(
    folder: Folder, catalog: Catalog, shared: SharedContext, *, in_full: bool = False
) -> list[Problem]:
    """Every problem but broken links, which only the plan shows.

    Unless `in_full`, each kind of warning that recurs at every build takes one line.
    """
    if in_full:
        problems = [*catalog.problems, *warnings.of_each_title(catalog)]
        problems += warnings.of_each_charge(catalog)
    else:
        problems = list(warnings.in_brief(catalog.problems, catalog))
    problems += stage_warnings.of_expected_stages(catalog, in_full=in_full)
    problems += stage_warnings.of_missing_paths(catalog)
    problems += stage_warnings.of_private_paths(catalog)
    problems += warnings.of_unknown_authors(catalog)
    problems += warnings.of_doubts(catalog)
    problems += since_edition.changed_verdicts(catalog.fates, catalog.editorial.editions)
    if folder.theme:
        problems += warnings.of_unmarked_verdicts(catalog)
        try:
            Renderer(shared, Cached(partial(load_review, NO_CACHE), catalog.memo)).check_templates()
        except Failure as failure:
            problems += failure.problems
    return problems


def missing_contact(catalog: Catalog) -> list[Problem]:
    settings = catalog.settings
    if settings.contact or not settings.base_url:
        return []
    cause = "not set, so the authors of a reviewed paper have no way to reply"
    problem = Problem("warning", "contact", cause, "give an e-mail address or a form's", "contact")
    return [problem.at(catalog.editorial.settings_path)]
