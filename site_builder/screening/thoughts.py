"""A reasoning model's thoughts are no part of its review, and may repeat the confidential remarks.

They are left out only after the review's id, its digests and its pins have been taken from the
record as it is, because editors have stored those.
"""

from collections import defaultdict
from collections.abc import Iterator

from site_builder.model import vocabulary
from site_builder.model.review import CONTINUED, MAY_HOLD_COMMENTS, Review
from site_builder.problems import Problem
from site_builder.records import field_paths
from site_builder.text import think_tags
from site_builder.text.think_tags import Span

_BREAK = "\n\n"


def _answers(review: Review, texts: dict[str, str]) -> list[list[str]]:
    """The paths of each text that the model wrote in one go, in its order.

    An import cuts a text into paragraphs and comments, so a block may span several fields.
    """
    origin, by_heading = review.review_digest, defaultdict(list)
    comments = [p for p in texts if p.endswith("].comment") and field_paths.is_built_in(p)]
    # Only OpenReview's comments were cut out of one text.
    comments = comments if origin.is_markdown else []
    were_inside = origin.major_heading or origin.minor_heading
    heading = ""
    for number, passage in enumerate(origin.passages):
        heading = passage.section or heading
        if passage.text:
            by_heading[heading].append(f"review_digest.passages[{number}].text")
    holders = (own.removesuffix(CONTINUED) for own in by_heading if were_inside)
    holder = next(filter(MAY_HOLD_COMMENTS.search, holders), "the comments alone")
    by_heading[holder] += comments + by_heading.pop(holder + CONTINUED, [])
    joined = {path for paths in by_heading.values() for path in paths}
    return [*by_heading.values(), *([path] for path in texts if path not in joined)]


def _blocks(review: Review, texts: dict[str, str]) -> Iterator[tuple[str, Span]]:
    for paths in _answers(review, texts):
        blocks, offset = think_tags.blocks(_BREAK.join(map(texts.__getitem__, paths))), 0
        blocks.reverse()
        for path in paths:
            end = offset + len(texts[path])
            while blocks and blocks[-1][0] < end:
                yield path, (max(blocks[-1][0] - offset, 0), min(blocks[-1][1], end) - offset)
                if blocks[-1][1] > end:
                    break
                blocks.pop()
            offset = end + len(_BREAK)


class Thoughts:
    """Those of one review, which most often has none."""

    def __init__(self, typed: Review) -> None:
        self.typed, self.typed_texts = typed, field_paths.texts(typed)
        self.blocks: dict[str, list[Span]] = {}  # by path
        if any("<" in text and think_tags.TAG.search(text) for text in self.typed_texts.values()):
            for path, block in _blocks(typed, self.typed_texts):
                if path not in ("id", "arxiv_id"):
                    self.blocks.setdefault(path, []).append(block)
        self._rest = {path: self._field_without(path) for path in self.blocks}
        self.review = field_paths.changed(typed, self._rest) if self._rest else typed

    def _field_without(self, path: str) -> str:
        text = think_tags.without(self.typed_texts[path], self.blocks[path])
        text = vocabulary.canonical(path, text) if path in vocabulary.KNOWN else text
        return text or (vocabulary.NO_VERDICT if path == "verdict" else "")

    def rest_of(self, path: str, words: str) -> str:
        """What is left of some words of a field, such as a sentence that begins in a block."""
        if path not in self.blocks or words in self._rest[path]:
            return words
        start = self.typed_texts[path].find(words)
        inside = ((low - start, high - start) for low, high in self.blocks[path])
        spans = [(max(low, 0), high) for low, high in inside if high > 0 and low < len(words)]
        return think_tags.without(words, spans)

    def warnings(self) -> Iterator[Problem]:
        cause = "it holds the model's <think> block, which is left out"
        remedy = "have the export drop it; if the tag is meant as text, put it in backticks"
        return (Problem("warning", "thoughts", cause, remedy, path) for path in self.blocks)
