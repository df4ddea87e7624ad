"""The one way in for a record: read, check, redact. No other code sees what this removes."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from xxhash import xxh3_128_digest

from site_builder.digests import digest
from site_builder.model import vocabulary
from site_builder.model.card import Card, Keywords
from site_builder.model.review import Review
from site_builder.model.value import Value
from site_builder.problems import Problem, quoted
from site_builder.reviews import cards, copies, field_paths, records, redaction, rules
from site_builder.reviews.charges import find_charges
from site_builder.reviews.cited import cited_keys
from site_builder.reviews.derived_id import derived_id
from site_builder.reviews.pins import Pins, pin_of
from site_builder.reviews.rules import PaperRules, Policy, Ruled
from site_builder.text import prose


class Charge(Value, frozen=True):
    """A field that may charge the authors with misconduct, and on which no note rules."""

    field: str
    kind: str
    pin: str
    sentence: str  # for the editor's eyes only: never in a build's messages


class StoredReview(Struct, frozen=True, array_like=True, gc=False):
    review: Review
    # The HTML of its texts with maths. Checking a formula renders it, and once is enough.
    typeset: dict[str, str]
    withheld: dict[str, str]  # by field, the charges that the review no longer holds


class CheckedRecord(Value, frozen=True):
    """What came of one record."""

    problems: tuple[Problem, ...]
    card: Card | None = None
    keywords: Keywords = Keywords()
    cited: tuple[str, ...] = ()
    gist: str = ""  # its summaries, so that an index of those needs no whole review
    comments: tuple[int, int] = (0, 0)  # how many major and minor ones it has
    charges: tuple[Charge, ...] = ()
    content: bytes = b""  # digest of all that it says, but for its id
    id_is_derived: bool = False
    rules: bytes = b""  # digest of those that it was read under
    found: tuple[str, ...] = ()  # the pins and paths of those that it has
    removed: tuple[str, ...] = ()  # the keys of the text that they take from it by name
    redacted: tuple[tuple[str, str], ...] = ()  # pin and path of each field that they change


def digest_of(paper_rules: PaperRules | None) -> bytes:
    return digest(paper_rules) if paper_rules else b""


def admit(data: bytes, policy: Policy) -> tuple[CheckedRecord, bytes]:
    """The outcome, and the review as it may be published, packed for the cache."""
    typed, problems = records.read_record(data)
    if typed is None:
        return CheckedRecord(tuple(problems)), b""
    content = digest(replace(typed, id=""))
    if id_is_derived := not typed.id:
        typed = replace(typed, id=derived_id(typed))
    paper_rules = policy.rules_for(typed.arxiv_id)
    review, ruled, removed = _under_rules(typed, paper_rules)
    redacted = _changed_fields(typed, review) if paper_rules else ()
    strings = field_paths.strings(review)
    charged = _charged(review, strings, ruled.allow, typed)
    withheld = {charge.field: text for charge, text in charged} if policy.withhold else {}
    if withheld:
        keys = set(map(copies.key_of, withheld.values()))
        review = redaction.redacted(review, withheld.keys(), keys, vocabulary.WITHHELD)
        strings = field_paths.strings(review)
    typeset, unrendered = prose.typeset(strings)
    for path, text in field_paths.texts(review) if unrendered else ():
        problems += (maths_warning(formula, path) for formula in unrendered.get(text, ())[:3])
    packed = msgspec.msgpack.encode(StoredReview(review, typeset, withheld))
    report = review.referee_report
    checked = CheckedRecord(
        problems=tuple(problems),
        card=cards.card_of(
            review, xxh3_128_digest(packed), redacted=bool(redacted), withheld=bool(withheld)
        ),
        keywords=cards.keywords_of(review),
        cited=cited_keys(review),
        gist=_gist(review),
        comments=(len(report.major_comments), len(report.minor_comments)),
        charges=tuple(charge for charge, _ in charged),
        content=content,
        id_is_derived=id_is_derived,
        rules=digest_of(paper_rules),
        found=tuple(ruled.found),
        removed=tuple(removed),
        redacted=redacted,
    )
    return checked, packed


def _gist(review: Review) -> str:
    subtitle = review.pith_extraction.feed_subtitle
    return f"{review.one_line_summary} {subtitle} {review.review_digest.summary}"


def _subject(review: Review) -> str:
    explained = review.pith_extraction
    return " ".join((*explained.keywords, explained.feed_headline, explained.headline))


def _under_rules(review: Review, paper_rules: PaperRules | None) -> tuple[Review, Ruled, set[str]]:
    if paper_rules is None:
        return review, Ruled(set(), set(), set()), set()
    ruled = rules.apply(paper_rules, review)
    passages = redaction.passages(review, ruled.redact)
    # The charge in a redacted letter is what must not come back, in whatever letter.
    charges = find_charges(passages, _subject(review)).values()
    passages += [sentence for charge in charges for sentence in charge.sentences]
    removed = set(map(copies.key_of, passages))
    if ruled.redact or paper_rules.removed:
        everywhere = removed.union(paper_rules.removed)
        review = redaction.redacted(
            review, _with_quotes(ruled.redact), everywhere, vocabulary.REMOVED
        )
    return review, ruled, removed


def _with_quotes(named: set[str]) -> set[str]:
    """An imported comment goes with the passage of the paper that it quotes."""
    comments = "referee_report.major_comments"
    quotes = {path.replace(comments, "review_digest.quotes") for path in named}
    return named | quotes | ({"review_digest.quotes"} if "referee_report" in named else set())


def _changed_fields(typed: Review, review: Review) -> tuple[tuple[str, str], ...]:
    now = dict(field_paths.leaves(review))
    changed = (leaf for leaf in field_paths.leaves(typed) if now.get(leaf[0]) != leaf[1])
    return tuple((pin_of(str(value)), field_paths.as_named(path)) for path, value in changed)


def _charged(
    review: Review, strings: list[str], allow: set[str], typed: Review
) -> list[tuple[Charge, str]]:
    """Each undecided charge, with its field's whole text."""
    found = find_charges(strings, _subject(review))
    # A pin is of the text as typed, which a redacted quotation may since have changed.
    pins = Pins(typed).by_path if found and review is not typed else {}
    charged = []
    for path, text in field_paths.texts(review) if found else ():
        if text in found and not field_paths.is_among(path, allow):
            kind, (sentence, *_) = found[text]
            pin = pins.get(path) or pin_of(text)
            charged.append((Charge(field_paths.as_named(path), kind, pin, sentence), text))
    return charged


def maths_warning(formula: str, field: str = "") -> Problem:
    cause = f"the formula {quoted(formula)} is refused or not valid TeX, and is shown as typed"
    return Problem("warning", "maths", cause, "correct it, or leave it so", field)
