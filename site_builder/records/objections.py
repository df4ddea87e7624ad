"""Finds the sentence that stands for an imported comment or review in lists."""

import re
from collections.abc import Iterator

from site_builder.text import openreview_source, sentences

_LONGEST_SENTENCE = 400
_FENCED = re.compile(r"^ *(```|~~~).*?(?:^ *\1|\Z)", re.MULTILINE | re.DOTALL)
# A table may lack the pipes at its edges, so it is known by the row of dashes below its header.
_TABLE = re.compile(r"^.*+\n(?=[-: ]*+\|)[-:| ]++$(?:\n[^|\n]*+\|.*+)*+", re.MULTILINE)
# A line of prose: no heading, table row, quotation or rule, and without a list's marker.
_PROSE_LINE = re.compile(
    r"^(?![#\s|>]|\*\*.*\*\*:?$|.{0,40}:$|[-=*_ ]+$)(?:[-*+] +|\d+[.)] +)?(.+)", re.MULTILINE
)
_GRADE = r"(?:real|major|significant|serious|obvious|substantial|notable|critical|particular|big)"
_NO_OBJECTION = re.compile(
    r"(?:(?:overall|in general) )?(?:none|nothing(?: major| significant)?"
    r"|(?:(?:i|we|there|(?:the|this) (?:paper|work|submission)) (?:[a-z]+ ){1,2})?"
    r"(?:no|(?:not|t|cannot) (?:see|have|find|identify|notice|spot|think of)(?: any)?) "
    rf"(?:{_GRADE} (?:or )?){{0,2}}"
    r"(?:concern|weakness|issue|flaw|problem|objection|complaint)(?:e?s)?)"
    r"(?: (?:were|was|are|have been))?"
    r"(?: (?:found|noted|identified|observed|apparent|to (?:report|raise|note)|that i can see))?"
    r"(?: (?:here|at all|(?:in|with|about|for|of) (?:the|this) (?:paper|work|submission)))?"
)


def is_no_objection(text: str) -> bool:
    """Whether the text says only that there is nothing to object to: "I have no major concerns"."""
    words = " ".join(re.findall(r"[^\W_]+", text[:_LONGEST_SENTENCE].lower()))
    return len(text) <= _LONGEST_SENTENCE and _NO_OBJECTION.fullmatch(words) is not None


def prose_sentences(text: str, *, is_markdown: bool) -> Iterator[str]:
    """The sentences of the text's prose. They end before one that is too long: none is cut."""
    for line in _PROSE_LINE.finditer(_TABLE.sub("", _FENCED.sub("", text))):
        words = line[1][: 4 * _LONGEST_SENTENCE].strip()
        if is_markdown:
            words = openreview_source.as_prose(words, with_addresses=False)
        found, is_cut = sentences.split(words), len(line[1]) > 4 * _LONGEST_SENTENCE
        for number, sentence in enumerate(found, 1):
            if len(sentence) > _LONGEST_SENTENCE or (is_cut and number == len(found)):
                return
            yield sentence


def objection_in(comment: str, *, is_markdown: bool) -> str:
    """The comment's first sentence that objects to something. Empty if there is none."""
    found = prose_sentences(comment, is_markdown=is_markdown)
    return next((sentence for sentence in found if not is_no_objection(sentence)), "")
