"""The whole build, in order: load, check, plan and render, commit."""

import sys
from collections.abc import Collection, Iterator
from typing import NamedTuple

from site_builder import files, pages, problems, urls
from site_builder.build import guards, links, render_pass, since_edition
from site_builder.build.cache import Cache, FolderCache
from site_builder.build.last_build import LastBuild, Options
from site_builder.build.load import load
from site_builder.build.log import Log
from site_builder.build.output import Output
from site_builder.build.pool import Pool
from site_builder.build.record_cache import RecordCache
from site_builder.build.run import Publishing
from site_builder.build.site_plan import missing_contact, site_problems
from site_builder.catalog.catalog import Catalog
from site_builder.content.folder import Folder
from site_builder.editions import views
from site_builder.model.edition import KeptBack
from site_builder.problems import Problem
from site_builder.render.renderer import SharedContext, shared_context

# Above so many bytes of records, a worker is started at once, to be ready when it is needed.
_LARGE_SITE = 20_000_000
_SLOWEST_KINDS = 5  # of job, that `--verbose` lists


class Task(NamedTuple):
    options: Options
    folder: Folder
    output: Output
    cache: Cache
    output_cache: FolderCache
    workers: int
    afresh: bool  # whether to ignore what the cache holds
    log: Log
    publishing: Publishing | None


class Result(NamedTuple):
    build: LastBuild
    written: int  # files
    removed: int


def build(task: Task, last: LastBuild) -> Result:
    """The output folder changes in the last step alone."""
    options, folder, output, cache, output_cache, workers, afresh, log, publishing = task
    content_cache = cache.open(options.content)
    staging_area = render_pass.staging_area(cache, output.prefix, content_cache, output_cache)
    with staging_area as staging, Pool(workers) as pool:
        if sum(source.size for source in folder.records) > _LARGE_SITE:
            pool.start_one([render_pass.__name__, "site_builder.pages.search_index"])
        records = RecordCache(content_cache, afresh=afresh)
        view = publishing.view if publishing else views.as_published
        catalog = load(
            folder, records, pool, base_url=options.base_url, drafts=options.drafts, view=view
        )
        records.save()
        log.step("load", f"records read: {records.records_read:,}; the cache had any others")

        movable = (urls.file_of(pages.ADDRESSES[name]) for name in pages.MOVABLE)
        catalog.foreign_files = output.foreign(movable)
        shared = shared_context(catalog, pages.addresses(catalog))
        reported = _stop_unless_fit_to_publish(task, catalog, shared, last)
        records.prune()

        before = {} if afresh else last.outputs
        rendered = render_pass.render(pages.plan(catalog), shared, before, staging, pool)
        reported += links.to_no_page(catalog, rendered.linkable)
        this = _summary(task, catalog, reported, last)
        this.content, this.shared = content_cache.folder, shared.digest()
        this.outputs = rendered.outputs
        stale = f"stale jobs: {rendered.stale.total():,} of {len(this.outputs):,}"
        log.step("render", stale + _why_all(task, last, this))
        _log_slowest(rendered, log)

        wanted = {file.path for file in this.files()}
        # The edition comes first, so that a kill leaves no review in the output that none holds.
        if publishing and (planned := catalog.selection.next_edition):
            edition = since_edition.completed(planned, catalog, this.files())
            if publishing.check:
                earlier = catalog.editorial.editions
                publishing.check(catalog.settings, earlier.all if earlier else [], edition, wanted)
            if edition:
                folder.editions = publishing.save(folder, edition)
                this.editions += 1
        staged = {file.path for file in rendered.staged}
        removed = output.commit(staging.site, staged, wanted)
    for file in rendered.staged:
        file.stamp = files.stamp(output.prefix + file.path)
    this.manifest_stamps = output.manifest_stamps()
    log.step("commit", f"files moved in: {len(staged):,}; removed: {removed:,}")
    return Result(this, len(staged), removed)


def _stop_unless_fit_to_publish(
    task: Task, catalog: Catalog, shared: SharedContext, last: LastBuild
) -> list[Problem]:
    """Gives the problems that do not stop the build."""
    reported = site_problems(task.folder, catalog, shared) + missing_contact(catalog)
    if not task.options.allow_shrink:
        reported += guards.shrinkage(
            _published_before(task, catalog, last), catalog, task.folder.root
        )
    problems.stop_on_errors(reported, keep_going=task.options.keep_going)
    return reported


def _published_before(task: Task, catalog: Catalog, last: LastBuild) -> Collection[str]:
    """The last build's addresses; or the last edition's, if no build here has seen that one."""
    editions = catalog.editorial.editions
    if editions and last.editions != len(editions.all):
        return [urls.paper(item.paper) for item in editions.on_site()]
    return last.outputs or task.output.owned()


def _lost_guards(catalog: Catalog, last: LastBuild) -> Iterator[Problem]:
    editorial, before = catalog.editorial, KeptBack()
    before.add(last.kept_back)
    if editorial.editions:
        before.add(editorial.editions.kept_back)
    yield from guards.returns(before, catalog)
    if last.editions and not editorial.has_editions_file:
        cause = "the last build had an editions.jsonl; without it, each review has its own date"
        remedy = "if that is not meant, restore the file and run this again"
        yield Problem("warning", "returned", cause, remedy).at(editorial.root)


def _summary(task: Task, catalog: Catalog, reported: list[Problem], last: LastBuild) -> LastBuild:
    """What this build has to say, and what it keeps back."""
    messages = problems.report(reported, warnings=problems.BRIEF, content=task.folder.root)
    messages += problems.report(_lost_guards(catalog, last), warnings=sys.maxsize)
    editions = catalog.editorial.editions
    return LastBuild(
        program=task.cache.program,
        kept_back=guards.kept_back(catalog, last.kept_back),
        editions=len(editions.all) if editions else 0,
        reviews=len(catalog.every),
        waiting=len(catalog.selection.waiting) if catalog.selection.editions else 0,
        papers=len(catalog.papers),
        selected_from=len(catalog.selection.known) if catalog.settings.select else 0,
        messages=messages,
        has_errors=problems.has_errors(reported),
        base_url=catalog.settings.base_url,
    )


def _why_all(task: Task, last: LastBuild, this: LastBuild) -> str:
    """Why every page was stale, if it was."""
    if task.afresh:
        return ", as the cache was damaged or --clean was given"
    if not last.outputs:
        return ", as the cache knows no earlier build into this folder"
    if last.program != this.program:
        return ", as the program, Python or a library has changed"
    if last.shared != this.shared:
        return ", as the settings, the theme or the navigation has changed"
    return ""


def _log_slowest(rendered: render_pass.RenderedSite, log: Log) -> None:
    slowest = sorted(rendered.seconds.items(), key=lambda item: -item[1])[:_SLOWEST_KINDS]
    for kind, seconds in slowest:
        log.detail(f"{rendered.stale[kind]:,} of {kind}: {seconds:.2f} s, summed over all cores")
