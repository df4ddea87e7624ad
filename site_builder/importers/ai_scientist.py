"""Imports the AI Scientist's reviews: one review as JSON, or a CSV with a review in each row."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from site_builder import ids
from site_builder.decode import file_bytes
from site_builder.importers import idea_names, tables, values
from site_builder.importers.batch import REVIEW_OPTIONS, Batch, Place
from site_builder.importers.draft import Draft, LocalName, Rating
from site_builder.model import vocabulary
from site_builder.model.review import Comment
from site_builder.problems import Unreadable, quoted

OPTIONS = (*REVIEW_OPTIONS, "model", "accept_from", "same_papers")
REQUIRED = {"model": "its files do not say which model wrote them"}
_LIST_FIELDS = ("strengths", "weaknesses", "questions", "limitations", "ethical_concerns")
_OVERALL_OUT_OF = 10
# By score, the top of its scale.
_OUT_OF = {"confidence": 5} | dict.fromkeys(("soundness", "presentation", "contribution"), 4)
_OUT_OF |= dict.fromkeys(("originality", "quality", "clarity", "significance"), 4)
_KNOWN_FIELDS = {"paper_id", "summary", "overall", "decision", *_LIST_FIELDS, *_OUT_OF}
_YES_OR_NO = {"true": "Yes", "yes": "Yes", "false": "No", "no": "No"}
_FOLDER_OF_REVIEWS = re.compile(r"(?:ai[ _-]?)?reviews?", re.IGNORECASE)  # inside a paper's folder


def read(paths: list[str], batch: Batch) -> None:
    for path in paths:
        unknown_fields: set[str] = set()
        with_bare_id = []
        for place, fields in _reviews(path, batch):
            unknown_fields |= fields.keys() - _KNOWN_FIELDS
            with batch.reading(place):
                draft = _draft(fields, place, batch)
                if "paper_id" not in fields:
                    _name_after_folder(draft, path, batch)
                elif "/" in str(fields["paper_id"]):
                    batch.describe(draft.paper, url=values.forum_address(draft.paper))
                else:
                    with_bare_id.append(draft)
                batch.reviews.append((place, draft))
        _tell_ids_from_names(with_bare_id, path, batch)
        # pandas heads its index column "Unnamed: 0", or not at all.
        named = (name for name in sorted(unknown_fields) if name and not name.startswith("unnamed"))
        if names := list(map(quoted, named)):
            cause = f"left out {', '.join(names[:10])}, which the review form does not have"
            batch.warn(Place(path), "unpublished", cause, "rename any that is misspelt")


def _reviews(path: str, batch: Batch) -> Iterator[tuple[Place, dict[str, Any]]]:
    first_bytes = None
    with batch.reading(Place(path)):
        first_bytes = next(filter(None, map(bytes.strip, file_bytes.blocks(path))), b"")
    if first_bytes in (b"", b"null", b"None"):
        cause = f"it holds only {first_bytes.decode()}" if first_bytes else "it is empty"
        batch.warn(Place(path), "empty", f"{cause}, as after a failed run", "run the review again")
    elif first_bytes and first_bytes.startswith((b"{", b"[", b"```")):
        for place, review in batch.objects(path):
            yield place, {tables.column_name(key): value for key, value in review.items()}
    elif first_bytes:
        for place, row in tables.rows(path, {"paper_id", "summary"}, batch, "one review as JSON"):
            with batch.reading(place):
                lists = (name for name in _LIST_FIELDS if name in row)
                yield place, row | {name: tables.list_or_text(name, row[name]) for name in lists}


def _paper_in(folder: Path) -> str:
    return f"ai-scientist/{'-'.join(folder.name.split())}"


def _name_after_folder(draft: Draft, path: str, batch: Batch) -> None:
    folder = Path(os.path.abspath(path)).parent
    if _FOLDER_OF_REVIEWS.fullmatch(folder.name):
        draft.former_paper, folder = _paper_in(folder), folder.parent
    draft.paper = _paper_in(folder)
    draft.local_name = LocalName(draft.paper, batch.scope_of(str(folder)), folder.parent.name)
    if not (batch.options.paper or ids.parse_paper(draft.paper)):
        cause = f"its folder's name, {quoted(folder.name)}, cannot be a paper's id"
        raise Unreadable("identity", cause, "name the paper with --paper")


def _tell_ids_from_names(drafts: list[Draft], path: str, batch: Batch) -> None:
    named = idea_names.papers_by_name({draft.paper for draft in drafts})
    scope, folder = batch.scope_of(path), Path(os.path.abspath(path)).parent
    for draft in drafts:
        if paper := named.get(draft.paper):
            draft.former_paper, draft.paper = draft.paper, paper
            draft.local_name = LocalName(paper, scope, folder.name)
        else:
            batch.describe(draft.paper, url=values.forum_address(draft.paper))
    if named and not batch.options.paper:
        example = min(named)
        cause = f"{len(named):,} of its ids are taken for names, as in {named[example]}"
        batch.warn(Place(path), "identity", cause, f"if that is a forum's id, write {example}")


def _sub_score(name: str, value: object, place: Place, batch: Batch) -> Rating | None:
    try:
        score = values.number(name, value)
    except Unreadable:
        if not (words := " ".join(values.texts(name, value))):
            return None
        cause = f"{name}: {quoted(words)} is not a plain score"
        batch.warn(place, "score", cause, "it is kept as the model gave it")
        return Rating(words)
    return batch.sub_score(place, name, score, _OUT_OF[name]) if score else None


def _draft(fields: dict[str, Any], place: Place, batch: Batch) -> Draft:
    if not fields.keys() & {"summary", "weaknesses", "overall"}:
        cause = "this is no review of the AI Scientist: it has no Summary, Weaknesses or Overall"
        raise Unreadable("shape", cause, "check the format that you named")
    model = batch.options.model or ""
    paper = values.paper_id("paper_id", fields["paper_id"]) if "paper_id" in fields else ""
    draft = Draft("The AI Scientist", paper, reviewer=model, model=model)
    draft.summary = "\n\n".join(values.texts("summary", fields.get("summary")))
    draft.verdict = vocabulary.canonical("verdict", values.text("decision", fields.get("decision")))
    if overall := values.number("overall", fields.get("overall")):
        if overall > _OVERALL_OUT_OF:
            raise values.off_scale("overall", overall, _OVERALL_OUT_OF)
        draft.overall = Rating(overall, _OVERALL_OUT_OF)
    for name in _OUT_OF:
        if rating := _sub_score(name, fields.get(name), place, batch):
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
