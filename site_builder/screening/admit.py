"""The one way in for a record: read, check, redact. No other code sees what this removes.

In this module `typed` is the review as its record has it, and `review` is what may be published.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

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
from site_builder.screening import cards, prints, undecided
from site_builder.screening.charges.check import find_charges
from site_builder.screening.checked import (
    CheckedRecord,
    CheckedReview,
    RedactedField,
    RefusedRecord,
    StoredReview,
)
from site_builder.screening.comment_words import CommentWords, comment_words, major_keys
from site_builder.screening.redaction import removal, sentence_paths
from site_builder.screening.redaction.pins import pin_of
from site_builder.screening.rules import PaperRules, Policy, RuledFields, ruled_fields
from site_builder.text import openreview_source, prose, sentences

_MOST_MATHS_WARNINGS = 3  # for one field
_QUOTES = {
    "referee_report.major_comments": "review_digest.quotes",
    "referee_report.minor_comments": "review_digest.minor_quotes",
}


class _AfterRules(NamedTuple):
    review: Review
    ruled: RuledFields
    removed_passages: set[str]  # the text that the rules take from this review by name
    changed_fields: list[RedactedField]
    removed_anywhere: set[str]  # the text that they take from any review of the paper


def rules_digest(paper_rules: PaperRules | None) -> bytes:
    return digest(paper_rules) if paper_rules else b""


def admit(data: bytes, policy: Policy) -> tuple[CheckedRecord, bytes]:
    """What the main process keeps of the record, and its `StoredReview` packed for the cache."""
    typed, problems, paths_of_stages = read_record(data, policy.stage_fields)
    if typed is None:
        return RefusedRecord(tuple(problems)), b""
    content_digest = digest(replace(typed, id=""))
    part_digests = _part_digests(typed) if typed.stage_texts else ()
    if id_is_derived := not typed.id:
        typed = replace(typed, id=derived_id(typed))

    paper_rules = policy.rules_for(typed.arxiv_id)
    review, ruled, removed_passages, redacted_fields, removed_anywhere = _apply_rules(
        typed, paper_rules
    )

    texts = field_paths.texts(review)
    charges, has_near_copy = undecided.find(
        review, texts, typed, removed_anywhere, ruled.allow, policy.withhold
    )
    if withheld := {charge: text for charge, text in charges.items() if charge.is_withheld}:
        changes = undecided.withholding(review, texts, withheld)
        review, texts = field_paths.changed(review, changes), texts | changes

    # The warning of an unknown value quotes that value, and others read logs.
    unquotable = {charge.field for charge in charges}.union(f.path for f in redacted_fields)
    problems = [p for p in problems if not (p.kind == "value" and p.field in unquotable)]
    if policy.withhold:
        problems += (_cannot_withhold(charge.field) for charge in charges if not charge.is_withheld)
    if review.review_digest.is_markdown:  # so that the formulas are checked as they are shown
        texts = {path: openreview_source.as_prose(text) for path, text in texts.items()}
    typeset, bad_formulas = prose.typeset(list(texts.values()))
    problems += _maths_warnings(texts, bad_formulas) if bad_formulas else ()

    charged_texts = {charge.field: text for charge, text in charges.items()}
    stored = StoredReview(review, typeset, charged_texts, _unshown_comments(typed, review))
    packed = msgspec.msgpack.encode(stored)
    report, quotes = review.referee_report, paper_rules.comment_quotes if paper_rules else ()
    checked = CheckedReview(
        card=cards.card_of(
            review,
            xxh3_128_digest(packed),
            redacted=bool(redacted_fields),
            withheld=bool(withheld),
            has_near_copy=has_near_copy,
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


def _apply_rules(typed: Review, paper_rules: PaperRules | None) -> _AfterRules:
    if paper_rules is None:
        return _AfterRules(typed, RuledFields(set(), set(), {}, {}), set(), [], set())
    ruled = ruled_fields(paper_rules, typed)
    single = (
        sentence_paths.of_review(typed) if any(map(sentence_paths.field_of, ruled.redact)) else {}
    )
    single = {path: sentence for path, sentence in single.items() if path in ruled.redact}
    passages = [*removal.passages_in(typed, ruled.redact), *single.values()]
    passages += _charges_in(passages, undecided.subject_of(typed))
    removed_here = set(passages)
    removed_anywhere = removed_here.union(paper_rules.removed_passages)
    if not (ruled.redact or removed_anywhere):
        return _AfterRules(typed, ruled, set(), [], set())
    named = _with_quotes(ruled.redact)
    values, mark = field_paths.leaves(typed), vocabulary.REMOVED
    changes = sentence_paths.marked(values, single, mark)
    changes |= removal.changes(typed, values | changes, named, removed_anywhere, mark)
    review = field_paths.changed(typed, changes)
    changed = _changed_fields(typed, review)
    changed += (RedactedField(pin_of(words), path, is_whole=True) for path, words in single.items())
    return _AfterRules(review, ruled, removed_here, changed, removed_anywhere)


def _charges_in(passages: list[str], subject: str) -> list[str]:
    """Each charging sentence, or part of one. It is a passage too, so that it cannot return."""
    found = [s for charge in find_charges(passages, subject).values() for s in charge.sentences]
    parts = [part for text in found for _, own in sentences.with_parts(text) for part in own]
    return [*found, *find_charges(parts, subject)]


def _with_quotes(named: set[str]) -> set[str]:
    """Redacting an imported comment also redacts the words of the paper that it quotes."""
    quotes = {path.replace(old, new) for path in named for old, new in _QUOTES.items()}
    return named.union(quotes, _QUOTES.values() if "referee_report" in named else ())


def _changed_fields(typed: Review, review: Review) -> list[RedactedField]:
    published = field_paths.leaves(review)
    return [
        RedactedField(
            pin_of(str(value)),
            field_paths.as_named(path),
            is_whole=published.get(path) in (None, vocabulary.REMOVED),
        )
        for path, value in field_paths.leaves(typed).items()
        if published.get(path) != value
    ]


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
