"""notes/*.md: the editor's say on one paper. A note that is in doubt stops the build."""

import datetime
import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct
from xxhash import xxh3_64_hexdigest

from site_builder import ids, urls
from site_builder.content import markdown_files
from site_builder.content.markdown_files import MarkdownLoader, Needs, Text
from site_builder.files import Source
from site_builder.model.editorial import Document, Note, NoteKind, Scope
from site_builder.problems import quoted
from site_builder.reviews import field_paths

_ATTACHMENT = re.compile(r"\.(?:png|jpe?g|gif|svg|webp|avif|pdf)$", re.IGNORECASE)
_COMMENT = re.compile(r"#?(major|minor)[ _-]?([1-9]\d{0,5})", re.IGNORECASE)


class Front(Struct, frozen=True):
    paper: str = ""
    kind: NoteKind | None = None
    date: datetime.date | None = None
    by: str = ""
    review: str = ""
    comment: str = ""
    quote: str = ""
    scope: Scope = "paper"
    redact: tuple[str, ...] = ()
    allow: tuple[str, ...] = ()
    pins: dict[str, str] = {}


class NoteFile(NamedTuple):
    """A note, with what it brings along if readers see it."""

    path: str
    note: Note
    needs: Needs


def _paper_of(front: Front) -> str | None:
    parsed = ids.parse_paper(front.paper) or ids.parse_paper(ids.loose_paper(front.paper))
    return parsed[0] if parsed else None


def pins_of(front: Front) -> dict[str, str]:
    return {path: pin.lower() for path, pin in front.pins.items() if pin}


def _faults(text: Text[Front]) -> Iterator[tuple[str, str, str]]:
    front, has_words = text.front, bool(text.body.strip())
    if not _paper_of(front):
        cause = f"{quoted(front.paper)} is not an id" if front.paper else "missing"
        yield "paper", cause, f"between two lines of +++, {ids.PAPER_ID_FORMS}"
    if front.kind is None:
        yield "kind", "missing", "write reply, correction, note, withdrawal or hold"
    elif front.kind != "hold":
        rules = front.kind != "withdrawal" and (front.redact or front.allow)
        if not (has_words or rules):
            yield "", f"the {front.kind} has no text", "write what readers should see below +++"
        if has_words and front.date is None:
            yield "date", "missing", "readers see it; write it as in date = 2026-09-01"
    if (front.redact or front.allow) and not front.review:
        yield "review", "missing", "redact and allow need the start of the review's id"
    elif front.scope == "review" and not front.review:
        yield "review", "missing", 'scope = "review" needs the start of the review\'s id'
    if front.comment and not _COMMENT.fullmatch(front.comment):
        yield "comment", f"{quoted(front.comment)} names no comment", 'write it as in "major-2"'
    for path in front.redact:
        if path in field_paths.FIXED:
            yield "redact", f"no page can do without {path}", "withdraw or hold the review"


def find_notes(sources: list[Source], loader: MarkdownLoader) -> list[tuple[str, Text[Front]]]:
    """Each sound note, with its paper."""
    for source in sources:
        if not (markdown_files.is_markdown(source) or _ATTACHMENT.search(source.name)):
            cause = "this is neither a note nor an image, and might be a note that must hold"
            loader.report(source, "fatal", "", cause, "end its name in .md, or move it away")
    found = []
    for text in loader.read(sources, Front, "fatal"):
        faults = list(_faults(text))
        for fault in faults:
            loader.report(text.source, "fatal", *fault)
        if not faults and (paper := _paper_of(text.front)):
            found.append((paper, text))
    return found


def render_note(paper: str, text: Text[Front], loader: MarkdownLoader) -> NoteFile:
    front, body = text.front, Document()
    if front.kind != "hold":
        prefix = f"n{xxh3_64_hexdigest(text.body.encode())[:4]}-"
        _, body = loader.render(text, urls.paper(paper), id_prefix=prefix, paper=paper)
    comment = _COMMENT.fullmatch(front.comment)
    note = Note(
        paper=paper,
        kind=front.kind or "hold",
        date=front.date,
        by=loader.without_quotations(text.source, front.by, paper),
        review=front.review,
        comment=f"{comment[1].lower()}-{comment[2]}" if comment else "",
        quote=front.quote,
        scope=front.scope,
        redact=front.redact,
        allow=front.allow,
        pins=pins_of(front),
        body=body,
    )
    return NoteFile(text.source.path, note, loader.needs)
