"""What the desk's buttons do. Each changes one plain file, and is kept so that it can be undone."""

import threading
from dataclasses import dataclass

from site_builder import files, ids
from site_builder.catalog.catalog import Catalog
from site_builder.content.folder import Folder
from site_builder.editing import decisions, holds, issue_files, new_notes, spot_checks
from site_builder.editing.writer import Edit, content_of, writing
from site_builder.model.editorial import Finding, NoteKind
from site_builder.model.entry import Entry
from site_builder.model.review import Review
from site_builder.preview.desk import form
from site_builder.preview.desk.subjects import subjects_of
from site_builder.preview.live import Live
from site_builder.preview.plan import LazyPlan
from site_builder.preview.site import Preview
from site_builder.problems import fail, quoted

_AGAIN = "nothing was written; look at it again"


@dataclass
class Change:
    number: int
    button: form.Writing
    words: list[str]  # what stood in the button's boxes
    what: str  # as the desk reports it: "Held 2501.16992"
    edits: list[Edit]  # the last is the change itself; one before it makes a backup
    is_undone: bool = False

    @property
    def edit(self) -> Edit:
        return self.edits[-1]

    @property
    def file(self) -> str:
        return files.readable(self.edit.path)


class Journal:
    """What was done since the preview started, and what was typed and not yet used."""

    def __init__(self, live: Live) -> None:
        self.changes: list[Change] = []
        self.typed: dict[str, str] = {}  # by the name of its box
        self._live = live
        self._lock = threading.Lock()

    def undoable(self) -> set[int]:
        """The numbers of the changes that can be undone: the last to each file."""
        return set({c.edit.path: c.number for c in self.changes if not c.is_undone}.values())

    def keep(self, boxes: dict[str, str]) -> None:
        with self._lock:
            self.typed = {name: words for name, words in (self.typed | boxes).items() if words}

    def do(self, button: form.Writing, words: list[str]) -> Change:
        with self._lock:
            last = self.changes[-1] if self.changes else None
            is_same = last and (last.button, last.words, last.is_undone) == (button, words, False)
            is_double_click = last and is_same and content_of(last.edit.path) == last.edit.after
            if not is_double_click:
                what, edits = self._write(button, words)
                self.changes.append(Change(len(self.changes) + 1, button, words, what, edits))
            self.typed = {
                name: text for name, text in self.typed.items() if name not in button.boxes
            }
            return self.changes[-1]

    def _write(self, button: form.Writing, words: list[str]) -> tuple[str, list[Edit]]:
        live, preview = self._live, self._live.preview
        try:
            with writing(preview.content) as writer:
                live.refresh()
                if preview.error or preview.plan is None:
                    raise fail("desk", "the content has an error", "correct that first")
                what, edits = _edits_for(button, words, preview, preview.plan)
                for edit in edits:
                    writer.apply(edit)
                if not writer.applied:
                    raise fail("desk", "the file says so already", "nothing was written")
                live.refresh()
                if error := preview.error:
                    raise fail(
                        "desk", f"that does not build ({error.strip()})", "it was taken back"
                    )
        except BaseException:
            live.refresh()
            raise
        return what, edits

    def undo(self, number: int) -> Change:
        with self._lock:
            change = next((change for change in self.changes if change.number == number), None)
            if change is None:
                raise fail("desk", "there is no such change", _AGAIN)
            if not change.is_undone:
                with writing(self._live.preview.content) as writer:
                    for edit in reversed(change.edits):
                        writer.apply(edit.reversed())
                change.is_undone = True
                self.typed = dict(zip(change.button.boxes, change.words, strict=True)) | self.typed
                self._live.refresh()
            return change


def _edits_for(
    button: form.Writing, words: list[str], preview: Preview, plan: LazyPlan
) -> tuple[str, list[Edit]]:
    """What to call the change, and its edits."""
    folder, catalog = plan.folder, plan.catalog
    match button:
        case form.Release(subject=subject, file=file):
            held = [h for h in holds.holds(catalog) if (h.file, h.subject) == (file, subject)]
            if not held:
                raise fail("desk", "that hold is no longer there", _AGAIN)
            return f"Lifted a hold on {subject}", holds.release(held[0])
        case form.Unpick(paper=paper, week=week):
            return f"Took {paper} out of {week}", [issue_files.unpick(folder, _week(week), paper)]
    if (entry := catalog.entry_of(button.review)) is None:
        raise fail("desk", f"the review {quoted(button.review)} is no longer on the site", _AGAIN)
    paper = entry.card.paper
    match button:
        case form.Hold():
            edit = new_notes.on_paper(folder, catalog, paper, new_notes.Request(NoteKind.HOLD))
            return f"Held {paper}", [edit]
        case form.Pick():
            week = _week(words[1] or button.week)
            edit = issue_files.pick(folder, catalog, week, entry, words[0])
            return f"Picked {paper} for {week}", [edit]
        case form.Allow() | form.Redact():
            return _decision(button, words, folder, catalog, entry)
        case form.Note() | form.Count():
            comment = _anchor_meant(button.subject, preview.review(entry.card.digest).review)
            return _note(button, words, folder, catalog, entry, comment)


def _week(typed: str) -> str:
    if not (week := ids.parse_week(typed)):
        raise fail("desk", f"{quoted(typed)} is no week", _AGAIN)
    return week


def _anchor_meant(subject: str, review: Review) -> str:
    """Where a button's comment or verdict stands now. Empty for a button of the whole review."""
    anchors = {name: anchor for anchor, name in subjects_of(review).items()}
    if subject and subject not in anchors:
        raise fail("desk", "that text has changed since it was shown", _AGAIN)
    return anchors.get(subject, "")


def _note(
    button: form.Note | form.Count,
    words: list[str],
    folder: Folder,
    catalog: Catalog,
    entry: Entry,
    comment: str,
) -> tuple[str, list[Edit]]:
    review = catalog.record_of(entry)
    about = f"{comment} of {entry.card.paper}" if comment else f"a review of {entry.card.paper}"
    if isinstance(button, form.Count):
        if (ruling := new_notes.standing_ruling(catalog, review, comment)) is None:
            raise fail("desk", "that ruling is no longer there", _AGAIN)
        return f"Counted the ruling on {about} as a spot check", [spot_checks.counted(ruling)]
    text, by = words
    request = new_notes.Request(button.kind, text, by, comment, button.finding, button.sampled)
    edit = new_notes.on_review(folder, catalog, review, request)
    if button.finding is Finding.SET_ASIDE:
        return f"Set aside the verdict on {entry.card.paper}", [edit]
    if button.finding:
        return f"Ruled {about} {button.finding}", [edit]
    if button.kind.withdraws:
        return f"Withdrew {about}", [edit]
    return f"Added a {button.kind} to {about}", [edit]


def _decision(
    button: form.Allow | form.Redact,
    words: list[str],
    folder: Folder,
    catalog: Catalog,
    entry: Entry,
) -> tuple[str, list[Edit]]:
    charges = catalog.record_of(entry).charges
    undecided = {(charge.field, charge.pin) for charge in charges}
    undecided.update(charge.whole for charge in charges if charge.whole)
    if not (button.charges and undecided.issuperset(button.charges)):
        raise fail("desk", "that text has changed or been settled since it was shown", _AGAIN)
    fields = [field for field, _ in button.charges]
    allow, redact = (fields, []) if isinstance(button, form.Allow) else ([], fields)
    reasons = [decisions.Reason([field], text) for field, text in zip(fields, words, strict=True)]
    review = catalog.record_of(entry)
    edit = decisions.decide(folder, catalog, review, allow=allow, redact=redact, reasons=reasons)
    named = fields[0].rpartition(".")[2] if len(fields) == 1 else f"{len(fields)} fields"
    return f"{'Allowed' if allow else 'Redacted'} {named} of {entry.card.paper}", [edit]
