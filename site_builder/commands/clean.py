"""`clean`: delete what builds wrote, and nothing else."""

import argparse
import os
from contextlib import suppress

from site_builder import arguments
from site_builder.build import last_build
from site_builder.build.cache import Cache
from site_builder.build.output import Output
from site_builder.store import Damaged


def add_arguments(parser: argparse.ArgumentParser) -> None:
    arguments.add_out(parser)


def run(args: argparse.Namespace) -> int:
    out = args.out
    output, cache = Output(out), Cache(avoid=out)
    removed = 0
    if os.path.isdir(out):
        with output.locked(cache):
            removed = output.remove_all()
    _forget(cache, out)
    left = "; files that no build wrote are still there" if os.path.exists(out) else ""
    print(f"Removed {removed:,} files from {out}{left}")
    return 0


def _forget(cache: Cache, out: str) -> None:
    """Deletes the whole cache, unless it also serves builds into another folder."""
    with suppress(Damaged, OSError):
        output_cache = cache.open(out)
        store, last = output_cache.store, last_build.shelf_of(output_cache).get()
        store.forget(output_cache.folder)
        if store.has_shelf(last_build.SHELF):
            store.forget(last.content if last else "")
            return
        store.close()
    cache.remove()
