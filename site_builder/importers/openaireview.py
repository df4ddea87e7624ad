"""Imports OpenAIReview's results: one paper a file, with comments from each of several methods."""

import re
from collections import Counter
from typing import Any

from site_builder import ids
from site_builder.digests import digest
from site_builder.importers import values
from site_builder.importers.batch import REVIEW_OPTIONS, Batch, Place
from site_builder.importers.draft import SUGGESTION, Draft, LocalName
from site_builder.model import vocabulary
from site_builder.model.review import Comment, Quote
from site_builder.problems import Unreadable, quoted
from site_builder.screening.redaction.copies import words_of

OPTIONS = (*REVIEW_OPTIONS, "same_papers")
REQUIRED: dict[str, str] = {}
_UNPRUNED = "progressive_original"  # the comments of "progressive", before the tool pruned them
# An arXiv id as OpenAIReview makes it from a file's name: "arxiv-2401-12345v2-pdf".
_ARXIV_SLUG = re.compile(r"(?:arxiv-?)?(\d\d(?:0[1-9]|1[0-2]))[.-]?(\d{4,5}(?:v\d+)?)(?:-?pdf)?")
_FILE_KIND = re.compile(r"\s\[(?:PDF|TEX|DOCX|MD|TXT)\]$")  # which the tool adds to a title
# Also the form that papers use for several authors: "{ann,bo}@example.org".
_EMAIL = re.compile(r"(?:\{[^{}]{1,200}\}|[\w.+-]{1,64})@(?:[a-z][a-z0-9-]*\.)+[a-z]{2,}", re.I)


def read(paths: list[str], batch: Batch) -> None:
    for path in paths:
        for place, result in batch.objects(path):
            with batch.reading(place):
                _read_result(result, place, batch)


def _paper_id(slug: str, paper_option: str | None) -> str:
    """The paper's id, with its version."""
    arxiv = _ARXIV_SLUG.fullmatch(slug)
    arxiv_id = f"{arxiv[1]}.{arxiv[2]}" if arxiv else ""
    for paper in (arxiv_id, f"openaireview/{slug}", paper_option or ""):
        if ids.parse_paper(paper):
            return paper
    cause = f"{quoted(slug)} cannot be a paper's id"
    raise values.field_error("slug", cause, "name one with --paper")


def _read_result(result: dict[str, Any], place: Place, batch: Batch) -> None:
    if "methods" not in result:
        cause = "this is no result of OpenAIReview: it has no methods"
        raise Unreadable("shape", cause, "check the format that you named")
    slug = "-".join(values.text("slug", result.get("slug")).split())
    paper = _paper_id(slug.removesuffix("_skill"), batch.options.paper)
    title = _FILE_KIND.sub("", _without_emails(values.text("title", result.get("title"))))
    methods = values.mapping("methods", result["methods"])
    if not methods:
        batch.warn(place, "empty", "its methods hold no review", "run the review again")
    drafts = {name: _draft(name, method, paper) for name, method in methods.items()}
    models = Counter((name.partition("__")[0], draft.model) for name, draft in drafts.items())
    for name, draft in drafts.items():
        kind = name.partition("__")[0]
        draft.title = title
        if draft.model:
            draft.method = kind if models[kind, draft.model] == 1 else name
        if slug.endswith("_skill"):
            draft.former_paper = f"openaireview/{slug}"
        if paper.startswith("openaireview/"):  # a file's name, such as "main"
            draft.local_name = LocalName(paper, digest(" ".join(words_of(title)))[:6].hex())
        if kind == _UNPRUNED:
            batch.left_out[f"drafts from before the tool pruned its comments ({_UNPRUNED})"] += 1
        else:
            batch.reviews.append((place, draft))


def _draft(name: str, value: object, paper: str) -> Draft:
    method = values.mapping(f"methods.{name}", value)
    model = values.text("model", method.get("model"))
    draft = Draft("OpenAIReview", paper, model or name, model)
    draft.original["feedback"] = values.texts(name, method.get("overall_feedback"))
    draft.add("Overall feedback", draft.original["feedback"])
    for comment in values.mappings(f"methods.{name}.comments", method.get("comments")):
        title, quote, explanation, severity, kind = (
            values.text(key, comment.get(key))
            for key in ("title", "quote", "explanation", "severity", "comment_type")
        )
        if not (title or quote or explanation):
            continue
        suggestion = "\n\n".join(values.texts("suggestion", comment.get("suggestion")))
        quote = _without_emails(quote)
        draft.original.setdefault("comments", []).extend((title, quote, explanation, suggestion))
        label = " · ".join(vocabulary.label(words) for words in (severity, kind) if words)
        if suggestion:
            explanation = f"{explanation}\n\n{SUGGESTION}{suggestion}".lstrip()
        is_minor = severity.strip().lower() == "minor"
        (draft.minor_comments if is_minor else draft.comments).append(Comment(title, explanation))
        (draft.minor_quotes if is_minor else draft.quotes).append(Quote(label, quote))
    return draft


def _without_emails(paper_text: str) -> str:
    return _EMAIL.sub("[e-mail address]", paper_text)
