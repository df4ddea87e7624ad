"""Puts the paths in a note's body into words: `desk_editor.letter` becomes "the model's letter".

`decide` heads each reason with the paths of its fields. They are put into words at each build and
not once, because a new export may give a comment another number.
"""

import re
from html import escape

from msgspec.structs import replace

from site_builder import urls
from site_builder.model.editorial import Document, Note
from site_builder.records import field_paths
from site_builder.screening.checked import CheckedReview
from site_builder.screening.redaction import sentence_paths

_COMMENT = re.compile(r"referee_report\.(major|minor)_comments\[(\d+)\](\.section)?")
_NAMES = {
    "lead": "the claim in brief",
    "supporting_citations": "the works that the paper builds on",
    "skeptic_critique": "the skeptic’s case",
    "skeptic_critique.headline": "the skeptic’s objection",
    "skeptic_critique.load_bearing_attack": "the skeptic’s attack",
    "skeptic_critique.rationale": "the skeptic’s reasoning",
    "skeptic_critique.concrete_test": "the skeptic’s test",
    "referee_report": "the referee’s report",
    "referee_report.summary": "the referee’s summary",
    "desk_editor": "the model’s letter and assessment",
    "desk_editor.headline": "the assessment",
    "desk_editor.letter": "the model’s letter",
    "pith_extraction": "the paper explained",
    "pith_extraction.feed_headline": "the headline",
    "pith_extraction.feed_subtitle": "the subtitle",
    "pith_extraction.pith_summary": "the explanation in plain words",
    "pith_extraction.core_discovery": "the central finding",
    "pith_extraction.key_machinery": "the account of how it works",
    "pith_extraction.weakest_assumption_plain": "the weakest assumption",
    "pith_extraction.forward_implications": "what follows if the paper is right",
    "pith_extraction.pith_inferences": "the model’s own inferences",
    "pith_extraction.supporting_citations": "the works that the paper builds on",
    "review_digest": "the reviewer’s summary, scores and other remarks",
    "review_digest.passages": "the reviewer’s remarks",
    "review_digest.quotes": "the quotations of the paper",
    "review_digest.minor_quotes": "the quotations of the paper",
}


def _name(path: str) -> tuple[str, str]:
    """The words for a field, and its anchor if it is a comment."""
    if comment := _COMMENT.match(path):
        rank, number = comment[1], int(comment[2]) + 1
        whose = "the heading of " if comment[3] else ""
        whose = "a sentence of " if sentence_paths.field_of(path) else whose
        return f"{whose}{rank} comment {number}", f"{rank}-{number}"
    if whole := sentence_paths.field_of(path):
        return f"a sentence of {_name(whole.partition('[')[0])[0]}", ""
    field, is_item, _ = path.partition("[")
    whose = "the " if field_paths.is_built_in(field) else "the model’s "
    words = _NAMES.get(field) or whose + field.rpartition(".")[2].replace("_", " ")
    return f"a part of {words}" if is_item else words, ""


def with_fields_named(
    note: Note, review: CheckedReview | None, reviews: list[CheckedReview]
) -> Document:
    """The note's body. `review` is the one that the note names, if that is among `reviews`."""
    body = note.body
    for path in (*note.redact, *note.allow):
        code = f"<code>{escape(path)}</code>"
        if code not in body.html:
            continue
        key = note.pins.get(path, path)
        matches = (r.matched_rules.get(key) for r in ([review] if review else reviews))
        words, anchor = _name(next(filter(None, matches), path))
        link = f'<a href="{urls.ROOT}{urls.paper(note.paper)}#{anchor}">{words}</a>'
        html = link if anchor else words
        body = replace(
            body,
            html=body.html.replace(code, html),
            email_html=body.email_html.replace(code, html),
        )
    return body
