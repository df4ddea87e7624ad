"""`papers locate`: fill places.jsonl from the papers' PDFs."""

import argparse
import sys
from functools import partial

from site_builder import arguments, ids
from site_builder.build.cache import Cache
from site_builder.build.load import load_for_editor, with_records
from site_builder.build.pool import Pool, progress
from site_builder.build.record_cache import RecordCache
from site_builder.commands.papers.fetch import stop_on_unreadable
from site_builder.content import arxiv
from site_builder.content.folder import Folder, scan
from site_builder.editing import places_file
from site_builder.locating import origins
from site_builder.locating.locator import Locator
from site_builder.locating.pdf import Unusable
from site_builder.locating.wanted import Quotations, Wanted, quotations_of, versions_of
from site_builder.problems import Problem, fail, listed
from site_builder.store import Shelf

_LIMIT_AT_A_SERVER = 300  # a quarter of an hour at arXiv's pace
_MOST_MISSING_IN_A_ROW = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    origin = parser.add_mutually_exclusive_group()
    meaning = "read the PDFs from this folder, and ask no server"
    origin.add_argument("--pdfs", metavar="DIR", type=arguments.folder, help=meaning)
    origin.add_argument("--pdf-url", metavar="URL", default=origins.ARXIV)
    meaning = f"read at most so many (default: {_LIMIT_AT_A_SERVER}, or all of a folder)"
    parser.add_argument("--limit", metavar="N", type=arguments.whole_number(1, 10**9), help=meaning)


def fill(args: argparse.Namespace) -> None:
    folder, cache = scan(args.content), Cache()
    path, own = places_file.path_in(folder), cache.open(args.content)
    choice = origins.Choice(args.pdfs or "", args.pdf_url)
    with origins.opened(choice, own) as origin:
        versions = with_records(folder, partial(_versions, folder))
        choice.keep(own)
        _tell_of_lacking([v for v in versions if not v.line and not origin.has(v)], choice)
        with Locator(path, origin, cache, own) as locator:
            queue = locator.queue(versions)
            taken = queue[: args.limit or (None if choice.folder else _LIMIT_AT_A_SERVER)]
            located = _locate(taken, locator, choice)
    left = f"; {len(queue) - len(taken):,} left for the next run" if taken != queue else ""
    print(
        f"Located {located:,} of {len(taken):,} in {path}{left}" if taken else "Nothing to locate."
    )


def _warn(cause: str, remedy: str, place: str = "") -> None:
    print(Problem("warning", "places", cause, remedy).at(place), file=sys.stderr)


def _versions(folder: Folder, records: RecordCache, pool: Pool) -> list[Wanted]:
    """Waiting reviews count, so that their pages are known when they go out."""
    catalog = load_for_editor(folder, records, pool)
    stop_on_unreadable(catalog)
    for problem in catalog.problems:
        if problem.kind == "places":
            print(problem, file=sys.stderr)
    if unsure := sorted({e.card.paper for e in catalog.every if not catalog.is_version_sure(e)}):
        cause = f"a review does not say which version it read of {listed(unsure)}"
        _warn(cause, "give its record a paper_version, since no other version's pages will do")
    shelf: Shelf[Quotations] = records.cache.shelf("quotations", Quotations)
    entries, known = {entry.card.digest: entry for entry in catalog.every}, shelf.get_all()
    new = {
        key: quotations_of(records.whole_review(catalog.record_of(entries[key])))
        for key in entries.keys() - known.keys()
    }
    shelf.put_all(new)
    shelf.keep_only(entries.__contains__)
    known |= new
    return versions_of(catalog, catalog.every, lambda entry: known[entry.card.digest])


def _tell_of_lacking(lacking: list[Wanted], choice: origins.Choice) -> None:
    if lacking and choice.folder:
        names = [wanted.file_name for wanted in lacking]
        _warn(
            f"it lacks {listed(names)}",
            "add the reviewed versions under those names",
            choice.folder,
        )
    elif lacking:
        papers = listed([wanted.paper for wanted in lacking])
        _warn(
            f"arXiv does not have {papers}", "put their PDFs in a folder, and name it with --pdfs"
        )


def _locate(taken: list[Wanted], locator: Locator, choice: origins.Choice) -> int:
    """One paper's trouble costs only that paper. Trouble with one after another ends the run."""
    located = missing_in_a_row = 0
    last_error, had_error = None, False
    with progress("Locating", len(taken)) as advance:
        for wanted in taken:
            cited, is_new = ids.cite(wanted.name), not locator.has_missed(wanted)
            try:
                locator.locate(wanted)
                located, missing_in_a_row, had_error = located + 1, 0, False
            except Unusable as fault:
                _warn(f"passed over, because {fault}", "if you have a sound PDF, use --pdfs", cited)
            except arxiv.NoPdf as fault:
                _warn(f"passed over, because {fault}", "a later run tries again", cited)
                missing_in_a_row += is_new and not choice.folder
            except arxiv.ServerError as error:
                if had_error:
                    raise
                _warn("passed over, because the server failed", "a later run tries again", cited)
                last_error, had_error = error, True
            if missing_in_a_row == _MOST_MISSING_IN_A_ROW:
                cause = f"gave up, because it had no PDF of {missing_in_a_row} papers in a row"
                raise fail(
                    "arxiv", cause, "check the address; what was located is kept", choice.url
                )
            advance(1)
    if last_error:
        raise last_error
    return located
