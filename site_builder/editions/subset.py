"""`[[select]]`: the tables in site.toml by which an editor publishes only the papers of one field.

A table holds for a review if each key that it gives does. So that a thousand tables cost no more
than one, a table is filed under its ids or its topics, and tried only on reviews that have one.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache

from site_builder import ids
from site_builder.content.contents import Content
from site_builder.editions.fates import Placed
from site_builder.invocation import command
from site_builder.model import vocabulary
from site_builder.model.fate import Fate
from site_builder.model.paper import Paper
from site_builder.model.settings import SelectRule
from site_builder.problems import Failure, Level, Problem
from site_builder.records.standing import standing
from site_builder.screening.checked import CheckedReview
from site_builder.text import terms

# The most patterns, and tables without ids or topics. Each of those is tried on every review.
MOST_UNFILED = 500
_Words = tuple[bytes, ...]


def is_pattern(paper: str) -> bool:
    return "*" in paper or "?" in paper


@lru_cache(maxsize=2**17)
def _words(text: str) -> _Words:
    """The words in order, without case or accents."""
    return tuple(terms.words(terms.fold([text])))


def _matches(names: Iterable[str], patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(name.lower(), pattern.lower()) for name in names for pattern in patterns)


class SelectTables:
    """Here a table is known by its number, counted from 0."""

    def __init__(self, rules: Sequence[SelectRule], settings_path: str) -> None:
        self._rules = rules
        self._by_paper: dict[str, set[int]] = defaultdict(set)
        self._by_pattern: dict[str, set[int]] = defaultdict(set)
        self._by_topic: dict[_Words, set[int]] = defaultdict(set)
        self._unfiled = {n for n, rule in enumerate(rules) if not (rule.papers or rule.topics)}
        for number, rule in enumerate(rules):
            for paper in rule.papers:
                self._by_paper[ids.loose_paper(paper)].add(number)
                if is_pattern(paper):
                    self._by_pattern[paper.lower()].add(number)
            for topic in rule.topics:
                self._by_topic[_words(topic)].add(number)
        self._topic_lengths = set(map(len, self._by_topic))
        if (count := len(self._unfiled) + len(self._by_pattern)) > MOST_UNFILED:
            cause = (
                f"{count:,} tables name neither papers nor topics, or are patterns of ids, "
                f"and there may be {MOST_UNFILED}"
            )
            remedy = "join them: one table can list many categories, verdicts or reviewers"
            raise Failure(Problem("fatal", "limit", cause, remedy, "select").at(settings_path))

    def holding(
        self, review: CheckedReview, paper: Paper, *, hopeful: bool = False
    ) -> Iterator[int]:
        """The tables that hold. If `hopeful`, a paper without categories passes for any."""
        by_id, by_topic = self._naming(paper.id), self._on_topics(review)
        for number in by_id | by_topic | self._unfiled:
            rule = self._rules[number]
            any_category = not rule.categories or (hopeful and not paper.categories)
            if (
                (not rule.papers or number in by_id)
                and (not rule.topics or number in by_topic)
                and _holds_for_card(rule, review)
                and (any_category or _has_category(rule.categories, paper.categories))
            ):
                yield number

    def _naming(self, paper: str) -> set[int]:
        numbers = set(self._by_paper.get(ids.loose_paper(paper), ()))
        for pattern, with_pattern in self._by_pattern.items():
            if fnmatchcase(paper.lower(), pattern):
                numbers |= with_pattern
        return numbers

    def _on_topics(self, review: CheckedReview) -> set[int]:
        """The tables with a topic whose words stand in a row in one of the review's keywords."""
        numbers: set[int] = set()
        for words in map(_words, review.keywords.values()) if self._by_topic else ():
            for length in self._topic_lengths:
                # A topic without a word, such as "?", matches only a keyword without one.
                starts = range(len(words) - length + 1) if length or not words else ()
                for start in starts:
                    numbers.update(self._by_topic.get(words[start : start + length], ()))
        return numbers


@lru_cache(maxsize=2**16)
def _has_category(wanted: tuple[str, ...], categories: tuple[str, ...]) -> bool:
    """`cs` takes in `cs.CV`."""
    archives = [category.partition(".")[0] for category in categories]
    return _matches([*categories, *archives], wanted)


@lru_cache(maxsize=4096)
def _has_verdict(wanted: tuple[str, ...], verdict: str) -> bool:
    spellings = {verdict.casefold(), vocabulary.label(verdict).casefold()}
    return any(vocabulary.canonical("verdict", name).casefold() in spellings for name in wanted)


def _holds_for_card(rule: SelectRule, review: CheckedReview) -> bool:
    card, least = review.card, rule.min_novelty
    return (
        (rule.contested is None or card.contested == rule.contested)
        and (least is None or (card.novelty is not None and card.novelty >= least))
        and (rule.since is None or card.created[:10] >= rule.since.isoformat())
        and (not rule.verdicts or _has_verdict(rule.verdicts, card.verdict))
        and (not rule.reviewers or _matches([card.reviewer], rule.reviewers))
    )


def selected(
    papers: dict[str, list[Placed]], content: Content
) -> tuple[dict[str, list[Placed]], list[Problem]]:
    """A paper is taken, with all its reviews, if a table holds for one of its standing reviews.

    A review that waits has no say in what the site shows. It can only keep its paper waiting.
    """
    editorial, settings = content.editorial, content.editorial.settings
    tables = SelectTables(settings.select, editorial.settings_path)

    def tables_holding(reviews: list[Placed], paper: Paper) -> set[int]:
        stand = {card.id for card in standing([p.card for p in reviews], settings.reviewers)}
        return {n for p in reviews if p.card.id in stand for n in tables.holding(p.review, paper)}

    result, used = {}, set[int]()
    for paper_id, reviews in papers.items():
        paper, shown = content.details_of(paper_id), [p for p in reviews if p.is_shown]
        now = tables_holding(shown, paper)
        later = tables_holding(reviews, paper) if len(reviews) > len(shown) else now
        used |= now | later
        result[paper_id] = [
            placed
            if now or (later and not placed.is_shown)
            else Placed(placed.review, Fate.UNSELECTED, is_shown=False, was_public=False)
            for placed in reviews
        ]
    return result, list(_of_unused_tables(used, content))


def _of_unused_tables(used: set[int], content: Content) -> Iterator[Problem]:
    editorial = content.editorial
    fetch = command("papers", "fetch", content=editorial.root)
    for number, table in enumerate(editorial.settings.select if content.reviews else ()):
        if number not in used:
            cause = f"this rule selects none of the {len(content.reviews):,} papers"
            remedy = "correct or remove it"
            remedy += f"; categories come from `{fetch}`" if table.categories else ""
            level: Level = "error" if used else "fatal"
            problem = Problem(level, "select", cause, remedy, f"select[{number}]")
            yield problem.at(editorial.settings_path)
