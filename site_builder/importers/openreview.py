"""Imports machines' reviews from OpenReview's notes. People's reviews are never imported.

A "note" is any post on OpenReview, and a "forum" is a submission with all the notes about it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Any

from site_builder.importers import values
from site_builder.importers.batch import REVIEW_OPTIONS, Access, Batch, Place
from site_builder.importers.checked import without_version
from site_builder.importers.openreview_form import draft_of
from site_builder.importers.openreview_note import ForumNote, read_note
from site_builder.problems import Problem, quoted

OPTIONS = (*REVIEW_OPTIONS, "reviewers", "accept_from", "out_of")
REQUIRED = {"reviewers": "only the signature tells a machine's review from a person's"}
_REVIEW_KINDS = ("Official_Review", "Review", "LLM_PDF_Feedback", "AI_Review")
_DECISION_KINDS = ("Decision", "Acceptance_Decision")
# The ways in which a submission ends early. For each, the kinds of note that end it, and the status
# that the submission then has in its venueid.
_ENDINGS = {
    "withdrawn": (("Withdrawal", "Withdraw_Submission"), "Withdrawn_Submission"),
    "desk-rejected": (("Desk_Rejection",), "Desk_Rejected_Submission"),
}
_REJECTED_STATUS = re.compile(r"/Rejected(?:_\w*Submission)?$")
# With the old API, a submission that was not accepted has the venue's id too.
_NOT_ACCEPTED = re.compile(r"submi[st]|review|reject|withdr|retract|pending|^$", re.IGNORECASE)


def read(paths: list[str], batch: Batch) -> None:
    forums: dict[str, dict[str, tuple[Place, ForumNote]]] = defaultdict(dict)
    for path in paths:
        for place, value in batch.objects(path):
            with batch.reading(place):
                for note in map(read_note, _notes_and_replies(value)):
                    forums[note.forum][note.id] = place, note
    unmatched_signatures: Counter[str] = Counter()
    for notes in forums.values():
        _read_forum(list(notes.values()), batch, unmatched_signatures)
    if forums and all(note.id == note.forum for n in forums.values() for _, note in n.values()):
        cause = "the files hold submissions, and none of their replies"
        remedy = "export the replies too; Note.to_json() of openreview-py drops them"
        batch.warn(Place(paths[0]), "empty", cause, remedy)
    if unmatched_signatures and not batch.reviews and not batch.problems:
        names = ", ".join(quoted(name) for name, _ in unmatched_signatures.most_common(8))
        cause = f"it matches no review's signature, such as {names}"
        remedy = "write a pattern for the machines among these, as in 'Reviewer_Bot*'"
        batch.problems.append(Problem("error", "reviewers", cause, remedy, "--reviewers"))


def _notes_and_replies(value: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for note in values.mappings("notes", value["notes"]) if "notes" in value else [value]:
        yield note
        details = values.mapping("details", note.get("details"))
        for key in ("replies", "directReplies"):
            yield from values.mappings(key, details.get(key))


def _is_machine(note: ForumNote, patterns: list[str]) -> bool:
    """Whether each of the note's signatures matches one of the patterns of --reviewers."""
    return bool(note.signatures) and all(
        any(_matches(signature, pattern) for pattern in patterns) for signature in note.signatures
    )


def _matches(signature: str, pattern: str) -> bool:
    """A pattern without a slash is compared with the last part of the signature."""
    return fnmatchcase(signature if "/" in pattern else signature.rpartition("/")[2], pattern)


def _read_forum(
    notes: list[tuple[Place, ForumNote]], batch: Batch, unmatched_signatures: Counter[str]
) -> None:
    machine_reviews = []
    for place, note in sorted(notes, key=lambda item: str(item[1].created)):
        is_machine = _is_machine(note, batch.options.reviewers or [])
        if note.kind in _REVIEW_KINDS and note.signatures:
            with batch.reading(place):
                batch.access.append(_access(note, batch))
        if not note.is_public:
            batch.left_out["notes that not everyone may read"] += 1
        elif note.kind in _REVIEW_KINDS and not is_machine:
            batch.left_out["reviews whose signature --reviewers does not match"] += 1
            unmatched_signatures.update(name.rpartition("/")[2] for name in note.signatures)
        elif note.kind in _REVIEW_KINDS:
            machine_reviews.append((place, note))
        elif is_machine:
            batch.left_out["notes by these reviewers that are no reviews"] += 1
    public_notes = [note for _, note in notes if note.is_public]
    submission = next((note for note in public_notes if note.id == note.forum), None)
    imported_notes = [submission, *(note for _, note in machine_reviews)]
    if private_values := sum(len(note.private_values) for note in imported_notes if note):
        batch.left_out["values that not everyone may read"] += private_values
    for place, note in machine_reviews:
        with batch.reading(place):
            draft = draft_of(note, place, batch)
            draft.keywords = _keywords(submission) if submission else []
            batch.reviews.append((place, draft))
    if public_notes:
        first_place, _ = notes[0]
        with batch.reading(first_place):
            _describe_paper(public_notes, submission, bool(machine_reviews), first_place, batch)


def _access(note: ForumNote, batch: Batch) -> Access:
    paper = without_version(batch.options.paper or values.paper_id("forum", note.forum))
    texts = [value for value in note.private_values if isinstance(value, str)]
    return Access(paper, note.signatures[0].rpartition("/")[2], note.created, note.is_public, texts)


def _keywords(submission: ForumNote) -> list[str]:
    given = submission.content.get("keywords")
    listed = given.replace(";", ",").split(",") if isinstance(given, str) else given
    return values.texts("keywords", listed)


def _authors(submission: ForumNote) -> list[str]:
    """Only the names. An author may be an object that also has a user name and institutions."""
    given = submission.content.get("authors")
    listed = given if isinstance(given, list) else [given]
    names = [author.get("fullname") if isinstance(author, dict) else author for author in listed]
    return [n for n in values.texts("authors", names) if "@" not in n and n != "Anonymous"]


def _decision_in_venue_id(submission: ForumNote) -> str:
    """For a venue that publishes no decision note. Empty while the submission is undecided."""
    venue_id, words = submission.text("venueid"), submission.text("venue")
    if _REJECTED_STATUS.search(venue_id):
        return "Reject"
    if not venue_id or venue_id != submission.venue or _NOT_ACCEPTED.search(words):
        return ""
    how = words.removeprefix(submission.venue_name).strip()  # "Poster", of "ICML 2024 Poster"
    return f"Accept ({how})" if how and how != words else "Accept"


def _ending(notes: list[ForumNote], submission: ForumNote | None) -> str:
    """How the submission ended early, as a key of `_ENDINGS`. Empty if it did not."""
    kinds = {note.kind for note in notes}
    venue_id = submission.text("venueid") if submission else ""
    for ending, (ending_kinds, status) in _ENDINGS.items():
        has_ending_note = any(k in kinds and f"{k}_Reversion" not in kinds for k in ending_kinds)
        if has_ending_note or status in kinds or status in venue_id.split("/"):
            return ending
    return ""


def _pdf_address(submission: ForumNote) -> str:
    """The address of this very file. The forum's own link leads to the latest revision."""
    path = submission.text("pdf")
    return f"https://openreview.net{path}" if path.startswith("/pdf/") else ""


def _describe_paper(
    notes: list[ForumNote], submission: ForumNote | None, reviewed: bool, place: Place, batch: Batch
) -> None:
    """Fills the paper's line, even with no review here: the reviews may be in another file."""
    paper = values.paper_id("forum", notes[0].forum)
    if submission:
        batch.describe(
            paper,
            title=submission.text("title"),
            authors=_authors(submission),
            abstract=submission.text("abstract"),
            pdf=_pdf_address(submission),
        )
    decisions = [note for note in notes if note.kind in _DECISION_KINDS]
    latest = max(decisions, key=lambda note: str(note.created), default=None)
    decision = (latest.text("decision") or latest.text("recommendation")) if latest else ""
    decision = decision or (_decision_in_venue_id(submission) if submission else "")
    if ending := _ending(notes, submission):
        decision = f"{decision} (also {ending})" if decision else ending.capitalize()
        if reviewed:
            cause = f"{paper} was {ending}; its reviews are imported, and its page says so"
            batch.warn(place, "withdrawn", cause, "to keep it off the site, write a hold in notes/")
    venue = next((note.venue_name for note in notes if note.venue), "")
    batch.describe(paper, decision=decision, venue=venue, url=values.forum_address(paper))
