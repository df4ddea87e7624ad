"""`[[select]]`: the papers that an editor's field takes in."""

from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import cache

from msgspec.structs import replace

from site_builder import ids
from site_builder.catalog.distinct import LocatedReview
from site_builder.model import vocabulary
from site_builder.model.paper import Paper
from site_builder.model.settings import SelectRule
from site_builder.text import terms


@cache
def _words(text: str) -> str:
    """Its words in order, without case or accents, and with a space on each side."""
    return f" {b' '.join(terms.words(terms.fold([text]))).decode()} "


def _matches(names: Iterable[str], patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(name.lower(), pattern.lower()) for name in names for pattern in patterns)


@cache
def _paper_patterns(papers: tuple[str, ...]) -> tuple[frozenset[str], list[str]]:
    patterns = [paper for paper in papers if is_pattern(paper)]
    return frozenset(map(ids.loose_paper, papers)), patterns


def is_pattern(paper: str) -> bool:
    return "*" in paper or "?" in paper


def _names_paper(rule: SelectRule, paper: str) -> bool:
    named, patterns = _paper_patterns(rule.papers)
    return ids.loose_paper(paper) in named or _matches([paper], patterns)


def _has_topic(rule: SelectRule, review: LocatedReview) -> bool:
    keywords = "|".join(map(_words, review.found.checked.keywords.spellings.values()))
    return any(_words(topic) in keywords for topic in rule.topics)


def _has_category(rule: SelectRule, paper: Paper) -> bool:
    """`cs` takes in `cs.CV`."""
    archives = [category.partition(".")[0] for category in paper.categories]
    return _matches([*paper.categories, *archives], rule.categories)


def _has_verdict(rule: SelectRule, verdict: str) -> bool:
    spellings = {verdict.casefold(), vocabulary.label(verdict).casefold()}
    return any(vocabulary.canonical("verdict", v).casefold() in spellings for v in rule.verdicts)


def holds(rule: SelectRule, review: LocatedReview, paper: Paper) -> bool:
    card = review.card
    return (
        (rule.contested is None or card.contested == rule.contested)
        and (
            rule.min_novelty is None
            or (card.novelty is not None and card.novelty >= rule.min_novelty)
        )
        and (rule.since is None or card.created[:10] >= rule.since.isoformat())
        and (not rule.verdicts or _has_verdict(rule, card.verdict))
        and (not rule.reviewers or _matches([card.reviewer], rule.reviewers))
        and (not rule.papers or _names_paper(rule, card.paper))
        and (not rule.categories or _has_category(rule, paper))
        and (not rule.topics or _has_topic(rule, review))
    )


def may_hold(rule: SelectRule, review: LocatedReview, paper: Paper) -> bool:
    """Whether it holds, or might once the paper's categories are known."""
    return holds(rule if paper.categories else replace(rule, categories=()), review, paper)
