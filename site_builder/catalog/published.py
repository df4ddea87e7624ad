"""Which reviews are published, as `[[select]]` and the editor's notes allow."""

from collections import defaultdict
from dataclasses import dataclass, field

from msgspec.structs import replace

from site_builder import ids
from site_builder.catalog import note_faults
from site_builder.catalog.distinct import ReviewsByPaper
from site_builder.catalog.review_notes import PlacedNote, place, reviews_meant
from site_builder.catalog.standing import reviewer_of, standing
from site_builder.catalog.subset import SelectTables
from site_builder.content.editorial import Editorial
from site_builder.content.markdown_files import References
from site_builder.content.notes import NoteFile
from site_builder.invocation import command
from site_builder.model.editorial import Note
from site_builder.model.paper import Paper
from site_builder.model.settings import Settings
from site_builder.problems import Failure, Level, Problem

MOST_REVIEWERS = 200  # of one paper: the row of each names all the others


@dataclass
class Selection:
    known: ReviewsByPaper  # all that there are
    reviews: ReviewsByPaper  # those that are published
    notes: dict[str, list[PlacedNote]] = field(
        default_factory=dict
    )  # on published reviews, by paper
    held: set[str] = field(default_factory=set)  # the ids of held reviews
    withdrawn: dict[str, Note] = field(default_factory=dict)  # by a review's id, its withdrawal
    # The same by paper, for a paper that has no published review left.
    withdrawn_papers: dict[str, Note] = field(default_factory=dict)
    off_site: set[str] = field(default_factory=set)  # papers with every review held or withdrawn
    unselected: set[str] = field(default_factory=set)  # papers that no `[[select]]` table takes
    # The links of the notes that readers see, and every problem that choosing found.
    references: References = field(default_factory=References)


def select(known: ReviewsByPaper, details: dict[str, Paper], editorial: Editorial) -> Selection:
    selection, settings = Selection(known, dict(known)), editorial.settings
    if settings.select:
        _apply_select_tables(selection, details, editorial)
    similar_ids = note_faults.SimilarIds(known)
    for paper, files in _notes_by_paper(editorial.notes, known).items():
        if paper not in selection.unselected:
            _apply_notes(selection, paper, files, settings, similar_ids)
    for paper, reviews in selection.reviews.items():
        if len(reviews) > MOST_REVIEWERS:
            _refuse_too_many_reviewers(selection, paper)
        for review in reviews:
            if review.problems:
                selection.references.problems += map(review.location.place, review.problems)
    return selection


def _refuse_too_many_reviewers(selection: Selection, paper: str) -> None:
    reviews = selection.reviews[paper]
    count = len({reviewer_of(review.card) for review in reviews})
    if count > MOST_REVIEWERS:
        cause = f"{paper} has {count:,} reviewers, and a paper may have {MOST_REVIEWERS}"
        remedy = "give each machine one name in all its records, or hold the paper"
        problem = Problem("fatal", "limit", cause, remedy, "review_digest.reviewer")
        raise Failure(reviews[-1].location.place(problem))


def _apply_select_tables(
    selection: Selection, details: dict[str, Paper], editorial: Editorial
) -> None:
    """A paper is taken, with all its reviews, if a table holds for one of its standing reviews."""
    settings = editorial.settings
    tables = SelectTables(settings.select, editorial.settings_path)
    unused = set(range(len(settings.select)))
    for paper_id, reviews in selection.known.items():
        paper = details.get(paper_id) or Paper(paper_id)
        stand = {card.id for card in standing([r.card for r in reviews], settings.reviewers)}
        holding = {n for r in reviews if r.card.id in stand for n in tables.holding(r, paper)}
        unused -= holding
        if not holding:
            selection.unselected.add(paper_id)
            del selection.reviews[paper_id]
    level: Level = "error" if selection.reviews else "fatal"
    fetch = command("papers", "fetch", content=editorial.root)
    for number in sorted(unused) if selection.known else ():
        cause = f"this rule selects none of the {len(selection.known):,} papers"
        remedy = "correct or remove it"
        if settings.select[number].categories:
            remedy += f"; categories come from `{fetch}`"
        problem = Problem(level, "select", cause, remedy, f"select[{number}]")
        selection.references.problems.append(problem.at(editorial.settings_path))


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


def _apply_notes(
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
        elif is_removed:
            faults = list(note_faults.of_paper_removal(note, reviews))
        else:
            faults = list(note_faults.of_review(note, reviews, meant))
        problems += (fault.at(file.path) for fault in faults)
    if removals:
        _remove(selection, paper, removals)
    published = {review.card.id for review in selection.reviews.get(paper, ())}
    for file, review_id in annotations if published else ():
        places, doubts = place(file, review_id, reviews, published)
        problems += (doubt.at(file.path) for doubt in doubts)
        if places:
            selection.notes.setdefault(paper, []).extend(places)
            selection.references.extend(file.references)


def _remove(selection: Selection, paper: str, removals: list[tuple[NoteFile, list[str]]]) -> None:
    """Takes held and withdrawn reviews off the site. A hold outranks a withdrawal."""
    holds = [covered for file, covered in removals if file.note.kind.holds]
    held = {review for covered in holds for review in covered}
    selection.held |= held
    for file, covered in removals:
        withdrawn = [review for review in covered if review and review not in held]
        # A paper keeps its tombstone after its records have been deleted.
        outlives_records = paper not in selection.known and file.note.scope == "paper" and not holds
        if file.note.kind.withdraws and (withdrawn or outlives_records):
            selection.withdrawn |= dict.fromkeys(withdrawn, file.note)
            selection.withdrawn_papers[paper] = file.note
            selection.references.extend(file.references)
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
