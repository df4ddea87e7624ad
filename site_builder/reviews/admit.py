"""The one way in for a record: read, check, redact. No other code sees what this removes."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from xxhash import xxh3_128_digest

from site_builder import ids
from site_builder.model import vocabulary
from site_builder.model.card import Card, Keywords
from site_builder.model.review import Review
from site_builder.model.value import Value
from site_builder.problems import Problem, quoted
from site_builder.reviews import cards, field_paths, records
from site_builder.reviews.charges import charges_in
from site_builder.reviews.derived_id import derived_id
from site_builder.reviews.redaction import redacted
from site_builder.text import prose


class RedactionRule(Value, frozen=True):
    """The part of a note that bears on a review's text."""

    review: str
    redact: tuple[str, ...]
    allow: tuple[str, ...]


class Policy(Struct, frozen=True):
    withhold: bool
    rules: dict[str, tuple[RedactionRule, ...]]  # by paper


class StoredReview(Struct, frozen=True, array_like=True, gc=False):
    review: Review
    # The HTML of its texts with maths. Checking a formula renders it, and once is enough.
    typeset: dict[str, str]


class CheckedRecord(Value, frozen=True):
    """What came of one record."""

    problems: tuple[Problem, ...]
    card: Card | None = None
    keywords: Keywords = Keywords()
    gist: str = ""  # its summaries, so that an index of those needs no whole review
    content: bytes = b""  # digest of all that it says, but for its id
    id_is_derived: bool = False
    rules: tuple[RedactionRule, ...] = ()  # those it was read under
    absent: tuple[str, ...] = ()  # fields that those name and that it lacks


def admit(data: bytes, policy: Policy) -> tuple[CheckedRecord, bytes]:
    """The outcome, and the review as it may be published, packed for the cache."""
    review, problems = records.read_record(data)
    if review is None:
        return CheckedRecord(tuple(problems)), b""
    content = xxh3_128_digest(msgspec.msgpack.encode(replace(review, id="")))
    if id_is_derived := not review.id:
        review = replace(review, id=derived_id(review))
    rules = policy.rules.get(review.arxiv_id, ())
    own = [rule for rule in rules if ids.names_review(rule.review, review.id)]
    redact = [path for rule in own for path in rule.redact]
    allow = [path for rule in own for path in rule.allow]
    absent = _absent(review, redact + allow)
    if redact:
        review = redacted(review, redact, vocabulary.REMOVED)
    strings = field_paths.strings(review)
    if charges := _charges(review, strings, allow):
        problems += _charge_warnings(review, charges, policy.withhold)
        if policy.withhold:
            review = redacted(review, list(charges), vocabulary.WITHHELD)
            strings = field_paths.strings(review)
    typeset, unrendered = prose.typeset(strings)
    for path, text in field_paths.texts(review) if unrendered else ():
        problems += (maths_warning(formula, path) for formula in unrendered.get(text, ())[:3])
    packed = msgspec.msgpack.encode(StoredReview(review, typeset))
    withheld = policy.withhold and bool(charges)
    checked = CheckedRecord(
        problems=tuple(problems),
        card=cards.card_of(
            review, xxh3_128_digest(packed), redacted=bool(redact), withheld=withheld
        ),
        keywords=cards.keywords_of(review),
        gist=f"{review.one_line_summary} {review.pith_extraction.feed_subtitle}",
        content=content,
        id_is_derived=id_is_derived,
        rules=rules,
        absent=absent,
    )
    return checked, packed


def _absent(review: Review, named: list[str]) -> tuple[str, ...]:
    paths = [path for path, _ in field_paths.leaves(review)] if named else []
    return tuple(
        name for name in named if not any(field_paths.covers(name, path) for path in paths)
    )


def _charges(review: Review, strings: list[str], allow: list[str]) -> dict[str, str]:
    explained = review.pith_extraction
    about = " ".join((*explained.keywords, explained.feed_headline, explained.headline))
    charged = charges_in(strings, about)
    return {
        field_paths.as_named(path): charged[text]
        for path, text in (field_paths.texts(review) if charged else ())
        if text in charged and not any(field_paths.covers(name, path) for name in allow)
    }


def _charge_warnings(review: Review, charges: dict[str, str], withheld: bool) -> list[Problem]:
    state = "is withheld" if withheld else "is published"
    remedy = "read it, then list it under redact or allow in a note"
    warnings = [
        Problem("warning", "charge", f"may allege misconduct ({kind}), and {state}", remedy, path)
        for path, kind in charges.items()
    ]
    start = msgspec.json.encode(review.id[:8]).decode()
    paths = ", ".join(f'"{path}"' for path in charges)
    note = (
        f'+++\npaper = "{review.arxiv_id}"\nkind = "note"\nreview = {start}\n'
        f"redact = [{paths}]\nallow = []\n+++"
    )
    last = replace(warnings.pop(), remedy=f"{remedy}, such as this one for notes/:", paste=note)
    return [*warnings, last]


def maths_warning(formula: str, field: str = "") -> Problem:
    cause = f"the formula {quoted(formula)} is refused or not valid TeX, and is shown as typed"
    return Problem("warning", "maths", cause, "correct it, or leave it so", field)
