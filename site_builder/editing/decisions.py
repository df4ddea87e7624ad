"""Writes the note in which the editor allows or redacts fields of a review.

The note names each field by its path, and stores a pin: a digest of the text that was there.
"""

import os
import re
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from site_builder import files, urls
from site_builder.catalog.catalog import Catalog
from site_builder.content import notes
from site_builder.content.folder import Folder
from site_builder.decode import coerce
from site_builder.editing.markdown_edits import edited
from site_builder.editing.note_files import new_note, paths_for
from site_builder.editing.reasons import with_reason, without_reasons
from site_builder.editing.targets import as_typed
from site_builder.editing.toml_edits import Values
from site_builder.editing.writer import Edit
from site_builder.model.editorial import Note, NoteKind
from site_builder.model.review import Review
from site_builder.problems import Failure, fail, quoted, suggestion
from site_builder.records import field_paths
from site_builder.screening.checked import CheckedReview
from site_builder.screening.redaction import sentence_paths
from site_builder.screening.redaction.pins import Pins


class Reason(NamedTuple):
    fields: Sequence[str]
    words: str


def decide(
    folder: Folder,
    catalog: Catalog,
    review: CheckedReview,
    *,
    allow: Sequence[str] = (),
    redact: Sequence[str] = (),
    reasons: Sequence[Reason] = (),
) -> Edit:
    """The edit that adds this decision to the review's note. It overrules one on the same text."""
    typed = as_typed(catalog, review)
    pins = Pins(typed)
    _refuse_wrong_fields(typed, pins, allow, redact)
    path = _note_for(folder, catalog, review, [*allow, *redact], pins)
    paths_in_note: dict[str, str] = {}  # by field, the path under which the note has it
    overruled = set[str]()  # the paths of the opposite decisions that gave way

    def change_front(front: Values) -> None:
        front |= {key: [] for key in ("redact", "allow") if key not in front}
        decided_before = _decisions_in(front)
        for key, fields in (("redact", redact), ("allow", allow)):
            paths_in_note.update({field: _enter(front, key, field, pins) for field in fields})
        overruled.update(path for _, path in decided_before - _decisions_in(front))

    def change_front_today(front: Values) -> None:
        front["date"] = date.today()
        change_front(front)

    def change_body(body: str) -> str:
        body = without_reasons(body, overruled) if overruled else body
        for fields, words in reasons:
            body = with_reason(body, list(dict.fromkeys(paths_in_note[f] for f in fields)), words)
        return body

    start = new_note(paper=review.card.paper, kind=NoteKind.NOTE.value, review=review.card.id)
    edit = edited(path, start, change_front, change_body)
    # The date moves the review's feed entry, so it changes only if something else does.
    is_new = edit.after != edit.before
    return edited(path, start, change_front_today, change_body) if is_new else edit


def _decisions_in(front: Values) -> set[tuple[str, str]]:
    note, _ = coerce.conform(front, notes.NoteFront, closed=True)
    return {(key, path) for key in ("redact", "allow") for path in getattr(note, key)}


def _enter(front: Values, key: str, field: str, pins: Pins) -> str:
    """Lists the field under `key`, "redact" or "allow", and takes it from under the other key.

    Gives the field's path in the note. If the note has the same text under an older path, from
    before the record was reordered, that path stays, because the note's reasons name it.
    """
    note, _ = coerce.conform(front, notes.NoteFront, closed=True)
    note_pins, pin = notes.pins_of(note), pins.by_path.get(field)
    # A list of one comment has that comment's pin, but a decision on the list is another decision.
    containers = field_paths.holders(field)[:-1]
    same_text = [p for p, noted in note_pins.items() if noted == pin and p not in containers]
    leading_here = [p for p in same_text if field in pins.follow(p, note_pins[p])]
    path = leading_here[0] if leading_here and field not in leading_here else field

    # An opposite decision on the same words gives way. An equal label elsewhere is mere chance.
    overruled = {path, *(leading_here if pins.is_mere_label(field) else same_text)}
    opposite = "allow" if key == "redact" else "redact"
    if overruled.intersection(opposed := getattr(note, opposite)):
        front[opposite] = [other for other in opposed if other not in overruled]

    if path not in (listed := getattr(note, key)):
        front[key] = [*listed, path]
    if pin and note_pins.get(path) != pin:
        front["pins"] = note.pins | {path: pin}
    return path


def _note_for(
    folder: Folder, catalog: Catalog, review: CheckedReview, fields: list[str], pins: Pins
) -> str:
    """The path of the note that an earlier decision on this review began, or of a new one."""
    readable_notes = {os.path.normpath(path): note for path, note, _ in catalog.editorial.notes}
    for path in paths_for(folder, review.card.paper, urls.segment(review.card.id[:8])):
        if path in readable_notes and not _has_room(readable_notes[path], review, fields, pins):
            continue
        if path not in readable_notes and os.path.lexists(path):
            cause = "this note cannot be read, so nothing was added to it"
            refusal = fail("note", cause, "correct it, and decide again", path)
            faults = (p for p in catalog.problems if p.file == files.readable(path))
            raise Failure(*faults, *refusal.problems)
        break
    return path


def _has_room(note: Note, review: CheckedReview, fields: list[str], pins: Pins) -> bool:
    """Whether the note is this review's, and can take the fields.

    A note has one pin for each path. After the record has been reordered, an earlier decision may
    still need a path for other text.
    """

    def is_taken(field: str) -> bool:
        pin = pins.by_path.get(field)
        if field not in note.pins or note.pins[field] == pin:
            return False
        has_other_path = any(
            noted == pin and field in pins.follow(path, noted) for path, noted in note.pins.items()
        )
        return not has_other_path and bool(pins.follow(field, note.pins[field]))

    is_ours = (note.review, note.kind, note.comment) == (review.card.id, NoteKind.NOTE, "")
    return is_ours and not any(map(is_taken, fields))


def _refuse_wrong_fields(
    typed: Review, pins: Pins, allow: Sequence[str], redact: Sequence[str]
) -> None:
    for path in (*allow, *redact):
        if path in redact and field_paths.is_fixed(path, typed):
            raise fail("field", f"no page can do without {path}", "withdraw or hold the review")
        if path not in pins.paths:
            endings = [known for known in pins.paths if known.endswith(f".{path}")]
            meant = min(endings, default=re.sub(r"\.(\d+)", r"[\1]", path))
            remedy = suggestion(meant, pins.paths)
            raise fail("field", f"the review publishes no field {quoted(path)}", remedy)
    if both := set(allow).intersection(redact):
        raise fail("field", f"{min(both)} is both allowed and redacted", "choose one")


def still_redacted(catalog: Catalog, review: CheckedReview, allowed: Sequence[str]) -> list[str]:
    """The parts of the allowed fields that a redaction keeps out. Fails if that is all of one."""
    redacted = review.redacted_fields
    if not (allowed and redacted):
        return []
    gone = {field.path for field in redacted if field.is_whole}
    paths = field_paths.leaves(as_typed(catalog, review))
    for field in allowed:
        parts = [path for path in paths if field_paths.is_among(path, {field})]
        words = [path for path in parts if field_paths.is_prose(path)] or parts
        if sentence_paths.field_of(field):
            is_gone = field_paths.is_among(field, gone)
        else:
            is_gone = all(field_paths.as_named(path) in gone for path in words)
        if is_gone:
            raise next(_outranking(catalog, review, field))
    return [field.path for field in redacted if field_paths.is_among(field.path, set(allowed))]


def _outranking(catalog: Catalog, review: CheckedReview, field: str) -> Iterator[Failure]:
    """Why an allow of the field shows nothing. The most exact cause comes first."""
    places = review.matched_rules
    for path, note, *_ in catalog.annotations.completed:
        for name in note.redact if note.paper == review.card.paper else ():
            if places.get(note.pins.get(name, name)) in field_paths.holders(field):
                cause = f"this note redacts {name}, so allowing {field} would show nothing"
                yield fail("field", cause, f"take {name} off this note first", path)
    cause = f"the text of {field} is redacted in another field or review, so it cannot be shown"
    yield fail("field", cause, "allow it where it was redacted")
