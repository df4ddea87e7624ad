"""A review's comments as a task list for the authors."""

import re
from collections import defaultdict
from functools import lru_cache

from site_builder import ids
from site_builder.model import vocabulary
from site_builder.model.card import Card
from site_builder.model.editorial import VERDICT, Finding, Note, NoteKind
from site_builder.model.review import Review
from site_builder.render.places import Pages
from site_builder.text import github
from site_builder.text.openreview_source import as_prose
from site_builder.text.references import value_of

# A section's number in two groups, its first part and the rest: "3.2", "IV-B".
_NUMBER = r"(\d{1,3}|[IVX]{1,6}(?![A-Za-z]))((?:[-–. ]?[A-Z](?![A-Za-z]))?(?:[-.]?\d{1,3})*)"
_SECTION_NUMBER = re.compile(
    rf"(?:§§?|(?i:\b(?:sub)?sec(?:tions?|t?s?\.?)))\s?{_NUMBER}|^{_NUMBER}(?=[.:)]?(?:\s|$))"
)
_FRONT, _NUMBERED, _OTHER, _BACK = range(4)
# These findings leave the authors nothing to do.
_BOXES: dict[Finding | None, str] = {Finding.FIXED: "[x] ", Finding.MISTAKEN: ""}


@lru_cache(maxsize=256)
def _section_order(section: str) -> tuple[int, ...]:
    """A sort key that puts sections as a paper has them. Unnumbered ones keep their order."""
    if section.startswith(("Appendi", "Supplement", "References")):
        return (_BACK,)
    if number := _SECTION_NUMBER.search(section):
        first, rest = number[1] or number[3], number[2] or number[4] or ""
        below = (
            int(part) if part.isdigit() else ord(part) for part in re.findall(r"\d+|[A-Z]", rest)
        )
        return (_NUMBERED, value_of(first), *below)
    return (_FRONT if section.startswith(("Title", "Abstract", "Introduction")) else _OTHER,)


def _source(review: Review, card: Card) -> str:
    """Which review this is, so that a pasted list cannot pass for a later one."""
    version = None if review.review_digest.imported_from else review.review_version
    words = f"Review {review.id[:8]}" + ("" if version is None else f" (version {version})")
    if reviewer := review.review_digest.reviewer:
        words += f" by {reviewer}"
    if review.created_at:
        words += f", {review.created_at.date()}"
    return f"{words}. Machine verdict: {card.verdict_in_words}."


def _reason(note: Note) -> str:
    """A note's text on one line, as a person's words."""
    who, words = note.by or "the editor", " ".join(note.body.text.split())
    return f"Written by a person, {github.literal(who)}: {github.markdown(words)}"


def _correction(note: Note) -> str:
    return f"**{note.heading}.** {_reason(note)}"


def _task(name: str, comment: str, ruling: Note | None) -> str:
    box, words = "" if comment in vocabulary.MARKS else "[ ] ", github.markdown(comment, "  ")
    if ruling is None:
        return f"- {box}**{name}.** {words}"
    box = box and _BOXES.get(ruling.finding, box)
    reason = f"\n  - {_reason(ruling)}" if ruling.body.text else ""
    return f"- {box}**{name}. {ruling.heading}.** {words}{reason}"


def checklist(review: Review, card: Card, notes: list[Note], url: str, pages: Pages | None) -> str:
    """The comments as a Markdown task list, by section, with rulings, corrections and pages."""
    report, rulings = review.referee_report, {note.comment: note for note in notes if note.finding}
    corrections = defaultdict(list)  # by anchor; those that no task takes go at the top
    for note in notes:
        if note.kind is NoteKind.CORRECTION:
            corrections[note.comment].append(_correction(note))
    by_section: dict[str, list[str]] = {}
    for rank, comments in (("Major", report.major_comments), ("Minor", report.minor_comments)):
        for number, item in enumerate(comments, 1):
            if item.comment:
                anchor = f"{rank.lower()}-{number}"
                words = as_prose(item.comment) if card.is_markdown else item.comment
                task = _task(f"{rank} {number}", words, rulings.get(anchor))
                task += "".join(f"\n  - {text}" for text in corrections.pop(anchor, ()))
                if pages and (cited := pages.in_words(anchor)):
                    task += f"\n  - In the paper: {github.literal(cited)}"
                by_section.setdefault(item.section or "General", []).append(task)
    if not by_section:
        return ""
    paper = ids.cite(review.arxiv_id)
    if (version := review.paper_version) and ids.is_arxiv(review.arxiv_id):
        paper += f"v{version}"
    elif version and not review.review_digest.imported_from:  # an import's is only a default
        paper += f", version {version}"
    lines = [
        f"# Machine review of {github.literal(paper)}\n",
        f"{github.literal(_source(review, card))} This is not human peer review."
        + (url and f"\n<{url}>"),
    ]
    if pages and any(map(pages.in_words, pages.of_comments)):
        pdf = f"<{pages.url}>" if pages.url else "the reviewed PDF"
        lines.append(f"\nThe pages are those of {pdf}, and were located automatically.")
    if VERDICT in rulings:
        lines.append(f"\nWhy the verdict is set aside. {_reason(rulings[VERDICT])}")
    lines += (f"\n{text}" for texts in corrections.values() for text in texts)
    for section in sorted(by_section, key=_section_order):
        lines += (f"\n## {github.markdown(' '.join(section.split()))}\n", *by_section[section])
    return "\n".join(lines)
