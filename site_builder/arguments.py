"""The arguments that several commands take."""

import argparse
import datetime
import os
from collections.abc import Callable

from site_builder import urls
from site_builder.decode.times import parse_time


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
    parser.add_argument("-o", "--out", default="public", type=folder, help="default: public")


def add_base_url(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--base-url", metavar="URL", type=_base_url, help="the site's address")


def add_format(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=("text", "json"), default="text")
