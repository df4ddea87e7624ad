"""Imports the AI Scientist's reviews: one review as JSON, or a CSV with a review in each row."""

import os
from collections.abc import Iterator
from typing import Any

from site_builder import ids
from site_builder.decode import file_bytes
from site_builder.importers import tables, values
from site_builder.importers.batch import REVIEW_OPTIONS, Batch, Place
from site_builder.importers.draft import Draft, Rating
from site_builder.model import vocabulary
from site_builder.model.review import Comment
from site_builder.problems import Unreadable, quoted

OPTIONS = (*REVIEW_OPTIONS, "model", "accept_from")
REQUIRED = {"model": "its files do not say which model wrote them"}
_LIST_FIELDS = ("strengths", "weaknesses", "questions", "limitations", "ethical_concerns")
# By score, the top of its scale.
_OUT_OF = {"confidence": 5} | dict.fromkeys(("soundness", "presentation", "contribution"), 4)
_OUT_OF |= dict.fromkeys(("originality", "quality", "clarity", "significance"), 4)
_KNOWN_FIELDS = {"paper_id", "summary", "overall", "decision", *_LIST_FIELDS, *_OUT_OF}
_YES_OR_NO = {"true": "Yes", "yes": "Yes", "false": "No", "no": "No"}


def read(paths: list[str], batch: Batch) -> None:
    for path in paths:
        unknown_fields: set[str] = set()
        for place, fields in _reviews(path, batch):
            unknown_fields |= fields.keys() - _KNOWN_FIELDS
            with batch.reading(place):
                draft = _draft(fields, path, batch)
                batch.reviews.append((place, draft))
                batch.describe(draft.paper, url=values.forum_address(draft.paper))
        # pandas heads its index column "Unnamed: 0", or not at all.
        named = (name for name in sorted(unknown_fields) if name and not name.startswith("unnamed"))
        if names := list(map(quoted, named)):
            cause = f"left out {', '.join(names[:10])}, which the review form does not have"
            batch.warn(Place(path), "unpublished", cause, "rename any that is misspelt")


def _reviews(path: str, batch: Batch) -> Iterator[tuple[Place, dict[str, Any]]]:
    first_bytes = b""
    with batch.reading(Place(path)):
        first_bytes = next(filter(None, map(bytes.lstrip, file_bytes.blocks(path))), b"")
    if first_bytes.startswith((b"{", b"[", b"```")):
        for place, review in batch.objects(path):
            yield place, {tables.column_name(key): value for key, value in review.items()}
    elif first_bytes:
        for place, row in tables.rows(path, {"paper_id", "summary"}, batch):
            with batch.reading(place):
                lists = (name for name in _LIST_FIELDS if name in row)
                yield place, row | {name: tables.list_or_text(name, row[name]) for name in lists}


def _paper_id(fields: dict[str, Any], path: str, has_paper_option: bool) -> str:
    """The review's own `paper_id`, or else an id made from the name of the file's folder."""
    if "paper_id" in fields:
        return values.paper_id("paper_id", fields["paper_id"])
    folder = os.path.basename(os.path.dirname(os.path.abspath(path)))
    paper = f"ai-scientist/{'-'.join(folder.split())}"
    if not (has_paper_option or ids.parse_paper(paper)):
        cause = f"its folder's name, {quoted(folder)}, cannot be a paper's id"
        raise Unreadable("identity", cause, "name the paper with --paper")
    return paper


def _rating(fields: dict[str, Any], name: str, out_of: int) -> Rating | None:
    score = values.number(name, fields.get(name))
    if score and score > out_of:
        raise values.field_error(name, f"{score:g} is off its scale, which ends at {out_of}")
    return Rating(score, out_of) if score else None


def _draft(fields: dict[str, Any], path: str, batch: Batch) -> Draft:
    if not fields.keys() & {"summary", "weaknesses", "overall"}:
        cause = "this is no review of the AI Scientist: it has no Summary, Weaknesses or Overall"
        raise Unreadable("shape", cause, "check the format that you named")
    model, paper = batch.options.model or "", _paper_id(fields, path, bool(batch.options.paper))
    draft = Draft("The AI Scientist", paper, reviewer=model, model=model)
    draft.summary = "\n\n".join(values.texts("summary", fields.get("summary")))
    draft.verdict = vocabulary.canonical("verdict", values.text("decision", fields.get("decision")))
    draft.overall = _rating(fields, "overall", 10)
    for name, out_of in _OUT_OF.items():
        if rating := _rating(fields, name, out_of):
            draft.ratings[vocabulary.label(name)] = rating
    for name in _LIST_FIELDS:
        texts, heading = values.texts(name, fields.get(name)), vocabulary.label(name)
        if name == "weaknesses":
            draft.comments = [Comment(comment=text) for text in texts]
        elif name == "ethical_concerns" and (answer := _YES_OR_NO.get("".join(texts).lower())):
            draft.ratings[heading] = Rating(answer)
        else:
            draft.add(heading, texts)
    return draft
