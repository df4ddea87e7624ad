"""The notes of a site: each one completed and checked, and those that readers see in place."""

from collections.abc import Iterator

from site_builder.content.markdown_files import References
from site_builder.content.notes import NoteFile
from site_builder.editions.fates import Fates
from site_builder.model.editorial import Note
from site_builder.notes import note_faults, rulings
from site_builder.notes.placing import PlacedNote, places_of
from site_builder.notes.targets import Completed
from site_builder.problems import Problem
from site_builder.screening.checked import CheckedReview


class Annotations:
    def __init__(self, fates: Fates) -> None:
        self.completed: list[Completed] = []
        self.by_paper: dict[str, list[PlacedNote]] = {}  # only those on reviews that are shown
        self.spot_checks: list[rulings.SpotCheck] = []
        # The links of the notes that readers see, and the problems of all notes.
        self.references = References()
        self._fates = fates
        self._similar_ids = note_faults.SimilarIds(fates.papers)
        for paper, files in fates.notes.items():
            self._add(paper, files)
        withdrawals = [*(p.because for p in fates.withdrawn), *fates.removed_papers.values()]
        for file in {file.path: file for file in withdrawals if file}.values():
            self.references.extend(file.references)

    def _add(self, paper: str, files: list[NoteFile]) -> None:
        reviews = [placed.review for placed in self._fates.papers.get(paper, ())]
        public = [placed.review for placed in self._fates.once_public(paper)]

        def removes_paper(note: Note) -> bool:
            return note.kind.removes and (note.scope == "paper" or not reviews)

        is_selected = not self._fates.is_unselected(paper)
        is_removed = any(removes_paper(file.note) for file in files)
        annotations = []
        for file, completed in zip(files, self._fates.completed[paper], strict=True):
            self.completed.append(completed)
            if not file.note.kind.removes:
                annotations.append((completed, file.references))
            # If nothing of the paper is published, a fault in any other note can do no harm.
            if is_selected and is_removed == removes_paper(file.note):
                for field, fault in self._faults(file.note, completed, reviews):
                    is_outdated = (file.path, field) in self._fates.outdated
                    level = "warning" if is_outdated else fault.level
                    self.references.problems.append(fault.as_level(level).at(file.path))
        if annotations:
            self._place(paper, annotations, public)

    def _faults(
        self, typed: Note, completed: Completed, reviews: list[CheckedReview]
    ) -> Iterator[tuple[str, Problem]]:
        """Each with the path of the field that it is about, or with "" for the review."""
        if not reviews:
            is_known = typed.in_advance or typed.paper in self._fates.history.gone
            if not (typed.kind.removes and is_known):
                yield "", note_faults.of_unknown_paper(typed, self._similar_ids)
        elif typed.kind.removes and typed.scope == "paper":
            is_meant = typed.author or typed.in_advance
            faults = () if is_meant else note_faults.of_paper_removal(typed, reviews)
            yield from (("", fault) for fault in faults)
        elif completed.review:
            yield from note_faults.of_fields(completed.note, completed.review)
        elif not (typed.kind.removes and self._fates.history.gone_review(typed)):
            faults = note_faults.of_review(typed, reviews, completed.meant)
            yield from (("", fault) for fault in faults)

    def _place(
        self,
        paper: str,
        annotations: list[tuple[Completed, References]],
        public: list[CheckedReview],
    ) -> None:
        by_id = {placed.card.id: placed for placed in self._fates.once_public(paper)}
        shown = {review: placed.review for review, placed in by_id.items() if placed.is_shown}
        places, problems = [], self.references.problems
        for completed, _ in annotations:
            if not completed.review or completed.note.review in by_id:  # or it waits with that
                own_places, doubts = places_of(completed, public, shown.keys())
                places += own_places
                problems += (doubt.at(completed.path) for doubt in doubts if shown)
        places = rulings.with_replaced_marked(places)
        problems += rulings.doubts(places, list(shown.values()))
        # A review that left the site stays in the sample, or holding the worst would lift the rate.
        self.spot_checks += rulings.spot_checks([p for p in places if p.review in by_id], public)
        if shown and (on_site := [p for p in places if not p.review or p.review in shown]):
            self.by_paper[paper] = on_site
            seen = {placed.file for placed in on_site if not placed.is_replaced}
            for completed, references in annotations:
                if completed.path in seen:
                    self.references.extend(references)
