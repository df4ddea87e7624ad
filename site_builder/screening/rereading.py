"""The safety rule that text redacted in one review goes from all the reviews of its paper.

A note names a field, and only reading the record tells which text that is. So the paper's other
records are read again with that text known, until a round of reading finds nothing new.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from site_builder import ids
from site_builder.screening.admit import rules_digest
from site_builder.screening.checked import CheckedRecord, CheckedReview
from site_builder.screening.rules import PaperRules, Policy


def read_until_complete(
    policy: Policy,
    read_all: Callable[[Policy], Iterable[CheckedRecord]],
    read_before: Iterable[CheckedRecord],
) -> Policy:
    """Calls `read_all` as often as the rule needs, and gives the policy of the last call.

    The records that were `read_before` are only a first guess, which usually saves a round.
    """
    policy = _completed(policy, read_before)
    while (completed := _completed(policy, read_all(policy))) != policy:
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
    """The policy with what the records show: which text is redacted, and which ids there are."""
    if not policy.papers:
        return policy
    reviews: dict[str, dict[str, CheckedReview]] = defaultdict(dict)  # by paper and id
    for record in records:
        if isinstance(record, CheckedReview):
            reviews[ids.loose_paper(record.card.paper)][record.card.id] = record
    papers = {paper: _for_reviews(rules, reviews[paper]) for paper, rules in policy.papers.items()}
    return replace(policy, papers=papers)


def _for_reviews(paper_rules: PaperRules, reviews: dict[str, CheckedReview]) -> PaperRules:
    if len(reviews) < 2:  # a review loses the copies of its own redacted text in any case
        return replace(paper_rules, removed_passages=(), not_meant=())
    removed = {passage for review in reviews.values() for passage in review.removed_passages}
    not_meant: list[tuple[str, str]] = []
    for name in {rule.review for rule in paper_rules.rules}:
        meant = ids.named_reviews(name, reviews)
        started = (review for review in reviews if review.lower().startswith(name.lower()))
        not_meant += ((name, review) for review in started if review not in meant)
    return replace(
        paper_rules, removed_passages=tuple(sorted(removed)), not_meant=tuple(sorted(not_meant))
    )
