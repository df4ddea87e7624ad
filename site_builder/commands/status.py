"""`status`: what needs the editor this morning."""

import argparse
import shlex
import sys
from collections.abc import Iterator
from textwrap import fill

import orjson

from site_builder import arguments, ids, problems
from site_builder.build.load import load_cached
from site_builder.catalog import warnings
from site_builder.catalog.catalog import Catalog
from site_builder.catalog.entry import Entry
from site_builder.content.folder import scan
from site_builder.editing.agenda import Agenda, agenda
from site_builder.editing.holds import Hold
from site_builder.invocation import command
from site_builder.model.vocabulary import label
from site_builder.reviews.field_paths import CANNOT_BE_REDACTED
from site_builder.reviews.undecided import NEAR_COPY

# Limits that keep the text to one screen. The JSON has no limits.
_MOST_CHARGES = 12
_MOST_HOLDS = 12
_MOST_NAMED = 6
_LONGEST_SENTENCE = 600


def add_arguments(parser: argparse.ArgumentParser) -> None:
    arguments.add_content(parser)
    meaning = "reviews from this day on are new (default: the day of the newest)"
    parser.add_argument("--since", metavar="DAY", type=arguments.day, help=meaning)
    arguments.add_format(parser)


def run(args: argparse.Namespace) -> int:
    catalog = load_cached(scan(args.content))
    due = agenda(catalog, args.since)
    if args.format == "json":
        sys.stdout.buffer.write(orjson.dumps(_as_json(due), option=orjson.OPT_APPEND_NEWLINE))
    else:
        print("\n".join(_lines(due, catalog, args.content)))
    sys.stderr.write(
        problems.report(catalog.problems, warnings=0, errors=problems.BRIEF, content=args.content)
    )
    return int(problems.has_errors(catalog.problems))


def _as_json(due: Agenda) -> dict[str, object]:
    return {
        "since": due.since or None,
        "new": len(due.new),
        "contested": list(dict.fromkeys(entry.card.paper for entry in due.contested)),
        "untitled": due.untitled,
        "rereviews": [
            {"paper": new.card.paper, "from": old.card.verdict, "to": new.card.verdict}
            for old, new in due.rereviews
        ],
        "charges": [
            {"paper": e.card.paper, "review": e.card.id, "field": c.field, "sentence": c.sentence}
            for e, charges in due.charges
            for c in charges
        ],
        "held": list(dict.fromkeys(hold.paper.id for hold in due.held)),
        "issue": {"week": due.week, "state": due.issue} if due.week else None,
    }


def _named(title: str, names: list[str]) -> str:
    """A line such as "Contested: a, b, and 3 more"."""
    rest = f", and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return f"{title}: " + (", ".join(names[:_MOST_NAMED]) + rest or "none")


def _lines(due: Agenda, catalog: Catalog, content: str) -> Iterator[str]:
    since = f" since {due.since}" if due.since else ""
    yield f"New reviews{since}: {len(due.new):,} of {len(catalog.every):,}"
    moves = [
        f"{new.card.paper} ({label(old.card.verdict)} to {label(new.card.verdict)})"
        for old, new in due.rereviews
    ]
    yield _named("Machine verdict moved", moves)
    yield _named("Contested", [entry.card.paper for entry in due.contested])
    yield _named("Without a title", due.untitled)
    if due.to_fetch:
        fetch = command("papers", "fetch", content=content)
        yield f"  For all {due.to_fetch:,} of arXiv's: {fetch}"
    if due.week:
        yield f"Issue {due.week}: {'not written' if due.issue == 'unwritten' else due.issue}"
    if due.week and due.issue == "unwritten":
        yield f"  {command('issue', 'new', due.week, content=content)}"
    yield from _hold_lines(due.held)
    yield from _charge_lines(due, catalog, content)


def _hold_lines(held: list[Hold]) -> Iterator[str]:
    yield f"Holds: {len(held):,}" if held else "Holds: none"
    for hold in held[:_MOST_HOLDS]:
        what = f"{hold.paper.id}, review {hold.review}" if hold.review else hold.paper.id
        release = (
            f'write kind = "note" in {hold.file}' if hold.also_decides else f"delete {hold.file}"
        )
        yield f"  {what}: to release it, {release}"
    if rest := held[_MOST_HOLDS:]:
        yield f"  and {len(rest):,} older. The desk and --format json have them all."


def _charge_lines(due: Agenda, catalog: Catalog, content: str) -> Iterator[str]:
    left = total = sum(len(charges) for _, charges in due.charges)
    state = warnings.meanwhile([charge for _, charges in due.charges for charge in charges])
    yield f"Undecided charges: {total:,}, {state}" if total else "Undecided charges: none"
    for entry, charges in due.charges:
        if total - left >= _MOST_CHARGES:
            yield f"\n{left:,} more follow these. The desk and --format json have them all."
            break
        left -= len(charges)
        yield f"\n{entry.card.paper}, review {problems.quoted(entry.card.id)}"
        for charge in charges:
            field = f"{charge.field} ({NEAR_COPY})" if charge.kind == NEAR_COPY else charge.field
            text = f"{field}: {problems.quoted(charge.sentence, _LONGEST_SENTENCE)}"
            yield fill(
                text, 100, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False
            )
        yield f"  {_decide_command(catalog, entry, content)}"
    if total:
        yield "\nWrite --allow in place of --redact for a field that may stand."


def _decide_command(catalog: Catalog, entry: Entry, content: str) -> str:
    """The command that settles all of the review's charges."""
    name = warnings.name_of(catalog, entry)
    every = [review.card.id for reviews in catalog.selection.known.values() for review in reviews]
    if len(ids.named_reviews(name, every)) > 1:  # the short name starts another review's id too
        name = entry.card.id
    fields = [charge.field for charge in catalog.record_of(entry).charges]
    flags = []
    for field in fields:
        flags += ["--allow" if field in CANNOT_BE_REDACTED else "--redact", field]
    if name.startswith("-"):  # it would be read as a flag
        return command("decide", *flags, "--", name, content=content)
    return f"{command('decide', name, content=content)} {shlex.join(flags)}"
