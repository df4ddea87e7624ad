"""What needs the editor this morning, and what the next `publish` will change."""

from datetime import date, datetime, timedelta
from itertools import pairwise
from typing import Literal, NamedTuple

from site_builder import ids
from site_builder.build import warnings
from site_builder.catalog.catalog import Catalog
from site_builder.content.notes import NoteFile
from site_builder.editing import needs
from site_builder.editing.holds import Hold, holds, withdrawals
from site_builder.editing.issue_files import due_week
from site_builder.editions import since_edition
from site_builder.editions.questions import Ask
from site_builder.files import readable
from site_builder.model.edition import Item
from site_builder.model.editorial import Note
from site_builder.model.entry import Entry
from site_builder.model.fate import Fate
from site_builder.screening.undecided import Charge

_POLICY = "policy/"
_BETWEEN_BATCHES = timedelta(hours=6)  # a longer pause between two reviews starts a new batch


class NewVerdict(NamedTuple):
    """A new review that changes the verdict on its paper."""

    before: str  # the verdict
    entry: Entry
    with_model: bool = False  # the model is another, and the paper's version is the same


class SinceEdition(NamedTuple):
    at: datetime  # of the last edition
    going_out: list[Entry]
    changed: list[tuple[Item, Entry]]  # each published record that is another now
    missing: list[Item]
    unguarded: list[Entry]  # kept back at the last edition, in whole or in part, and no longer
    notes: list[NoteFile]  # those that no edition has yet
    published: list[Entry]  # by the last edition that had a new review


class Agenda(NamedTuple):
    """Needs, charges and holds are of any day. The other lists are of the `recent` reviews.

    `waiting` has the first to go out first. Every other list has the newest first.
    """

    needs: list[needs.Need]
    since: str  # a day; empty if no review has a date
    new: list[Entry]
    recent: list[Entry]  # the new ones and the last edition's, which cron may have made
    charges: list[tuple[Entry, tuple[Charge, ...]]]
    moves: list[NewVerdict]
    contested: list[Entry]
    untitled: list[str]  # papers
    to_fetch: int  # how many of arXiv's papers have no title
    waiting: list[Entry]  # those that the next `publish` will not take
    held: list[Hold]
    withdrawals: list[Note]
    policy_draft: str  # the file of the policy page, while that is a draft
    edition: SinceEdition | None  # None without editions.jsonl
    week: str  # the one whose issue is due
    issue: Literal["unwritten", "draft", "written"]


def agenda(catalog: Catalog, since: date | None = None, at: datetime | None = None) -> Agenda:
    """With editions, the new reviews are the unpublished ones, and those published `since`."""
    edition = _since_edition(catalog)
    day, new = _new_reviews(catalog, since, edition)
    waiting = [e for e in catalog.every if e.fate in (Fate.WAITING, Fate.NEEDS_AUTHORS)]
    waiting.sort(key=lambda entry: (entry.fate is Fate.NEEDS_AUTHORS, catalog.until(entry)))
    recent_ids = {entry.card.id for entry in (*new, *(edition.published if edition else ()))}
    recent = [entry for entry in reversed(catalog.every) if entry.card.id in recent_ids]
    drafts = catalog.editorial.draft_addresses
    week = due_week(catalog, at.date() if at else None)
    issue = catalog.issues.get(week)
    return Agenda(
        needs=needs.of_folder(catalog, at),
        since=day,
        new=new,
        recent=recent,
        charges=[(entry, catalog.record_of(entry).charges) for entry in warnings.charged(catalog)],
        moves=_moves(catalog, recent, edition.missing if edition else []),
        contested=[entry for entry in recent if entry.card.contested and not entry.superseded],
        untitled=list(dict.fromkeys(entry.card.paper for entry in new if not entry.title)),
        to_fetch=sum(
            not paper.details.title and ids.is_arxiv(paper.id) for paper in catalog.papers.values()
        ),
        waiting=waiting,
        held=holds(catalog),
        withdrawals=withdrawals(catalog),
        policy_draft=next((readable(file) for file in drafts if drafts[file] == _POLICY), ""),
        edition=edition,
        week=week,
        issue="unwritten" if issue is None else "draft" if issue.draft else "written",
    )


def _since_edition(catalog: Catalog) -> SinceEdition | None:
    fates, editions = catalog.fates, catalog.editorial.editions
    if editions.last is None:
        return None
    returned = {r for q in catalog.stops.asked if q.kind is Ask.RETURNING for r in q.reviews}
    news = ({item.review for item in e.published if not item.was} for e in reversed(editions.all))
    published = next(filter(None, news), set[str]())
    changed = {item.review: item for item, _ in since_edition.changed(fates, editions)}
    newest_first = catalog.every[::-1]
    return SinceEdition(
        at=editions.last,
        going_out=[entry for entry in newest_first if entry.fate is Fate.DUE],
        changed=[(changed[e.card.id], e) for e in newest_first if e.card.id in changed],
        missing=since_edition.missing(fates),
        unguarded=[entry for entry in newest_first if entry.card.id in returned],
        notes=since_edition.new_notes(fates),
        published=[entry for entry in newest_first if entry.card.id in published],
    )


def _new_reviews(
    catalog: Catalog, since: date | None, edition: SinceEdition | None
) -> tuple[str, list[Entry]]:
    """The day from which reviews are new, and those reviews."""
    newest_first = catalog.every[::-1]
    if edition and since:
        day = since.isoformat()
        return day, [e for e in newest_first if e.fate.is_pending or e.card.published[:10] >= day]
    if edition:
        return edition.at.date().isoformat(), [e for e in newest_first if e.fate.is_pending]
    start = since.isoformat() if since else _start_of_batch([e.card.created for e in newest_first])
    return start[:10], [entry for entry in newest_first if entry.card.created >= start]


def _start_of_batch(times: list[str]) -> str:
    """The start of the newest review's day; or earlier, if its batch began the day before."""
    times = sorted(filter(None, times), reverse=True)
    if not times:
        return ""
    start = day = times[0][:10]
    day_before = (date.fromisoformat(day) - timedelta(1)).isoformat()
    for later, earlier in pairwise(times):
        if earlier < day:
            pause = datetime.fromisoformat(later) - datetime.fromisoformat(earlier)
            if pause > _BETWEEN_BATCHES or earlier < day_before:
                break
            start = earlier
    return start


def _moves(catalog: Catalog, new: list[Entry], missing: list[Item]) -> list[NewVerdict]:
    # A paper's published record may have been deleted, or overwritten with the new one.
    replaced = {item.paper: item.verdict for item in missing}
    found = []
    for paper in dict.fromkeys(map(catalog.paper_of, new)):
        if replaced.get(paper.id) and all(entry.fate.is_pending for entry in paper.entries):
            first = paper.history(paper.lead)[0]
            if first.card.verdict != replaced[paper.id]:
                found.append(NewVerdict(replaced[paper.id], first))
        for earlier, entry, newest in paper.moves():
            # A review that comes too late to supersede the published one moves nothing.
            is_late = (
                catalog.editorial.has_editions_file and earlier.published > entry.card.published
            )
            if not is_late or (entry.fate.is_pending and newest.fate.is_pending):
                with_model = entry.card.moved_with_model(earlier)
                found.append(NewVerdict(earlier.verdict, entry, with_model))
    by_id = {move.entry.card.id: move for move in found}
    return [by_id[entry.card.id] for entry in new if entry.card.id in by_id]
