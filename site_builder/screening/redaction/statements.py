"""Whether a field's text says something of its own, so that a redaction must look for its copies.

Prose always does. A heading or a label may: "Table 2" and "HIGH" recur by chance, but
"The results in Table 2 are wrong" does not, in whatever field a tool has put it.
"""

import re
from functools import lru_cache

from site_builder.model.review import TextKind
from site_builder.records import field_paths
from site_builder.screening.charges.check import find_charges
from site_builder.screening.redaction import copies

_LONGEST_LABEL = 4  # words
_SHORT_VALUE = re.compile(r"\S++(?: \S++){0,2}(?<![.!?])")
_NUMBERED_SECTION = re.compile(r"§|(?:sub)?sec(?:tions?)?\b|appendi|\d+\.\d", re.IGNORECASE)
_VERB = re.compile(r"\b(?:is|are|was|were|has|have|does|not|cannot)\b", re.IGNORECASE)
_PLACE_WORD = re.compile(
    r".|\d\w*|[ivx]+|and|or|of|the|in|to|vs|between|main|general|overall|whole|throughout"
    r"|(?:(?:sub)?sec(?:tion)?|tab(?:le)?|fig(?:ure)?|eq(?:uation)?|algorithm|theorem|lemma|line"
    r"|proposition|page|paragraph|footnote|caption|reference|keyword|title|abstract|introduction"
    r"|related|work|background|method|methodology|dataset|experiment|experimental|setup|setting"
    r"|evaluation|discussion|limitation|conclusion|appendix|supplementary|material|author)s?"
)


def is_followed(path: str, text: str) -> bool:
    kind = field_paths.kind_of(path)
    # Nothing declares what a further stage holds, so "addressed" or "0.9" counts as a label.
    if _SHORT_VALUE.fullmatch(text) and not field_paths.is_built_in(path):
        kind = TextKind.LABEL
    return kind in (TextKind.PROSE, TextKind.NAME) or _is_statement(text, kind)


@lru_cache(maxsize=4096)
def _is_statement(text: str, kind: TextKind) -> bool:
    if find_charges([text], about=""):
        return True
    if kind is TextKind.LABEL:
        return len(text.split()) > _LONGEST_LABEL
    if _NUMBERED_SECTION.match(text) and not _VERB.search(text):
        return False
    return sum(not _PLACE_WORD.fullmatch(word) for word in copies.words_of(text)) >= 2
