"""`build`: write the site."""

import argparse
import os
import sys
import time
from collections import Counter
from pathlib import Path

from site_builder import arguments, invocation
from site_builder.build.cache import Cache, program_digest
from site_builder.build.last_build import LastBuild, Options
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


def run(args: argparse.Namespace) -> int:
    options = Options(
        args.content, args.out, args.base_url, args.keep_going, args.drafts, args.allow_shrink
    )
    workers, clean = args.jobs or all_cores(), args.clean
    start = time.perf_counter()
    require_folder(options.content)
    refuse_if_unsafe(options.out, options.content)
    output, cache = Output(options.out), Cache("build", options.out, avoid=options.out)
    with output.locked(cache):
        folder, program = scan(options.content, options.out), program_digest()
        inputs = _inputs_digest(folder, options, program)
        last = cache.load("last-build", LastBuild) or LastBuild()
        written = removed = 0
        if clean or not last.still_holds(inputs, output):
            # Importing this takes half as long as a whole build with nothing to do.
            from site_builder.build import pipeline

            task = pipeline.Task(options, folder, output, cache, program, workers)
            last, written, removed = pipeline.build_with_sound_cache(task, last, clean=clean)
            # An error may pass by itself, as when a file was locked, so it is never replayed.
            last.inputs = b"" if last.has_errors else inputs
            last.messages += host_limits(last.sizes())
            cache.save("last-build", last)
    sys.stderr.write(last.messages)
    if last.selected_from:
        print(f"[[select]] chose {last.papers:,} of {last.selected_from:,} papers")
    _summarise(last, written, removed, time.perf_counter() - start)
    _say_where(last.base_url, options.out)
    return 3 if last.has_errors else 0


def _inputs_digest(folder: Folder, options: Options, program: bytes) -> bytes:
    sources = folder.sources()
    names = "\0".join([ascii(options), *invocation.program(), *(source.path for source in sources)])
    return digest((program, os.fsencode(names), [s.stamp for s in sources], folder.problems))


def host_limits(sizes: dict[str, int]) -> str:
    """One line on the limits of known hosts that the site nears or passes."""
    papers = Counter(path.count("/") for path in sizes if path.startswith("papers/"))[2]
    limits = [
        (len(sizes), 20_000, "{:,} files (Cloudflare Pages: 20,000 free, 100,000 paid)", 1),
        (sum(sizes.values()), 10**9, "{:,} MB (GitHub Pages: 1 GB)", 10**6),
        (max(sizes.values()), 25 * 2**20, "a file of {:,} MiB (Cloudflare Pages: 25)", 2**20),
        (papers, 54_000, "{:,} papers in one folder (Netlify: 54,000)", 1),
    ]
    near = [text.format(have // unit) for have, most, text, unit in limits if have >= _NEAR * most]
    return f"warning: near or past a host's limit: {'; '.join(near)}\n" if near else ""


def _summarise(last: LastBuild, written: int, removed: int, seconds: float) -> None:
    unchanged = sum(len(made.files) for made in last.made.values()) - written
    print(
        f"{last.reviews:,} review{'' if last.reviews == 1 else 's'}: {written:,} files "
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
