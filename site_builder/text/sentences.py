"""Where the sentences of a text end.

A stop may end a sentence. It is in doubt after an initial or an abbreviation, before a small letter
or a digit, and in a formula. Such a stop only divides its sentence into parts.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

# A line break before an empty line, a list item or a heading. Or a full stop, "!" or "?" with any
# closing quotes, before a space, unless it follows "e.g.", "et al." or the like. Notes number and
# pin the parts that this gives, so it never changes: a further abbreviation goes into the list.
_STOP = re.compile(
    r"[.!?\n](?:(?<=\n)(?=\s{0,8}(?:\n|[-*+#]{1,6} |\d{1,3}[.)] ))"
    r"|(?<!\n)(?<! [Ee]q\.)(?<![Ff]ig\.)(?<![Ss]ec\.)(?<![Rr]ef\.)(?<!\bal\.)(?<!\bvs\.)"
    r"(?<!\.[ge]\.)[*_\"')’”]*(?=[\s\xa0\u202f]))",
    re.ASCII,
)
_ABBREVIATIONS = frozenset(
    {"eq", "eqs", "eqn", "eqns", "figs", "secs", "sect", "refs", "tab", "tabs", "app", "appx", "ch"}
    | {"thm", "lem", "prop", "def", "cor", "alg", "vol", "no", "pp", "suppl"}
    | {"cf", "viz", "resp", "approx", "incl", "esp", "dr", "prof", "mr", "mrs", "ms", "st"}
)
_LAST_WORD = re.compile(r"(?<![\w'’])[^\W\d_]{1,6}\Z")
_NEXT_WORD = re.compile(r"\s{1,8}(\w{1,12})")
# These start a sentence whatever went before, as in "See Appendix B. The proof is wrong."
_OPENERS = frozenset(
    {"The", "This", "These", "That", "Those", "There", "It", "Its", "They", "Their", "We"}
    | {"However", "But", "Also", "In", "If", "For", "While", "Although", "Moreover", "Please"}
)
_FORMULA = re.compile(r"\$(?!\s)[^$\n]{1,500}(?<!\s)\$(?!\d)")  # but not "$5 and $6"


def _is_in_doubt(text: str, stop: re.Match[str]) -> bool:
    following = found[1] if (found := _NEXT_WORD.match(text, stop.end())) else ""
    if following[:1].islower() or following[:1].isdigit():
        return True
    if stop[0][0] != "." or following in _OPENERS:
        return False
    word = _LAST_WORD.search(text, max(stop.start() - 6, 0), stop.start())
    return word is not None and (len(word[0]) == 1 or word[0].lower() in _ABBREVIATIONS)


def cuts(text: str) -> Iterator[list[int]]:
    """For each sentence, the offsets of its start, of each stop in doubt, and of its end."""
    formulas, offsets = _FORMULA.finditer(text) if "$" in text else iter(()), [0]
    formula = next(formulas, None)
    for stop in _STOP.finditer(text):
        offsets.append(stop.end())
        while formula and formula.end() <= stop.start():
            formula = next(formulas, None)
        is_in_formula = formula and formula.start() < stop.start()
        if stop[0] == "\n" or not (is_in_formula or _is_in_doubt(text, stop)):
            yield offsets
            offsets = [stop.end()]
    yield [*offsets, len(text)]


def with_parts(text: str) -> Iterator[tuple[str, list[str]]]:
    """Each sentence as it was typed, and its parts."""
    for offsets in cuts(text):
        if sentence := text[offsets[0] : offsets[-1]].strip():
            yield sentence, [text[start:end].strip() for start, end in pairwise(offsets)]


def split(text: str) -> list[str]:
    return [sentence for sentence, _ in with_parts(text)]
