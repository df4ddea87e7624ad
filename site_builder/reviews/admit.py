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
from site_builder.reviews import cards, copies, field_paths, records, redaction, rules, undecided
from site_builder.reviews.charges import find_charges
from site_builder.reviews.cited import cited_keys
from site_builder.reviews.comment_words import CommentWords, comment_words
from site_builder.reviews.derived_id import derived_id
from site_builder.reviews.pins import pin_of
from site_builder.reviews.rules import PaperRules, Policy, Ruled
from site_builder.reviews.undecided import Charge
from site_builder.text import prose


class StoredReview(Struct, frozen=True, array_like=True, gc=False):
    review: Review
    # The HTML of its texts with maths. Checking a formula renders it, and once is enough.
    typeset: dict[str, str]
    undecided: dict[str, str]  # by field, the whole text of each charge, withheld or not
    # By number, the major comments that are kept back. They are compared, and never shown.
    unshown_comments: dict[int, str]


class RedactedField(Value, frozen=True):
    pin: str
    path: str
    is_whole: bool  # False if only a quotation was taken from it


class CheckedRecord(Value, frozen=True):
    """What came of one record."""

    problems: tuple[Problem, ...]
    card: Card | None = None
    keywords: Keywords = Keywords()
    cited: tuple[str, ...] = ()
    gist: str = ""  # its summaries, so that an index of those needs no whole review
    comments: tuple[int, int] = (0, 0)  # how many major and minor ones it has
    comment_words: CommentWords | None = None  # only if a note is on a comment of its paper
    charges: tuple[Charge, ...] = ()
    content: bytes = b""  # digest of all that it says, but for its id
    id_is_derived: bool = False
    rules: bytes = b""  # digest of those that it was read under
    found: dict[str, str] | None = None  # by a rule's pin or bare path, where its text is
    removed: tuple[str, ...] = ()  # the keys of the text that they take from it by name
    redacted: tuple[RedactedField, ...] = ()  # each field that they change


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
    redacted = _changed_fields(typed, review) if paper_rules else []
    copied = undecided.near_copies(
        review, removed.union(paper_rules.removed if paper_rules else ())
    )
    strings = field_paths.strings(review)
    charged = undecided.charges(
        review, strings, typed, copied, ruled.allow, withhold=policy.withhold
    )
    charges = tuple(charge for charge, _ in charged)
    withheld = {charge.field: text for charge, text in charged if charge.is_withheld}
    if withheld:
        keys = set(map(copies.key_of, withheld.values()))
        review = redaction.redacted(review, withheld.keys(), keys, vocabulary.WITHHELD)
        strings = field_paths.strings(review)
    # The warning of an unknown value quotes it, and others read logs.
    unquotable = {charge.field for charge in charges}.union(field.path for field in redacted)
    problems = [p for p in problems if not (p.kind == "value" and p.field in unquotable)]
    problems += (_stuck(c.field) for c in charges if policy.withhold and not c.is_withheld)
    typeset, unrendered = prose.typeset(strings)
    for path, text in field_paths.texts(review) if unrendered else ():
        problems += (maths_warning(formula, path) for formula in unrendered.get(text, ())[:3])
    whole_charges = {charge.field: text for charge, text in charged}
    stored = StoredReview(review, typeset, whole_charges, _unshown_comments(typed, review))
    packed = msgspec.msgpack.encode(stored)
    report, quotes = review.referee_report, paper_rules.comment_quotes if paper_rules else ()
    checked = CheckedRecord(
        problems=tuple(problems),
        card=cards.card_of(
            review,
            xxh3_128_digest(packed),
            redacted=bool(redacted),
            withheld=bool(withheld),
            has_near_copy=bool(copied),
        ),
        keywords=cards.keywords_of(review),
        cited=cited_keys(review),
        gist=_gist(review),
        comments=(len(report.major_comments), len(report.minor_comments)),
        comment_words=comment_words(typed, quotes) if quotes else None,
        charges=charges,
        content=content,
        id_is_derived=id_is_derived,
        rules=digest_of(paper_rules),
        found=ruled.found or None,
        removed=tuple(sorted(removed)),
        redacted=tuple(redacted),
    )
    return checked, packed


def _gist(review: Review) -> str:
    subtitle = review.pith_extraction.feed_subtitle
    return f"{review.one_line_summary} {subtitle} {review.review_digest.summary}"


def _under_rules(review: Review, paper_rules: PaperRules | None) -> tuple[Review, Ruled, set[str]]:
    if paper_rules is None:
        return review, Ruled(set(), set(), {}), set()
    ruled = rules.apply(paper_rules, review)
    passages = redaction.passages(review, ruled.redact)
    # The charge in a redacted letter is what must not come back, in whatever letter.
    charges = find_charges(passages, undecided.subject_of(review)).values()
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


def _changed_fields(typed: Review, review: Review) -> list[RedactedField]:
    now = dict(field_paths.leaves(review))
    return [
        RedactedField(
            pin_of(str(value)),
            field_paths.as_named(path),
            is_whole=now.get(path) in (None, vocabulary.REMOVED),
        )
        for path, value in field_paths.leaves(typed)
        if now.get(path) != value
    ]


def _unshown_comments(typed: Review, review: Review) -> dict[int, str]:
    if review is typed:
        return {}
    pairs = zip(*(r.referee_report.major_comments for r in (typed, review)), strict=True)
    return {
        number: as_typed.comment
        for number, (as_typed, shown) in enumerate(pairs, 1)
        if shown.comment in vocabulary.MARKS
    }


def _stuck(field: str) -> Problem:
    cause = "may allege misconduct, and cannot be withheld, as no page can do without it"
    remedy = "correct the record, hold the review, or allow the field"
    return Problem("fatal", "charge", cause, remedy, field)


def maths_warning(formula: str, field: str = "") -> Problem:
    cause = f"the formula {quoted(formula)} is refused or not valid TeX, and is shown as typed"
    return Problem("warning", "maths", cause, "correct it, or leave it so", field)
