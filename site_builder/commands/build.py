"""`build`: write the site."""

import os
import sys
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from site_builder import problems
from site_builder.content.folder import Folder, scan
from site_builder.engine import pool
from site_builder.engine.cache import Cache, digest, program_digest
from site_builder.engine.output import Output, refuse_if_unsafe
from site_builder.engine.receipt import Receipt

_NEAR = 0.9  # of a host's limit


class Options(NamedTuple):
    content: str
    out: str
    base_url: str | None
    keep_going: bool
    drafts: bool


class _Result(NamedTuple):
    receipt: Receipt
    written: int = 0
    removed: int = 0


def build(options: Options, *, jobs: int, clean: bool) -> int:
    start = time.perf_counter()
    refuse_if_unsafe(options.out, options.content)
    output, cache = Output(options.out), Cache("build", options.out, avoid=options.out)
    if not os.path.isdir(options.content):
        scan(options.content)  # says why, before any folder is made
    with output.locked(cache):
        folder, program = scan(options.content, options.out), program_digest()
        inputs = _inputs_digest(folder, options, program)
        last = (None if clean else cache.load("receipt", Receipt)) or Receipt()
        if last.still_holds(inputs, output):
            result = _Result(last)
        else:
            result = _rebuild(folder, options, output, cache, last, program, jobs, clean)
            result.receipt.inputs = b"" if result.receipt.has_errors else inputs
            cache.save("receipt", result.receipt)
    sys.stderr.write(result.receipt.messages)
    _summarise(result, options.out, time.perf_counter() - start)
    return 3 if result.receipt.has_errors else 0


def _inputs_digest(folder: Folder, options: Options, program: bytes) -> bytes:
    sources = folder.sources()
    names = "\0".join([ascii(options), *(source.path for source in sources)])
    return digest((program, os.fsencode(names), [s.stamp for s in sources], folder.problems))


def _rebuild(
    folder: Folder,
    options: Options,
    output: Output,
    cache: Cache,
    last: Receipt,
    program: bytes,
    jobs: int,
    clean: bool,
) -> _Result:
    # These take longer to import than a build takes when nothing has changed.
    from site_builder.engine import store, survey
    from site_builder.engine.intake import Intake
    from site_builder.engine.publish import Publisher

    cache.create()
    if clean:
        cache.empty()
    try:
        with pool.Pool(jobs) as workers:
            intake = Intake(cache, program)
            site = survey.survey(
                folder, intake, workers, base_url=options.base_url, drafts=options.drafts
            )
            intake.save()
            site.problems += survey.missing_contact(site, folder)
            site.raise_unless_fit(keep_going=options.keep_going)
            publisher = Publisher(output, cache, workers, program)
            published = publisher.publish(site.jobs, site.layout, intake.store(), last.made)
    except store.Damaged:
        if clean:
            remedy = "leave it alone while a build runs"
            raise problems.fail("cache", "the cache changed", remedy, cache.folder) from None
        return _rebuild(folder, options, output, cache, last, program, jobs, clean=True)
    receipt = Receipt(
        own_stamps=output.own_stamps(),
        made=published.made,
        reviews=site.reviews,
        messages=problems.report(site.problems, warnings=problems.BRIEF),
        has_errors=site.has_errors,
        base_url=site.layout.settings.base_url,
    )
    receipt.messages += host_limits(receipt.sizes())
    return _Result(receipt, published.written, published.removed)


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


def _summarise(result: _Result, out: str, seconds: float) -> None:
    receipt = result.receipt
    unchanged = sum(len(made.files) for made in receipt.made.values()) - result.written
    print(
        f"{receipt.reviews:,} review{'' if receipt.reviews == 1 else 's'}: "
        f"{result.written:,} files written, {unchanged:,} unchanged, "
        f"{result.removed:,} removed, in {seconds:.2f} s"
    )
    if receipt.base_url:
        print(f"Publish {out} at {receipt.base_url}")
    else:
        print(
            "No base_url, so this build is for reading from disk: no feeds, sitemap, canonical "
            "links or newsletters. To publish, set base_url and contact in site.toml."
        )
    print(f"Open {Path(out, 'index.html').resolve().as_uri()}")
