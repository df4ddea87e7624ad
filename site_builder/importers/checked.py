"""A batch's drafts as records: with the options applied, and checked as a build will check them."""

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
    """What is wrong with any goes to the batch's problems."""
    options, found = batch.options, []
    if options.paper or options.title:
        _name_the_paper(batch)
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
            if review := _read(record, place, batch):
                found.append((record, review))
    return found


def _check_threshold(accept_from: float | None, out_of: int | None) -> None:
    if accept_from and out_of and accept_from > out_of:
        cause = f"no review can reach {accept_from:g}, as the scores are out of {out_of}"
        raise Failure(Problem("error", "score", cause, "lower it", "--accept-from"))


def _read(record: dict[str, Any], place: Place, batch: Batch) -> Review | None:
    if len(data := encoded(record)) > MAX_RECORD_BYTES:
        raise Unreadable("limit", "the review is larger than 5 MB", "shorten it, or leave it out")
    review, problems = read_record(data)
    if has_errors(problems):
        batch.problems += (problem.at(*place) for problem in problems)
    return review


def _plain(paper: str) -> str:
    return (ids.parse_paper(paper) or (paper,))[0]


def _name_the_paper(batch: Batch) -> None:
    papers = {_plain(draft.paper) for _, draft in batch.reviews}
    if len(papers) > 1:
        cause = f"--paper and --title name one paper, and these reviews are of {len(papers):,}"
        raise Failure(Problem("error", "identity", cause, "import them one at a time"))
    for old in papers:
        new = _plain(batch.options.paper or old)
        batch.papers[new] = batch.papers.pop(old, {})
        batch.describe(new, title=batch.options.title or "")
    for _, draft in batch.reviews:
        draft.paper = batch.options.paper or draft.paper
