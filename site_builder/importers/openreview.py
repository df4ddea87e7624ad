"""OpenReview's notes. People's reviews lie beside the machines', and are never taken."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Any

from site_builder.importers import values
from site_builder.importers.batch import REVIEW_OPTIONS, Batch, Place
from site_builder.importers.openreview_form import draft_of
from site_builder.importers.openreview_note import Note, read_note
from site_builder.problems import Problem, quoted

OPTIONS = (*REVIEW_OPTIONS, "reviewers", "accept_from", "out_of")
REQUIRED = {"reviewers": "only the signature tells a machine's review from a person's"}
_REVIEWS = ("Official_Review", "Review")
# The kind of note that ends a submission early, and what the submission's venueid then holds.
_ENDINGS = {
    "withdrawn": ("Withdrawal", "Withdrawn_Submission"),
    "desk-rejected": ("Desk_Rejection", "Desk_Rejected_Submission"),
}


def read(paths: list[str], batch: Batch) -> None:
    forums: dict[str, dict[str, tuple[Place, Note]]] = defaultdict(dict)
    for path in paths:
        for place, value in batch.objects(path):
            with batch.reading(place):
                for note in map(read_note, _notes(value)):
                    forums[note.forum][note.id] = place, note
    others: Counter[str] = Counter()
    for notes in forums.values():
        _read_forum(list(notes.values()), batch, others)
    if others and not batch.reviews and not batch.problems:
        names = ", ".join(quoted(name) for name, _ in others.most_common(8))
        cause = f"it matches no review's signature, such as {names}"
        remedy = "write a pattern for the machines among these, as in 'Reviewer_Bot*'"
        batch.problems.append(Problem("error", "reviewers", cause, remedy, "--reviewers"))


def _notes(value: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for note in values.mappings("notes", value["notes"]) if "notes" in value else [value]:
        yield note
        details = values.mapping("details", note.get("details"))
        for key in ("replies", "directReplies"):
            yield from values.mappings(key, details.get(key))


def _is_machine(note: Note, patterns: list[str]) -> bool:
    return bool(note.signatures) and all(
        any(fnmatchcase(name.rpartition("/")[2] if "/" not in p else name, p) for p in patterns)
        for name in note.signatures
    )


def _read_forum(notes: list[tuple[Place, Note]], batch: Batch, others: Counter[str]) -> None:
    machines = []
    for place, note in sorted(notes, key=lambda item: str(item[1].created)):
        is_machine = _is_machine(note, batch.options.reviewers or [])
        if not note.is_public:
            batch.left_out["notes that not everyone may read"] += 1
        elif note.kind in _REVIEWS and not is_machine:
            batch.left_out["reviews whose signature --reviewers does not match"] += 1
            others.update(name.rpartition("/")[2] for name in note.signatures)
        elif note.kind in _REVIEWS:
            machines.append((place, note))
        elif is_machine:
            batch.left_out["notes by these reviewers that are no reviews"] += 1
    public = [note for _, note in notes if note.is_public]
    submission = next((note for note in public if note.id == note.forum), None)
    taken = [submission, *(note for _, note in machines)]
    if private := sum(note.private_values for note in taken if note):
        batch.left_out["values that not everyone may read"] += private
    for place, note in machines:
        with batch.reading(place):
            draft = draft_of(note, values.paper_id("forum", note.forum), batch.options.out_of)
            draft.keywords = _keywords(submission) if submission else []
            batch.reviews.append((place, draft))
    if public:
        with batch.reading(notes[0][0]):
            _describe(public, submission, bool(machines), notes[0][0], batch)


def _keywords(submission: Note) -> list[str]:
    given = submission.content.get("keywords")
    listed = given.replace(";", ",").split(",") if isinstance(given, str) else given
    return values.texts("keywords", listed)


def _ending(notes: list[Note], submission: Note | None) -> str:
    kinds = {note.kind for note in notes}
    status = submission.text("venueid") if submission else ""
    for ending, (kind, venue) in _ENDINGS.items():
        if (kind in kinds and f"{kind}_Reversion" not in kinds) or venue in (
            *kinds,
            *status.split("/"),
        ):
            return ending
    return ""


def _describe(
    notes: list[Note], submission: Note | None, is_reviewed: bool, place: Place, batch: Batch
) -> None:
    """A forum without a machine's review counts too: its reviews may come from another file."""
    paper = values.paper_id("forum", notes[0].forum)
    if submission:
        authors = values.texts("authors", submission.content.get("authors"))
        batch.describe(
            paper,
            title=submission.text("title"),
            authors=[name for name in authors if "@" not in name and name != "Anonymous"],
            abstract=submission.text("abstract"),
        )
    decisions = [note for note in notes if note.kind == "Decision"]
    latest = max(decisions, key=lambda note: str(note.created), default=None)
    decision = latest.text("decision") or latest.text("recommendation") if latest else ""
    if ending := _ending(notes, submission):
        decision = f"{decision} (also {ending})" if decision else ending.capitalize()
        if is_reviewed:
            cause = f"{paper} was {ending}; its reviews are imported, and its page says so"
            batch.warn(place, "withdrawn", cause, "to keep it off the site, write a hold in notes/")
    venue = next((note.venue_name for note in notes if note.venue), "")
    batch.describe(paper, decision=decision, venue=venue, url=values.forum_address(paper))
