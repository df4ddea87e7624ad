"""The rules of a paper depend on all its records, so reading goes on until they are settled."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from site_builder import ids
from site_builder.reviews.admit import CheckedRecord
from site_builder.reviews.rules import PaperRules, Policy


def settled(policy: Policy, records: Iterable[CheckedRecord]) -> Policy:
    """The policy with what these records show: which text is redacted, and which ids there are."""
    by_paper: dict[str, dict[str, CheckedRecord]] = defaultdict(dict)
    for record in records if policy.papers else ():
        if record.card and (paper := ids.loose_paper(record.card.paper)) in policy.papers:
            by_paper[paper][record.card.id] = record
    papers = {paper: _settled(rules, by_paper[paper]) for paper, rules in policy.papers.items()}
    return replace(policy, papers=papers)


def _settled(known: PaperRules, reviews: dict[str, CheckedRecord]) -> PaperRules:
    if len(reviews) < 2:  # its own text is taken from it in any case
        return replace(known, removed=(), not_meant=())
    removed = {key for record in reviews.values() for key in record.removed}
    not_meant: list[tuple[str, str]] = []
    for name in {rule.review for rule in known.rules}:
        meant = ids.named_reviews(name, reviews)
        started = (review for review in reviews if ids.named_reviews(name, [review]))
        not_meant += ((name, review) for review in started if review not in meant)
    return replace(known, removed=tuple(sorted(removed)), not_meant=tuple(sorted(not_meant)))
