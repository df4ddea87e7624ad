"""`build`: write the site."""

import argparse
import os
import sys
import time
from pathlib import Path

from site_builder import arguments, invocation
from site_builder.build import last_build
from site_builder.build.cache import Cache
from site_builder.build.last_build import LastBuild, Options
from site_builder.build.log import Log
from site_builder.build.output import Output, refuse_if_unsafe
from site_builder.build.pool import all_cores
from site_builder.content.folder import Folder, require_folder, scan
from site_builder.digests import digest

_NEAR = 0.9  # of a host's limit


def add_arguments(parser: argparse.ArgumentParser) -> None:
    arguments.add_content(parser)
    arguments.add_out(parser)
    arguments.add_base_url(parser)
    parser.add_argument(
        "--jobs", metavar="N", type=arguments.whole_number(1, 512), help="default: every core"
    )
    parser.add_argument("--clean", action="store_true", help="ignore the cache")
    parser.add_argument("--keep-going", action="store_true", help="build without the bad records")
    parser.add_argument("--drafts", action="store_true", help="include drafts")
    parser.add_argument(
        "--allow-shrink", action="store_true", help="publish although most papers would vanish"
    )
    parser.add_argument("--verbose", action="store_true", help="say where the time goes, and why")


def run(args: argparse.Namespace) -> int:
    options = Options(
        args.content, args.out, args.base_url, args.keep_going, args.drafts, args.allow_shrink
    )
    start, log = time.perf_counter(), Log(verbose=args.verbose)
    require_folder(options.content)
    refuse_if_unsafe(options.out, options.content)
    output, cache = Output(options.out), Cache(avoid=options.out)

    def build_if_needed(is_damaged: bool) -> tuple[LastBuild, int, int]:
        """The build as it stands, and how many files this call wrote and removed."""
        afresh = args.clean or is_damaged
        folder = scan(options.content, options.out)
        inputs = _inputs_digest(folder, options, cache.program)
        output_cache = cache.open(options.out)
        last = last_build.shelf_of(output_cache).get() or LastBuild()
        has_work = afresh or not last.still_holds(inputs, output)
        log.step("scan", f"source files: {len(folder.sources()):,}; the cache: {cache.folder}")
        if not has_work:
            log.detail("no source and no output has changed since the last build")
            return last, 0, 0
        # Importing this takes half as long as a whole build with nothing to do.
        from site_builder.build import pipeline

        workers = args.jobs or all_cores()
        task = pipeline.Task(options, folder, output, cache, output_cache, workers, afresh, log)
        this, written, removed = pipeline.build(task, last)
        # An error may pass by itself, as when a file was locked, so it is never replayed.
        this.inputs = b"" if this.has_errors else inputs
        this.messages += host_limits({file.path: file.size for file in this.files()})
        last_build.shelf_of(output_cache).put(this)
        return this, written, removed

    with output.locked(cache):
        build, written, removed = cache.despite_damage(build_if_needed)
    sys.stderr.write(build.messages)
    if build.selected_from:
        print(f"[[select]] chose {build.papers:,} of {build.selected_from:,} papers")
    _summarise(build, written, removed, time.perf_counter() - start)
    _say_where(build.base_url, options.out)
    return 3 if build.has_errors else 0


def _inputs_digest(folder: Folder, options: Options, program: bytes) -> bytes:
    sources = folder.sources()
    names = "\0".join([ascii(options), *invocation.program(), *(source.path for source in sources)])
    return digest((program, os.fsencode(names), [s.stamp for s in sources], folder.problems))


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


def _summarise(build: LastBuild, written: int, removed: int, seconds: float) -> None:
    unchanged = len(build.files()) - written
    print(
        f"{build.reviews:,} review{'' if build.reviews == 1 else 's'}: {written:,} files "
        f"written, {unchanged:,} unchanged, {removed:,} removed, in {seconds:.2f} s"
    )


def _say_where(base_url: str, out: str) -> None:
    if base_url:
        print(f"Publish {out} at {base_url}")
    else:
        print(
            "No base_url, so this build is for reading from disk: no feeds, sitemap, canonical "
            "links or newsletters. To publish, set base_url and contact in site.toml."
        )
    print(f"Open {Path(out, 'index.html').resolve().as_uri()}")
