"""The one way in for a record: read, check, redact. No other code sees what this removes.

In this module `typed` is the review as its record has it, and `review` is what may be published.
"""

from collections.abc import Iterator
from itertools import groupby

import msgspec
from msgspec.structs import replace
from xxhash import xxh3_128_digest

from site_builder.digests import digest
from site_builder.model import vocabulary
from site_builder.model.review import Review
from site_builder.problems import Problem, quoted
from site_builder.records import field_paths, stage_paths
from site_builder.records.cited import cited_keys
from site_builder.records.derived_id import derived_id
from site_builder.records.read import read_record
from site_builder.screening import cards, prints, redacting, undecided
from site_builder.screening.checked import (
    CheckedRecord,
    CheckedReview,
    RefusedRecord,
    StoredReview,
)
from site_builder.screening.comment_words import CommentWords, comment_words, major_keys
from site_builder.screening.rules import PaperRules, Policy
from site_builder.screening.thoughts import Thoughts
from site_builder.steps import Steps, alone
from site_builder.text import openreview_source, prose

_MOST_MATHS_WARNINGS = 3  # for one field


def rules_digest(paper_rules: PaperRules | None) -> bytes:
    return digest(paper_rules) if paper_rules else b""


def admit(data: bytes, policy: Policy) -> tuple[CheckedRecord, bytes]:
    """What the main process keeps of the record, and its `StoredReview` packed for the cache."""
    return alone(admit_in_steps(data, policy))


def admit_in_steps(data: bytes, policy: Policy) -> Steps[tuple[CheckedRecord, bytes]]:
    typed, problems, paths_of_stages, names_version = read_record(data, policy.stage_fields)
    if typed is None:
        return RefusedRecord(tuple(problems)), b""
    yield
    content_digest = digest(replace(typed, id=""))
    part_digests = _part_digests(typed) if typed.stage_texts else ()
    if id_is_derived := not typed.id:
        typed = replace(typed, id=derived_id(typed))

    paper_rules = policy.rules_for(typed.arxiv_id)
    thoughts = Thoughts(typed)
    review, ruled, removed_passages, redacted_fields, removed_anywhere = redacting.apply(
        thoughts, paper_rules
    )

    texts = thoughts.typed_texts if review is typed else field_paths.texts(review)
    yield
    by_text, has_near_copy = yield from undecided.find(
        review, texts, thoughts, removed_anywhere, ruled.allow, policy.withhold
    )
    yield
    charges = [charge for own in by_text.values() for charge in own]
    charged_texts = {charge.field: texts[path] for path, own in by_text.items() for charge in own}
    charged_headings = {
        charge.field: texts.get(f"{field_paths.as_named(path)}.section", "")
        for path, own in by_text.items()
        for charge in own
    }
    if changes := undecided.withholding(review, texts, by_text):
        review, texts = field_paths.changed(review, changes), texts | changes
    yield

    # The warning of an unknown value quotes that value, and others read logs.
    unquotable = {*by_text, *thoughts.blocks, *(field.path for field in redacted_fields)}
    problems = [p for p in problems if not (p.kind == "value" and p.field in unquotable)]
    problems += thoughts.warnings()
    if policy.withhold:
        problems += (_cannot_withhold(charge.field) for charge in charges if not charge.is_withheld)
    if review.review_digest.is_markdown:  # so that the formulas are checked as they are shown
        texts = {path: openreview_source.as_prose(text) for path, text in texts.items()}
    typeset, bad_formulas = prose.typeset(list(texts.values()))
    problems += _maths_warnings(texts, bad_formulas) if bad_formulas else ()
    yield

    unshown = _unshown_comments(thoughts.review, review)
    stored = StoredReview(review, typeset, charged_texts, charged_headings, unshown)
    packed = msgspec.msgpack.encode(stored)
    report, quotes = review.referee_report, paper_rules.comment_quotes if paper_rules else ()
    checked = CheckedReview(
        card=cards.card_of(
            review,
            xxh3_128_digest(packed),
            redacted=bool(redacted_fields),
            withheld=any(charge.is_withheld for charge in charges),
            has_near_copy=has_near_copy,
            has_charge=undecided.has_charge(thoughts.review) if paper_rules else bool(charges),
        ),
        problems=tuple(problems),
        keywords=cards.keywords_of(review),
        cited_works=cited_keys(review),
        gist=cards.gist_of(review),
        comment_counts=(len(report.major_comments), len(report.minor_comments)),
        major_keys=major_keys(typed, review),
        words=comment_words(typed, quotes) if quotes else CommentWords(),
        charges=tuple(charges),
        content_digest=content_digest,
        judgement=prints.judgement_of(typed),
        prints=prints.prints_of(typed) if paper_rules and paper_rules.wants_prints else None,
        is_private=typed.review_digest.is_private,
        part_digests=part_digests,
        stage_paths=paths_of_stages,
        id_is_derived=id_is_derived,
        names_version=names_version,
        rules_digest=rules_digest(paper_rules),
        pins=ruled.pins,
        matched_rules=ruled.matched_rules,
        removed_passages=tuple(sorted(removed_passages)),
        redacted_fields=tuple(redacted_fields),
    )
    return checked, packed


def _part_digests(typed: Review) -> tuple[bytes, ...]:
    by_stage = groupby(typed.stage_texts.items(), lambda item: stage_paths.root_of(item[0]))
    built_in = replace(typed, id="", stage_texts={})
    return digest(built_in), *(digest(list(texts)) for _, texts in by_stage)


def _unshown_comments(typed: Review, review: Review) -> dict[int, str]:
    if review is typed:
        return {}
    pairs = zip(
        typed.referee_report.major_comments, review.referee_report.major_comments, strict=True
    )
    return {
        number: as_typed.comment
        for number, (as_typed, shown) in enumerate(pairs, 1)
        if shown.comment in vocabulary.MARKS
    }


def _cannot_withhold(field: str) -> Problem:
    cause = "may allege misconduct, and cannot be withheld, as no page can do without it"
    remedy = "correct the record, hold the review, or allow the field"
    return Problem("fatal", "charge", cause, remedy, field)


def _maths_warnings(texts: dict[str, str], bad_formulas: dict[str, list[str]]) -> Iterator[Problem]:
    for path, text in texts.items():
        for formula in bad_formulas.get(text, [])[:_MOST_MATHS_WARNINGS]:
            yield maths_warning(formula, path)


def maths_warning(formula: str, field: str = "") -> Problem:
    cause = f"the formula {quoted(formula)} is refused or not valid TeX, and is shown as typed"
    return Problem("warning", "maths", cause, "correct it, or leave it so", field)
