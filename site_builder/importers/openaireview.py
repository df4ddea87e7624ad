"""Imports OpenAIReview's results: one paper a file, with comments from each of several methods."""

import re
from typing import Any

from site_builder import ids
from site_builder.importers import values
from site_builder.importers.batch import REVIEW_OPTIONS, Batch
from site_builder.importers.draft import Draft
from site_builder.model import vocabulary
from site_builder.model.review import Comment, Quote
from site_builder.problems import Unreadable, quoted

OPTIONS = REVIEW_OPTIONS
REQUIRED: dict[str, str] = {}
# An arXiv id as OpenAIReview makes it from a file's name: "arxiv-2401-12345v2-pdf".
_ARXIV_SLUG = re.compile(r"(?:arxiv-?)?(\d\d(?:0[1-9]|1[0-2]))[.-]?(\d{4,5}(?:v\d+)?)(?:-?pdf)?")
# Also the form that papers use for several authors: "{ann,bo}@example.org".
_EMAIL = re.compile(r"(?:\{[^{}]{1,200}\}|[\w.+-]{1,64})@(?:[a-z][a-z0-9-]*\.)+[a-z]{2,}", re.I)


def read(paths: list[str], batch: Batch) -> None:
    for path in paths:
        for place, result in batch.objects(path):
            with batch.reading(place):
                batch.reviews += ((place, draft) for draft in _drafts(result, batch))


def _paper_ids(slug: str, paper_option: str | None) -> tuple[str, str]:
    """The paper's id with its version, and without."""
    arxiv = _ARXIV_SLUG.fullmatch(slug)
    arxiv_id = f"{arxiv[1]}.{arxiv[2]}" if arxiv else ""
    for paper in (arxiv_id, f"openaireview/{slug}", paper_option or ""):
        if parsed := ids.parse_paper(paper):
            return paper, parsed[0]
    cause = f"{quoted(slug)} cannot be a paper's id"
    raise values.field_error("slug", cause, "name one with --paper")


def _drafts(result: dict[str, Any], batch: Batch) -> list[Draft]:
    if "methods" not in result:
        cause = "this is no result of OpenAIReview: it has no methods"
        raise Unreadable("shape", cause, "check the format that you named")
    slug = values.text("slug", result.get("slug"))
    paper, unversioned_id = _paper_ids("-".join(slug.split()), batch.options.paper)
    batch.describe(unversioned_id, title=_without_emails(values.text("title", result.get("title"))))
    drafts: list[Draft] = []
    for name, value in values.mapping("methods", result["methods"]).items():
        method = values.mapping(f"methods.{name}", value)
        model = values.text("model", method.get("model"))
        # Under one name, a model's second method would supersede its first.
        is_taken = any(draft.reviewer == model for draft in drafts)
        reviewer = f"{model} ({name.partition('__')[0]})" if is_taken else model or name
        draft = Draft("OpenAIReview", paper, reviewer, model)
        draft.add("Overall feedback", values.texts(name, method.get("overall_feedback")))
        for comment in values.mappings(f"methods.{name}.comments", method.get("comments")):
            _add_comment(draft, comment)
        drafts.append(draft)
    return drafts


def _add_comment(draft: Draft, comment: dict[str, Any]) -> None:
    title, quote, explanation, *kinds = (
        values.text(key, comment.get(key))
        for key in ("title", "quote", "explanation", "severity", "comment_type")
    )
    if title or quote or explanation:
        draft.comments.append(Comment(title, explanation))
        kind = " · ".join(vocabulary.label(kind) for kind in kinds if kind)
        draft.quotes.append(Quote(kind, _without_emails(quote)))


def _without_emails(paper_text: str) -> str:
    return _EMAIL.sub("[e-mail address]", paper_text)
