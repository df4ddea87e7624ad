"""`decide`: write the note that allows or redacts fields of a review."""

import argparse

from site_builder import arguments, files
from site_builder.build.load import load_cached
from site_builder.content.folder import scan
from site_builder.editing import decisions
from site_builder.problems import Failure


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("review", metavar="REVIEW", help="a review's id, or its start")
    arguments.add_content(parser)
    for flag, meaning in (("--allow", "let it stand"), ("--redact", "take it out")):
        parser.add_argument(flag, metavar="FIELD", action="append", default=[], help=meaning)
    parser.add_argument("--reason", metavar="TEXT", default="", help="Markdown, which readers see")
    parser.set_defaults(refuse=parser.error)


def run(args: argparse.Namespace) -> int:
    if not (args.allow or args.redact):
        args.refuse("name a field with --allow or --redact")
    folder = scan(args.content)
    catalog = load_cached(folder)
    review = decisions.find_review(catalog, args.review)
    edit = decisions.decide(
        folder, catalog, review, allow=args.allow, redact=args.redact, reason=args.reason
    )
    edit.apply()
    catalog = load_cached(scan(args.content))
    own = [
        p for p in catalog.problems if p.level != "warning" and p.file == files.readable(edit.path)
    ]
    if faults := [problem for problem in own if problem.kind != "note"]:
        edit.undo()
        raise Failure(*faults)
    left = decisions.find_review(catalog, review.card.id).found.checked.charges
    print(f"{'Wrote' if edit.before is None else 'Added to'} {edit.path}")
    if args.reason:
        print("Readers will see the reason, on the review's page.")
    if left:
        print(f"Still undecided in this review: {', '.join(charge.field for charge in left)}")
    if own:  # an earlier decision in the same note, whose text is gone
        raise Failure(*own)
    return 0
