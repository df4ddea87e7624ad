"""The enumerations of a record. Each is open: an unknown value keeps its own words."""

import re
import unicodedata
from functools import lru_cache

SCALE = ("REJECT", "CONDITIONAL", "ACCEPT")
NO_VERDICT = "UNVERDICTED"
_VERDICTS = (*SCALE, NO_VERDICT)
KNOWN = {
    "verdict": _VERDICTS,
    "confidence": ("LOW", "MODERATE", "HIGH"),
    "correctness_risk": ("low", "medium", "high"),
    "formal_verification": ("none",),
    "discovery_kind": ("extension", "new_method", "new_application"),
    "skeptic_critique.verdict_should_be": ("UNCHANGED", *_VERDICTS),
    "skeptic_critique.agreement_with_reader": ("agree", "partial", "disagree"),
    "referee_report.recommendation": (
        *("reject", "major_revision", "minor_revision", "accept"),
        *("uncertain", "out_of_scope"),
    ),
    "desk_editor.reading_group": ("yes", "maybe", "no"),
}
AGREEMENTS = {
    "agree": "Agrees with the reader",
    "partial": "Partly agrees with the reader",
    "disagree": "Disagrees with the reader",
}
_OPPOSITE = {"REJECT": "accept", "ACCEPT": "reject"}
DERIVED = "Derived from the score"  # stands beside a verdict that is not the reviewer's own word

# What stands in a field in place of its text.
REMOVED = "[Removed by the editor]"
WITHHELD = "[Passage not shown]"  # it gives no cause, as that would hint at the charge
MARKS = (REMOVED, WITHHELD)


def _key(value: str) -> str:
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", value).strip(" .")).casefold()


@lru_cache(maxsize=1024)
def canonical(field: str, value: str) -> str:
    """The known value that this one spells in another case or spacing, or else the value itself."""
    value = " ".join(value.split())
    return next((known for known in KNOWN[field] if known.casefold() == _key(value)), value)


@lru_cache(maxsize=1024)
def label(value: str) -> str:
    """`major_revision` as "Major revision"."""
    if value == NO_VERDICT:
        return "No verdict"
    words = value.replace("_", " ").strip() or value
    return words.capitalize() if words.isupper() or words.islower() else words


def skeptic_dissents(verdict: str, should_be: str) -> bool:
    return should_be not in ("", "UNCHANGED") and _key(should_be) != _key(verdict)


def referee_dissents(verdict: str, recommendation: str) -> bool:
    return _OPPOSITE.get(verdict) == recommendation


def best_first(verdict: str) -> tuple[int, str]:
    """A sort key: Accept, Conditional, Reject, and then any other verdict."""
    return (-SCALE.index(verdict) if verdict in SCALE else 1), verdict
