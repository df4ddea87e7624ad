"""The form of a rule for charges. docs/charges.md describes their kinds.

`check.py` looks for a rule's cues, and tries the rule's pattern on each sentence that has one.
The sentence is then in lower case, without emphasis, quotation marks or hyphens.
"""

from typing import NamedTuple


class ChargeKind(NamedTuple):
    name: str
    subjects: str  # a pattern for the keywords or the claim of a paper that studies such conduct
    is_often_a_topic: bool = True  # reviews of any paper may discuss it without making a charge


class ChargeRule(NamedTuple):
    kind: ChargeKind
    # Parts of words that are quick to search for, with spaces between them; "_" is a word's end.
    # Each lies within one word, so that no spacing or emphasis can hide it.
    cues: str
    pattern: str  # matches a sentence that makes the charge
    near: str = ""  # if a cue is common: a pattern that must match the start of a word close by
    innocent: str = ""  # phrases in which the same words mean something else
    unless: str = ""  # words that make the whole sentence innocent, wherever they stand
    is_of_a_lack: bool = False  # the charge is itself a negation, such as "no consent was given"
