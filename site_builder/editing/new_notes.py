"""Writes a reply, correction, ruling, withdrawal or hold, pinned to its review and its words."""

import os
import re
from datetime import date, datetime, timedelta
from typing import NamedTuple

from site_builder import files, ids
from site_builder.catalog.catalog import Catalog
from site_builder.content import front_matter, notes
from site_builder.content.folder import Folder
from site_builder.editing.note_files import new_note, paths_for
from site_builder.editing.reasons import refuse_unless_readable
from site_builder.editing.targets import as_typed
from site_builder.editing.writer import Edit, content_of
from site_builder.editions.questions import Target
from site_builder.model.editorial import VERDICT, Finding, NoteKind
from site_builder.notes.placing import PlacedNote
from site_builder.problems import Unreadable, fail
from site_builder.screening.checked import CheckedReview
from site_builder.screening.comment_words import comment_words
from site_builder.text import characters

_DATE_LINE = re.compile(rb"^date = .*$", re.MULTILINE)


class Request(NamedTuple):
    kind: NoteKind
    text: str = ""
    by: str = ""
    comment: str = ""  # an anchor, or `VERDICT`
    finding: Finding | None = None
    sampled: bool = False
    in_advance: bool = False


def removing(folder: Folder, catalog: Catalog, target: Target, request: Request) -> Edit:
    """A hold or a withdrawal, which needs no record."""
    front = {"paper": target.paper, "kind": request.kind.value, "date": date.today()}
    front |= {"review": target.review, "scope": "review"} if target.review else {}
    return _edit(folder, target.paper, front, request, _notes_of(catalog, target.paper))


def on_author(folder: Folder, catalog: Catalog, author: str, request: Request) -> Edit:
    front = {"author": characters.one_line(author), "kind": request.kind.value}
    return _edit(folder, "author", front | {"date": date.today()}, request, _notes_of(catalog, ""))


def on_review(folder: Folder, catalog: Catalog, review: CheckedReview, request: Request) -> Edit:
    paper, kind = review.card.paper, request.kind
    if kind.removes:
        return removing(folder, catalog, Target(paper, review.card.id), request)
    front: dict[str, object] = {"paper": paper, "kind": kind.value}
    front["date"] = _after(_moments_of_today(catalog, paper))
    front["review"] = review.card.id
    earlier_files = _notes_of(catalog, paper)
    if request.comment:
        front |= {"comment": request.comment, "pins": _pins(catalog, review, request.comment)}
    if request.finding:
        front["finding"] = request.finding.value
        if standing := standing_ruling(catalog, review, request.comment):
            _refuse_if_dated_ahead(standing)
        # A finding that was replaced can be given again, in the same words.
        if catalog.entry_of(review.card.id):
            earlier_files = [standing.file] if standing else []
    if request.sampled:
        front["sampled"] = True
    return _edit(folder, paper, front, request, earlier_files)


def standing_ruling(catalog: Catalog, review: CheckedReview, comment: str) -> PlacedNote | None:
    subject = review.card.id, comment
    placed = catalog.annotations.by_paper.get(review.card.paper, ())
    rulings = (p for p in placed if p.note.finding and not p.is_replaced)
    return next((p for p in rulings if (p.review, p.note.comment) == subject), None)


def _notes_of(catalog: Catalog, paper: str) -> list[str]:
    key = ids.loose_paper(paper)
    return [path for path, note, _ in catalog.editorial.notes if ids.loose_paper(note.paper) == key]


def _pins(catalog: Catalog, review: CheckedReview, comment: str) -> dict[str, str]:
    words = comment_words(as_typed(catalog, review))
    if comment == VERDICT:
        return words.verdict_pins
    if comment not in words.pins:
        majors, minors = review.comment_counts
        cause = f"the review has no {comment}, but {majors} major and {minors} minor comments"
        raise fail("comment", cause, "count from 1, as its page does")
    return {comment: words.pins[comment]}


def _moments_of_today(catalog: Catalog, paper: str) -> list[datetime]:
    """Of the paper's notes that readers see. A bare date counts as that day's start."""
    notes = (file.note for file in catalog.fates.notes.get(paper, ()) if file.note.is_shown)
    return [note.moment for note in notes if note.moment and note.date == date.today()]


def _after(earlier: list[datetime]) -> date:
    """Today; with the time of day, if only that shows the new note to be the later."""
    now = datetime.now().astimezone().replace(microsecond=0)
    return max(now, (max(earlier) + timedelta(seconds=1)).astimezone()) if earlier else now.date()


def _refuse_if_dated_ahead(standing: PlacedNote) -> None:
    if standing.note.date and standing.note.date > date.today():
        cause = f"this ruling is dated {standing.note.date}, so one of today would not replace it"
        raise fail("note", cause, "correct its date, or delete it", files.readable(standing.file))


def _edit(
    folder: Folder, name: str, front: dict[str, object], request: Request, earlier_files: list[str]
) -> Edit:
    """It changes nothing if one of the `earlier_files` says the same, whatever its date."""
    if by := characters.one_line(request.by):
        front["by"] = by
    if request.in_advance:
        front["in_advance"] = True
    body = _body(request)
    data = (new_note(**front) + (f"\n{body}\n" if body else "")).encode(errors="replace")
    for path in earlier_files:
        before = content_of(path)
        if before and _DATE_LINE.sub(b"", before, count=1) == _DATE_LINE.sub(b"", data, count=1):
            return Edit(path, before, before)
    paths = paths_for(folder, name, request.kind.value)
    return Edit(next(path for path in paths if not os.path.lexists(path)), None, data)


def _body(request: Request) -> str:
    body = characters.clean(request.text).strip("\n").rstrip()
    if not (body or request.kind.holds or request.sampled):
        what = "text" if request.kind is NoteKind.REPLY else "reason"
        raise fail("note", f"the {request.kind} has no {what}", "write what readers should see")
    try:
        if body and not request.kind.holds:
            refuse_unless_readable(body, "text")
    except Unreadable as error:
        raise fail("note", error.problem.cause, error.problem.remedy) from error
    try:
        front_matter.refuse_if_in_body(front_matter.FrontAndBody("", body), notes.KEYS_NOT_IN_TEXT)
    except Unreadable as error:
        cause = f"line {error.problem.line} of the text would be taken for a key of the note"
        raise fail("note", cause, "put > before that line, or reword it") from error
    return body
