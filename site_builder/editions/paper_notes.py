"""Applies each paper's notes: holds and withdrawals first, and then those that readers see."""

from collections import defaultdict

from msgspec.structs import replace

from site_builder import ids
from site_builder.content.notes import NoteFile
from site_builder.editions.selection import Selection
from site_builder.model.editorial import Note
from site_builder.model.settings import Settings
from site_builder.notes import note_faults, rulings
from site_builder.notes.placing import place, reviews_meant
from site_builder.screening.distinct import ReviewsByPaper


def apply_notes(selection: Selection, files: list[NoteFile], settings: Settings) -> None:
    similar_ids = note_faults.SimilarIds(selection.known)
    for paper, own in _notes_by_paper(files, selection.known).items():
        if paper not in selection.unselected:
            _apply_to_paper(selection, paper, own, settings, similar_ids)


def _notes_by_paper(files: list[NoteFile], known: ReviewsByPaper) -> dict[str, list[NoteFile]]:
    """The oldest note first. A note whose id matches only loosely, as in another letter case,
    goes to every paper that it matches.
    """
    by_loose_id = defaultdict(list)
    if any(file.note.paper not in known for file in files):
        for paper in known:
            by_loose_id[ids.loose_paper(paper)].append(paper)
    notes = defaultdict(list)
    for file in sorted(files, key=lambda file: (str(file.note.date), file.note.body.text)):
        typed = file.note.paper
        papers = [typed] if typed in known else by_loose_id[ids.loose_paper(typed)] or [typed]
        for paper in papers:
            notes[paper].append(file._replace(note=replace(file.note, paper=paper)))
    return notes


def _apply_to_paper(
    selection: Selection,
    paper: str,
    files: list[NoteFile],
    settings: Settings,
    similar_ids: note_faults.SimilarIds,
) -> None:
    reviews, problems = selection.known.get(paper, []), selection.references.problems

    def removes_paper(note: Note) -> bool:
        return note.kind.removes and (note.scope == "paper" or not reviews)

    is_removed = any(removes_paper(file.note) for file in files)
    removals: list[tuple[NoteFile, list[str]]] = []  # each with the ids that it covers
    annotations: list[tuple[NoteFile, str]] = []  # each with its review's id, if that is certain
    for file in files:
        note = file.note
        meant = reviews_meant(note, reviews, settings.reviewers)
        review_id = meant[0].card.id if len(meant) == 1 else ""
        if removes_paper(note):
            removals.append((file, [review.card.id for review in reviews]))
        elif note.kind.removes:
            removals.append((file, [review_id]))
        else:
            annotations.append((file, review_id))
        if is_removed and not removes_paper(note):
            continue  # nothing of the paper is published, so a fault here can do no harm
        if not reviews:
            faults = [note_faults.of_unknown_paper(note, similar_ids)]
        elif note.author:
            faults = []
        elif is_removed:
            faults = list(note_faults.of_paper_removal(note, reviews))
        else:
            faults = list(note_faults.of_review(note, reviews, meant))
        problems += (fault.at(file.path) for fault in faults)
    if removals:
        _remove(selection, paper, removals)
    if annotations:
        _annotate(selection, paper, annotations)


def _annotate(selection: Selection, paper: str, annotations: list[tuple[NoteFile, str]]) -> None:
    """Places the notes that readers see. Each comes with its review's id, if that is certain."""
    reviews, problems = selection.reviews.get(paper, []), selection.references.problems
    once_public = selection.once_public.get(paper, [])
    public, published = ({review.card.id for review in own} for own in (once_public, reviews))
    places = []
    for file, review_id in annotations:
        if not review_id or review_id in public:  # or else it goes out with its review
            own_places, doubts = place(file, review_id, once_public, published)
            places += own_places
            problems += (doubt.at(file.path) for doubt in doubts if published)
    places = rulings.with_replaced_marked(places)
    problems += rulings.doubts(places, reviews)
    # A withdrawal leaves the sample as it was, or withdrawing the worst would improve the rate.
    counted = [p for p in places if p.review in published or p.review in selection.withdrawn]
    selection.spot_checks += rulings.spot_checks(counted, once_public)
    if published and (on_site := [p for p in places if not p.review or p.review in published]):
        selection.notes[paper] = on_site
        shown = {placed.file for placed in on_site if not placed.is_replaced}
        for file, _ in annotations:
            if file.path in shown:
                selection.references.extend(file.references)


def _remove(selection: Selection, paper: str, removals: list[tuple[NoteFile, list[str]]]) -> None:
    """Takes held and withdrawn reviews off the site. A hold outranks a withdrawal.

    A review that was never published needs no tombstone, so its withdrawal acts as a hold.
    """
    holds = [covered for file, covered in removals if file.note.kind.holds]
    public = {review.card.id for review in selection.once_public.get(paper, ())}
    held = {review for covered in holds for review in covered}
    held.update(review for _, covered in removals for review in covered if review not in public)
    held.discard("")
    selection.held |= held
    # A paper keeps its tombstone after its records have been deleted.
    outlives_records = not (public or holds) and _was_on_site(selection, paper)
    for file, covered in removals:
        withdrawn = [review for review in covered if review and review not in held]
        if file.note.kind.withdraws and (
            withdrawn or (outlives_records and file.note.scope == "paper")
        ):
            selection.withdrawn |= dict.fromkeys(withdrawn, file.note)
            selection.withdrawn_papers[paper] = file.note
            selection.references.extend(file.references)
    if selection.editions and paper in selection.once_public:
        # These may have been public before the first edition, and then others' addresses tell.
        public |= held & selection.editions.before_editions.reviews
        selection.once_public[paper] = [r for r in selection.known[paper] if r.card.id in public]
    remaining = [
        review
        for review in selection.reviews.pop(paper, [])
        if review.card.id not in held and review.card.id not in selection.withdrawn
    ]
    if remaining:
        selection.reviews[paper] = remaining
        selection.withdrawn_papers.pop(paper, None)
    else:
        selection.off_site.add(paper)


def _was_on_site(selection: Selection, paper: str) -> bool:
    """For a paper of which the folder has no published review."""
    editions = selection.editions
    if editions is None or paper not in selection.known:
        return paper not in selection.known
    is_known_to_editions = paper in editions.papers or paper in editions.before_editions.papers
    return is_known_to_editions and all(
        review.card.id in selection.unpublished for review in selection.known[paper]
    )
