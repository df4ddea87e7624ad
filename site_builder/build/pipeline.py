"""The whole build, in order."""

import sys
from typing import NamedTuple

from msgspec.structs import replace

from site_builder import problems
from site_builder.build import guards, render_pass, review_store
from site_builder.build.cache import Cache
from site_builder.build.last_build import LastBuild, Options
from site_builder.build.load import load
from site_builder.build.output import Output
from site_builder.build.pool import Pool
from site_builder.build.read_cache import ReadCache
from site_builder.build.site_plan import SitePlan, missing_contact, plan_site
from site_builder.catalog.catalog import Catalog
from site_builder.content.folder import Folder


class Task(NamedTuple):
    options: Options
    folder: Folder
    output: Output
    cache: Cache
    program: bytes  # its digest
    workers: int


class Result(NamedTuple):
    build: LastBuild
    written: int
    removed: int


def build(task: Task, last: LastBuild) -> Result:
    """Load, plan, render, commit. The output folder changes in the last step alone."""
    options, folder, output, cache, program, workers = task
    with render_pass.staging_area(cache, output) as staging, Pool(workers) as pool:
        read_cache = ReadCache(cache, program)
        catalog = load(folder, read_cache, pool, base_url=options.base_url, drafts=options.drafts)
        read_cache.save()

        site = plan_site(folder, catalog, read_cache.store())
        this = _judged(task, catalog, site, last)
        del read_cache, catalog  # rendering needs their memory

        rendered = render_pass.render(site, last.made, staging, pool, program)

        removed = output.commit(staging.site, rendered.written, rendered.wanted)
    this.made, this.own_stamps = rendered.stamped(output), output.own_stamps()
    return Result(this, len(rendered.written), removed)


def _judged(task: Task, catalog: Catalog, site: SitePlan, last: LastBuild) -> LastBuild:
    """Stops unless the plan is fit to publish. Gives what the build will have to say."""
    found = [*site.problems, *missing_contact(site, task.folder)]
    if not task.options.allow_shrink:
        found += guards.shrinkage(last.made or task.output.owned(), catalog, task.folder.root)
    problems.stop_on_errors(found, keep_going=task.options.keep_going)
    returned = problems.report(guards.returns(last.kept_back, catalog), warnings=sys.maxsize)
    return LastBuild(
        reviews=site.reviews,
        papers=len(catalog.versions),
        selected_from=len(catalog.selection.known) if catalog.settings.select else 0,
        messages=problems.report(found, warnings=problems.BRIEF, content=task.folder.root)
        + returned,
        has_errors=problems.has_errors(found),
        base_url=catalog.settings.base_url,
        kept_back=guards.kept_back(catalog, last.kept_back),
    )


def build_with_sound_cache(task: Task, last: LastBuild, *, clean: bool) -> Result:
    """Starts again from an empty cache if the one that is there proves damaged."""
    task.cache.create()
    if clean:
        task.cache.empty()
        last = replace(last, made={})
    try:
        return build(task, last)
    except review_store.Damaged:
        if not clean:
            return build_with_sound_cache(task, last, clean=True)
        remedy = "leave it alone while a build runs"
        raise problems.fail("cache", "the cache changed", remedy, task.cache.folder) from None
