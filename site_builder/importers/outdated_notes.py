"""Warns of each note that keeps back a superseded review, but not the one just imported."""

from site_builder import ids
from site_builder.content.editorial import EditorialFiles
from site_builder.content.folder import Folder
from site_builder.importers.batch import Batch, Place
from site_builder.model.review import Review


def warn(folder: Folder, superseded: list[Review], batch: Batch) -> None:
    if not (superseded and folder.notes):
        return
    files = EditorialFiles(folder, base_url=None, drafts=False, reserved=frozenset())
    paper_by_review = {review.id: review.arxiv_id for review in superseded}
    for path, note, _ in files.rendered().notes:
        removes_one_review = note.kind.removes and note.scope == "review"
        unpinned_redactions = set(note.redact) - set(note.pins)
        if not (note.review and (removes_one_review or unpinned_redactions)):
            continue
        named_reviews = ids.named_reviews(note.review, paper_by_review)
        if any(paper_by_review[review] == note.paper for review in named_reviews):
            cause = f"{note.paper} has a new review in place of the one that this note names"
            remedy = "read it: unless it repeats the held words, nothing keeps it back"
            batch.warn(Place(path), "note", cause, remedy)
