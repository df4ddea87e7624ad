"""`papers fetch` and `papers locate`: what a record does not say about its paper."""

import argparse

from site_builder import arguments
from site_builder.commands.papers import fetch, locate


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True)
    for name, module in (("fetch", fetch), ("locate", locate)):
        own = actions.add_parser(name)
        arguments.add_content(own)
        arguments.add_quiet(own)
        module.add_arguments(own)
        own.set_defaults(fill=module.fill)


def run(args: argparse.Namespace) -> int:
    with arguments.silence(args):
        args.fill(args)
    return 0
