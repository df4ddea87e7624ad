"""`papers fetch`: fill papers.jsonl from arXiv."""

import argparse
import os
import sys
from importlib.metadata import version

import httpx
import orjson

from site_builder import arguments, files, ids
from site_builder.build.load import load_uncached
from site_builder.content import arxiv, papers
from site_builder.content.folder import scan
from site_builder.decode import file_bytes
from site_builder.problems import Failure, Problem, stop_on_errors


class _PapersFile:
    """papers.jsonl, line by line, so that the editor's own lines stay as they were typed."""

    def __init__(self, path: str) -> None:
        self._path = os.path.realpath(path)
        self._shown = path
        self._load()

    def _load(self) -> None:
        self._stamp = files.stamp(self._path)
        items = list(papers.read_lines(self._shown)) if self._stamp != files.MISSING else []
        if errors := [p for p in items if isinstance(p, Problem) and p.level != "warning"]:
            raise Failure(*errors)
        found = [item for item in items if not isinstance(item, Problem)]
        text = b"".join(file_bytes.blocks(self._path)) if self._stamp != files.MISSING else b""
        self._lines = text.removesuffix(b"\n").split(b"\n") if text.strip(b"[] \r\n") else []
        places = [item.piece.line - 1 for item in found]
        if any(self._lines[item.piece.line - 1].strip() != item.piece.data for item in found):
            # An array, or indented objects: from now on it is one object a line.
            self._lines = [b" ".join(item.piece.data.splitlines()) for item in found]
            places = list(range(len(found)))
        self._fetched: dict[str, int] = {}
        self._own: dict[str, int] = {}
        self._before: dict[int, bytes] = {}  # new lines, by the line that they go before
        for place, item in zip(places, found, strict=True):
            (self._fetched if item.is_as_fetched else self._own).setdefault(item.paper.id, place)

    def add(self, lines: dict[str, arxiv.Line]) -> None:
        if files.stamp(self._path) != self._stamp:  # the editor saved it meanwhile
            self._load()
        for paper, line in lines.items():
            data = orjson.dumps(papers.marked_as_fetched(line))
            if paper in self._fetched:
                self._lines[self._fetched[paper]] = data
            elif paper in self._own:  # a later line wins, key by key, so the editor's stays last
                self._before[self._own[paper]] = data + b"\n"
            else:
                self._lines.append(data)
        parts = (self._before.get(at, b"") + line + b"\n" for at, line in enumerate(self._lines))
        files.replace_file(self._path, b"".join(parts))
        self._stamp = files.stamp(self._path)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    fetch = parser.add_subparsers(required=True).add_parser("fetch")
    arguments.add_content(fetch)
    fetch.add_argument("--refresh", action="store_true", help="ask again for known papers too")
    fetch.add_argument("--api-url", metavar="URL", default="https://export.arxiv.org/api/query")


def run(args: argparse.Namespace) -> int:
    content, api_url, refresh = args.content, args.api_url, args.refresh
    folder = scan(content)
    path = folder.papers.path if folder.papers else os.path.join(content, "papers.jsonl")
    file = _PapersFile(path)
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
                file.add(lines)
            got += len(lines)
            for paper in sorted(set(batch) - set(lines)):
                remedy = "check the record's id, or write its line yourself"
                problem = Problem("warning", "arxiv", f"arXiv does not know {paper}", remedy)
                print(problem.at(path), file=sys.stderr)
            print(f"Asked for {start + len(batch):,} of {len(wanted):,}", file=sys.stderr)
    print(f"Fetched {got:,} of {len(wanted):,} into {path}" if wanted else "Nothing to fetch.")
    return 0
