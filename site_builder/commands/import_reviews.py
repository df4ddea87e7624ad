"""`import`: turn another tool's files into records and lines of papers.jsonl."""

import argparse
import os
import re
import sys
from collections import Counter
from collections.abc import Iterator

from site_builder import arguments, ids, problems
from site_builder.content.folder import Folder, scan
from site_builder.editing.papers_file import LineOrigin, PapersFile
from site_builder.editing.writer import writing
from site_builder.importers import FORMATS, checked, identity, outdated_notes, privacy
from site_builder.importers.batch import Batch, ImportOptions, Place
from site_builder.importers.records_file import Change, RecordsFile, path_in
from site_builder.model.review import Review
from site_builder.problems import Problem
from site_builder.text import characters

_WORDING: dict[Change, str] = {
    "new": "new",
    "revised": "new in place of an earlier review by the same reviewer",
    "older": "new, but older than a review by the same reviewer, which stays in front",
    "restored": "there already, and back in place of a later import",
    "updated": "given another verdict, scale or date by the options",
    "unchanged": "there already",
}


def _name(text: str) -> str:
    if not (name := characters.one_line(text)):
        raise argparse.ArgumentTypeError("it is empty")
    return name


def _paper(text: str) -> str:
    if not (parsed := ids.parse_paper(text)):
        raise argparse.ArgumentTypeError(ids.PAPER_ID_FORMS)
    paper, version = parsed
    return f"{paper}v{version}" if version else paper


def _score(text: str) -> float:
    if not re.fullmatch(r"-?[0-9]{1,3}(?:\.[0-9]+)?", text):
        raise argparse.ArgumentTypeError("write a score, as in 6 or 5.5")
    return float(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("format", metavar="FORMAT", choices=FORMATS, help=", ".join(FORMATS))
    add("files", metavar="FILE", nargs="+")
    add(
        "--into",
        metavar="CONTENT",
        default="content",
        type=arguments.folder,
        help="default: content",
    )
    add("--model", metavar="NAME", type=_name, help="ai-scientist: the model that reviewed")
    add("--reviewers", metavar="GLOB", action="append", help="openreview: the machines' signatures")
    add("--paper", metavar="ID", type=_paper, help="the paper of a single review")
    add("--title", metavar="TEXT", type=_name, help="that paper's title")
    add("--date", metavar="DAY", type=arguments.day, help="for reviews that carry none")
    add("--accept-from", metavar="N", type=_score, help="ACCEPT from this score, REJECT below")
    scale = arguments.whole_number(1, 100)
    add("--out-of", metavar="N", type=scale, help="openreview: the top of the overall scale")
    add("--venue", metavar="NAME", type=_name, help="decisions: for rows that name none")
    add(
        "--same-papers",
        action="store_true",
        default=None,
        help="equal names in other folders or tables mean one paper",
    )
    parser.set_defaults(refuse=parser.error)


def run(args: argparse.Namespace) -> int:
    batch = Batch(_options(args), args.into)
    FORMATS[args.format].read(args.files, batch)
    checked.check(batch)
    if not problems.has_errors(batch.problems):
        batch.problems += _nothing_found(batch, args)
    if problems.has_errors(batch.problems):
        _print_problems(batch)
        return 1
    drafts = [draft for _, draft in batch.reviews]
    with writing(args.into) as writer:
        folder = scan(args.into)
        _warn_of_inputs_in_content(folder, args.files, batch)
        papers_file, records_file = PapersFile(args.into), RecordsFile(path_in(folder))
        identity.settle(batch, records_file)
        changes = records_file.add(drafts, batch.options.accept_from)
        privacy.mark(batch, records_file)
        outdated_notes.warn(folder, records_file.superseded, batch)
        paper_lines = {paper: keys for paper, keys in batch.papers.items() if keys}
        changed_papers = papers_file.add(writer, paper_lines, LineOrigin.IMPORT)
        records_file.save(writer)
    _print_problems(batch)
    if drafts:
        _report(Counter(changes), [records_file.by_id[d.id].review for d in drafts], records_file)
    print(f"Papers added or changed in {papers_file.path}: {changed_papers:,}")
    for description, count in batch.left_out.items():
        print(f"Left out {description}: {count:,}")
    return 0


def _print_problems(batch: Batch) -> None:
    """All of them, since no other command reads these files."""
    count = len(batch.problems)
    sys.stderr.write(problems.report(batch.problems, warnings=count, errors=count))


def _nothing_found(batch: Batch, args: argparse.Namespace) -> Iterator[Problem]:
    """Without a review, an import is of use only if it brings news of stored ones."""
    decided = {paper for paper, keys in batch.papers.items() if keys.get("decision")}
    if batch.reviews or (decided and args.format == "decisions"):
        return
    with_news = decided.union(access.paper for access in batch.access if not access.is_public)
    if with_news and os.path.isdir(args.into):
        stored = RecordsFile(path_in(scan(args.into))).by_id.values()
        if not with_news.isdisjoint(each.review.arxiv_id for each in stored):
            return
    cause = f"found nothing to import: no {'decision' if args.format == 'decisions' else 'review'}"
    if batch.left_out:
        counts = (f"{description} ({count:,})" for description, count in batch.left_out.items())
        cause += f", after leaving out {' and '.join(counts)}"
    remedy = "check the files, and the format that you named"
    yield Problem("error", "empty", cause, remedy).at(args.files[0])


def _options(args: argparse.Namespace) -> ImportOptions:
    importer = FORMATS[args.format]
    for name in ImportOptions._fields:
        flag, is_given = "--" + name.replace("_", "-"), getattr(args, name) is not None
        if is_given and name not in importer.OPTIONS:
            args.refuse(f"{flag} does not apply to {args.format}")
        if name in importer.REQUIRED and not is_given:
            args.refuse(f"{args.format} needs {flag}, because {importer.REQUIRED[name]}")
    return ImportOptions(*(getattr(args, name) for name in ImportOptions._fields))


def _warn_of_inputs_in_content(folder: Folder, paths: list[str], batch: Batch) -> None:
    inputs = set(map(os.path.realpath, paths))
    inside = [file for file in folder.records if os.path.realpath(file.path) in inputs]
    for file in inside:
        cause = "a build would take this file for records"
        batch.warn(Place(file.path), "skipped", cause, "move it out of the content folder")


def _report(changes: Counter[Change], reviews: list[Review], file: RecordsFile) -> None:
    counts = (
        f"{changes[change]:,} {words}" for change, words in _WORDING.items() if changes[change]
    )
    print(f"Reviews in {file.path}: {', '.join(counts)}")
    for name, count in sorted(Counter(r.review_digest.reviewer for r in reviews).items()):
        print(f"  {count:,} by the machine {name}")
    if undated := sum(review.created_at is None for review in reviews):
        print(f"Without a date, and so in no week and no feed: {undated:,}. --date gives them one.")
