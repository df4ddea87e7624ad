"""One run of `build` or `publish`: does the work unless nothing has changed, and reports."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from site_builder import invocation
from site_builder.build import last_build
from site_builder.build.cache import Cache
from site_builder.build.last_build import LastBuild, Options
from site_builder.build.log import Log
from site_builder.build.output import Output, refuse_if_unsafe
from site_builder.build.pool import Pool, all_cores
from site_builder.content.folder import Folder, require_folder, scan
from site_builder.digests import digest
from site_builder.files import Source
from site_builder.model.edition import Edition
from site_builder.problems import Failure

if TYPE_CHECKING:  # a build with nothing to do imports no catalog
    from site_builder.catalog.catalog import Catalog
    from site_builder.editions.questions import Flags
    from site_builder.editions.views import View
    from site_builder.model.settings import Settings

# Above so many bytes of records, workers are started at once, to be ready when they are needed.
_LARGE_SITE = 20_000_000
_NEAR = 0.9  # of a host's limit
_NO_BASE_URL = (
    "No base_url, so this build is for reading from disk: no feeds, sitemap, canonical "
    "links or newsletters. To publish, set base_url and contact in site.toml."
)


class Publishing(NamedTuple):
    """What `publish` adds to a build."""

    view: Callable[["Flags"], "View"]
    # These three are called once every page is made, and before any is in the output.
    # The first can refuse. It gets the earlier editions, the new one and the paths of the files.
    check: Callable[["Settings", list[Edition], Edition | None, set[str]], None] | None
    complete_notes: Callable[[Folder, "Catalog"], None]
    # The last gives the file that it wrote.
    save: Callable[[Folder, Edition], Source]


class Run:
    def __init__(
        self, options: Options, *, workers: int | None, clean: bool, verbose: bool
    ) -> None:
        self._start, self._log = time.perf_counter(), Log(verbose=verbose)
        require_folder(options.content)
        refuse_if_unsafe(options.out, options.content)
        self.output, self.cache = Output(options.out), Cache(avoid=options.out)
        self._options, self._workers, self._clean = options, workers or all_cores(), clean
        self._written = self._removed = 0
        self.catalog: Catalog | None = None  # once the content has been read

    def _keep(self, catalog: "Catalog") -> None:
        self.catalog = catalog

    @contextmanager
    def stop_explained(self) -> Iterator[None]:
        """If the block fails, the message begins with the notes that are not yet live."""
        try:
            yield
        except Failure as failure:
            if self.catalog:
                from site_builder.editions.since_edition import not_yet_live

                failure.preface = not_yet_live(self.catalog.fates)
            raise

    def build(self, publishing: Publishing | None = None) -> LastBuild:
        """The caller has locked the output folder."""
        build = self.cache.despite_damage(lambda is_damaged: self._build(is_damaged, publishing))
        sys.stderr.write(build.messages)
        return build

    def _build(self, is_damaged: bool, publishing: Publishing | None) -> LastBuild:
        options, output, cache, log = self._options, self.output, self.cache, self._log
        afresh = self._clean or is_damaged
        folder = scan(options.content, options.out)
        output_cache = cache.open(options.out)
        last = last_build.shelf_of(output_cache).get() or LastBuild()
        # What is due depends on the clock, so `publish` always has work.
        has_work = afresh or publishing or not last.still_holds(self._inputs(folder), output)
        log.step("scan", f"source files: {len(folder.sources()):,}; the cache: {cache.folder}")
        if not has_work:
            log.detail("no source and no output has changed since the last build")
            return last
        # Importing these takes half as long as a whole build with nothing to do.
        from site_builder.build import pipeline
        from site_builder.screening.charges import check as charge_check

        with Pool(self._workers) as pool:
            if sum(source.size for source in folder.records) > _LARGE_SITE:
                pool.start_early(charge_check.prepare)
            task = pipeline.Task(
                options,
                folder,
                output,
                cache,
                output_cache,
                pool,
                afresh,
                log,
                publishing,
                self._keep,
            )
            this, self._written, self._removed = pipeline.build(task, last)
        # An error may pass by itself, as when a file was locked, so it is never replayed.
        this.inputs = b"" if this.has_errors else self._inputs(folder)
        this.messages += host_limits({file.path: file.size for file in this.files()})
        last_build.shelf_of(output_cache).put(this)
        return this

    def _inputs(self, folder: Folder) -> bytes:
        sources = folder.sources()
        names = [ascii(self._options), *invocation.program(), *(source.path for source in sources)]
        stamps = [source.stamp for source in sources]
        return digest((self.cache.program, os.fsencode("\0".join(names)), stamps, folder.problems))

    def summarise(self, build: LastBuild) -> None:
        if build.selected_from:
            print(f"[[select]] chose {build.papers:,} of {build.selected_from:,} papers")
        unchanged, seconds = len(build.files()) - self._written, time.perf_counter() - self._start
        print(
            f"{reviews(build.reviews)}: {self._written:,} files written, {unchanged:,} unchanged, "
            f"{self._removed:,} removed, in {seconds:.2f} s"
        )

    def say_where(self, build: LastBuild) -> None:
        if self._options.drafts:
            print("This build has the drafts, so it is for your own reading.")
        elif build.base_url:
            print(f"Publish {self._options.out} at {build.base_url}")
        else:
            print(_NO_BASE_URL)
        print(f"Open {Path(self._options.out, 'index.html').resolve().as_uri()}")


def reviews(count: int) -> str:
    return f"{count:,} review{'' if count == 1 else 's'}"


def host_limits(sizes: dict[str, int]) -> str:
    """One line on the limits of known hosts that the site nears or passes."""
    papers = sum(path.startswith("papers/") and path.count("/") == 2 for path in sizes)
    limits = [  # what the site has, the limit, the words for it, and the unit that those use
        (len(sizes), 20_000, "{:,} files (Cloudflare Pages: 20,000 free, 100,000 paid)", 1),
        (sum(sizes.values()), 10**9, "{:,} MB (GitHub Pages: 1 GB)", 10**6),
        (max(sizes.values()), 25 * 2**20, "a file of {:,} MiB (Cloudflare Pages: 25)", 2**20),
        (papers, 54_000, "{:,} papers in one folder (Netlify: 54,000)", 1),
    ]
    near = [text.format(have // unit) for have, most, text, unit in limits if have >= _NEAR * most]
    return f"warning: near or past a host's limit: {'; '.join(near)}\n" if near else ""
