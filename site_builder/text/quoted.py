"""Finds quotations in a review's prose, and says when two texts are the same word for word.

Only case, spaces, ligatures, quotation marks and the hyphens inside words may differ. A near match
would take "at least 3 jobs" for "at most 3 jobs".
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from xxhash import xxh3_64_hexdigest

from site_builder.text import prose

FEWEST_WORDS = 4  # two words are "found" in a wrong paper one time in twenty
_QUOTATION = re.compile(
    r'(?<![\w"])["“]([^"“”\n]{1,1000})["”](?!\w)'
    r"|(?<![\w'’)\]])['‘](?=\S)((?:[^'‘’\n]|(?<=\w)['’](?=\w)){1,1000}+)['’]"
)
# U+FFFE is what PDFium gives for a hyphen at the end of a line.
_SIGNS = str.maketrans(dict.fromkeys("‐‑‒–—−\ufffe", "-") | dict.fromkeys("\"“”'‘’`\xad", ""))
_HYPHEN_IN_WORD = re.compile(r"(?<=[^\W\d_]{2})-\s*(?=[^\W\d_]{2})")
# A number takes its sign and decimals along, so that "0.5" is not found in "-0.5" or "0.55".
_TOKEN = re.compile(r"(?:(?<![\w)])[-+±])?\.?\d+(?:[.,]\d+)*\w*|\w+|\S")
_AT_THE_ENDS = re.compile(r"\A(?: [.,;:])+(?= )|(?<= )(?:[.,;:!?] ){1,4}\Z")


class Quotation(NamedTuple):
    key: str  # a digest of `words`, by which places.jsonl knows it
    words: str  # as `comparable` gives them
    text: str
    end: int = 0  # the offset after its closing mark


def comparable(text: str) -> str:
    """The words, numbers and signs of a text, each between two spaces."""
    text = unicodedata.normalize("NFKC", text).casefold().translate(_SIGNS)
    return f" {' '.join(_TOKEN.findall(_HYPHEN_IN_WORD.sub('', text)))} "


def whole(text: str) -> Quotation | None:
    """The text as one quotation, unless it is too short to be looked for."""
    text = prose.plain(text)
    if sum(any(map(str.isalnum, word)) for word in text.split()) < FEWEST_WORDS:
        return None
    words = _AT_THE_ENDS.sub("", comparable(text))
    return Quotation(xxh3_64_hexdigest(words.encode()), words, text)


def find(text: str) -> Iterator[Quotation]:
    for match in _QUOTATION.finditer(text):
        if quotation := whole(match[1] or match[2]):
            yield quotation._replace(end=match.end())
