"""`build`: write the site."""

import argparse

from site_builder import arguments
from site_builder.build.run import reviews
from site_builder.invocation import command

_DRAFTS_OUT = f"{arguments.OUT}-drafts"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    arguments.add_build(parser)
    meaning = f"include drafts, and write into {_DRAFTS_OUT} unless -o names a folder"
    parser.add_argument("--drafts", action="store_true", help=meaning)
    parser.set_defaults(out=None)


def run(args: argparse.Namespace) -> int:
    args.out = args.out or (_DRAFTS_OUT if args.drafts else arguments.OUT)
    this_run = arguments.run_of(args, drafts=args.drafts)
    with this_run.output.locked(this_run.cache), this_run.stop_explained():
        build = this_run.build()
    this_run.summarise(build)
    if build.waiting:
        publish = command("publish", content=args.content)
        print(
            f"Waiting, and not on the site: {reviews(build.waiting)}. `{publish}` enters those due."
        )
    this_run.say_where(build)
    return 3 if build.has_errors else 0
