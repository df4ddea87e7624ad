"""What the desk's buttons do. Each changes one plain file, and is kept so that it can be undone."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from site_builder import files, ids
from site_builder.catalog.catalog import Catalog
from site_builder.content.folder import Folder
from site_builder.editing import decisions, holds, issue_files, new_notes, releases, spot_checks
from site_builder.editing.writer import Edit, Writer, content_of, writing
from site_builder.editions.questions import Ask, Question, Target
from site_builder.model.editorial import Finding, NoteKind
from site_builder.model.entry import Entry
from site_builder.model.review import Review
from site_builder.preview.desk import form
from site_builder.preview.desk.questions import now_at
from site_builder.preview.desk.subjects import subjects_of
from site_builder.preview.live import Live
from site_builder.preview.plan import LazyPlan
from site_builder.preview.site import Preview
from site_builder.problems import fail, quoted

_AGAIN = "nothing was written; look at it again"


class _Settles(NamedTuple):
    """The questions that a change answers, beside those that it causes."""

    review: str = ""
    parts: Sequence[str] = ()  # of that review, which the editor has decided on anew
    questions: Sequence[Question] = ()


class _Work(NamedTuple):
    what: str  # what to call the change
    edits: list[Edit]
    settles: _Settles = _Settles()


@dataclass
class Change:
    number: int
    button: form.Writing
    words: list[str]  # what stood in the button's boxes
    what: str  # as the desk reports it: "Held 2501.16992"
    edits: list[Edit]  # the last is the change itself; one before it makes a backup
    release: list[Edit]  # the note, if any, that lets the next edition follow the change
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
                self.changes.append(self._write(button, words))
            self.typed = {
                name: text for name, text in self.typed.items() if name not in button.boxes
            }
            return self.changes[-1]

    def _write(self, button: form.Writing, words: list[str]) -> Change:
        live, preview = self._live, self._live.preview
        try:
            with writing(preview.content) as writer:
                live.refresh()
                plan, is_on_issue = preview.plan, isinstance(button, form.Pick | form.Unpick)
                if plan is None or not preview.is_current or (preview.error and is_on_issue):
                    raise fail("desk", "the content has an error", "correct that first")
                what, edits, settles = _edits_for(button, words, preview, plan)
                for edit in edits:
                    writer.apply(edit)
                if not writer.applied:
                    raise fail("desk", "the file says so already", "nothing was written")
                live.refresh()
                if not preview.is_current:
                    cause = f"that does not build ({preview.error.strip()})"
                    raise fail("desk", cause, "it was taken back")
                release = self._confirm(writer, plan.catalog, settles)
        except BaseException:
            live.refresh()
            raise
        return Change(len(self.changes) + 1, button, words, what, edits, release)

    def _confirm(self, writer: Writer, before: Catalog, settles: _Settles) -> list[Edit]:
        """Writes a release, so that the change which was just made needs no second step."""
        preview = self._live.preview
        if preview.plan is None or not preview.is_current:
            return []
        after = preview.plan.catalog
        questions = releases.settled(before, after, settles.review, settles.parts)
        edits = releases.edits(preview.plan.folder, after, [*questions, *settles.questions])
        for edit in edits:
            writer.apply(edit)
            self._live.refresh()
        return edits

    def undo(self, number: int) -> Change:
        with self._lock:
            change = next((change for change in self.changes if change.number == number), None)
            if change is None:
                raise fail("desk", "there is no such change", _AGAIN)
            if not change.is_undone:
                preview = self._live.preview
                with writing(preview.content) as writer:
                    self._live.refresh()
                    before = preview.plan
                    for edit in (*change.release, *reversed(change.edits)):
                        writer.apply(edit.reversed())
                    self._live.refresh()
                    if before:
                        self._confirm(writer, before.catalog, _Settles())
                change.is_undone = True
                self.typed = dict(zip(change.button.boxes, change.words, strict=True)) | self.typed
            return change


def _edits_for(button: form.Writing, words: list[str], preview: Preview, plan: LazyPlan) -> _Work:
    folder, catalog, hold = plan.folder, plan.catalog, new_notes.Request(NoteKind.HOLD)
    match button:
        case form.Release(subject=subject, file=file):
            held = [h for h in holds.holds(catalog) if (h.file, h.subject) == (file, subject)]
            if not held:
                raise fail("desk", "that hold is no longer there", _AGAIN)
            settles = _Settles(questions=holds.questions_on_end(held[0], catalog))
            return _Work(f"Lifted a hold on {subject}", holds.release(held[0]), settles)
        case form.Answer(key=key):
            asked = [
                question for question in releases.open_questions(catalog) if question.key == key
            ]
            if not asked:
                raise fail("desk", "that has changed or been settled since it was shown", _AGAIN)
            verb = "Let go what was published on" if asked[0].kind is Ask.VANISHING else "Let out"
            return _Work(f"{verb} {asked[0].paper}", releases.edits(folder, catalog, asked))
        case form.HoldLost(paper=paper, review=review):
            if review not in catalog.fates.history.gone.get(paper, ()):
                raise fail("desk", "its record is back", _AGAIN)
            edit = new_notes.removing(folder, catalog, Target(paper, review), hold)
            return _Work(f"Held a review of {paper}", [edit])
        case form.Unpick(paper=paper, week=week):
            edit = issue_files.unpick(folder, _week(week), paper)
            return _Work(f"Took {paper} out of {week}", [edit])
    if (entry := catalog.entry_of(button.review)) is None:
        raise fail("desk", f"the review {quoted(button.review)} is no longer on the site", _AGAIN)
    paper = entry.card.paper
    match button:
        case form.Hold():
            target = Target(paper, button.review if button.alone else "")
            what = f"Held a review of {paper}" if button.alone else f"Held {paper}"
            return _Work(what, [new_notes.removing(folder, catalog, target, hold)])
        case form.Pick():
            week = _week(words[1] or button.week)
            edit = issue_files.pick(folder, catalog, week, entry, words[0])
            return _Work(f"Picked {paper} for {week}", [edit])
        case form.Allow() | form.Redact():
            settles = _Settles(button.review, [field for field, _ in button.charges])
            return _Work(*_decision(button, words, folder, catalog, entry), settles)
        case form.Note() | form.Count():
            comment = _anchor_meant(button.subject, preview.review(entry.card.digest).review)
            is_ruling = isinstance(button, form.Note) and button.finding
            settles = _Settles(button.review, [comment] if is_ruling else [])
            return _Work(*_note(button, words, folder, catalog, entry, comment), settles)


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
    undecided.update(charge.whole for charge in charges)
    undecided.update(now_at(catalog, entry))
    if not (button.charges and undecided.issuperset(button.charges)):
        raise fail("desk", "that text has changed or been settled since it was shown", _AGAIN)
    fields = [field for field, _ in button.charges]
    is_narrow = isinstance(button, form.Redact) and not button.whole
    sentences = {charge.field: list(charge.sentences) for charge in charges if is_narrow}
    reasons = [
        decisions.Reason(sentences.get(field, [field]), text)
        for field, text in zip(fields, words, strict=True)
    ]
    paths = [path for reason in reasons for path in reason.fields]
    allow, redact = (paths, []) if isinstance(button, form.Allow) else ([], paths)
    review = catalog.record_of(entry)
    edit = decisions.decide(folder, catalog, review, allow=allow, redact=redact, reasons=reasons)
    named = fields[0].rpartition(".")[2] if len(fields) == 1 else f"{len(fields)} fields"
    named = named if paths == fields else f"the charges in {named}"
    return f"{'Allowed' if allow else 'Redacted'} {named} of {entry.card.paper}", [edit]
