"""Reads the fields of an OpenReview review into a draft.

Each venue has its own review form, so a field that is not known here is kept too.
"""

import re
from textwrap import dedent

from site_builder.importers import values, weaknesses
from site_builder.importers.batch import Batch, Place
from site_builder.importers.draft import Draft, Rating
from site_builder.importers.openreview_note import ForumNote
from site_builder.model import vocabulary
from site_builder.model.review import CONTINUED, MAY_HOLD_COMMENTS, Comment
from site_builder.records.objections import is_no_objection

_OVERALL_KEYS = (
    *("overall", "rating", "overall_rating", "overall_recommendation", "recommendation"),
    *("overall_assessment", "overall_score", "overall_evaluation"),
)
_SUMMARY_KEYS = ("summary", "summary_of_the_paper", "paper_summary", "summary_of_contributions")
_WEAKNESS_KEYS = ("weaknesses", "summary_of_weaknesses", "reasons_to_reject", "cons")
# The groups are the number, the separator and the words, as in "6: marginally above".
_SCORE = re.compile(r"([-+−]?\d{1,3}(?:\.\d+)?)(?:(: *| = | )(.{1,400}))?")
_ASPECTS = (
    *("soundness", "presentation", "contribution"),
    *("quality", "clarity", "significance", "originality"),
)
# A note does not give its scales, so these are their tops at the venues that are known.
_USUAL = {"confidence": 5} | dict.fromkeys(_ASPECTS, 4)
_AT_ARR = ("confidence", "soundness", "excitement", "reproducibility", "datasets", "software")
_SCALES = (
    (re.compile(r"(?:Agents4Science|NeurIPS\.cc)/2025/Conference"), 6, _USUAL),
    (re.compile(r"(?:NeurIPS\.cc/202[1-4]|ICLR\.cc/202[1-6])/Conference"), 10, _USUAL),
    (re.compile(r"aclweb\.org/ACL/ARR/.*"), 5, dict.fromkeys(_AT_ARR, 5)),
)
_ITEM = re.compile(r"^(?:[-*+]|(\d+)[.)]) +", re.MULTILINE)


def draft_of(note: ForumNote, place: Place, batch: Batch) -> Draft:
    draft = _read(note)
    known = ((top, tops) for venue, top, tops in _SCALES if venue.fullmatch(note.venue))
    venue_top, tops = next(known, (None, {}))
    if draft.overall and (top := batch.options.out_of or venue_top):
        score = float(draft.overall.value)
        if score > top:
            raise values.off_scale("overall", score, top)
        draft.overall = Rating(score, top)
    for key, top in tops.items():
        if rating := draft.ratings.get(heading := vocabulary.label(key)):
            draft.ratings[heading] = batch.sub_score(place, key, float(rating.value), top)
    return draft


def _read(note: ForumNote) -> Draft:
    """The review, with its scores on no scale yet."""
    paper, reviewer = values.paper_id("forum", note.forum), note.signatures[0].rpartition("/")[2]
    draft = Draft("OpenReview", paper, reviewer, created=note.created, license=note.license)
    draft.original = {key: values.texts(key, value) for key, value in note.content.items()}
    # Some forms spell their keys with capitals.
    matches = {key: _score(key.lower(), value) for key, value in note.content.items()}
    scores = {key: match for key, match in matches.items() if match}
    texts = {
        key: [text for text in typed if not _is_signature(text, reviewer)]
        for key, typed in draft.original.items()
        if key not in scores
    }
    weakness_keys = (key for key in texts if key.lower() in _WEAKNESS_KEYS)
    weakness_key = next((key for key in weakness_keys if texts[key]), None)
    for key, words in texts.items():
        heading = vocabulary.label(key).replace("Ai review", "AI review")
        if key.lower() in _SUMMARY_KEYS and not draft.summary:
            draft.summary = "\n\n".join(words)
        elif key == weakness_key:
            _add_weaknesses(draft, heading, words)
        elif weakness_key or not MAY_HOLD_COMMENTS.search(key):
            draft.add(heading, words)
        else:
            _add_running_text(draft, heading, words)
    by_lower_case = {key.lower(): key for key in scores}
    overall_key = next((by_lower_case[k] for k in _OVERALL_KEYS if k in by_lower_case), "")
    _add_scores(draft, scores, overall_key)
    return draft


def _score(key: str, value: object) -> re.Match[str] | None:
    """The match if the value is a score, such as 6, "3 good" or "6: above average"."""
    match = _SCORE.fullmatch(str(value).strip())
    # Prose can start with a number too, so an unknown field needs a colon or "=" to be a score.
    if match and match[2] and key not in (*_OVERALL_KEYS, *_ASPECTS, "confidence"):
        is_prose = key in (*_WEAKNESS_KEYS, "questions")
        return match if match[2].strip() and not is_prose else None
    return match


def _add_scores(draft: Draft, scores: dict[str, re.Match[str]], overall_key: str) -> None:
    in_words = [f"{vocabulary.label(key)} {match[0]}" for key, match in scores.items() if match[3]]
    draft.add("The scores in words", in_words)
    for key, match in scores.items():
        rating = Rating(float(match[1].replace("−", "-")))
        is_repeat = overall_key and key.endswith("_score") and match[0] == scores[overall_key][0]
        # A machine that gives no such score leaves a bare 0.
        is_given = rating.value or match[3]
        if key == overall_key:
            draft.overall = rating
        elif is_given and not is_repeat:
            draft.ratings[vocabulary.label(key)] = rating


def _add_weaknesses(draft: Draft, heading: str, texts: list[str]) -> None:
    items = [item for text in texts for item in _list_items(text)]
    if all(map(is_no_objection, items)):
        draft.add(heading, texts)
    else:
        draft.comments = [Comment(comment=item) for item in items]


def _add_running_text(draft: Draft, heading: str, texts: list[str]) -> None:
    """Takes the comments out of the text, if it has them under their own headings."""
    if len(texts) != 1 or draft.comments or draft.minor_comments:
        draft.add(heading, texts)
        return
    pieces = [texts[0]]  # the text before the comments, and then what follows or lies between them
    if found := weaknesses.major(pieces[0]):
        draft.major_heading = found.heading
        draft.comments = [Comment(comment=item) for item in found.items]
        pieces = [found.before, found.after]
    for index, piece in enumerate(pieces):
        if found := weaknesses.minor(piece):
            draft.minor_heading = found.heading
            draft.minor_comments = [Comment(comment=item) for item in found.items]
            pieces[index : index + 1] = found.before, found.after
            break
    before, after = pieces[0], "\n\n".join(filter(None, pieces[1:]))
    draft.add(heading, [before] if before else [])
    draft.add(heading + CONTINUED, [after] if after else [])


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
