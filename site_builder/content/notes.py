"""notes/*.md: the editor's say on a paper or author. A faulty note stops the build."""

import datetime
import re
from collections import Counter
from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from msgspec import Struct
from xxhash import xxh3_64_hexdigest

from site_builder import ids, urls
from site_builder.content import markdown_files
from site_builder.content.markdown_files import MarkdownFile, MarkdownLoader, References
from site_builder.digests import short_digest
from site_builder.files import Source
from site_builder.model.editorial import (
    COMMENT_FINDINGS,
    VERDICT,
    Document,
    Finding,
    Note,
    NoteKind,
    Scope,
)
from site_builder.problems import quoted
from site_builder.records import field_paths

MOST_NOTES = 1000  # on one paper: each note is tried on each of the paper's reviews
_ATTACHMENT = re.compile(r"\.(?:png|jpe?g|gif|svg|webp|avif|pdf)$", re.IGNORECASE)
_SEVERAL_NAMES = re.compile(r";| and | & |\bet al\b|\w\w+ \w\w+, *\w\w+ \w\w")
_COMMENT = re.compile(r"#?(major|minor)[ _-]?([1-9]\d{0,5})", re.IGNORECASE)


class NoteFront(Struct, frozen=True):
    """The keys of a note's front matter."""

    # A line of the body may look like these keys, as when a reply has BibTeX or code.
    also_in_text: ClassVar[tuple[str, ...]] = (
        "author",
        "finding",
        "sampled",
        "in_advance",
        "confirms",
    )
    paper: str = ""
    author: str = ""
    kind: NoteKind | None = None
    date: datetime.datetime | None = None
    by: str = ""
    review: str = ""
    comment: str = ""
    quote: str = ""
    finding: Finding | None = None
    sampled: bool = False
    scope: Scope = "paper"
    redact: tuple[str, ...] = ()
    allow: tuple[str, ...] = ()
    pins: dict[str, str] = {}
    feed_name: str = ""
    in_advance: bool = False
    confirms: tuple[str, ...] = ()  # the keys of the questions that a release answers


KEYS_NOT_IN_TEXT = markdown_files.keys_not_in_text(NoteFront)


class NoteFile(NamedTuple):
    """A note, with the files and links that come onto the site only if the note does."""

    path: str
    note: Note
    references: References


def anchor_of(typed: str) -> str:
    """Gives "major-2" for "Major 2". Empty if it names neither a comment nor the verdict."""
    if comment := _COMMENT.fullmatch(typed):
        return f"{comment[1].lower()}-{comment[2]}"
    return VERDICT if typed.lower().lstrip("#") == VERDICT else ""


def pins_of(front: NoteFront) -> dict[str, str]:
    return {path: pin.lower() for path, pin in front.pins.items() if pin}


def _faults(text: MarkdownFile[NoteFront]) -> Iterator[tuple[str, str, str]]:
    """The key, the cause and the remedy of each mistake that shows without the records."""
    front, has_words = text.front, bool(text.body.strip())
    if front.kind is NoteKind.RELEASE or front.confirms:
        yield from _faults_of_release(front)
        return
    if front.in_advance and front.kind and not front.kind.removes:
        yield "in_advance", "only a hold or a withdrawal has this key", "remove it"
    if front.author:
        yield from _faults_of_author(front)
    elif not ids.parse_typed_paper(front.paper):
        cause = f"{quoted(front.paper)} is not an id" if front.paper else "missing"
        yield "paper", cause, f"between two lines of +++, {ids.PAPER_ID_FORMS}"
    if front.kind is None:
        *others, last = (kind for kind in NoteKind if kind is not NoteKind.RELEASE)
        yield "kind", "missing", f"write {', '.join(others)} or {last}"
    elif not front.kind.holds:
        only_decides = not front.kind.removes and (front.redact or front.allow)
        if not (has_words or only_decides or front.sampled):
            yield "", f"the {front.kind} has no text", "write what readers should see below +++"
        if (has_words or front.finding) and front.date is None:
            yield "date", "missing", "readers see it; write it as in date = 2026-09-01"
    if (front.redact or front.allow) and not front.review:
        yield "review", "missing", "redact and allow need the start of the review's id"
    elif front.scope == "review" and not front.review:
        yield "review", "missing", 'scope = "review" needs the start of the review\'s id'
    is_ruling, anchor = front.kind is NoteKind.RULING, anchor_of(front.comment)
    if front.comment and (not anchor or (anchor == VERDICT and not is_ruling)):
        yield "comment", f"{quoted(front.comment)} names no comment", 'write it as in "major-2"'
    elif is_ruling:
        yield from _faults_of_ruling(front, anchor)
    elif front.kind and (front.finding or front.sampled):
        key = "finding" if front.finding else "sampled"
        yield key, "only a ruling has this key", 'remove it, or write kind = "ruling"'
    for path in front.redact:
        if path in field_paths.CANNOT_BE_REDACTED:
            yield "redact", f"no page can do without {path}", "withdraw or hold the review"


def _faults_of_release(front: NoteFront) -> Iterator[tuple[str, str, str]]:
    if front.kind is not NoteKind.RELEASE:
        yield "confirms", "only a release has this key", "remove it"
    elif not front.confirms or front.redact or front.allow:
        remedy = "delete this note; `note release` and the desk write one"
        yield "confirms", "a release must say what it answers, and can do nothing else", remedy


def _faults_of_ruling(front: NoteFront, anchor: str) -> Iterator[tuple[str, str, str]]:
    of_comment = ", ".join(COMMENT_FINDINGS)
    if front.finding is None:
        yield "finding", "missing", f"write one of {of_comment}, or set-aside for the verdict"
    elif front.finding is Finding.SET_ASIDE:
        if anchor not in ("", VERDICT):
            yield "finding", "only a verdict can be set aside", f"write one of {of_comment}"
    elif anchor == VERDICT:
        remedy = "write set-aside; to let the verdict stand again, delete the ruling"
        yield "finding", f"{front.finding} is said of a comment, and not of the verdict", remedy
    elif not (anchor or front.quote):
        yield "comment", "missing", 'name the comment that is ruled on, as in "major-2"'


def _faults_of_author(front: NoteFront) -> Iterator[tuple[str, str, str]]:
    if front.kind and not front.kind.holds:
        yield "author", "only a hold can name an author", 'for who wrote this, write by = "NAME"'
    elif front.paper or front.review:
        cause = "a hold names a paper or an author, and this names both"
        yield "author", cause, "keep one, or write two notes"
    elif not any(map(str.isalpha, front.author)) or _SEVERAL_NAMES.search(front.author):
        cause = f"{quoted(front.author)} is not one person's name"
        yield "author", cause, 'write one note for each, as in author = "Ann Example"'


def find_notes(
    sources: list[Source], loader: MarkdownLoader
) -> list[tuple[str, MarkdownFile[NoteFront]]]:
    """Each sound note, with its paper. That is empty for a hold on an author."""
    for source in sources:
        if not (markdown_files.is_markdown(source) or _ATTACHMENT.search(source.name)):
            cause = "this is neither a note nor an image, and might be a note that must hold"
            loader.report(source, "fatal", "", cause, "end its name in .md, or move it away")
    notes = []
    for text in loader.read(sources, NoteFront, "fatal"):
        faults = list(_faults(text))
        for fault in faults:
            loader.report(text.source, "fatal", *fault)
        if not faults:
            notes.append((ids.parse_typed_paper(text.front.paper), text))
    return _within_limit(notes, loader)


def _within_limit(
    notes: list[tuple[str, MarkdownFile[NoteFront]]], loader: MarkdownLoader
) -> list[tuple[str, MarkdownFile[NoteFront]]]:
    counts = Counter(paper for paper, _ in notes if paper)
    for paper, text in dict(notes).items():
        if counts[paper] > MOST_NOTES:
            cause = f"{paper} has {counts[paper]:,} notes, and a paper may have {MOST_NOTES:,}"
            loader.report(text.source, "fatal", "paper", cause, "join or remove some")
    return [(paper, text) for paper, text in notes if counts[paper] <= MOST_NOTES]


def render_note(paper: str, text: MarkdownFile[NoteFront], loader: MarkdownLoader) -> NoteFile:
    front, body = text.front, Document()
    kind = front.kind or NoteKind.HOLD
    if not kind.holds:
        prefix = f"n{xxh3_64_hexdigest(text.body.encode())[:4]}-"
        _, body = loader.render(text, urls.paper(paper), id_prefix=prefix, about=paper)
    note = Note(
        paper=paper,
        kind=kind,
        date=front.date.date() if front.date else None,
        by=loader.without_quotations(text.source, front.by, paper),
        review=front.review,
        comment=VERDICT if front.finding is Finding.SET_ASIDE else anchor_of(front.comment),
        quote=front.quote,
        scope=front.scope,
        redact=front.redact,
        allow=front.allow,
        pins=pins_of(front),
        body=body,
        author=front.author,
        finding=front.finding,
        sampled=front.sampled,
        moment=front.date,
        feed_name=front.feed_name or front.review,
        in_advance=front.in_advance,
        text_digest=short_digest((text.body.split(), front.finding, front.by)),
    )
    return NoteFile(text.source.path, note, loader.references)
