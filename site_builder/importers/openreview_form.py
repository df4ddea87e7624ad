"""A review form of OpenReview. Each venue has its own, so a field that is not known is kept too."""

import re
from textwrap import dedent

from site_builder.importers import values
from site_builder.importers.draft import Draft, Rating
from site_builder.importers.openreview_note import Note
from site_builder.model import vocabulary
from site_builder.model.review import Comment

_OVERALL = ("overall", "rating", "overall_rating", "overall_recommendation", "recommendation")
_SUMMARIES = ("summary", "summary_of_the_paper", "paper_summary")
_PARTS = ("soundness", "presentation", "contribution")
_PARTS_SINCE_2025 = ("quality", "clarity", "significance", "originality")
_SCORED = (*_OVERALL, *_PARTS, *_PARTS_SINCE_2025, "confidence")
# A note does not hold its form. By venue, the top of the overall scale; the parts are out of 4.
_SCALES = (
    (re.compile(r"(?:Agents4Science|NeurIPS\.cc)/2025/Conference"), 6),
    (re.compile(r"(?:NeurIPS\.cc/202[1-4]|ICLR\.cc/202[1-6])/Conference"), 10),
)
_SCORE = re.compile(r"(\d{1,3}(?:\.\d+)?)(?:(: *| )(.{1,400}))?")
_ITEM = re.compile(r"^(?:[-*+]|(\d+)[.)]) +", re.MULTILINE)


def draft_of(note: Note, paper: str, out_of: int | None) -> Draft:
    reviewer = note.signatures[0].rpartition("/")[2]
    draft = Draft("OpenReview", paper, reviewer, created=note.created, license=note.license)
    top = next((top for venue, top in _SCALES if venue.fullmatch(note.venue)), None)
    scales = {"confidence": 5} | dict.fromkeys((*_PARTS, *_PARTS_SINCE_2025), 4) if top else {}
    scores = {key: found for key in note.content if (found := _score(key, note.content[key]))}
    overall = next((key for key in _OVERALL if key in scores), "")
    for key, value in note.content.items():
        if key not in scores:
            _add_text(draft, key, values.texts(key, value))
    worded = [f"{vocabulary.label(key)} {found[0]}" for key, found in scores.items() if found[3]]
    draft.add("The scores in words", worded)
    for key, found in scores.items():
        score, heading = float(found[1]), vocabulary.label(key)
        is_repeat = overall and key.endswith("_score") and found[0] == scores[overall][0]
        if key == overall:
            draft.overall = _rating(key, score, out_of or top)
        elif score and not is_repeat:  # a machine that gives no such score leaves 0
            draft.ratings[heading] = _rating(key, score, scales.get(key))
    return draft


def _rating(key: str, score: float, out_of: int | None) -> Rating:
    if out_of and score > out_of:
        raise values.wrong(key, f"{score:g} is off its scale, which ends at {out_of}")
    return Rating(score, out_of)


def _score(key: str, value: object) -> re.Match[str] | None:
    """As in 6, "3 good" and "6: marginally above the threshold"."""
    found = _SCORE.fullmatch(str(value).strip())
    if found and found[2] and key not in _SCORED:
        return found if ":" in found[2] and key not in ("weaknesses", "questions") else None
    return found


def _add_text(draft: Draft, key: str, texts: list[str]) -> None:
    texts = [text for text in texts if not _is_signature(text, draft.reviewer)]
    if key in _SUMMARIES and not draft.summary:
        draft.summary = "\n\n".join(texts)
    elif key == "weaknesses":
        draft.comments = [Comment(comment=item) for text in texts for item in _items(text)]
    else:
        draft.add(vocabulary.label(key), texts)


def _is_signature(text: str, reviewer: str) -> bool:
    """A placeholder that only names the reviewer, as "Summary by AIRev 1" does."""
    name = re.sub(r"^(?:summary|review) (?:by|from) |[\W_]", "", text[:200].casefold())
    return name in {re.sub(rf"{cut}[\W_]", "", reviewer.casefold()) for cut in ("", "^reviewer|")}


def _items(markdown: str) -> list[str]:
    """A text that is one list and nothing else gives a comment for each item."""
    starts = [line for line in markdown.split("\n") if line[:1].strip()]
    markers = [_ITEM.match(line) for line in starts]
    numbers = [found and found[1] for found in markers]
    in_order = not any(numbers) or numbers == [str(at + 1) for at in range(len(starts))]
    if not (all(markers) and in_order and _ITEM.match(markdown)):
        return [markdown]
    items = (item.partition("\n") for item in _ITEM.split(markdown)[2::2])
    return [f"{first}\n{dedent(rest)}".strip() for first, _, rest in items]
