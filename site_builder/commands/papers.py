"""`papers fetch`: fill papers.jsonl from arXiv."""

import argparse
import sys
from importlib.metadata import version

import httpx

from site_builder import arguments, ids
from site_builder.build.load import load_uncached
from site_builder.content import arxiv
from site_builder.content.folder import scan
from site_builder.content.papers_file import PapersFile, Source
from site_builder.problems import Problem, stop_on_errors


def add_arguments(parser: argparse.ArgumentParser) -> None:
    fetch = parser.add_subparsers(required=True).add_parser("fetch")
    arguments.add_content(fetch)
    fetch.add_argument("--refresh", action="store_true", help="ask again for known papers too")
    fetch.add_argument("--api-url", metavar="URL", default="https://export.arxiv.org/api/query")


def run(args: argparse.Namespace) -> int:
    content, api_url, refresh = args.content, args.api_url, args.refresh
    folder = scan(content)
    file = PapersFile(content)
    path = file.path
    catalog = load_uncached(folder)
    stop_on_errors(catalog.problems, keep_going=True)
    known = catalog.papers.values()
    wanted = sorted(p.id for p in known if ids.is_arxiv(p.id) and (refresh or not p.title))
    got = 0
    with httpx.Client(
        timeout=httpx.Timeout(30, connect=8),
        follow_redirects=True,
        headers={"User-Agent": f"review-digest/{version('review-digest')}"},
    ) as http:
        client = arxiv.Client(http, api_url)
        for start in range(0, len(wanted), arxiv.BATCH):
            batch = wanted[start : start + arxiv.BATCH]
            if lines := client.look_up(batch):
                file.add(lines, Source.ARXIV)
            got += len(lines)
            for paper in sorted(set(batch) - set(lines)):
                remedy = "check the record's id, or write its line yourself"
                problem = Problem("warning", "arxiv", f"arXiv does not know {paper}", remedy)
                print(problem.at(path), file=sys.stderr)
            print(f"Asked for {start + len(batch):,} of {len(wanted):,}", file=sys.stderr)
    print(f"Fetched {got:,} of {len(wanted):,} into {path}" if wanted else "Nothing to fetch.")
    return 0
