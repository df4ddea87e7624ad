"""`papers fetch`: fill papers.jsonl from arXiv."""

import argparse
import os
import sys
import time
from contextlib import suppress

from site_builder import ids
from site_builder.build.cache import Cache
from site_builder.build.load import load_cached
from site_builder.catalog.catalog import Catalog
from site_builder.content import arxiv
from site_builder.content.folder import scan
from site_builder.editing.papers_file import LineOrigin, PapersFile
from site_builder.editing.writer import writing
from site_builder.editions import authors
from site_builder.editions.subset import SelectTables
from site_builder.model.paper import Paper
from site_builder.problems import Problem, stop_on_errors
from site_builder.store import Damaged

_RESUMED_FOR = 7 * 24 * 3600  # seconds; what an older refresh fetched is no longer fresh


class _Refresh:
    """The papers that an unfinished `--refresh` has asked for. The cache keeps them."""

    def __init__(self, content: str) -> None:
        self._shelf = Cache().open(content).lasting_shelf("refresh", tuple[float, set[str]])
        self.asked: set[str] = set()
        with suppress(Damaged):
            if (kept := self._shelf.get()) and time.time() - kept[0] < _RESUMED_FOR:
                self.asked = kept[1]

    def advance(self, batch: list[str]) -> None:
        self.asked.update(batch)
        self._save()

    def finish(self) -> None:
        self.asked.clear()
        self._save()

    def _save(self) -> None:
        with suppress(Damaged):  # a later refresh then starts from the beginning
            self._shelf.put((time.time(), self.asked))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--refresh", action="store_true", help="ask again for known papers too")
    parser.add_argument("--api-url", metavar="URL", default="https://export.arxiv.org/api/query")


def stop_on_unreadable(catalog: Catalog) -> None:
    # Nothing is published here, and a rule on categories selects nothing until `fetch` has run.
    in_the_way = [p for p in catalog.problems if p.kind not in ("select", "note")]
    stop_on_errors(in_the_way, keep_going=True)


def fill(args: argparse.Namespace) -> None:
    folder = scan(args.content)
    file = PapersFile(args.content)
    catalog = load_cached(folder)
    stop_on_unreadable(catalog)
    papers = sorted(filter(ids.is_arxiv, _papers_of_interest(catalog)))
    refresh = _Refresh(args.content) if args.refresh else None
    if refresh is None:
        wanted = _little_known(papers, catalog, file)
    else:
        wanted = [paper for paper in papers if paper not in refresh.asked]
        if done := len(papers) - len(wanted):
            print(f"Resuming a refresh that stopped after {done:,} papers", file=sys.stderr)
    if wanted:
        got = _fetch(wanted, args.api_url, file, refresh)
        print(f"Fetched {got:,} of {len(wanted):,} into {file.path}")
    else:
        print("Nothing to fetch.")
    if refresh:
        refresh.finish()


def _papers_of_interest(catalog: Catalog) -> list[str]:
    """The published papers, and those that `[[select]]` may take once it has their categories."""
    tables = SelectTables(catalog.settings.select, catalog.editorial.settings_path)

    def may_be_taken(paper: str) -> bool:
        details, reviews = catalog.details_of(paper), catalog.content.reviews[paper]
        return any(list(tables.holding(review, details, hopeful=True)) for review in reviews)

    unselected = filter(catalog.fates.is_unselected, catalog.fates.papers)
    return [*catalog.papers, *filter(may_be_taken, unselected)]


def _little_known(papers: list[str], catalog: Catalog, file: PapersFile) -> list[str]:
    """The papers without a title, known only from an import, or without what a guard needs."""
    holds_authors = any(file.note.author for file in catalog.editorial.notes)
    selects_by_category = any(rule.categories for rule in catalog.settings.select)

    def is_little_known(paper: Paper) -> bool:
        sources = file.sources(paper.id)
        if holds_authors and authors.are_unknown(paper) and LineOrigin.ARXIV not in sources:
            return True
        if paper.title and (paper.categories or LineOrigin.ARXIV in sources):
            return False
        return not paper.title or selects_by_category or sources == {LineOrigin.IMPORT}

    return [p for p in papers if is_little_known(catalog.details_of(p))]


def _fetch(wanted: list[str], api_url: str, file: PapersFile, refresh: _Refresh | None) -> int:
    got = 0
    with arxiv.connect(api_url) as client:
        for start in range(0, len(wanted), arxiv.BATCH):
            batch = wanted[start : start + arxiv.BATCH]
            lines = client.look_up(batch)
            with writing(os.path.dirname(file.path)) as writer:  # not while arXiv is being asked
                file.add(writer, lines, LineOrigin.ARXIV)
            if refresh:
                refresh.advance(batch)
            got += len(lines)
            for paper in sorted(set(batch) - set(lines)):
                remedy = "check the record's id, or write its line yourself"
                problem = Problem("warning", "arxiv", f"arXiv does not know {paper}", remedy)
                print(problem.at(file.path), file=sys.stderr)
            print(f"Asked for {start + len(batch):,} of {len(wanted):,}", file=sys.stderr)
    return got
