"""notes/*.md: the editor's say on one paper. A note that is in doubt stops the build."""

import datetime
import re
from collections.abc import Iterator

from msgspec import Struct
from xxhash import xxh3_64_hexdigest

from site_builder import ids, urls
from site_builder.content import markdown_files
from site_builder.content.markdown_files import MarkdownLoader, Text
from site_builder.files import Source
from site_builder.model.editorial import Document, Note, NoteKind
from site_builder.problems import quoted
from site_builder.reviews import redaction

_ATTACHMENT = re.compile(r"\.(?:png|jpe?g|gif|svg|webp|avif|pdf)$", re.IGNORECASE)


class Front(Struct, frozen=True):
    paper: str = ""
    kind: NoteKind | None = None
    date: datetime.date | None = None
    by: str = ""
    review: str = ""
    redact: tuple[str, ...] = ()
    allow: tuple[str, ...] = ()


def _faults(text: Text[Front]) -> Iterator[tuple[str, str, str]]:
    front, has_words = text.front, bool(text.body.strip())
    if not ids.parse_paper(front.paper):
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
    for path in front.redact:
        if path in redaction.FIXED:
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
        if not faults and (paper := ids.parse_paper(text.front.paper)):
            found.append((paper[0], text))
    return found


def render_note(paper: str, text: Text[Front], loader: MarkdownLoader | None) -> Note:
    """Without a library the note is off the site, and so are the images that it names."""
    front, body = text.front, Document()
    if loader:
        prefix = f"n{xxh3_64_hexdigest(text.body.encode())[:4]}-"
        _, body = loader.render(text, urls.paper(paper), id_prefix=prefix)
    kind, review = front.kind or "hold", front.review.lower()
    return Note(paper, kind, front.date, front.by, review, front.redact, front.allow, body)
