"""A text that may quote, as words: which they are, and which of them stand in quotation marks."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from site_builder.screening.redaction import copies
from site_builder.screening.redaction.phrases import RUN_LENGTH, Words, runs_of

EVERY_PAPER = "*"  # what an issue is about
_SHORTEST_CLUE = 12  # characters of the piece by which a quotation with gaps is looked up
# Text in any kind of quotation marks, lines that start with Markdown's ">", or a text's title.
_AS_QUOTED = re.compile(
    r'[“„][^“”]*[”“]|"[^"]*"|‘(?:[^‘’]|’(?=\w))*’|«[^«»]*»|(?<!\w)\'(?:[^\']|\'(?=\w))*\''
    r"|(?:^ *>.*\n?)+|\A\s*# .*",
    re.M,
)
# Where a quotation leaves words out, or has the quoter's own: "...", "[the paper]", "[t]his".
_OMISSION = re.compile(r"…|\. ?\. ?\.|(?<!\w)\w*+\[[^\[\]\n]{0,80}\](?![(\[])\w*")
# A word, or markup that readers do not see as words: a link's address, a footnote, an entity, the
# number of a list's item.
_TOKEN = re.compile(
    rf"\]\([^\s()]*|\]\[\w+\]|\[\^\w+\]|&#?\w+;|\n[ \t>]*\d+[.)] |(?P<word>{copies.WORD.pattern})"
)

Range = tuple[int, int]  # counted in words


class Quoter(NamedTuple):
    """A text that may quote."""

    text: str
    about: str  # a paper's id, `EVERY_PAPER`, or empty

    def is_about(self, paper: str) -> bool:
        return self.about in (paper, EVERY_PAPER)


def is_clue(words: Words) -> bool:
    return len(words) > 1 and len(" ".join(words)) >= _SHORTEST_CLUE


class Reading:
    """The words of a text, as it is typed or as it is shown."""

    def __init__(self, quoter: Quoter, tokens: list[re.Match[str]]) -> None:
        self.quoter, self.tokens = quoter, tokens
        self.words: Words = tuple(token[0].casefold() for token in tokens)

    @cached_property
    def in_quotation_marks(self) -> list[list[Range]]:
        """For each quotation, its pieces between the omissions."""
        starts, text, found = [token.start() for token in self.tokens], self.quoter.text, []
        for quoted in _AS_QUOTED.finditer(text):
            gaps = (edge for gap in _OMISSION.finditer(text, *quoted.span()) for edge in gap.span())
            edges = [bisect_left(starts, at) for at in (quoted.start(), *gaps, quoted.end())]
            pieces = list(zip(edges[::2], edges[1::2], strict=True))
            found.append([(start, end) for start, end in pieces if start < end])
            if pieces[1:]:  # the brackets may be the review's own
                found.append([(edges[0], edges[-1])])
        return found

    @cached_property
    def quoted_words(self) -> set[int]:
        return {n for pieces in self.in_quotation_marks for own in pieces for n in range(*own)}

    def of(self, piece: Range) -> Words:
        return self.words[slice(*piece)]

    def clues(self) -> Iterator[Words]:
        """A passage that is not singled out can be quoted only if it has one of these."""
        yield from runs_of(self.words)
        pieces = (self.of(piece) for own in self.in_quotation_marks for piece in own)
        yield from (words for words in pieces if len(words) < RUN_LENGTH and is_clue(words))


def readings_of(quoter: Quoter) -> list[Reading]:
    typed = list(copies.WORD.finditer(quoter.text))
    shown = [token for token in _TOKEN.finditer(quoter.text) if token["word"]]
    both = (shown,) if len(shown) == len(typed) else (shown, typed)
    return [Reading(quoter, tokens) for tokens in both]
