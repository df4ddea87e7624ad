"""What the editor's notes mean for an import. They are read only if the import needs to know."""

from functools import cached_property

from site_builder import ids
from site_builder.content.editorial import Editorial, EditorialFiles
from site_builder.content.folder import Folder
from site_builder.importers.batch import Batch, Place
from site_builder.model.review import Review
from site_builder.problems import has_errors


class EditorsNotes:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    @cached_property
    def _editorial(self) -> Editorial:
        files = EditorialFiles(self._folder, base_url=None, drafts=False, reserved=frozenset())
        return files.rendered()

    @cached_property
    def _decided_papers(self) -> set[str]:
        notes = (note for _, note, _ in self._editorial.notes)
        return {ids.loose_paper(note.paper) for note in notes if note.redact or note.allow}

    def decide_on(self, paper: str) -> bool:
        """Whether a note redacts or allows fields of the paper. An unreadable note may."""
        if not self._folder.notes:
            return False
        is_unsure = has_errors(self._editorial.references.problems)
        return is_unsure or ids.loose_paper(paper) in self._decided_papers

    def warn_of_outdated(self, superseded: list[Review], batch: Batch) -> None:
        """Warns of each note that keeps back a superseded review, but not its successor."""
        if not (superseded and self._folder.notes):
            return
        paper_by_review = {review.id: review.arxiv_id for review in superseded}
        for path, note, _ in self._editorial.notes:
            removes_one_review = note.kind.removes and note.scope == "review"
            unpinned_redactions = set(note.redact) - set(note.pins)
            if not (note.review and (removes_one_review or unpinned_redactions)):
                continue
            named_reviews = ids.named_reviews(note.review, paper_by_review)
            if any(paper_by_review[review] == note.paper for review in named_reviews):
                cause = f"{note.paper} has a new review in place of the one that this note names"
                remedy = "read it before you publish: it is not covered"
                batch.warn(Place(path), "note", cause, remedy)
