"""The commands and exit status. A command is imported only when it is called, to start quickly."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from site_builder import problems
from site_builder.build import pool

_STATUSES = (
    "Exit status: 0 done, 1 the content or the machine has a problem, 2 a wrong call, "
    "3 built without some records, 4 published and the editor is needed."
)


# Each command's module in `commands`, which has `add_arguments` and `run`, and its job.
_COMMANDS = {
    "build": ("build", "write the site"),
    "publish": ("publish", "make an edition of the reviews that are due, build, and upload"),
    "serve": ("serve", "preview the site with live reload, drafts included"),
    "check": ("check", "report problems and write nothing"),
    "status": ("status", "say what needs the editor"),
    "decide": ("decide", "allow or redact fields of a review"),
    "note": ("note", "write a reply, correction, ruling, withdrawal, hold or release"),
    "save": ("save", "write a waiting review as one file, for its authors"),
    "import": ("import_reviews", "turn another reviewer's files into records"),
    "init": ("init", "start a site"),
    "papers": ("papers", "fetch: get titles from arXiv; locate: find the pages that comments cite"),
    "issue": ("issue", "new: draft the issue of a week"),
    "clean": ("clean", "delete what builds wrote, and their cache"),
}


def _parser(argv: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="review-digest",
        description="Turn machine peer reviews into a static site.",
        epilog=_STATUSES,
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    called = next((word for word in argv if not word.startswith("-")), None)
    for name, (module, job) in _COMMANDS.items():
        own = commands.add_parser(name, help=job, description=job)
        if name == called:
            command = import_module(f"site_builder.commands.{module}")
            command.add_arguments(own)
            own.set_defaults(run=command.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # whatever the locale, a name must not crash us
            stream.reconfigure(errors="backslashreplace", line_buffering=True)
    parser = _parser(sys.argv[1:] if argv is None else argv)
    args = parser.parse_args(argv)
    if args.version:
        from importlib.metadata import version

        print(f"review-digest {version('review-digest')}")
        return 0
    if args.command is None:
        parser.error("name a command, such as build; --help lists them")
    pool.collect_less()
    try:
        return int(args.run(args))
    except problems.Failure as failure:
        sys.stderr.write(failure.preface)
        reported = failure.problems
    except BrokenPipeError:  # as under `| head`; Python must not complain of it again on leaving
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        reported = (
            problems.from_os_error(error, file="" if error.filename else getattr(args, "out", "")),
        )
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return 130
    content = getattr(args, "content", "content")
    warnings = 0 if getattr(args, "quiet", False) else problems.BRIEF
    sys.stderr.write(problems.report(reported, warnings=warnings, content=content))
    return 1
