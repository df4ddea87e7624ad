"""Reads the records of a paper again, until its rules are complete.

A note may name a review by the start of its id, and a field by its path alone. Only the records
tell which review and which text that is. Text that is redacted in one review must then go from all
the reviews of its paper.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from site_builder import ids
from site_builder.screening.admit import rules_digest
from site_builder.screening.checked import CheckedRecord, CheckedReview
from site_builder.screening.rules import PaperRules, Policy, RedactionRule


def read_until_complete(
    as_typed: Policy,
    read_all: Callable[[Policy], Iterable[CheckedRecord]],
    read_before: Iterable[CheckedRecord],
) -> Policy:
    """Calls `read_all` as often as that takes, and gives the policy of the last call.

    The records that were `read_before` are only a first guess, which usually saves a round.
    """
    policy = _completed(as_typed, read_before)
    while (completed := _completed(as_typed, read_all(policy))) != policy:
        policy = completed
    return policy


def outdated(records: dict[bytes, CheckedRecord], policy: Policy) -> list[bytes]:
    """The keys of the records that were read under other rules than their paper has now."""
    digests = {paper: rules_digest(rules) for paper, rules in policy.papers.items()}

    def digest_for(paper: str) -> bytes:
        return digests.get(ids.loose_paper(paper), b"") if digests else b""

    return [
        key
        for key, record in records.items()
        if isinstance(record, CheckedReview)
        and record.rules_digest != digest_for(record.card.paper)
    ]


def _completed(policy: Policy, records: Iterable[CheckedRecord]) -> Policy:
    """The policy with what the records show: the ids, the pins and the redacted text."""
    if not policy.papers:
        return policy
    reviews: dict[str, dict[str, CheckedReview]] = defaultdict(dict)  # by paper and id
    for record in records:
        if isinstance(record, CheckedReview):
            reviews[ids.loose_paper(record.card.paper)][record.card.id] = record
    papers = {paper: _for_reviews(rules, reviews[paper]) for paper, rules in policy.papers.items()}
    return replace(policy, papers=papers)


def _for_reviews(paper_rules: PaperRules, reviews: dict[str, CheckedReview]) -> PaperRules:
    paper_rules = replace(paper_rules, rules=tuple(_pinned(r, reviews) for r in paper_rules.rules))
    if len(reviews) < 2:  # a review loses the copies of its own redacted text in any case
        return paper_rules
    removed = {passage for review in reviews.values() for passage in review.removed_passages}
    return replace(paper_rules, removed_passages=tuple(sorted(removed)))


def _pinned(rule: RedactionRule, reviews: dict[str, CheckedReview]) -> RedactionRule:
    named = ids.named_reviews(rule.review, reviews)
    if len(named) != 1:
        return rule
    unpinned = (path for path in (*rule.redact, *rule.allow) if path not in rule.pins)
    return replace(rule, review=named[0], pins=rule.pins | reviews[named[0]].pins_of(unpinned))
