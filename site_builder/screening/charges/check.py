"""Spots text that charges a paper's authors with misconduct.

It matches English phrasing, so it narrows the editor's reading and cannot replace it.

Each rule has "cues", which are parts of words such as "plagiar", and a pattern. A review's texts
are joined and searched for the cues, which is quick. Only a sentence with a cue is then matched
against that rule's pattern.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import accumulate, chain, takewhile
from operator import itemgetter
from typing import NamedTuple

from site_builder.screening.charges import (
    bad_faith,
    ethics,
    fabrication,
    images,
    insults,
    publishing,
    steering,
    suspicion,
    unreal_work,
    wording,
)
from site_builder.screening.charges.rule import ChargeRule
from site_builder.steps import Steps, alone
from site_builder.text import sentences

_NEAR = 70  # how far from its cue a rule's `near` pattern may match
_REACH = 600  # a sentence is read no further from its cue, which keeps the time linear
# Tables for `translate`. These two also put letters in lower case.
_ONLY_LETTERS = bytes(byte if bytes([byte]).isalpha() else 32 for byte in range(256)).lower()
_NO_HYPHENS = bytes.maketrans(b"-", b" ").lower()
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("“”«»\xad\u200b", "")
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("\u2010\u2011", " ")
    | dict.fromkeys("–—", ", ")
)
_QUOTES = re.compile(r"'(?:(?!\w)|(?<!\w'))")  # but not an apostrophe inside a word
_FAMILIES = (
    steering,
    publishing,
    fabrication,
    unreal_work,
    images,
    bad_faith,
    ethics,
    insults,
    suspicion,
)
_compiled = cache(re.compile)


class Accusation(NamedTuple):
    kind: str
    sentences: list[str]  # as they were typed


@cache
def _at_a_word(pattern: str) -> re.Pattern[bytes]:
    return re.compile(f" (?:{pattern})".encode())


@cache
def _rules_by_cue() -> dict[bytes, list[ChargeRule]]:
    rules = defaultdict(list)
    for rule in (rule for family in _FAMILIES for rule in family.RULES):
        for cue in rule.cues.split():
            rules[cue.replace("_", " ").encode()].append(rule)
    return rules


@cache
def _cue_finder() -> Callable[[bytes], list[tuple[int, bytes]]]:
    from site_builder.screening.charges.cues import Cues  # numpy is slow to import

    return Cues(_rules_by_cue()).find


def prepare() -> None:
    """Sets up the search for cues, which the first review would otherwise wait for."""
    _cue_finder()
    for rule in chain.from_iterable(_rules_by_cue().values()):
        _at_a_word(rule.near)


def _cues(texts: list[str]) -> Steps[list[tuple[int, ChargeRule]]]:
    """The offset of each cue among the texts, joined by spaces, and a rule that it belongs to."""
    # Each character becomes one byte. A space stands before the first text too.
    words = " ".join(["", *texts, ""]).encode("ascii", "replace").translate(_ONLY_LETTERS)
    found, rules = sorted(_cue_finder()(words)), _rules_by_cue()
    yield
    return [
        (at, rule)
        for at, cue in found
        for rule in rules[cue]
        if not rule.near or _at_a_word(rule.near).search(words, at - _NEAR, at + _NEAR)
    ]


def _plain(sentence: str) -> str:
    """The sentence as the patterns expect it: in lower case, with no emphasis, quote or hyphen."""
    text = sentence.encode().translate(_NO_HYPHENS, b'*_`"').decode()
    if not text.isascii():
        text = text.translate(_TYPOGRAPHY)
    if "'" in text:
        text = _QUOTES.sub("", text.replace("n't", " not"))
    return " ".join(text.split())


def _own_assertions(sentence: str, rule: ChargeRule) -> str:
    """The sentence without its innocent phrases, its denials and what it says of the topic."""
    rest = _compiled(rule.innocent).sub(";", sentence) if rule.innocent else sentence
    if not rule.is_of_a_lack and _compiled(wording.NEGATION).search(f" {rest}"):
        rest = _compiled(wording.DENIED).sub(";", rest)
    if rule.kind.is_often_a_topic and not _compiled(wording.ACCUSING).search(sentence):
        rest = _compiled(wording.TOPIC).sub(";", rest)
    return rest


@lru_cache(maxsize=1024)  # a field with a charge is read again, sentence by sentence
def _makes_charge(sentence: str, rule: ChargeRule, about: str) -> bool:
    charge = _compiled(rule.pattern).search
    if not charge(sentence) or (rule.unless and _compiled(rule.unless).search(sentence)):
        return False
    rest = _own_assertions(sentence, rule)
    if rest != sentence and not charge(rest):
        return False
    # In the review of a paper that studies plagiarism, say, the sentence must point at the paper.
    is_subject = _compiled(rule.kind.subjects).search(about.lower())
    return not is_subject or bool(_compiled(wording.THIS_PAPER).search(rest))


def _charging_sentences(
    text: str, cues: list[tuple[int, ChargeRule]], about: str
) -> Iterator[tuple[int, int, str]]:
    """The start and end of each sentence that makes a charge, and the kind of charge.

    A sentence with a stop in doubt is read both whole and in parts. Whole, it has its subject after
    "J. Smith". In parts, a denial before "Appendix B." does not hide what follows.
    """
    cuts = list(takewhile(lambda offsets: offsets[0] <= cues[-1][0], sentences.cuts(text)))
    already_read: dict[str, range] = {}  # for each rule, so that two cues close by cost one match
    for at, rule in cues:
        if at in already_read.get(rule.pattern, ()):
            continue
        offsets = cuts[bisect_right(cuts, at, key=itemgetter(0)) - 1]
        after = bisect_right(offsets, at)
        low, high = at - _REACH, at + _REACH
        whole = max(offsets[0], low), min(offsets[-1], high)
        part = max(offsets[after - 1], low), min(offsets[after], high)
        already_read[rule.pattern] = range(at, min(part[1], at + _REACH // 2))
        if any(_makes_charge(_plain(text[slice(*span)]), rule, about) for span in {whole, part}):
            yield *whole, rule.kind.name


def find_charges(texts: list[str], about: str) -> dict[str, Accusation]:
    """Each text that makes a charge, with that charge. `about` tells the paper's subject."""
    return alone(find_charges_in_steps(texts, about))


def find_charges_in_steps(texts: list[str], about: str) -> Steps[dict[str, Accusation]]:
    rules_to_try = yield from _cues(texts)
    yield
    starts = list(accumulate([len(text) + 1 for text in texts], initial=1))
    cues_by_text = defaultdict(list)
    for at, rule in rules_to_try:
        index = bisect_right(starts, at + 1) - 1  # a cue may start with the space before its word
        cues_by_text[index].append((max(at - starts[index], 0), rule))
    found: dict[str, Accusation] = {}
    for text, cues in {texts[index]: cues_by_text[index] for index in sorted(cues_by_text)}.items():
        last_end = 0
        for start, end, kind in sorted(_charging_sentences(text, cues, about)):
            if start >= last_end:  # or another rule has found the same sentence
                accusation = found.setdefault(text, Accusation(kind, []))
                accusation.sentences.append(text[start:end].strip())
                last_end = end
    return found


def charged_sentences(text: str, about: str) -> list[str]:
    found = find_charges([text], about)
    return found[text].sentences if found else []
