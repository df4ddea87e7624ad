"""Which reviews are published, as `[[select]]` and the editor's notes allow."""

from collections import defaultdict
from dataclasses import dataclass, field

from msgspec.structs import replace

from site_builder import ids
from site_builder.catalog import note_faults, subset
from site_builder.catalog.distinct import LocatedReview
from site_builder.catalog.review_notes import PlacedNote, place, reviews_meant
from site_builder.catalog.standing import standing
from site_builder.content.editorial import Editorial
from site_builder.content.markdown_files import Needs
from site_builder.content.notes import NoteFile
from site_builder.invocation import command
from site_builder.model.editorial import Note
from site_builder.model.paper import Paper
from site_builder.model.settings import Settings
from site_builder.problems import Level, Problem


@dataclass
class Selection:
    """Every list of reviews has the newest last."""

    known: dict[str, list[LocatedReview]]  # by paper, all that there are
    reviews: dict[str, list[LocatedReview]]  # those that are published
    notes: dict[str, list[PlacedNote]] = field(default_factory=dict)  # on those, by paper
    withdrawals: dict[str, Note] = field(default_factory=dict)  # of all reviews of a paper
    withdrawn: dict[str, Note] = field(default_factory=dict)  # of one review, by its id
    held: set[str] = field(default_factory=set)  # the ids of reviews
    off_site: set[str] = field(default_factory=set)  # papers that notes keep off it whole
    unselected: set[str] = field(default_factory=set)
    needs: Needs = field(default_factory=Needs)  # of the notes that readers see

    def show(self, file: NoteFile) -> None:
        self.needs.media |= file.needs.media
        self.needs.links += file.needs.links
        self.needs.problems += file.needs.problems


def select(
    known: dict[str, list[LocatedReview]], papers: dict[str, Paper], editorial: Editorial
) -> Selection:
    problems: list[Problem] = []
    selection = Selection(known, dict(known), needs=Needs(problems=problems))
    settings = editorial.settings
    if settings.select:
        _choose(selection, papers, editorial)
    for paper, files in _notes_by_paper(editorial.notes, known).items():
        if paper not in selection.unselected:
            _apply_notes(selection, paper, files, settings)
    for reviews in selection.reviews.values():
        for review in reviews:
            if found := review.found.checked.problems:
                problems += map(review.found.place, found)
    return selection


def _choose(selection: Selection, papers: dict[str, Paper], editorial: Editorial) -> None:
    settings = editorial.settings
    unused = dict(enumerate(settings.select))
    for paper_id, reviews in selection.known.items():
        paper = papers.get(paper_id) or Paper(paper_id)
        current = {card.id for card in standing([r.card for r in reviews], settings.reviewers)}
        holding = [
            at
            for at, rule in enumerate(settings.select)
            if any(subset.holds(rule, r, paper) for r in reviews if r.card.id in current)
        ]
        for at in holding:
            unused.pop(at, None)
        if not holding:
            selection.unselected.add(paper_id)
            del selection.reviews[paper_id]
    level: Level = "error" if selection.reviews else "fatal"
    for at, rule in unused.items() if selection.known else ():
        cause = f"this rule selects none of the {len(selection.known):,} papers"
        remedy = "correct or remove it"
        if rule.categories:
            remedy += (
                f"; categories come from `{command('papers', 'fetch', content=editorial.root)}`"
            )
        problem = Problem(level, "select", cause, remedy, f"select[{at}]")
        selection.needs.problems.append(problem.at(editorial.settings_path))


def _notes_by_paper(
    files: list[NoteFile], known: dict[str, list[LocatedReview]]
) -> dict[str, list[NoteFile]]:
    """A note under an id that no paper has goes to each paper whose id is spelled so loosely."""
    loosely = defaultdict(list)
    if any(file.note.paper not in known for file in files):
        for paper in known:
            loosely[ids.loose_paper(paper)].append(paper)
    found = defaultdict(list)
    for file in sorted(files, key=lambda file: (str(file.note.date), file.note.body.text)):
        typed = file.note.paper
        for paper in [typed] if typed in known else loosely[ids.loose_paper(typed)] or [typed]:
            found[paper].append(file._replace(note=replace(file.note, paper=paper)))
    return found


def _apply_notes(
    selection: Selection, paper: str, files: list[NoteFile], settings: Settings
) -> None:
    reviews = selection.known.get(paper, [])
    whole = [f for f in files if f.note.removes and (f.note.scope == "paper" or not reviews)]
    placed = []
    for file in files:
        note = file.note
        meant = reviews_meant(note, reviews, settings.reviewers)
        placed.append((file, meant[0].card.id if len(meant) == 1 else ""))
        if whole and file not in whole:
            continue
        if not reviews:
            faults = [note_faults.of_unknown_paper(note, selection.known)]
        elif whole:
            faults = list(note_faults.of_paper_removal(note, reviews))
        else:
            faults = list(note_faults.of_review(note, reviews, meant))
        selection.needs.problems += (fault.at(file.path) for fault in faults)
    _remove(selection, paper, placed, whole)
    published = {review.card.id for review in selection.reviews.get(paper, ())}
    for file, review in placed:
        if not published or file.note.removes:
            continue
        places, doubts = place(file, review, reviews, published)
        selection.needs.problems += (doubt.at(file.path) for doubt in doubts)
        if places:
            selection.notes.setdefault(paper, []).extend(places)
            selection.show(file)


def _remove(
    selection: Selection, paper: str, placed: list[tuple[NoteFile, str]], whole: list[NoteFile]
) -> None:
    """A hold outranks a withdrawal."""
    every = [review.card.id for review in selection.known.get(paper, ())]
    removals = [(f, every if f in whole else [review]) for f, review in placed if f.note.removes]
    held = {review for file, covered in removals if file.note.kind == "hold" for review in covered}
    selection.held |= held
    is_held_whole = any(file.note.kind == "hold" for file in whole)
    for file, covered in removals:
        left = [review for review in covered if review and review not in held]
        stands_alone = not every and file.note.scope == "paper" and not is_held_whole
        if file.note.kind == "withdrawal" and (left or stands_alone):
            selection.withdrawn |= dict.fromkeys(left, file.note)
            selection.withdrawals[paper] = file.note
            selection.show(file)
    reviews = selection.reviews.pop(paper, [])
    if left_over := [
        r for r in reviews if r.card.id not in held and r.card.id not in selection.withdrawn
    ]:
        selection.reviews[paper] = left_over
        selection.withdrawals.pop(paper, None)
    elif removals:
        selection.off_site.add(paper)
