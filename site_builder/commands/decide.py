"""`decide`: write the note that allows or redacts fields of a review."""

import argparse

from site_builder import arguments, files
from site_builder.build.load import load_cached
from site_builder.content.folder import require_folder, scan
from site_builder.editing import decisions, releases
from site_builder.editing.targets import find_review
from site_builder.editing.writer import writing
from site_builder.invocation import command
from site_builder.problems import Failure


def add_arguments(parser: argparse.ArgumentParser) -> None:
    meaning = "a review's id or its start, or the id of a paper that has one review"
    parser.add_argument("review", metavar="REVIEW", help=meaning)
    arguments.add_content(parser)
    for flag, meaning in (("--allow", "let it stand"), ("--redact", "take it out")):
        parser.add_argument(flag, metavar="FIELD", action="append", default=[], help=meaning)
    parser.add_argument("--reason", metavar="TEXT", default="", help="Markdown, which readers see")
    parser.set_defaults(refuse=parser.error)


def run(args: argparse.Namespace) -> int:
    if not (args.allow or args.redact):
        args.refuse("name a field with --allow or --redact")
    require_folder(args.content)
    reasons = [decisions.Reason([*args.redact, *args.allow], args.reason)]
    with writing(args.content) as writer:
        folder = scan(args.content)
        catalog = load_cached(folder)
        review = find_review(catalog, args.review, or_paper=True)
        edit = decisions.decide(
            folder, catalog, review, allow=args.allow, redact=args.redact, reasons=reasons
        )
        writer.apply(edit)
        # The folder is read again with the note in it. A failure from here on takes the note back.
        before, catalog = catalog, load_cached(scan(args.content))
        file = files.readable(edit.path)
        errors = [p for p in catalog.problems if p.level != "warning" and p.file == file]
        if faults := [problem for problem in errors if problem.kind != "note"]:
            raise Failure(*faults)
        review = find_review(catalog, review.card.id)
        kept_out = decisions.still_redacted(catalog, review, args.allow)
        settled = releases.settled(before, catalog, review.card.id, [*args.allow, *args.redact])
        for release in releases.edits(folder, catalog, settled):
            writer.apply(release)
    if edit.after == edit.before:
        print(f"Nothing to add: {edit.path} says so already")
    else:
        print(f"{'Wrote' if edit.before is None else 'Added to'} {edit.path}")
    for release in writer.applied[-1:] if settled else ():
        print(f"Wrote {release.path}, which lets the next edition follow this decision")
    if kept_out:
        print(f"Still redacted, in whole or in part: {', '.join(kept_out)}")
    if not catalog.entry_of(review.card.id):
        print("The review is off the site, so readers see nothing of this.")
    elif args.reason.strip():
        print("Readers will see the reason on the review's page, less any redacted words in it.")
    if left := review.charges:
        print(f"Still undecided in this review: {', '.join(charge.field for charge in left)}")
    if any(review.card.id in d.reviews and d not in settled for d in catalog.fates.doubts):
        print(
            f"The review is still in doubt: `{command('status', content=args.content)}` says why."
        )
    if errors:  # a mistyped field elsewhere in the same note
        raise Failure(*errors)
    return 0
