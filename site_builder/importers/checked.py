"""Applies the options to a batch's drafts, and checks each as a build will check its record."""

from datetime import UTC, datetime, time

from site_builder import ids
from site_builder.decode.json_stream import MAX_RECORD_BYTES
from site_builder.importers.batch import Batch, Place
from site_builder.importers.draft import Draft, LocalName
from site_builder.importers.records_file import encoded
from site_builder.problems import Failure, Problem, Unreadable, has_errors
from site_builder.records.read import read_record


def check(batch: Batch) -> None:
    """Drops the empty drafts. Faults are added to the batch's problems."""
    options = batch.options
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
        with batch.reading(place):
            _check_threshold(options.accept_from, draft.overall.out_of if draft.overall else None)
            _read_back(draft, place, batch)
    batch.reviews = [(place, draft) for place, draft in batch.reviews if not draft.is_empty]


def _check_threshold(accept_from: float | None, out_of: int | None) -> None:
    if accept_from and out_of and accept_from > out_of:
        cause = f"no review can reach {accept_from:g}, as the scores are out of {out_of}"
        raise Failure(Problem("error", "score", cause, "lower it", "--accept-from"))


def _read_back(draft: Draft, place: Place, batch: Batch) -> None:
    # The room is for the version and the longer names that the record may yet be given.
    if len(data := encoded(draft.record(batch.options.accept_from))) > MAX_RECORD_BYTES - 1000:
        raise Unreadable("limit", "the review is larger than 5 MB", "shorten it, or leave it out")
    if has_errors(problems := read_record(data).problems):
        batch.problems += (problem.at(*place) for problem in problems)


def without_version(paper: str) -> str:
    return (ids.parse_paper(paper) or (paper,))[0]


def _apply_paper_and_title(batch: Batch) -> None:
    options, drafts = batch.options, [draft for _, draft in batch.reviews]
    papers = {without_version(draft.paper) for draft in drafts}
    # --paper may join what is only named after several folders or files, but no table's rows.
    local_names = {draft.local_name for draft in drafts}
    is_joined = options.paper and all(local_names) and _has_one_name_a_scope(local_names)
    count = (
        len(papers) if options.paper or options.same_papers else max(len(papers), len(local_names))
    )
    if count > 1 and not is_joined:
        cause = f"--paper and --title name one paper, and these reviews are of {count:,}"
        raise Failure(Problem("error", "identity", cause, "import them one at a time"))
    if options.paper:
        for old_id in papers & batch.papers.keys():
            batch.papers[without_version(options.paper)] = batch.papers.pop(old_id)
    for _, draft in batch.reviews:
        draft.title = options.title or draft.title
        if options.paper:
            draft.paper, draft.local_name, draft.former_paper = options.paper, None, ""


def _has_one_name_a_scope(names: set[LocalName | None]) -> bool:
    return len({name.scope for name in names if name}) == len(names)
