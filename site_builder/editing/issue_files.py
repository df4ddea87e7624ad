"""Drafting a week's issue, and adding or removing a pick."""

import os
from collections import defaultdict
from datetime import date
from itertools import chain, zip_longest
from typing import Any

import tomlkit

from site_builder import ids
from site_builder.catalog.catalog import Catalog
from site_builder.content.folder import Folder
from site_builder.content.issues import week_of_file
from site_builder.editing.markdown_edits import edited
from site_builder.editing.toml_edits import Values
from site_builder.editing.writer import Edit
from site_builder.model import vocabulary
from site_builder.model.entry import Entry
from site_builder.problems import fail
from site_builder.text import characters, prose

SHORTLIST = 30
_CONTESTED = 10  # the most contested reviews on a shortlist, unless there are too few others
_DRAFT = """\
+++
title = ""
draft = true  # only the preview shows a draft; set this to false to publish

# {week} has {count:,} machine review(s). To pick one, take the # from before its first line.
# Readers see what you write after "why".
picks = [
{shortlist}]
+++

"""


def due_week(catalog: Catalog, today: date | None = None) -> str:
    """The last full week that has a review; while there is none, the newest. Empty if undated."""
    weeks = [week for week, entries in catalog.weeks.items() if entries]
    running = ids.week_of(today or date.today())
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
    """The most novel Accept, Conditional and Reject, then the runner-up of each, and so on."""
    by_verdict = defaultdict(list)
    for entry in sorted(entries, key=lambda entry: -(entry.card.novelty or 0)):
        by_verdict[vocabulary.best_first(entry.card.verdict)].append(entry)
    turns = zip_longest(*(by_verdict[key] for key in sorted(by_verdict)))
    return list(filter(None, chain.from_iterable(turns)))


def _candidate(entry: Entry) -> str:
    """A pick as TOML, commented out, above what the editor needs in order to choose."""
    card = entry.card
    verdict = f"Machine verdict: {card.verdict_in_words}"
    lines = [
        f'{{paper = "{card.paper}", review = {tomlkit.item(card.id).as_string()}, why = ""}},',
        *(f"    {prose.plain(text)}" for text in (entry.title, card.headline) if text),
        f"    {verdict}{', contested' if card.contested else ''}. {prose.plain(card.objection)}",
    ]
    return "".join(f"  # {line.rstrip()}\n" for line in lines)


def draft(catalog: Catalog, week: str) -> str:
    entries = catalog.weeks.get(week, [])
    candidates = "".join(map(_candidate, shortlist(entries)))
    return _DRAFT.format(week=week, count=len(entries), shortlist=candidates)


def _picks_in(front: Values) -> list[Any]:
    picks = front.get("picks") or []
    return picks if isinstance(picks, list) else [picks]


def _paper_of(item: object) -> str:
    parsed = ids.parse_paper(str(item.get("paper") if isinstance(item, dict) else item))
    return parsed[0] if parsed else ""


def name_reviews(by_paper: dict[str, str], front: Values) -> None:
    """Gives each pick of these papers the id of its review."""
    picks = front["picks"] = _picks_in(front)
    for index, item in enumerate(picks):
        if review := by_paper.get(_paper_of(item)):
            typed = item if isinstance(item, dict) else {"paper": item}
            picks[index] = typed | {"review": review}


def pick(folder: Folder, catalog: Catalog, week: str, entry: Entry, why: str) -> Edit:
    """The edit that adds a pick. A week without a file gets a draft.

    An issue picks one review of a paper, so a second pick of the paper replaces the first.
    """
    paper, path = entry.card.paper, file_of(folder, week)
    why = characters.clean(why).strip()
    is_picked = entry in catalog.picks.get(week, ())
    named = {"paper": paper, "review": entry.card.id} | ({"why": why} if why else {})

    def change(front: Values) -> None:
        picks = front["picks"] = _picks_in(front)
        places = [index for index, item in enumerate(picks) if _paper_of(item) == paper]
        for index in places:
            typed = picks[index] if isinstance(picks[index], dict) else {}
            if typed.get("why") and not (why or is_picked):
                cause = f"{week} picks another review of {paper}, and gives a reason for that one"
                raise fail("pick", cause, "write a reason for this one, or remove that pick", path)
            picks[index] = typed | named
        if not places:
            picks.append(named)

    return edited(path, draft(catalog, week), change)


def unpick(folder: Folder, week: str, paper: str) -> Edit:
    path = file_of(folder, week)

    def change(front: Values) -> None:
        picks = _picks_in(front)
        front["picks"] = [item for item in picks if _paper_of(item) != paper]
        if len(front["picks"]) == len(picks):
            raise fail("pick", f"{week} does not pick {paper}", "look at it again", path)

    return edited(path, "", change)
