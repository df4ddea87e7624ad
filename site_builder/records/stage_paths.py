"""The paths that a `[[stage]]` table may name, as in `author_rebuttal.responses[].comment`."""

import re

_KEY = r"[\w-]+(?: [\w-]+)*"
_PATH = re.compile(rf"{_KEY}(?:\[\]|\.{_KEY})*")
_STEP = re.compile(r"\[\d*\]|[^.\[]+")
_INDEX = re.compile(r"\[\d+\]")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# A private key, in any stage. It is matched as lower-case words, so `costUSD` is "cost usd".
_PRIVATE = re.compile(
    r"\bconfidential|\bserious thinker|\bfun headline|\bmeta$"
    r"|\btokens\b|\btoken (?:count|usage)|^(?:raw )?usage$"
    r"|\b(?:duration|elapsed|latency)\b|\btemperature$|^(?:total |api )?costs?$|\busd\b"
)
# A key that says whom it is not for. It may only be about privacy, so the editor can still name it.
_SAYS_PRIVATE = re.compile(
    r"\b(?:private|secret|unpublished|off the record|scratchpad|think|thinking|chain of thought)\b"
    r"|\b(?:internal|hidden)\b(?! (?:validity|consistency|assumption|layer|size|state|dim))"
    r"|\bnot (?:for|to|shown|shared|visible|public|publish)|\b(?:non ?public|dont|do not|never)\b"
    r"|\b(?:to|for) (?:the )?(?:\w+ )?(?:editors?|chairs?|a[ce]s?|pcs?|committee)\b"
    r"|\b(?:editors?|chairs?|reviewers?|staff|eyes) only\b"
)
ITEMS = "[]"  # the step from a list to each of its items


def is_path(text: str) -> bool:
    return _PATH.fullmatch(text) is not None


def steps_of(path: str) -> list[str]:
    """The keys and list steps: "a.b[2].c" gives "a", "b", "[2]" and "c"."""
    return _STEP.findall(path)


def root_of(path: str) -> str:
    return steps_of(path)[0]


def in_table_form(path: str) -> str:
    """A field's path as a table names it: "a.b[2].c" gives "a.b[].c"."""
    return _INDEX.sub(ITEMS, path)


def as_text(value: object) -> str:
    """A named value as the page has it."""
    return ("Yes" if value else "No") if isinstance(value, bool) else str(value)


def words_of(key: str) -> str:
    return " ".join(_WORD.findall(key)).lower()


def is_private(key: str) -> bool:
    return _PRIVATE.search(words_of(key)) is not None


def says_private(key: str) -> bool:
    return is_private(key) or _SAYS_PRIVATE.search(words_of(key)) is not None
