"""`issue new`: draft a week's issue, with a shortlist to pick from."""

import argparse
import os
import sys

from site_builder import arguments, ids
from site_builder.build.load import load_cached
from site_builder.content.folder import require_folder, scan
from site_builder.editing import issue_files
from site_builder.editing.writer import Edit, writing
from site_builder.problems import fail, stop_on_errors


def add_arguments(parser: argparse.ArgumentParser) -> None:
    new = parser.add_subparsers(required=True).add_parser("new")
    meaning = "as in 2026-W33 (default: the last full week that has a review)"
    new.add_argument("week", metavar="WEEK", nargs="?", default="", help=meaning)
    arguments.add_content(new)
    new.set_defaults(refuse=new.error)


def run(args: argparse.Namespace) -> int:
    week, content = ids.parse_week(args.week), args.content
    if args.week and not week:
        if content != "content" or not os.path.isdir(args.week):
            args.refuse("write an ISO week that exists, as in 2026-W33")
        content = arguments.folder(args.week)  # CONTENT, without a WEEK before it
    require_folder(content)
    with writing(content) as writer:
        folder = scan(content)
        catalog = load_cached(folder)
        if not (week := week or issue_files.due_week(catalog)):
            stop_on_errors(catalog.problems, keep_going=True)
            raise fail("issue", "no review has a date", "name the week, as in 2026-W33", content)
        path = issue_files.file_of(folder, week)
        if os.path.exists(path):
            raise fail("issue", "this week has its issue already", "edit that file", path)
        stop_on_errors(catalog.problems, keep_going=True)
        writer.apply(Edit(path, None, issue_files.draft(catalog, week).encode()))
    if not (entries := catalog.weeks.get(week, [])):
        print(f"warning: no review is dated in {week}", file=sys.stderr)
    count = len(issue_files.shortlist(entries))
    print(f"Drafted {path} with {count} to pick from. Write the introduction below +++.")
    return 0
