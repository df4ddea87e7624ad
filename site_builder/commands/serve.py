"""`serve`: preview the site."""

import argparse
import asyncio
import threading
from contextlib import suppress

from site_builder import arguments
from site_builder.content.folder import require_folder
from site_builder.preview import server


def add_arguments(parser: argparse.ArgumentParser) -> None:
    arguments.add_content(parser)
    arguments.add_base_url(parser)
    parser.add_argument("--port", metavar="N", type=arguments.whole_number(0, 65535), default=8000)
    parser.add_argument("--host", metavar="H", default="127.0.0.1")
    meaning = "look for edits often, on a mount that does not report them"
    parser.add_argument("--poll", action="store_true", help=meaning)


def run(args: argparse.Namespace) -> int:
    require_folder(args.content)
    stop = threading.Event()
    with suppress(KeyboardInterrupt):
        asyncio.run(server.run(args.content, args.host, args.port, args.base_url, args.poll, stop))
    stop.set()
    return 0
