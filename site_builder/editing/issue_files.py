"""Drafting a week's issue, and adding a pick to it."""

import os
from collections import defaultdict
from datetime import date
from itertools import chain, zip_longest

import tomlkit
from tomlkit.items import AoT

from site_builder import ids
from site_builder.catalog.catalog import Catalog
from site_builder.catalog.entry import Entry
from site_builder.content.folder import Folder
from site_builder.content.issues import week_of_file
from site_builder.editing.edits import Edit, edited
from site_builder.model import vocabulary
from site_builder.text import prose

SHORTLIST = 30
_CONTESTED = 10  # its most, unless there are too few others
_DRAFT = """\
+++
title = ""
draft = true  # only the preview shows a draft; set this to false to publish

# {week} has {count:,} machine review(s). To pick a paper, take the # from before its id.
# To say why, write it as {{paper = "ID", why = "Your words."}}
picks = [
{shortlist}]
+++

"""


def due_week(catalog: Catalog) -> str:
    """The last full week that has a review; while there is none, the newest. Empty if undated."""
    weeks = [week for week, entries in catalog.weeks.items() if entries]
    running = ids.week_of(date.today())
    return max([week for week in weeks if week < running] or weeks, default="")


def file_of(folder: Folder, week: str) -> str:
    written = (source.path for source in folder.issues if week_of_file(source) == week)
    return next(written, os.path.join(folder.path_of("issues"), f"{week}.md"))


def shortlist(entries: list[Entry]) -> list[Entry]:
    """The most novel of each verdict in turn, with some that are contested among them."""
    papers = {entry.card.paper: entry for entry in entries}.values()
    contested = _in_turn([entry for entry in papers if entry.card.contested])
    others = _in_turn([entry for entry in papers if not entry.card.contested])
    contested = contested[: max(_CONTESTED, SHORTLIST - len(others))]
    return contested + others[: SHORTLIST - len(contested)]


def _in_turn(entries: list[Entry]) -> list[Entry]:
    by_verdict = defaultdict(list)
    for entry in sorted(entries, key=lambda entry: -(entry.card.novelty or 0)):
        by_verdict[vocabulary.best_first(entry.card.verdict)].append(entry)
    turns = zip_longest(*(by_verdict[key] for key in sorted(by_verdict)))
    return list(filter(None, chain.from_iterable(turns)))


def _candidate(entry: Entry) -> str:
    card = entry.card
    verdict = f"Machine verdict: {vocabulary.label(card.verdict)}"
    lines = [
        f'"{card.paper}",',
        *(f"    {prose.plain(text)}" for text in (entry.title, card.headline) if text),
        f"    {verdict}{', contested' if card.contested else ''}. {prose.plain(card.objection)}",
    ]
    return "".join(f"  # {line.rstrip()}\n" for line in lines)


def draft(catalog: Catalog, week: str) -> str:
    entries = catalog.weeks.get(week, [])
    candidates = "".join(map(_candidate, shortlist(entries)))
    return _DRAFT.format(week=week, count=len(entries), shortlist=candidates)


def pick(folder: Folder, catalog: Catalog, week: str, paper: str, why: str) -> Edit:
    """A week without a file gets a draft. A paper that is picked already gets the new reason."""

    def is_it(item: object) -> bool:
        parsed = ids.parse_paper(str(item.get("paper") if isinstance(item, dict) else item))
        return parsed is not None and parsed[0] == paper

    def change(front: tomlkit.TOMLDocument) -> None:
        picks = front.setdefault("picks", [])
        if not isinstance(picks, list):
            front["picks"] = [picks]
            picks = front["picks"]
        table = tomlkit.table() if isinstance(picks, AoT) else tomlkit.inline_table()
        table.update({"paper": paper} | ({"why": why.strip()} if why.strip() else {}))
        place = next((at for at, item in enumerate(picks) if is_it(item)), None)
        if place is None:
            picks.append(table)
        elif why.strip():
            picks[place] = table

    return edited(file_of(folder, week), change, draft(catalog, week))
