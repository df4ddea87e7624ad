"""`note`: write a reply, correction, ruling, editor's note, withdrawal, hold or release."""

import argparse
import sys

from site_builder import arguments, files, ids, problems
from site_builder.build.load import load_cached
from site_builder.catalog.catalog import Catalog
from site_builder.content.folder import Folder, require_folder, scan
from site_builder.content.notes import anchor_of
from site_builder.decode.file_bytes import MAX_TEXT_BYTES
from site_builder.editing import new_notes, releases, targets
from site_builder.editing.writer import Edit, writing
from site_builder.editions.questions import Target, find_target
from site_builder.editions.stops import KnownNames, described
from site_builder.model.editorial import COMMENT_FINDINGS, VERDICT, Finding, NoteKind
from site_builder.problems import Failure, fail, quoted
from site_builder.screening.checked import CheckedReview

_KINDS = {kind.value: kind for kind in NoteKind}
_FINDINGS = {finding.value: finding for finding in Finding}


def _spelled(text: str) -> str:
    return "-".join(text.lower().replace("_", " ").split())


def _anchor(text: str) -> str:
    if anchor := anchor_of(text.strip()):
        return anchor
    raise argparse.ArgumentTypeError("write it as in major-2 or minor-1, or verdict")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    kinds, findings = list(_KINDS), list(_FINDINGS)
    parser.add_argument("kind", metavar="KIND", type=_spelled, choices=kinds, help=", ".join(kinds))
    meaning = "a review's id or its start, or a paper's id"
    parser.add_argument("target", metavar="TARGET", help=meaning)
    arguments.add_content(parser)
    meaning = "the comment that it is about; for a ruling also: verdict"
    parser.add_argument("--comment", metavar="major-2", type=_anchor, help=meaning)
    meaning = f"of a ruling: {', '.join(findings)}"
    parser.add_argument("--finding", metavar="F", type=_spelled, choices=findings, help=meaning)
    parser.add_argument("--by", metavar="NAME", default="", help="who wrote the text")
    meaning = "Markdown, which readers see; - reads standard input"
    parser.add_argument("--text", metavar="TEXT", default="", help=meaning)
    meaning = "for a hold: TARGET is the name of an author who opts out"
    parser.add_argument("--author", action="store_true", help=meaning)
    meaning = "for a hold or a withdrawal: the folder does not know TARGET yet"
    parser.add_argument("--in-advance", action="store_true", help=meaning)
    parser.set_defaults(refuse=parser.error)


def _request(args: argparse.Namespace) -> new_notes.Request:
    kind, finding = _KINDS[args.kind], _FINDINGS.get(args.finding)
    comment = args.comment or (VERDICT if finding is Finding.SET_ASIDE else "")
    if kind is NoteKind.RULING:
        if not (finding and comment):
            args.refuse("a ruling needs --comment and --finding, or --finding set-aside")
        if (finding is Finding.SET_ASIDE) != (comment == VERDICT):
            args.refuse(f"a verdict is set-aside, and a comment {', '.join(COMMENT_FINDINGS)}")
    elif finding or comment == VERDICT:
        args.refuse("only a ruling has a --finding, or is about the verdict")
    if kind.removes and comment:
        args.refuse(f"a {kind} covers whole reviews; to take one comment out, use decide --redact")
    if args.author and not kind.holds:
        args.refuse("only a hold can name an author; for who wrote the text, use --by")
    if args.in_advance and not kind.removes:
        args.refuse("only a hold or a withdrawal can be written --in-advance")
    if kind is NoteKind.RELEASE:
        if args.text or args.by or comment:
            args.refuse("a release takes only its TARGET")
    elif not (args.text or kind.holds):
        args.refuse("give what readers should see with --text, or --text - for standard input")
    text = _from_standard_input() if args.text == "-" else args.text
    return new_notes.Request(kind, text, args.by, comment, finding, in_advance=args.in_advance)


def _from_standard_input() -> str:
    data = sys.stdin.buffer.read(MAX_TEXT_BYTES + 1)
    if len(data) > MAX_TEXT_BYTES:
        raise fail("limit", "the text is over 1 MB", "shorten it, and link to a file for the rest")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise fail(
            "note", "the text is not UTF-8", "save it as UTF-8, and run this again"
        ) from error


def run(args: argparse.Namespace) -> int:
    request = _request(args)
    require_folder(args.content)
    if request.kind is NoteKind.RELEASE:
        return _release(args)
    with writing(args.content) as writer:
        folder = scan(args.content)
        before = load_cached(folder)
        edit, review = _edit(folder, before, args, request)
        writer.apply(edit)
        # The folder is read again with the note in it. A failure from here on takes the note back.
        catalog = load_cached(scan(args.content))
        own = [p for p in catalog.problems if p.file == files.readable(edit.path)]
        if problems.has_errors(own):
            raise Failure(*own)
        if args.author and not (
            args.in_advance or KnownNames(before.fates).has_author(args.target)
        ):
            cause = f"no line of papers.jsonl has the author {quoted(args.target)}"
            raise fail("author", cause, "correct the name, or add --in-advance")
        if review and request.finding:
            settled = releases.settled(before, catalog, review.card.id, [request.comment])
            for release in releases.edits(folder, catalog, settled):
                writer.apply(release)
    is_new = edit.after != edit.before
    print(f"Wrote {edit.path}" if is_new else f"Nothing to add: {edit.path} says so already")
    print(_what_it_covers(catalog, review, args, request))
    sys.stderr.write(problems.report(own, warnings=problems.BRIEF, content=args.content))
    return 0


def _release(args: argparse.Namespace) -> int:
    with writing(args.content) as writer:
        folder = scan(args.content)
        catalog = load_cached(folder)
        target, asked = find_target(catalog.content, args.target), releases.open_questions(catalog)
        questions = [q for q in asked if target.names(q.paper, q.reviews)]
        if not questions:
            cause = f"{quoted(args.target)} is not in doubt, and does not stop the site"
            raise fail("note", cause, "a release lifts no hold, and ends no wait")
        for edit in releases.edits(folder, catalog, questions):
            writer.apply(edit)
    print(f"Wrote {edit.path}, which answers:", *map(described, questions), sep="\n  ")
    return 0


def _edit(
    folder: Folder, catalog: Catalog, args: argparse.Namespace, request: new_notes.Request
) -> tuple[Edit, CheckedReview | None]:
    """The edit, and the review that the note names, if it names one."""
    if args.author:
        return new_notes.on_author(folder, catalog, args.target, request), None
    removes = request.kind.removes
    if removes and (
        lost := targets.find_recordless(catalog, args.target, in_advance=args.in_advance)
    ):
        return new_notes.removing(folder, catalog, lost, request), None
    paper = targets.find_paper(catalog, args.target, to_remove=removes)
    if paper and removes:
        return new_notes.removing(folder, catalog, Target(paper, ""), request), None
    if paper:
        _, version = ids.parse_paper(args.target) or ("", None)
        is_on_a_part = bool(request.comment)
        review = targets.review_of_paper(catalog, paper, version, must_be_certain=is_on_a_part)
    else:
        review = targets.find_review(catalog, args.target)
    return new_notes.on_review(folder, catalog, review, request), review


def _what_it_covers(
    catalog: Catalog,
    review: CheckedReview | None,
    args: argparse.Namespace,
    request: new_notes.Request,
) -> str:
    """Says what the target was taken to mean, so that the editor sees a slip at once."""
    if args.author:
        held = [p for p, own in catalog.fates.notes.items() if any(f.note.author for f in own)]
        return f"Papers held by their authors' names: {len(held):,}. `status` lists them."
    if review is None and not ids.parse_typed_paper(args.target):
        return "It covers that review alone, whose record is gone or cannot be read."
    if review is None:
        return "It covers every review of the paper, later ones too."
    card = review.card
    about = f"{request.comment} of " if request.comment not in ("", VERDICT) else ""
    words = f"It is about {about}the review {quoted(card.id)} of {card.paper}"
    words += f" (version {card.paper_version}, by {card.reviewer or catalog.own_reviewer})."
    if others := len(catalog.fates.papers[card.paper]) - 1:
        words += f" Other reviews of the paper: {others:,}."
    if not (request.kind.removes or catalog.entry_of(card.id)):
        words += "\nThe review is off the site, so readers see nothing of this."
    return words
