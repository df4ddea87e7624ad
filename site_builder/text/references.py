"""Finds where a review's prose names a numbered place in its paper, such as "Tables 1-4".

A place is known by its label: a kind and a number, as in "table II" or "appendix A.3".
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

THEOREM_KINDS = (
    *("theorem", "lemma", "proposition", "corollary"),
    *("definition", "assumption", "remark"),
)
# Each kind as reviewers spell it. A final "s" makes any of these plural.
_SPELLINGS = {
    "section": r"(?:sub){0,2}section|(?-i:S)(?:ubs)?ect?",
    "appendix": r"appendix|appendixe|appendice|(?-i:A)pp(?:x|dx)?",
    "table": r"table|(?-i:T)ab",
    "figure": r"figure|fig",
    "equation": r"equation|eqn?",
    "algorithm": r"algorithm|algo?",
    "theorem": r"theorem|thm",
    "lemma": r"lemma|lem",
    "proposition": r"proposition|prop",
    "corollary": r"corollary|corollarie|cor",
    "definition": r"definition|defn?",
    "assumption": r"assumption",
    "remark": r"remark",
}
ROMAN = r"(?=[IVX])X{0,3}(?:IX|IV|V?I{0,3})"
_BELOW = r"(?:\.[0-9]{1,3}){0,3}"
NUMBER = rf"(?:[A-Z]\.?)?[0-9]{{1,3}}{_BELOW}|{ROMAN}{_BELOW}|[A-Z]"
_SUBSECTION = rf"({ROMAN})[-–. ]([A-H])(?:[-.]?[0-9]{{1,2}})?"  # IEEE's "III-B"
_ENDS = r"(?![\w%]|\.[0-9]|,[0-9]{3})"
_PANELS = r"(?:\([a-z](?:[-–,] ?[a-z]){0,8}\))?"
_ITEM = re.compile(
    rf"\(((?:{NUMBER})[a-z]?)\)|({_SUBSECTION}|(?:{NUMBER})(?:(?<=[0-9])[a-zA-Z])?){_ENDS}{_PANELS}"
)
_KINDS = "|".join(f"(?P<{kind}>{spelling})" for kind, spelling in _SPELLINGS.items())
_WORD = re.compile(rf"(?:(?P<sign>§§?)|\b(?i:{_KINDS})(?P<plural>[sS])?\.?(?![A-Za-z]))[ \xa0~]?")
_ANY_WORD = "(?:§|(?i:{})s?\\b)".format("|".join(_SPELLINGS.values()))
_RANGE = re.compile(r"[-–—‑]|--")
_PLURAL_RANGE = re.compile(r" ?(?:--|[-–—‑]) ?| (?:to|through) ")
_LIST = re.compile(r",? (?P<last>and|or|&) |, ?|/")
_AFTER_LISTED = re.compile(r"[-–—,.;:)\]/]| (?:and|or|&) |\s*\Z")
_LONGEST_RANGE = 30

# What joins two references that may share one source, as in "Lemma 1 and Theorem 2 of [7]".
_JOINED = re.compile(r",? (?:and|or) |, | (?:of|in) ")
_OWN = (
    rf"(?:{_ANY_WORD}|(?i:(?:(?:the|this|your) )?(?:(?:present|current|submitted|main) )?"
    r"(?:paper|manuscript|submission|text|body|pdf|supplement|appendi|method|result|experiment"
    r"|introduction|discussion|evaluation|conclusion)))"
)
_CITATION = (
    r"\[[^\]\n]{0,40}[0-9]|\(?[A-Z][\w-]+(?: (?:and|&) [A-Z][\w-]+)?,? (?:et al|\(?[12][0-9]{3})"
)
_OF_OTHER_WORK = re.compile(
    rf" ?(?:{_CITATION})|(?: \([^()\n]{{1,40}}\))?(?: of (?!{_OWN})| (?:in|from) (?!{_OWN})"
    r"(?:[\[(A-Z]|arxiv|arXiv|v[0-9]|version|refs?\b|references?\b|their\b|that\b"
    r"|(?:the |an? )?(?:authors['’] )?(?:original|cited|prior|previous|earlier|companion|other"
    r"|revised|related|[A-Z][\w-]* (?:paper|et al))))| therein"
)
_IN_OTHER_WORK = re.compile(
    r"(?:\[[^\]\n]{1,40}[,;] "
    r"|(?:[0-9]\]|et al\.?|\b[12][0-9]{3}[a-z]?\)?)(?:['’]s|[,:])? \(?(?:see )?"
    r"|\b(?!Paper|Author)[A-Z][\w-]*['’]s |\bExtended Data "
    r"|(?:[0-9]\]|et al\.?|[12][0-9]{3}\))[^.;\n]{0,80}\b(?:their|its|whose) )\Z"
)
_BEFORE_APPENDED = re.compile(r"(?i:appendix|supp(?:l|lement|lementary|lemental)?\.?|\bSI) \Z")
_AFTER_APPENDED = re.compile(r"(?i: (?:(?:in|of|from) (?:the )?|\()(?:appendi|suppl))")
_DETERMINER = re.compile(r"(?i:\b(?:the|this|that|an?|each|per|one) )\Z")
_LOOKBEHIND = 100
_ROMAN_VALUES = {"I": 1, "V": 5, "X": 10}


class Reference(NamedTuple):
    """One number as it is typed. The first of a list includes the word before it."""

    start: int
    end: int
    kind: str
    number: str
    between: tuple[str, ...] = ()  # if it ends a range, the numbers that the range leaves out
    is_appended: bool = False  # the review says that it lies in an appendix or a supplement
    follows: bool = False  # it continues the list of the reference before it


def value_of(number: str) -> int:
    """The value of an Arabic or Roman number."""
    if number.isdigit():
        return int(number)
    digits = [_ROMAN_VALUES[sign] for sign in number]
    return sum(-a if a < b else a for a, b in zip(digits, [*digits[1:], 0], strict=True))


def roman(value: int) -> str:
    units = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
    return "X" * (value // 10) + units[value % 10]


def is_roman(number: str) -> bool:
    return re.fullmatch(ROMAN, number) is not None


def spelled(number: str) -> str:
    """One spelling for "A1" and "A.1", one for "III.B" and "III-B2", and one for "2B" and "2b"."""
    if subsection := re.fullmatch(_SUBSECTION, number):
        return f"{subsection[1]}-{subsection[2]}"
    return number.lower() if number[0].isdigit() else re.sub(r"^(.)(?=[0-9])", r"\1.", number)


def find(text: str) -> list[Reference]:
    """The references in their order, less those that may mean a place in another work."""
    groups = list(_groups(text))
    found: list[Reference] = []
    first = 0
    for index, group in enumerate(groups):
        end, later = group[-1].end, groups[index + 1 : index + 2]
        if later and _JOINED.fullmatch(text, end, later[0][0].start):
            continue
        joined, first = groups[first : index + 1], index + 1
        start = joined[0][0].start
        before = text[max(0, start - _LOOKBEHIND) : start]
        if _IN_OTHER_WORK.search(before) or _OF_OTHER_WORK.match(text, end):
            continue
        is_appended = bool(_BEFORE_APPENDED.search(before) or _AFTER_APPENDED.match(text, end))
        found += (item._replace(is_appended=is_appended) for group in joined for item in group)
    return found


def _groups(text: str) -> Iterator[list[Reference]]:
    """Each word for a kind of place, with the numbers that follow it."""
    for word in _WORD.finditer(text):
        kind = next((kind for kind in _SPELLINGS if word[kind]), "section")
        if not (item := _ITEM.match(text, word.end())) or (item[1] and kind != "equation"):
            continue
        start, number = word.start(), spelled(item[1] or item[2])
        # "The algorithm 3 times" and "in the Appendix I found" name no place.
        is_lower, is_letters = word[0][0].islower(), number.isalpha()
        has_determiner = _DETERMINER.search(text, max(0, start - 6), start)
        if (is_lower and number == "I") or (has_determiner and (is_lower or is_letters)):
            continue
        is_plural = bool(word["plural"]) or word["sign"] == "§§"
        yield _with_further(text, Reference(start, item.end(), kind, number), is_plural)


def _with_further(text: str, first: Reference, is_plural: bool) -> list[Reference]:
    group, is_open = [first], is_plural
    while True:
        last = group[-1]
        dash = (_PLURAL_RANGE if is_plural else _RANGE).match(text, last.end)
        link = dash or (_LIST.match(text, last.end) if is_open else None)
        if not link or not (item := _ITEM.match(text, link.end())):
            return group
        number = spelled(item[1] or item[2])
        is_last = link.lastgroup == "last"
        # In "Tables 1-2, 3 baselines win", the 3 is no table.
        is_listed = dash or is_last or item[1] or _AFTER_LISTED.match(text, item.end())
        between = _between(last.number, number) if dash else ()
        if between is None or not is_listed or (item[1] and first.kind != "equation"):
            return group
        group.append(Reference(item.start(), item.end(), first.kind, number, between, follows=True))
        is_open = is_open and not is_last


def _between(low: str, high: str) -> tuple[str, ...] | None:
    """The numbers inside a range. None if it runs backwards, and so is no range."""
    (stem, dot, first), (high_stem, _, last) = low.rpartition("."), high.rpartition(".")
    are_roman = is_roman(first) and is_roman(last)
    if stem != high_stem or not (are_roman or (first + last).isdigit()):
        return () if low < high and low[0].isdigit() == high[0].isdigit() else None
    values = range(value_of(first), value_of(last))
    if not 0 < len(values) <= _LONGEST_RANGE:
        return None
    return tuple(f"{stem}{dot}{roman(value) if are_roman else value}" for value in values[1:])
