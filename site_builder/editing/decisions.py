"""The notes that settle a review's fields, or hold its paper."""

import os
import re
from collections.abc import Iterator, Sequence
from datetime import date
from difflib import get_close_matches
from itertools import count

import tomlkit

from site_builder import ids, urls
from site_builder.catalog.catalog import Catalog
from site_builder.catalog.distinct import LocatedReview
from site_builder.content.folder import Folder
from site_builder.editing.edits import Edit, edited
from site_builder.model.editorial import Note
from site_builder.problems import Failure, fail, quoted, suggestion
from site_builder.reviews import field_paths, records
from site_builder.reviews.pins import Pins

_MOST_LISTED = 5


def find_review(catalog: Catalog, name: str) -> LocatedReview:
    known = catalog.selection.known
    reviews = {review.card.id: review for own in known.values() for review in own}
    named = ids.named_reviews(name, reviews) if name else []
    if len(named) == 1:
        return reviews[named[0]]
    if named:
        cause = f"{quoted(name)} starts the ids of {len(named):,} reviews"
        raise fail("review", cause, "write more of one, as in " + ", ".join(named[:_MOST_LISTED]))
    remedy = "`review-digest status` gives the ids, and so does the foot of a review's page"
    starts = {review[: len(name)].lower(): review for review in reviews}
    if own := known.get((ids.parse_paper(name) or ("", None))[0]):
        listed = ", ".join(review.card.id for review in own[-_MOST_LISTED:])
        remedy = f"that is a paper; name its review: {listed}"
    elif close := get_close_matches(name.lower(), starts, n=1):
        remedy = f'did you mean "{starts[close[0]]}"?'
    raise fail("review", f"no review has an id that starts with {quoted(name)}", remedy)


def decide(
    folder: Folder,
    catalog: Catalog,
    review: LocatedReview,
    *,
    allow: Sequence[str] = (),
    redact: Sequence[str] = (),
    reason: str = "",
) -> Edit:
    """Adds to the review's earlier decision. Of two on the same text, the later stands."""
    typed, problems = records.read_record(review.found.data())
    if typed is None:
        raise Failure(*map(review.found.place, problems))
    pins = Pins(typed)
    _refuse_wrong_fields(pins, allow, redact)
    wanted = {path: pins.by_path.get(path, "") for path in (*allow, *redact)}
    notes = {os.path.normpath(path): note for path, note, _ in catalog.editorial.notes}
    path = next(p for p in _names(folder, review) if _has_room(notes.get(p), review, wanted, pins))
    _refuse_if_redacted_elsewhere(notes, path, review, {field: wanted[field] for field in allow})

    def change(front: tomlkit.TOMLDocument) -> None:
        old = notes.get(path)
        kept = (
            {
                key: [
                    f for f in fields if f not in wanted and old.pins.get(f) not in wanted.values()
                ]
                for key, fields in (("redact", old.redact), ("allow", old.allow))
            }
            if old
            else {"redact": [], "allow": []}
        )
        front["date"] = date.today()
        front["redact"] = list(dict.fromkeys([*kept["redact"], *redact]))
        front["allow"] = list(dict.fromkeys([*kept["allow"], *allow]))
        pinned = {f: old.pins.get(f, "") for f in (*kept["redact"], *kept["allow"])} if old else {}
        front["pins"] = table = tomlkit.inline_table()
        table.update({field: pin for field, pin in (pinned | wanted).items() if pin})

    start = _note(paper=review.card.paper, kind="note", review=review.card.id)
    return edited(path, change, start, reason.strip())


def hold(folder: Folder, paper: str) -> Edit:
    paths = _numbered(folder, f"{_file_name(paper)}-hold")
    path = next(path for path in paths if not os.path.exists(path))
    return Edit(path, None, _note(paper=paper, kind="hold", date=date.today()).encode())


def _note(**front: object) -> str:
    return f"+++\n{tomlkit.dumps(front)}+++\n"


def _file_name(paper: str) -> str:
    return "-".join(urls.paper(paper).split("/")[1:-1])


def _numbered(folder: Folder, name: str) -> Iterator[str]:
    for number in count(1):
        file = f"{name}-{number}.md" if number > 1 else f"{name}.md"
        yield os.path.normpath(os.path.join(folder.path_of("notes"), file))


def _names(folder: Folder, review: LocatedReview) -> Iterator[str]:
    return _numbered(folder, f"{_file_name(review.card.paper)}-{urls.segment(review.card.id[:8])}")


def _has_room(note: Note | None, review: LocatedReview, wanted: dict[str, str], pins: Pins) -> bool:
    """A note has one pin for a path. After a reordering, an earlier decision may be using it."""
    if note is None:
        return True
    taken = (
        path
        for path, pin in wanted.items()
        if note.pins.get(path, pin) not in (pin, *wanted.values())
    )
    is_ours = note.review == review.card.id and not note.removes
    return is_ours and not any(pins.follow(path, note.pins[path]) for path in taken)


def _refuse_wrong_fields(pins: Pins, allow: Sequence[str], redact: Sequence[str]) -> None:
    for path in (*allow, *redact):
        if path in field_paths.FIXED:
            raise fail("field", f"no page can do without {path}", "withdraw or hold the review")
        if path not in pins.paths:
            endings = [known for known in pins.paths if known.endswith(f".{path}")]
            meant = min(endings, default=re.sub(r"\.(\d+)", r"[\1]", path))
            remedy = suggestion(meant, pins.paths)
            raise fail("field", f"the review publishes no field {quoted(path)}", remedy)
    if both := set(allow).intersection(redact):
        raise fail("field", f"{min(both)} is both allowed and redacted", "choose one")


def _refuse_if_redacted_elsewhere(
    notes: dict[str, Note], own: str, review: LocatedReview, allowed: dict[str, str]
) -> None:
    card = review.card
    for path, note in notes.items():
        if path == own or ids.loose_paper(note.paper) != ids.loose_paper(card.paper):
            continue
        pinned = {note.pins[field] for field in note.redact if field in note.pins}
        is_own = ids.named_reviews(note.review, [card.id])
        bare = {field for field in note.redact if is_own and field not in note.pins}
        for field, pin in allowed.items():
            if pin in pinned or field_paths.is_among(field, bare):
                cause = f"this note redacts {field}, and a redaction outranks an allow"
                raise fail("field", cause, "take the field off this note first", path)
