"""The arguments that several commands take."""

import argparse
import datetime
import io
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress

from site_builder import urls
from site_builder.build.last_build import Options
from site_builder.build.run import Run
from site_builder.decode.times import parse_time
from site_builder.model.edition import FIRST_YEAR, LAST_YEAR

OUT = "public"


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isascii() and text.isdigit() and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"write a whole number from {low} to {high}")
        return int(text)

    return parse


def folder(text: str) -> str:
    if not text:
        raise argparse.ArgumentTypeError("name a folder")
    return os.path.normpath(text)


def day(text: str) -> datetime.date:
    try:
        return parse_time(text).date()
    except ValueError:
        raise argparse.ArgumentTypeError("write a day, year first, as in 2026-08-15") from None


def _moment(text: str) -> datetime.datetime:
    with suppress(ValueError):
        if FIRST_YEAR <= (moment := parse_time(text)).year <= LAST_YEAR:
            return moment
    raise argparse.ArgumentTypeError("write a time, year first, as in 2026-08-15T06:00Z")


def _base_url(text: str) -> str:
    address = urls.base_url(text) if text else ""
    if address is None:
        raise argparse.ArgumentTypeError(urls.BASE_URL_FORM)
    return address


def add_content(parser: argparse.ArgumentParser) -> None:
    meaning = "the content folder (default: content)"
    parser.add_argument(
        "content", metavar="CONTENT", nargs="?", default="content", type=folder, help=meaning
    )


def add_out(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--out", default=OUT, type=folder, help=f"default: {OUT}")


def add_base_url(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--base-url", metavar="URL", type=_base_url, help="the site's address")


def add_format(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=("text", "json"), default="text")


def add_at(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--at", metavar="TIME", type=_moment, help="stands in for the clock")


def add_quiet(parser: argparse.ArgumentParser) -> None:
    meaning = "print nothing unless a person is needed"
    parser.add_argument("--quiet", action="store_true", help=meaning)


@contextmanager
def silence(args: argparse.Namespace) -> Iterator[None]:
    """Under `--quiet`, drops all that is printed. A failure is reported after the block."""
    if not args.quiet:
        yield
        return
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        yield


def add_build(parser: argparse.ArgumentParser) -> None:
    """What `build` and `publish` both take."""
    add_content(parser)
    add_out(parser)
    add_base_url(parser)
    parser.add_argument(
        "--jobs", metavar="N", type=whole_number(1, 512), help="default: every core"
    )
    parser.add_argument("--clean", action="store_true", help="ignore the cache")
    parser.add_argument("--keep-going", action="store_true", help="build without the bad records")
    meaning = "for a review or a paper: confirm what stops the run, or end its doubt or its wait"
    parser.add_argument("--release", metavar="TARGET", action="append", default=[], help=meaning)
    meaning = "go on although published reviews or notes would vanish"
    parser.add_argument("--allow-shrink", action="store_true", help=meaning)
    parser.add_argument("--verbose", action="store_true", help="say where the time goes, and why")


def run_of(args: argparse.Namespace, *, drafts: bool = False) -> Run:
    """The run that the arguments of `add_build` ask for."""
    options = Options(
        args.content,
        args.out,
        args.base_url,
        args.keep_going,
        drafts,
        args.allow_shrink,
        tuple(args.release),
    )
    return Run(options, workers=args.jobs, clean=args.clean, verbose=args.verbose)
