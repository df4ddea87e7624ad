"""The whole build, in order: load, check, plan and render, commit."""

import sys
from collections.abc import Callable
from typing import NamedTuple

from site_builder import files, pages, problems, urls
from site_builder.build import links, render_pass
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
from site_builder.content.markdown_files import QUOTES_DELETED_RECORD
from site_builder.digests import digest
from site_builder.editions import since_edition, views
from site_builder.editions.baseline import Baseline
from site_builder.editions.kept_back import Guards
from site_builder.editions.questions import Flags
from site_builder.problems import Problem
from site_builder.render.renderer import SharedContext, shared_context

_SLOWEST_KINDS = 5  # of job, that `--verbose` lists


class Task(NamedTuple):
    options: Options
    folder: Folder
    output: Output
    cache: Cache
    output_cache: FolderCache
    pool: Pool
    afresh: bool  # whether to ignore what the cache holds
    log: Log
    publishing: Publishing | None
    loaded: Callable[[Catalog], None]  # is told the content, before that can stop the run


class Result(NamedTuple):
    build: LastBuild
    written: int  # files
    removed: int


def build(task: Task, last: LastBuild) -> Result:
    """The output folder changes in the last step alone."""
    options, folder, output, cache, output_cache, pool, afresh, log, publishing, _ = task
    content_cache = cache.open(options.content)
    staging_area = render_pass.staging_area(cache, output.prefix, content_cache, output_cache)
    with staging_area as staging, pool:  # the workers stop before their folder goes
        records = RecordCache(content_cache, afresh=afresh)
        flags = Flags(options.releases, options.allow_shrink)
        view = publishing.view(flags) if publishing else views.as_published(flags)
        catalog = load(
            folder,
            records,
            pool,
            base_url=options.base_url,
            drafts=options.drafts,
            view=view,
            for_edition=bool(publishing),
        )
        records.save()
        task.loaded(catalog)
        log.step("load", f"records read: {records.records_read:,}; the cache had any others")

        movable = (urls.file_of(pages.ADDRESSES[name]) for name in pages.MOVABLE)
        catalog.foreign_files = output.foreign(movable)
        shared = shared_context(catalog, pages.addresses(catalog))
        baseline = _baseline_of(last, output)
        reported = _stop_unless_fit_to_publish(task, catalog, shared, baseline)
        records.prune()
        fragments = render_pass.fragments_of(output_cache, shared)
        fragments.forget_all_except([] if afresh else catalog.every)

        before = {} if afresh else last.outputs
        rendered = render_pass.render(pages.plan(catalog), shared, before, staging, pool)
        reported += links.to_no_page(catalog, rendered.linkable)
        this = _summary(task, catalog, reported, baseline)
        this.kept_back = Guards(catalog.fates, last.kept_back).kept_back()
        this.content, this.shared = content_cache.folder, shared.digest()
        this.outputs = rendered.outputs
        stale = f"stale jobs: {rendered.stale.total():,} of {len(this.outputs):,}"
        log.step("render", stale + _why_all(task, last, this))
        _log_slowest(rendered, log)

        wanted = {file.path for file in this.files()}
        # The edition comes first, so that a kill leaves no review in the output that none holds.
        if publishing:
            _make_edition(publishing, folder, catalog, this)
        staged = {file.path for file in rendered.staged}
        removed = output.commit(staging.site, staged, wanted)
    for file in rendered.staged:
        file.stamp = files.stamp(output.prefix + file.path)
    this.manifest_stamps = output.manifest_stamps()
    log.step("commit", f"files moved in: {len(staged):,}; removed: {removed:,}")
    return Result(this, len(staged), removed)


def _baseline_of(last: LastBuild, output: Output) -> Baseline:
    """If the cache knows no build, the output folder's own list still names the papers."""
    papers = urls.papers_among(last.outputs or output.owned())
    return Baseline(papers, last.kept_back, last.editions)


def _stop_unless_fit_to_publish(
    task: Task, catalog: Catalog, shared: SharedContext, baseline: Baseline
) -> list[Problem]:
    """Gives the problems that do not stop the build."""
    reported = site_problems(task.folder, catalog, shared) + missing_contact(catalog)
    if not task.publishing:  # the cache is about to forget the words, and they would then return
        reported = [p.as_level("fatal") if p.kind == QUOTES_DELETED_RECORD else p for p in reported]
    if not task.options.allow_shrink:
        reported += baseline.shrinkage(catalog.fates)
    problems.stop_on_errors(reported, keep_going=task.options.keep_going)
    return reported


def _make_edition(
    publishing: Publishing, folder: Folder, catalog: Catalog, this: LastBuild
) -> None:
    earlier, made = catalog.editorial.editions, {file.path: file.digest for file in this.files()}
    contents = digest(sorted(made.items()))
    edition = since_edition.next_edition(catalog.fates, contents)
    if publishing.check:
        publishing.check(catalog.settings, earlier.all, edition, set(made))
    publishing.complete_notes(folder, catalog)
    if edition:
        folder.editions = publishing.save(folder, edition)
        this.editions += 1


def _summary(
    task: Task, catalog: Catalog, reported: list[Problem], baseline: Baseline
) -> LastBuild:
    """What this build has to say."""
    fates = catalog.fates
    messages = problems.report(reported, warnings=problems.BRIEF, content=task.folder.root)
    messages += problems.report(baseline.returns(fates), warnings=sys.maxsize)
    return LastBuild(
        program=task.cache.program,
        editions=len(catalog.editorial.editions.all),
        reviews=len(catalog.every),
        waiting=0 if fates.editions.is_implied else len(fates.pending),
        papers=len(catalog.papers),
        selected_from=len(fates.papers) if catalog.settings.select else 0,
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
