"""Reads the fields of an OpenReview review into a draft.

Each venue has its own review form, so a field that is not known here is kept too.
"""

import re
from textwrap import dedent

from site_builder.importers import values
from site_builder.importers.draft import Draft, Rating
from site_builder.importers.openreview_note import ForumNote
from site_builder.model import vocabulary
from site_builder.model.review import Comment

_OVERALL_KEYS = ("overall", "rating", "overall_rating", "overall_recommendation", "recommendation")
_SUMMARY_KEYS = ("summary", "summary_of_the_paper", "paper_summary")
_ASPECTS = ("soundness", "presentation", "contribution")
_ASPECTS_SINCE_2025 = ("quality", "clarity", "significance", "originality")
_SCORE_KEYS = (*_OVERALL_KEYS, *_ASPECTS, *_ASPECTS_SINCE_2025, "confidence")
# A note does not give its scales, so these are their tops at the venues that are known.
_OVERALL_SCALES = (
    (re.compile(r"(?:Agents4Science|NeurIPS\.cc)/2025/Conference"), 6),
    (re.compile(r"(?:NeurIPS\.cc/202[1-4]|ICLR\.cc/202[1-6])/Conference"), 10),
)
_OTHER_SCALES = {"confidence": 5} | dict.fromkeys((*_ASPECTS, *_ASPECTS_SINCE_2025), 4)
# The groups are the number, the separator and the words, as in "6: marginally above".
_SCORE = re.compile(r"(\d{1,3}(?:\.\d+)?)(?:(: *| )(.{1,400}))?")
_ITEM = re.compile(r"^(?:[-*+]|(\d+)[.)]) +", re.MULTILINE)


def draft_of(note: ForumNote, paper: str, out_of: int | None) -> Draft:
    reviewer = note.signatures[0].rpartition("/")[2]
    draft = Draft("OpenReview", paper, reviewer, created=note.created, license=note.license)
    venue_top = next((top for venue, top in _OVERALL_SCALES if venue.fullmatch(note.venue)), None)
    scales = _OTHER_SCALES if venue_top else {}
    scores = {key: match for key in note.content if (match := _score(key, note.content[key]))}
    overall_key = next((key for key in _OVERALL_KEYS if key in scores), "")
    for key, value in note.content.items():
        if key not in scores:
            _add_text(draft, key, values.texts(key, value))
    scores_in_words = [
        f"{vocabulary.label(key)} {match[0]}" for key, match in scores.items() if match[3]
    ]
    draft.add("The scores in words", scores_in_words)
    for key, match in scores.items():
        score, heading = float(match[1]), vocabulary.label(key)
        is_repeat = overall_key and key.endswith("_score") and match[0] == scores[overall_key][0]
        if key == overall_key:
            draft.overall = _rating(key, score, out_of or venue_top)
        elif score and not is_repeat:  # a machine that gives no such score leaves 0
            draft.ratings[heading] = _rating(key, score, scales.get(key))
    return draft


def _rating(key: str, score: float, out_of: int | None) -> Rating:
    if out_of and score > out_of:
        raise values.field_error(key, f"{score:g} is off its scale, which ends at {out_of}")
    return Rating(score, out_of)


def _score(key: str, value: object) -> re.Match[str] | None:
    """The match of `_SCORE` if the value is a score, such as 6, "3 good" or "6: above average"."""
    match = _SCORE.fullmatch(str(value).strip())
    # Prose can start with a number too, so an unknown field needs the colon to count as a score.
    if match and match[2] and key not in _SCORE_KEYS:
        return match if ":" in match[2] and key not in ("weaknesses", "questions") else None
    return match


def _add_text(draft: Draft, key: str, texts: list[str]) -> None:
    texts = [text for text in texts if not _is_signature(text, draft.reviewer)]
    if key in _SUMMARY_KEYS and not draft.summary:
        draft.summary = "\n\n".join(texts)
    elif key == "weaknesses":
        draft.comments = [Comment(comment=item) for text in texts for item in _list_items(text)]
    else:
        draft.add(vocabulary.label(key), texts)


def _is_signature(text: str, reviewer: str) -> bool:
    """Whether the text only names the reviewer, as the placeholder "Summary by AIRev 1" does."""
    name = re.sub(r"^(?:summary|review) (?:by|from) |[\W_]", "", text[:200].casefold())
    full_name = re.sub(r"[\W_]", "", reviewer.casefold())
    short_name = re.sub(r"^reviewer|[\W_]", "", reviewer.casefold())
    return name in (full_name, short_name)


def _list_items(markdown: str) -> list[str]:
    """The items of a text that is one list and nothing else. Any other text is a single item."""
    unindented = [line for line in markdown.split("\n") if line[:1].strip()]
    markers = [_ITEM.match(line) for line in unindented]
    numbers = [marker and marker[1] for marker in markers]
    in_order = not any(numbers) or numbers == [str(index + 1) for index in range(len(unindented))]
    if not (all(markers) and in_order and _ITEM.match(markdown)):
        return [markdown]
    # `split` gives what precedes the list, and then each item's number and text in turn.
    items = (item.partition("\n") for item in _ITEM.split(markdown)[2::2])
    return [f"{first}\n{dedent(rest)}".strip() for first, _, rest in items]
