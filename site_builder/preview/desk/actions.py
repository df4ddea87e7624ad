"""What the desk's buttons do. Each writes one plain file, and is kept so that it can be undone."""

import threading
from dataclasses import dataclass
from typing import NamedTuple

from site_builder import files, ids
from site_builder.catalog.catalog import Catalog
from site_builder.content.folder import Folder
from site_builder.editing import decisions, issue_files
from site_builder.editing.edits import Edit, content_of
from site_builder.preview.live import Live
from site_builder.problems import fail, quoted

_AGAIN = "nothing was written; look at it again"


class Form(NamedTuple):
    action: str
    review: str
    charges: list[tuple[str, str]]  # each field, with the pin of the text that was shown
    week: str
    words: str  # the editor's reason
    place: str  # the anchor to come back to


@dataclass
class Deed:
    number: int
    form: Form
    what: str
    edit: Edit
    is_undone: bool = False

    @property
    def file(self) -> str:
        return files.readable(self.edit.path)


class Journal:
    """What was done since the preview started."""

    def __init__(self, live: Live) -> None:
        self.deeds: list[Deed] = []
        self._live = live
        self._lock = threading.Lock()

    def undoable(self) -> set[int]:
        """Only the last change to each file."""
        return set({d.edit.path: d.number for d in self.deeds if not d.is_undone}.values())

    def do(self, form: Form) -> Deed:
        live, preview = self._live, self._live.preview
        with self._lock:
            live.refresh()
            if preview.error or preview.plan is None:
                raise fail("desk", "the content has an error", "correct that first")
            last = self.deeds[-1] if self.deeds else None
            if last and last.form == form and content_of(last.edit.path) == last.edit.after:
                return last  # a double click
            what, edit = _edit_for(form, preview.plan.folder, preview.plan.catalog)
            edit.apply()
            live.refresh()
            if error := preview.error:
                edit.undo()
                live.refresh()
                raise fail("desk", f"that does not build ({error.strip()})", "it was taken back")
            self.deeds.append(Deed(len(self.deeds) + 1, form, what, edit))
            return self.deeds[-1]

    def undo(self, number: str) -> Deed:
        with self._lock:
            deed = next((deed for deed in self.deeds if str(deed.number) == number), None)
            if deed is None:
                raise fail("desk", "there is no such change", _AGAIN)
            if not deed.is_undone:
                deed.edit.undo()
                deed.is_undone = True
                self._live.refresh()
            return deed


def _edit_for(form: Form, folder: Folder, catalog: Catalog) -> tuple[str, Edit]:
    entry = next((entry for entry in catalog.every if entry.card.id == form.review), None)
    if entry is None:
        raise fail("desk", f"the review {quoted(form.review)} is no longer on the site", _AGAIN)
    paper = entry.card.paper
    if form.action == "hold":
        return f"Held {paper}", decisions.hold(folder, paper)
    if form.action == "pick" and (week := ids.parse_week(form.week)):
        edit = issue_files.pick(folder, catalog, week, paper, form.words)
        return f"Picked {paper} for {week}", edit
    if form.action not in ("allow", "redact") or not form.charges:
        raise fail("desk", "the desk has no such form", _AGAIN)
    undecided = {(charge.field, charge.pin) for charge in catalog.record_of(entry).charges}
    if not undecided.issuperset(form.charges):
        raise fail("desk", "that text has changed or been settled since it was shown", _AGAIN)
    fields = [field for field, _ in form.charges]
    allow, redact = (fields, []) if form.action == "allow" else ([], fields)
    review = decisions.find_review(catalog, form.review)
    edit = decisions.decide(folder, catalog, review, allow=allow, redact=redact, reason=form.words)
    named = fields[0].rpartition(".")[2] if len(fields) == 1 else f"{len(fields)} fields"
    return f"{'Allowed' if allow else 'Redacted'} {named} of {paper}", edit
