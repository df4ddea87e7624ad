"""Arranges the values of a review's further stages for its page."""

import re
from typing import NamedTuple

from site_builder import urls
from site_builder.model import vocabulary
from site_builder.model.editorial import Note
from site_builder.model.review import Review
from site_builder.model.settings import StageTable
from site_builder.records import field_paths, stage_paths
from site_builder.screening.comment_words import comment_texts
from site_builder.screening.redaction import copies

_SPEAKS_FOR_AUTHORS = re.compile(
    r"author(?!it|i[sz]|ship)|rebut|(?<!cor)respon(?:se|d)|repl(?:y|ie[sd])", re.IGNORECASE
)
_SHORTEST_EXCERPT = 40  # characters; less may only name the comment's place in the paper
_CAPITAL_INSIDE = re.compile(r"(?<=[a-z])[A-Z](?=[a-z])")


class Node(NamedTuple):
    """A text, an object with its fields, or a list with its items."""

    text: str
    fields: list[tuple[str, "Node"]]  # each with its label
    items: list[tuple[int, "Node"]]  # each with its number in the record, from 1
    ruling: Note | None = None  # on the comment that the text repeats


class ShownStage(NamedTuple):
    anchor: str
    title: str
    is_rebuttal: bool  # whether a reader could take it for the authors' words
    content: Node


def shown_stages(
    review: Review, tables: tuple[StageTable, ...], rulings: list[Note]
) -> list[ShownStage]:
    """One for each table of which the review has a value, not counting built-in fields."""
    if not review.stage_texts:
        return []
    comments = comment_texts(review) if rulings else {}
    ruled = {_words(comments[r.comment]): r for r in rulings if r.comment in comments}
    by_named_path: dict[str, dict[str, str]] = {}
    for path, value in field_paths.leaves(review).items():
        text = stage_paths.as_text(value)
        by_named_path.setdefault(stage_paths.in_table_form(path), {})[path] = text
    shown = []
    for table in tables:
        texts = {p: t for named in table.fields for p, t in by_named_path.get(named, {}).items()}
        if texts.keys() & review.stage_texts.keys():
            is_rebuttal = bool(_SPEAKS_FOR_AUTHORS.search(" ".join((table.title, *table.fields))))
            content = _node(
                [(stage_paths.steps_of(path), text) for path, text in texts.items()], ruled
            )
            if len(set(map(stage_paths.root_of, table.fields))) == 1:
                [(_, content)] = content.fields  # the title names the stage
            anchor = f"stage-{urls.slug(table.title)}"
            shown.append(ShownStage(anchor, table.title, is_rebuttal, content))
    return shown


def _words(text: str) -> str:
    return "" if text in vocabulary.MARKS else copies.spaced(copies.words_of(text))


def _ruling_on(text: str, ruled: dict[str, Note]) -> Note | None:
    """For a text that is a ruled comment, or quotes one, or is an excerpt of one."""
    own = _words(text) if ruled else ""
    for comment, ruling in ruled.items():
        short, long = sorted((own, comment), key=len)
        if short.strip() and (short == long or (len(short) > _SHORTEST_EXCERPT and short in long)):
            return ruling
    return None


def _node(texts: list[tuple[list[str], str]], ruled: dict[str, Note]) -> Node:
    """Each text comes with the steps that remain of its path. Fields keep the table's order."""
    by_step: dict[str, list[tuple[list[str], str]]] = {}
    for steps, text in texts:
        if not steps:
            return Node(text, [], [], _ruling_on(text, ruled))
        by_step.setdefault(steps[0], []).append((steps[1:], text))
    nodes = {step: _node(below, ruled) for step, below in by_step.items()}
    fields = [(_label(step), node) for step, node in nodes.items() if step[0] != "["]
    items = [(int(step[1:-1]) + 1, node) for step, node in nodes.items() if step[0] == "["]
    return Node("", fields, sorted(items))


def _label(key: str) -> str:
    words = vocabulary.label(_CAPITAL_INSIDE.sub(lambda letter: f" {letter[0].lower()}", key))
    return words[0].upper() + words[1:]
