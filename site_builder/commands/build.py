"""`build`: write the site."""

import argparse

from site_builder import arguments
from site_builder.build.run import reviews
from site_builder.invocation import command


def add_arguments(parser: argparse.ArgumentParser) -> None:
    arguments.add_build(parser)
    parser.add_argument("--drafts", action="store_true", help="include drafts")


def run(args: argparse.Namespace) -> int:
    this_run = arguments.run_of(args, drafts=args.drafts)
    with this_run.output.locked(this_run.cache):
        build = this_run.build()
    this_run.summarise(build)
    if build.waiting:
        publish = command("publish", content=args.content)
        print(
            f"Waiting, and not on the site: {reviews(build.waiting)}. `{publish}` enters those due."
        )
    this_run.say_where(build)
    return 3 if build.has_errors else 0
