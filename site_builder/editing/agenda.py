"""What needs the editor this morning."""

from datetime import date
from itertools import pairwise
from typing import Literal, NamedTuple

from site_builder import ids
from site_builder.catalog import warnings
from site_builder.catalog.catalog import Catalog
from site_builder.catalog.entry import Entry
from site_builder.editing.holds import Hold, holds
from site_builder.editing.issue_files import due_week
from site_builder.reviews.undecided import Charge


class Agenda(NamedTuple):
    """Every list has the newest first. Charges and holds are of any day, the rest `since` one."""

    since: str  # a day; empty if no review has a date
    new: list[Entry]
    charges: list[tuple[Entry, tuple[Charge, ...]]]
    rereviews: list[tuple[Entry, Entry]]  # the review before, and the new one with another verdict
    contested: list[Entry]
    untitled: list[str]  # papers
    to_fetch: int  # how many of arXiv's papers have no title
    held: list[Hold]
    week: str  # the one whose issue is due
    issue: Literal["unwritten", "draft", "written"]


def agenda(catalog: Catalog, since: date | None = None) -> Agenda:
    newest = catalog.every[-1].card.created[:10] if catalog.every else ""
    day = since.isoformat() if since else newest
    new = [entry for entry in reversed(catalog.every) if entry.card.created[:10] >= day]
    week = due_week(catalog)
    issue = catalog.issues.get(week)
    return Agenda(
        since=day,
        new=new,
        charges=[(entry, catalog.record_of(entry).charges) for entry in warnings.charged(catalog)],
        rereviews=_moved(catalog, new),
        contested=[entry for entry in new if entry.card.contested and not entry.superseded],
        untitled=list(dict.fromkeys(entry.card.paper for entry in new if not entry.title)),
        to_fetch=sum(
            not paper.details.title and ids.is_arxiv(paper.id) for paper in catalog.papers.values()
        ),
        held=holds(catalog),
        week=week,
        issue="unwritten" if issue is None else "draft" if issue.draft else "written",
    )


def _moved(catalog: Catalog, new: list[Entry]) -> list[tuple[Entry, Entry]]:
    """Each new review whose verdict is not that of the same reviewer's review before."""
    papers = dict.fromkeys(map(catalog.paper_of, new))
    histories = (paper.history(entry) for paper in papers for entry in paper.standing)
    before = {
        later.card.id: earlier for history in histories for earlier, later in pairwise(history)
    }
    pairs = ((before.get(entry.card.id, entry), entry) for entry in new)
    return [(old, entry) for old, entry in pairs if old.card.verdict != entry.card.verdict]
