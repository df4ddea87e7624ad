"""Turns a batch's drafts into records: applies the options, and checks each as a build will."""

from datetime import UTC, datetime, time
from typing import Any

from site_builder import ids
from site_builder.decode.json_stream import MAX_RECORD_BYTES
from site_builder.importers.batch import Batch, Place
from site_builder.importers.records_file import encoded
from site_builder.model.review import Review
from site_builder.problems import Failure, Problem, Unreadable, has_errors
from site_builder.reviews.records import read_record


def records_of(batch: Batch) -> list[tuple[dict[str, Any], Review]]:
    """Each sound record, as JSON and as a `Review`. Faults are added to the batch's problems."""
    options, records = batch.options, []
    if options.paper or options.title:
        _apply_paper_and_title(batch)
    for place, draft in batch.reviews:
        if draft.is_empty:
            batch.warn(place, "empty", f"the review of {draft.paper} is empty", "it is left out")
            continue
        if options.date and not draft.created:
            draft.created = datetime.combine(options.date, time(), UTC)
        if options.accept_from is not None and not draft.overall:
            cause = f"the review of {draft.paper} has no overall score"
            batch.warn(place, "score", cause, "no verdict is derived for it")
        record = draft.record(options.accept_from)
        with batch.reading(place):
            _check_threshold(options.accept_from, draft.overall.out_of if draft.overall else None)
            if review := _read_back(record, place, batch):
                records.append((record, review))
    return records


def _check_threshold(accept_from: float | None, out_of: int | None) -> None:
    if accept_from and out_of and accept_from > out_of:
        cause = f"no review can reach {accept_from:g}, as the scores are out of {out_of}"
        raise Failure(Problem("error", "score", cause, "lower it", "--accept-from"))


def _read_back(record: dict[str, Any], place: Place, batch: Batch) -> Review | None:
    if len(data := encoded(record)) > MAX_RECORD_BYTES:
        raise Unreadable("limit", "the review is larger than 5 MB", "shorten it, or leave it out")
    review, problems, _ = read_record(data)
    if has_errors(problems):
        batch.problems += (problem.at(*place) for problem in problems)
    return review


def _without_version(paper: str) -> str:
    return (ids.parse_paper(paper) or (paper,))[0]


def _apply_paper_and_title(batch: Batch) -> None:
    papers = {_without_version(draft.paper) for _, draft in batch.reviews}
    if len(papers) > 1:
        cause = f"--paper and --title name one paper, and these reviews are of {len(papers):,}"
        raise Failure(Problem("error", "identity", cause, "import them one at a time"))
    for old_id in papers:
        new_id = _without_version(batch.options.paper or old_id)
        batch.papers[new_id] = batch.papers.pop(old_id, {})
        batch.describe(new_id, title=batch.options.title or "")
    for _, draft in batch.reviews:
        draft.paper = batch.options.paper or draft.paper
