"""`papers fetch`: fill papers.jsonl from arXiv."""

import argparse
import os
import sys
import time

from site_builder import arguments, ids
from site_builder.build.cache import Cache
from site_builder.build.load import load_cached
from site_builder.catalog.catalog import Catalog
from site_builder.content import arxiv
from site_builder.content.folder import scan
from site_builder.editing.papers_file import PapersFile, Source
from site_builder.editing.writer import writing
from site_builder.model.paper import Paper
from site_builder.problems import Problem, stop_on_errors

_RESUMED_FOR = 7 * 24 * 3600  # seconds; what an older refresh fetched is no longer fresh


class _Refresh:
    """The papers that an unfinished `--refresh` has asked for."""

    def __init__(self, content: str) -> None:
        self._cache = Cache("papers", content)
        stopped, asked = self._cache.load("refresh", tuple[float, set[str]]) or (0, set[str]())
        self.asked = asked if time.time() - stopped < _RESUMED_FOR else set()

    def advance(self, batch: list[str]) -> None:
        self.asked.update(batch)
        self._cache.create()
        self._cache.save("refresh", (time.time(), self.asked))

    def finish(self) -> None:
        self._cache.remove()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    fetch = parser.add_subparsers(required=True).add_parser("fetch")
    arguments.add_content(fetch)
    fetch.add_argument("--refresh", action="store_true", help="ask again for known papers too")
    fetch.add_argument("--api-url", metavar="URL", default="https://export.arxiv.org/api/query")


def run(args: argparse.Namespace) -> int:
    folder = scan(args.content)
    file = PapersFile(args.content)
    catalog = load_cached(folder)
    # Nothing is published here, and a rule on categories selects nothing until this has run.
    in_the_way = [p for p in catalog.problems if p.kind not in ("select", "note")]
    stop_on_errors(in_the_way, keep_going=True)
    papers = sorted(filter(ids.is_arxiv, catalog.papers_to_know))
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
    return 0


def _little_known(papers: list[str], catalog: Catalog, file: PapersFile) -> list[str]:
    """Those without a title, with only what an import knew, or without what a rule asks about."""
    selects_by_category = any(rule.categories for rule in catalog.settings.select)

    def is_little_known(paper: Paper) -> bool:
        sources = file.sources(paper.id)
        if paper.title and (paper.categories or Source.ARXIV in sources):
            return False
        return not paper.title or selects_by_category or sources == {Source.IMPORT}

    return [p for p in papers if is_little_known(catalog.all_papers.get(p) or Paper(p))]


def _fetch(wanted: list[str], api_url: str, file: PapersFile, refresh: _Refresh | None) -> int:
    got = 0
    with arxiv.connect(api_url) as client:
        for start in range(0, len(wanted), arxiv.BATCH):
            batch = wanted[start : start + arxiv.BATCH]
            lines = client.look_up(batch)
            with writing(os.path.dirname(file.path)) as writer:  # not while arXiv is being asked
                file.add(writer, lines, Source.ARXIV)
            if refresh:
                refresh.advance(batch)
            got += len(lines)
            for paper in sorted(set(batch) - set(lines)):
                remedy = "check the record's id, or write its line yourself"
                problem = Problem("warning", "arxiv", f"arXiv does not know {paper}", remedy)
                print(problem.at(file.path), file=sys.stderr)
            print(f"Asked for {start + len(batch):,} of {len(wanted):,}", file=sys.stderr)
    return got
