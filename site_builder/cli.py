"""Arguments and exit status. A command is imported only when it is called, to start quickly."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence

from site_builder import ids, problems, urls
from site_builder.build import pool

_STATUSES = (
    "Exit status: 0 done, 1 the content or the machine has a problem, 2 a wrong call, "
    "3 built without some records."
)


def _whole_number(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isascii() and text.isdigit() and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"write a whole number from {low} to {high}")
        return int(text)

    return parse


def _base_url(text: str) -> str:
    address = urls.base_url(text) if text else ""
    if address is None:
        raise argparse.ArgumentTypeError(urls.BASE_URL_FORM)
    return address


def _week(text: str) -> str:
    if (week := ids.parse_week(text)) is None:
        raise argparse.ArgumentTypeError("write an ISO week that exists, as in 2026-W33")
    return week


def _folder(text: str) -> str:
    if not text:
        raise argparse.ArgumentTypeError("name a folder")
    return os.path.normpath(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="review-digest",
        description="Turn machine peer reviews into a static site.",
        epilog=_STATUSES,
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def add(name: str, job: str, verb: str = "") -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=f"{verb}: {job}" if verb else job, description=job)
        if verb:
            return command.add_subparsers(required=True).add_parser(verb, description=job)
        return command

    build = add("build", "write the site")
    serve = add("serve", "preview the site with live reload, drafts included")
    check = add("check", "report problems and write nothing")
    init = add("init", "start a site")
    fetch = add("papers", "fill papers.jsonl from arXiv", "fetch")
    issue = add("issue", "draft the issue of a week", "new")
    clean = add("clean", "delete what builds wrote, and their cache")

    init.add_argument("folder", metavar="DIR", type=_folder)
    issue.add_argument("week", metavar="WEEK", type=_week, help="as in 2026-W33")
    for command in (build, serve, check, fetch, issue):
        command.add_argument(
            "content",
            metavar="CONTENT",
            nargs="?",
            default="content",
            type=_folder,
            help="the content folder (default: content)",
        )
    for command in (build, clean):
        command.add_argument("-o", "--out", default="public", type=_folder, help="default: public")
    for command in (build, serve):
        command.add_argument("--base-url", metavar="URL", type=_base_url, help="the site's address")
    build.add_argument(
        "--jobs", metavar="N", type=_whole_number(1, 512), help="default: every core"
    )
    build.add_argument("--clean", action="store_true", help="ignore the cache")
    build.add_argument("--keep-going", action="store_true", help="build without the bad records")
    build.add_argument("--drafts", action="store_true", help="include drafts")
    serve.add_argument("--port", metavar="N", type=_whole_number(0, 65535), default=8000)
    serve.add_argument("--host", metavar="H", default="127.0.0.1")
    check.add_argument("--format", choices=("text", "json"), default="text")
    check.add_argument("--strict", action="store_true", help="fail on warnings too")
    fetch.add_argument("--refresh", action="store_true", help="ask again for known papers too")
    fetch.add_argument("--api-url", metavar="URL", default="https://export.arxiv.org/api/query")
    return parser


def _run(args: argparse.Namespace) -> int:
    match args.command:
        case "build":
            from site_builder.build.last_build import Options
            from site_builder.commands.build import build

            options = Options(args.content, args.out, args.base_url, args.keep_going, args.drafts)
            return build(options, workers=args.jobs or pool.all_cores(), clean=args.clean)
        case "serve":
            from site_builder.commands.serve import serve

            return serve(args.content, args.host, args.port, args.base_url)
        case "check":
            from site_builder.commands.check import check

            return check(args.content, as_json=args.format == "json", strict=args.strict)
        case "init":
            from site_builder.commands.init import init

            return init(args.folder)
        case "papers":
            from site_builder.commands.papers import fetch

            return fetch(args.content, args.api_url, refresh=args.refresh)
        case "issue":
            from site_builder.commands.issue import new_issue

            return new_issue(args.week, args.content)
        case _:
            from site_builder.commands.clean import clean

            return clean(args.out)


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # whatever the locale, a name must not crash us
            stream.reconfigure(errors="backslashreplace", line_buffering=True)
    parser = _parser()
    args = parser.parse_args(argv)
    if args.version:
        from importlib.metadata import version

        print(f"review-digest {version('review-digest')}")
        return 0
    if args.command is None:
        parser.error("name a command, such as build; --help lists them")
    pool.collect_less()
    try:
        return _run(args)
    except problems.Failure as failure:
        found = failure.problems
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        found = (
            problems.from_os_error(error, file="" if error.filename else getattr(args, "out", "")),
        )
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return 130
    sys.stderr.write(problems.report(found, warnings=problems.BRIEF))
    return 1
