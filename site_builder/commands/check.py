"""`check`: report every problem, and write nothing."""

import argparse
import sys

import orjson

from site_builder import arguments, problems
from site_builder.build.load import load_uncached
from site_builder.build.review_store import ReviewStore
from site_builder.build.site_plan import missing_contact, plan_site
from site_builder.content.folder import scan
from site_builder.problems import Failure, Problem


def _as_json(problem: Problem) -> dict[str, object]:
    return {
        "severity": "warning" if problem.level == "warning" else "error",
        "kind": problem.kind,
        "file": problem.file,
        "line": problem.line or None,
        "record": problem.record or None,
        "field": problem.field or None,
        "cause": problem.cause,
        "remedy": problem.remedy,
        "note": problem.paste or None,
    }


def add_arguments(parser: argparse.ArgumentParser) -> None:
    arguments.add_content(parser)
    arguments.add_format(parser)
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")


def run(args: argparse.Namespace) -> int:
    try:
        folder = scan(args.content)
        site = plan_site(folder, load_uncached(folder), ReviewStore())
        reviews, found = site.reviews, site.problems + missing_contact(site, folder)
    except Failure as failure:
        reviews, found = 0, list(failure.problems)
    except OSError as error:
        reviews, found = 0, [problems.from_os_error(error)]
    warnings = sum(problem.level == "warning" for problem in found)
    errors = len(found) - warnings
    if args.format == "json":
        result = {"reviews": reviews, "errors": errors, "warnings": warnings}
        listed = {"problems": list(map(_as_json, found))}
        sys.stdout.buffer.write(orjson.dumps(result | listed, option=orjson.OPT_INDENT_2) + b"\n")
    else:
        sys.stderr.write(problems.report(found, warnings=200, errors=200))
        print(f"Reviews: {reviews:,}. Errors: {errors:,}. Warnings: {warnings:,}.")
    return 1 if errors or (args.strict and warnings) else 0
