"""`issue new`: draft a week's issue, with a shortlist to pick from."""

import argparse
import os
import sys
from collections import defaultdict
from itertools import chain, zip_longest

from site_builder import arguments, ids
from site_builder.build.load import load_uncached
from site_builder.catalog.entry import Entry
from site_builder.content.folder import scan
from site_builder.content.issues import week_of_file
from site_builder.model import vocabulary
from site_builder.problems import fail, stop_on_errors
from site_builder.text import prose

SHORTLIST = 30
_DRAFT = """\
+++
title = ""
draft = true  # only the preview shows a draft; set this to false to publish

# {week} has {count:,} machine review(s). To pick a paper, take the # from before its id.
picks = [
{shortlist}]
+++

"""


def _shortlist(entries: list[Entry]) -> list[Entry]:
    """The contested and the most novel, from each verdict in turn."""
    by_verdict = defaultdict(list)
    for entry in sorted(entries, key=lambda e: (not e.card.contested, -(e.card.novelty or 0))):
        by_verdict[vocabulary.best_first(entry.card.verdict)].append(entry)
    in_turn = chain.from_iterable(zip_longest(*(by_verdict[key] for key in sorted(by_verdict))))
    return list({e.card.paper: e for e in in_turn if e}.values())[:SHORTLIST]


def _candidate(entry: Entry) -> str:
    card = entry.card
    verdict = f"Machine verdict: {vocabulary.label(card.verdict)}"
    lines = [
        f'"{card.paper}",',
        *(f"    {prose.plain(text)}" for text in (entry.title, card.headline) if text),
        f"    {verdict}{', contested' if card.contested else ''}. {prose.plain(card.objection)}",
    ]
    return "".join(f"  # {line.rstrip()}\n" for line in lines)


def _week(text: str) -> str:
    if (week := ids.parse_week(text)) is None:
        raise argparse.ArgumentTypeError("write an ISO week that exists, as in 2026-W33")
    return week


def add_arguments(parser: argparse.ArgumentParser) -> None:
    new = parser.add_subparsers(required=True).add_parser("new")
    new.add_argument("week", metavar="WEEK", type=_week, help="as in 2026-W33")
    arguments.add_content(new)


def run(args: argparse.Namespace) -> int:
    week, content = args.week, args.content
    folder = scan(content)
    for source in folder.issues:
        if week_of_file(source) == week:
            raise fail("issue", "this week has its issue already", "edit that file", source.path)
    catalog = load_uncached(folder)
    stop_on_errors(catalog.problems, keep_going=True)
    entries = catalog.weeks.get(week, [])
    shortlist = _shortlist(entries)
    path = os.path.join(content, "issues", f"{week}.md")
    text = _DRAFT.format(
        week=week, count=len(entries), shortlist="".join(map(_candidate, shortlist))
    )
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "xb") as file:
        file.write(text.encode())
    if not entries:
        print(f"warning: no review is dated in {week}", file=sys.stderr)
    print(f"Drafted {path} with {len(shortlist)} to pick from. Write the introduction below +++.")
    return 0
