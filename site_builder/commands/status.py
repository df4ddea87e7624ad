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
from site_builder.model.vocabulary import label

# So that it fits a screen. The JSON has them all.
_MOST_CHARGES = 12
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
    sys.stderr.write(problems.report(catalog.problems, warnings=0, errors=problems.BRIEF))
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
        "issue": {"week": due.week, "state": due.issue} if due.week else None,
    }


def _command(content: str, *words: str) -> str:
    return shlex.join(["review-digest", *words, *([] if content == "content" else [content])])


def _named(title: str, names: list[str]) -> str:
    rest = f", and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return f"{title}: " + (", ".join(names[:_MOST_NAMED]) + rest or "none")


def _lines(due: Agenda, catalog: Catalog, content: str) -> Iterator[str]:
    since = f" since {due.since}" if due.since else ""
    yield f"New reviews{since}: {len(due.new):,} of {catalog.reviews:,}"
    moves = [
        f"{new.card.paper} ({label(old.card.verdict)} to {label(new.card.verdict)})"
        for old, new in due.rereviews
    ]
    yield _named("Machine verdict moved", moves)
    yield _named("Contested", [entry.card.paper for entry in due.contested])
    yield _named("Without a title", due.untitled)
    if due.to_fetch:
        yield f"  For all {due.to_fetch:,} of arXiv's: {_command(content, 'papers', 'fetch')}"
    if due.week:
        yield f"Issue {due.week}: {'not written' if due.issue == 'unwritten' else due.issue}"
    if due.week and due.issue == "unwritten":
        yield f"  {_command(content, 'issue', 'new', due.week)}"
    yield from _charge_lines(due, catalog, content)


def _charge_lines(due: Agenda, catalog: Catalog, content: str) -> Iterator[str]:
    left = total = sum(len(charges) for _, charges in due.charges)
    state = "withheld" if catalog.settings.charges == "withhold" else "published"
    yield f"Undecided charges: {total:,}, {state} meanwhile" if total else "Undecided charges: none"
    for entry, charges in due.charges:
        if total - left >= _MOST_CHARGES:
            yield f"\n{left:,} more follow these. The desk and --format json have them all."
            break
        left -= len(charges)
        yield f"\n{entry.card.paper}, review {problems.quoted(entry.card.id)}"
        for charge in charges:
            text = f"{charge.field}: {problems.quoted(charge.sentence, _LONGEST_SENTENCE)}"
            yield fill(
                text, 100, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False
            )
        yield f"  {_decide(catalog, entry, content)}"
    if total:
        yield "\nWrite --allow in place of --redact for a field that may stand."


def _decide(catalog: Catalog, entry: Entry, content: str) -> str:
    name = warnings.name_of(catalog, entry)
    every = [review.card.id for own in catalog.selection.known.values() for review in own]
    if len(ids.named_reviews(name, every)) > 1:
        name = entry.card.id
    flags = [word for c in catalog.record_of(entry).charges for word in ("--redact", c.field)]
    if name.startswith("-"):
        return _command(content, "decide", *flags, "--", name)
    return f"{_command(content, 'decide', name)} {shlex.join(flags)}"
