"""Marks each stored review that is no longer public at its source, which puts it in doubt."""

from collections import defaultdict

from site_builder.importers.batch import Access, Batch, Place
from site_builder.importers.records_file import RecordsFile, paper_and_reviewer
from site_builder.model.review import Review
from site_builder.records import field_paths
from site_builder.screening.redaction import copies


def mark(batch: Batch, file: RecordsFile) -> None:
    """A review that the batch has as a public one loses its mark again."""
    by_reviewer, count = defaultdict(list), 0
    for access in batch.access:
        by_reviewer[access.paper, access.reviewer.casefold()].append(access)
    imported = {draft.id for _, draft in batch.reviews}
    for review_id, stored in file.by_id.items():
        review = stored.review
        own = [
            access
            for access in by_reviewer.get(paper_and_reviewer(review), ())
            if access.created in (None, review.created_at) and review.review_digest.is_markdown
        ]
        if own:
            is_private = review_id not in imported and any(_is_hidden(review, a) for a in own)
            if is_private or review_id in imported:
                file.set_private(stored, is_private)
            count += is_private
    if count:
        cause = f"reviews that were imported, and are no longer public at their source: {count:,}"
        batch.warn(Place(file.path), "private", cause, "they stay off the site until you answer")


def _is_hidden(review: Review, access: Access) -> bool:
    """Whether the review is private as a whole, or has words of a value that is."""
    if not access.is_public:
        return True
    private = [copies.spaced(copies.words_of(text)) for text in access.private_texts]
    texts = (t for path, t in field_paths.texts(review).items() if field_paths.is_prose(path))
    own = (copies.spaced(copies.words_of(text)) for text in texts)
    # A shorter text may stand in a public value too.
    long = (text for text in own if len(text) > copies.MIN_QUOTATION_LENGTH)
    return any(text in value for text in long for value in private)
