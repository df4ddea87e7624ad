"""`clean`: delete what builds wrote, and nothing else."""

import argparse
import os

from site_builder import arguments
from site_builder.build.cache import Cache
from site_builder.build.output import Output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    arguments.add_out(parser)


def run(args: argparse.Namespace) -> int:
    out = args.out
    output, cache = Output(out), Cache("build", out, avoid=out)
    removed = 0
    if os.path.isdir(out):
        with output.locked(cache):
            removed = output.remove_all()
    cache.remove()
    left = "; files that no build wrote are still there" if os.path.exists(out) else ""
    print(f"Removed {removed:,} files from {out}{left}")
    return 0
