"""Which reviews are published: each once, in order, and as the editor's notes allow."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec import Struct

from site_builder.files import readable
from site_builder.model.card import Card
from site_builder.model.editorial import Note
from site_builder.problems import Level, Problem, quoted
from site_builder.reviews.admit import CheckedRecord


class LocatedRecord(Struct, frozen=True, gc=False):
    """A checked record, and where it lies."""

    path: str
    line: int
    number: int  # 0 in a file of one record
    checked: CheckedRecord

    def place(self, problem: Problem) -> Problem:
        line = self.line + max(problem.line - 1, 0) if self.number or problem.line else 0
        return problem.at(self.path, line, self.number)


class PublishedReview(Struct, frozen=True, gc=False):
    card: Card
    found: LocatedRecord


@dataclass
class Selection:
    reviews: dict[str, list[PublishedReview]] = field(
        default_factory=dict
    )  # by paper, the newest last
    notes: dict[str, list[Note]] = field(default_factory=dict)  # those that readers see
    withdrawals: dict[str, Note] = field(default_factory=dict)
    off_site: set[str] = field(default_factory=set)  # papers held or withdrawn
    problems: list[Problem] = field(default_factory=list)


def _age(chosen: PublishedReview) -> tuple[int, int, str, str]:
    card = chosen.card
    return card.paper_version, card.review_version, card.created, card.id


def select(records: list[LocatedRecord], notes: list[tuple[str, Note]]) -> Selection:
    selection = Selection()
    for chosen in _distinct(records, selection.problems):
        selection.reviews.setdefault(chosen.card.paper, []).append(chosen)
    for reviews in selection.reviews.values():
        if len(reviews) > 1:
            reviews.sort(key=_age)
    _apply_notes(selection, notes)
    for reviews in selection.reviews.values():
        for chosen in reviews:
            selection.problems += map(chosen.found.place, chosen.found.checked.problems)
    return selection


def _distinct(records: list[LocatedRecord], problems: list[Problem]) -> list[PublishedReview]:
    by_id: dict[str, PublishedReview] = {}
    disputed = set()
    for found in records:
        card = found.checked.card
        if card is None:
            problems += map(found.place, found.checked.problems)
        elif (first := by_id.get(card.id)) is None:
            by_id[card.id] = PublishedReview(card, found)
        elif first.found.checked.content != found.checked.content:
            other = f"{readable(first.found.path)}:{first.found.line}"
            cause = f"{quoted(card.id)} is also the id of a different record, at {other}"
            remedy = "delete one, or give it an id of its own"
            problems.append(found.place(Problem("error", "identity", cause, remedy, "id")))
            disputed.add(card.id)
    named = {c.found.checked.content for c in by_id.values() if not c.found.checked.id_is_derived}
    return [
        chosen
        for review_id, chosen in by_id.items()
        if review_id not in disputed
        and not (chosen.found.checked.id_is_derived and chosen.found.checked.content in named)
    ]


def _apply_notes(selection: Selection, notes: list[tuple[str, Note]]) -> None:
    held = {note.paper for _, note in notes if note.kind == "hold"}
    selection.off_site = held | {note.paper for _, note in notes if note.kind == "withdrawal"}
    shown = defaultdict(list)
    for path, note in sorted(notes, key=lambda item: (str(item[1].date), item[1].body.text)):
        reviews = selection.reviews.get(note.paper, [])
        if note.kind in ("hold", "withdrawal"):
            faults = _faults_of_removal(note, reviews)
            if note.paper not in held:
                selection.withdrawals[note.paper] = note
        elif note.paper in selection.off_site:
            continue
        else:
            faults = _faults_of_remark(note, reviews)
            if note.body.html:
                shown[note.paper].append(note)
        selection.problems += (fault.at(path) for fault in faults)
    selection.notes = dict(shown)
    for paper in selection.off_site:
        selection.reviews.pop(paper, None)


def _faults_of_removal(note: Note, reviews: list[PublishedReview]) -> Iterable[Problem]:
    if not reviews:
        cause = f"no record reviews {note.paper}, and the {note.kind} stands all the same"
        yield Problem("warning", "note", cause, "check the id, or delete the note", "paper")
        return
    newest = reviews[-1].card
    later = note.date is not None and newest.created[:10] > note.date.isoformat()
    if later or not note.is_about(newest):
        cause = f"the {note.kind} also covers a later review of {note.paper} ({newest.id[:8]})"
        yield Problem("warning", "note", cause, "to publish that, delete the note")


def _faults_of_remark(note: Note, reviews: list[PublishedReview]) -> Iterable[Problem]:
    level: Level = "fatal" if note.redact or note.allow else "warning"
    meant = [chosen for chosen in reviews if note.is_about(chosen.card)]
    if not reviews:
        cause = f"no readable record reviews {note.paper}"
        yield Problem(level, "note", cause, "correct the id, or delete the note", "paper")
    elif note.review and len(meant) != 1:
        count = "more than one review" if meant else "no review"
        cause = f"{quoted(note.review)} starts the id of {count} of {note.paper}"
        remedy = "its reviews are " + ", ".join(chosen.card.id for chosen in reviews)
        yield Problem(level, "note", cause, remedy, "review")
    else:
        for key, paths in (("redact", note.redact), ("allow", note.allow)):
            for path in filter(meant[0].found.checked.absent.__contains__, paths):
                cause = f"the review publishes no field {quoted(path)}"
                remedy = 'write its path as in "referee_report.minor_comments[0]", counting from 0'
                yield Problem(level, "note", cause, remedy, key)
