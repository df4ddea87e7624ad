"""What is wrong with a note, given the reviews that there are. A guard in doubt is fatal."""

from collections.abc import Collection, Iterator
from difflib import get_close_matches

from site_builder import ids
from site_builder.catalog.distinct import LocatedReview
from site_builder.model.editorial import Note
from site_builder.problems import Level, Problem, quoted

_MOST_LISTED = 8


def _level(note: Note) -> Level:
    is_guard = note.redact or note.allow or (note.removes and note.scope == "review")
    return "fatal" if is_guard else "warning"


def of_unknown_paper(note: Note, papers: Collection[str]) -> Problem:
    remedy = "correct the id, or delete the note"
    # Only ids that share a half are compared, as there may be 50,000.
    start, end = note.paper[:4].lower(), note.paper[-4:].lower()
    alike = {p.lower(): p for p in papers if p[:4].lower() == start or p[-4:].lower() == end}
    if close := get_close_matches(note.paper.lower(), alike, n=5, cutoff=0.75):
        swapped = [paper for paper in close if sorted(paper) == sorted(note.paper.lower())]
        remedy = f'did you mean "{alike[(swapped or close)[0]]}"? If not, {remedy}'
    if not note.removes:
        cause = f"no readable record reviews {note.paper}"
        return Problem(_level(note), "note", cause, remedy, "paper")
    effect = "nothing is being held" + ("" if note.kind == "hold" else " back or withdrawn")
    cause = f"{effect}, because no record reviews {note.paper}"
    return Problem("warning", "note", cause, remedy, "paper")


def of_paper_removal(note: Note, reviews: list[LocatedReview]) -> Iterator[Problem]:
    newest = reviews[-1].card
    is_later = note.date is not None and newest.created[:10] > note.date.isoformat()
    named = ids.named_reviews(note.review, [review.card.id for review in reviews])
    if is_later or (note.review and newest.id not in named):
        cause = f"the {note.kind} also covers a later review of {note.paper} ({newest.id[:8]})"
        remedy = 'to publish that, name the earlier one and add scope = "review"'
        yield Problem("warning", "note", cause, remedy)


def of_review(
    note: Note, reviews: list[LocatedReview], meant: list[LocatedReview]
) -> Iterator[Problem]:
    """`meant` are the reviews that the note names, or the one that its date does."""
    if note.review and len(meant) != 1 and not (_is_pinned_in(note, reviews) and not meant):
        count = "more than one review" if meant else "no review"
        cause = f"{quoted(note.review)} starts the id of {count} of {note.paper}"
        listed = [review.card.id for review in (meant or reviews)[-_MOST_LISTED:]]
        yield Problem(_level(note), "note", cause, f"its reviews are {', '.join(listed)}", "review")
    elif meant:
        yield from _of_fields(note, meant[0])


def _is_pinned_in(note: Note, reviews: list[LocatedReview]) -> bool:
    """Whether all its text is found, though the record came back under another id."""
    found = {pin for review in reviews for pin in review.found.checked.found or ()}
    paths = (*note.redact, *note.allow)
    return bool(paths) and not note.removes and all(note.pins.get(path) in found for path in paths)


def _of_fields(note: Note, review: LocatedReview) -> Iterator[Problem]:
    found = review.found.checked.found or {}
    for key, paths in (("redact", note.redact), ("allow", note.allow)):
        for path in paths:
            if note.pins.get(path, path) in found:
                continue
            if path == "verdict" and key == "redact" and path not in note.pins:
                cause, remedy = "no page can do without verdict", "withdraw or hold the review"
            elif path in note.pins:
                cause = f"the text that was pinned at {quoted(path)} is gone from the review"
                remedy = "read the review again, then decide anew or take the field off this note"
            else:
                cause = f"the review publishes no field {quoted(path)}"
                remedy = 'write its path as in "referee_report.minor_comments[0]", counting from 0'
            yield Problem("fatal", "note", cause, remedy, key)
