"""Finds, for each review, the earlier papers that share its topics or its cited works.

Only earlier papers count, so that a new review makes no old page stale. Each thing in common adds
a weight to the other paper's score, and a rare topic weighs more than a common one.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import partial
from itertools import chain
from math import log2
from typing import NamedTuple

from site_builder.catalog.catalog import Catalog
from site_builder.digests import digest
from site_builder.memo import Memo
from site_builder.model.entry import Entry
from site_builder.model.value import Value
from site_builder.records.cited import title_key

# A thing in common is a topic's slug, a cited work's key, or one of these two marks.
CITES, CITED_BY = "<", ">"
Common = dict[str, list[str]]  # by related paper, the best first, the things in common

_MOST_LISTED = 5
# Of the papers on a topic only the newest few are scored, which keeps the cost linear.
_NEWEST = slice(None, -1 - _MOST_LISTED, -1)
_TOO_COMMON = 500  # a topic that so many earlier papers have says nothing
# What a topic weighs, by the number of earlier papers that have it.
_WEIGHTS = [0.0] + [1 / log2(1 + papers) for papers in range(1, _TOO_COMMON)]
_LEAST_SCORE = _WEIGHTS[30]
# What other things weigh, as a share of a topic that is equally rare.
_WHOLE_TOPIC, _WORD_OF_KEYWORD, _CITED_WORK = 1.0, 0.6, 0.5
_CITATION = 10.0  # the weight when one paper cites the other
_WORD = re.compile(r"(?:(?:non|semi|self|anti)-)?[^-]+")  # in a slug; "non-iid" is one word
_LONGEST_RUN = 5  # words of a keyword
_BLOCK = 128  # reviews whose results are kept together


class Relative(Value, frozen=True):
    """Another paper, as its page stands today."""

    paper: str
    address: str
    title: str
    verdict: str
    set_aside: bool
    caveats: list[str]


class _Subject(NamedTuple):
    """What one review says that its paper is about."""

    paper: str
    title: str
    keywords: list[str]  # as the slugs of their topics
    cited_works: tuple[str, ...]


_Match = tuple[str, float, list[str]]  # a thing in common, its weight, and the papers that have it


class RelatedReviews:
    """Superseded reviews take part, so that a paper keeps its place when it is reviewed again."""

    def __init__(self, catalog: Catalog) -> None:
        self._relatives = {entry.card.paper: _as_relative(entry) for entry in catalog.current}
        subjects = []
        for entry in catalog.every:
            record = catalog.record_of(entry)
            keywords = list(catalog.topics.of(entry))
            subjects.append(_Subject(entry.card.paper, entry.title, keywords, record.cited_works))
        common = _in_common(subjects, catalog.memo)
        self._common = dict(zip((entry.card.id for entry in catalog.every), common, strict=True))

    def of(self, entry: Entry) -> tuple[list[Relative], Common]:
        common = self._common[entry.card.id]
        # A paper has no current review while its newest is being revised.
        return [self._relatives[paper] for paper in common if paper in self._relatives], common


def _as_relative(entry: Entry) -> Relative:
    card = entry.card
    return Relative(
        card.paper, entry.address, entry.title, card.verdict, card.set_aside, card.caveats
    )


def _in_common(subjects: list[_Subject], memo: Memo) -> list[Common]:
    """For each subject, from the oldest on, what it has in common with earlier ones.

    Comparing is much of the work of a plan. A block's results are kept under a digest of all the
    subjects up to its end, so that a morning compares only its own reviews.
    """
    past: _Past | None = None  # few edits change a subject, and the others need no index

    def compared(start: int, _: bytes) -> list[Common]:
        nonlocal past
        past = past or _Past(subjects, start)
        return past.compare(start, start + _BLOCK)

    common, so_far = list[Common](), b""
    for start in range(0, len(subjects), _BLOCK):
        so_far = digest((so_far, subjects[start : start + _BLOCK]))
        common += memo.call(f"related-{start}", partial(compared, start), so_far, list[Common])
    return common


class _Past:
    """An index of the reviews so far, for comparing those from `first` on."""

    def __init__(self, subjects: list[_Subject], first: int) -> None:
        self._subjects, self._count = subjects, 0  # so many of them are in the index
        keywords = set(chain.from_iterable(subject.keywords for subject in subjects))
        # By keyword, the shorter keywords inside it: "agents" in "ai-agents".
        self._inside = {k: [run for run in _runs(k) if run in keywords] for k in keywords}
        self._wanted: set[str] = set()  # no other key will be looked up
        for subject in subjects[first:]:
            self._wanted.update(self._keys(subject), _names(subject))
        self._topics: set[str] = set()  # what some review so far has had as a whole keyword
        self._papers_with: dict[str, list[str]] = defaultdict(list)  # by topic and by cited work
        self._papers_with_word: dict[str, list[str]] = defaultdict(list)  # by a one-word keyword
        self._paper_named: dict[str, str] = {}  # by a paper's id, and by the key of its title
        # For each paper with several reviews, what it is indexed under, so that it counts once.
        reviews = Counter(subject.paper for subject in subjects)
        self._indexed: dict[str, set[str]] = {p: set() for p, count in reviews.items() if count > 1}

    def compare(self, start: int, end: int) -> list[Common]:
        """The results for these subjects, which lie after those of the last call."""
        for subject in self._subjects[self._count : start]:
            self._add(subject)
        common, self._count = [], end
        for subject in self._subjects[start:end]:
            matches = self._citing(subject) + self._sharing(self._shares(subject))
            common.append(_best(matches, subject.paper))
            self._add(subject)
        return common

    def _citing(self, subject: _Subject) -> list[_Match]:
        """The earlier papers that this one cites, and those that cite it."""
        cited = (self._paper_named[w] for w in subject.cited_works if w in self._paper_named)
        matches = [(CITES, _CITATION, [paper]) for paper in cited]
        for name in _names(subject):
            if name in self._papers_with:
                matches.append((CITED_BY, _CITATION, self._papers_with[name][_NEWEST]))
        return matches

    def _sharing(self, shares: dict[str, float]) -> list[_Match]:
        """The earlier papers that have one of a review's topics or cited works."""
        matches = []
        for key, share in shares.items():
            papers = self._papers_with[key]
            if share and 0 < len(papers) < _TOO_COMMON:
                # "AI agents" is related to "agents", but not therefore to "chemical agents".
                others = self._papers_with_word[key] if share == _WORD_OF_KEYWORD else papers
                matches.append((key, share * _WEIGHTS[len(papers)], others[_NEWEST]))
        return matches

    def _keys(self, subject: _Subject) -> Iterable[str]:
        """All that the review can have in common with another."""
        runs = map(self._inside.__getitem__, subject.keywords)
        return chain(subject.keywords, subject.cited_works, *runs)

    def _add(self, subject: _Subject) -> None:
        paper, keys = subject.paper, self._wanted.intersection(self._keys(subject))
        self._topics.update(subject.keywords)
        for name in _names(subject):
            self._paper_named[name] = paper
        if (indexed := self._indexed.get(paper)) is not None:
            keys -= indexed
            indexed |= keys
        for key in keys:
            self._papers_with[key].append(paper)
        for keyword in keys.intersection(subject.keywords):
            if "-" not in keyword:
                self._papers_with_word[keyword].append(paper)

    def _shares(self, subject: _Subject) -> dict[str, float]:
        """The review's `_keys`, each with its share of a topic."""
        shares = dict.fromkeys(subject.cited_works, _CITED_WORK)
        for keyword in subject.keywords:
            for run in self._inside[keyword]:
                if run not in self._topics:
                    shares[run] = 0.0  # only a later review makes it a topic
                else:
                    shares[run] = _WHOLE_TOPIC if "-" in run else _WORD_OF_KEYWORD
        shares.update(dict.fromkeys(subject.keywords, _WHOLE_TOPIC))
        return shares


def _names(subject: _Subject) -> list[str]:
    """By which another review may cite this one's paper."""
    title = subject.title and title_key(subject.title)
    return [subject.paper, title] if title else [subject.paper]


def _runs(slug: str) -> list[str]:
    """The runs of words inside a keyword, but no "iid data" in "non-iid data"."""
    if "~" in slug:  # in such a slug a digest stands for some of the letters
        return []
    words = _WORD.findall(slug)
    runs = words[:] if len(words) > 1 else []
    for length in range(2, min(len(words), _LONGEST_RUN + 1)):
        for start in range(len(words) - length + 1):
            runs.append("-".join(words[start : start + length]))
    return runs


def _best(matches: list[_Match], own_paper: str) -> Common:
    scores: dict[str, float] = {}
    common: Common = {}
    for key, weight, papers in matches:
        for paper in papers:
            if paper in scores:
                scores[paper] += weight
                common[paper].append(key)
            else:
                scores[paper] = weight
                common[paper] = [key]
    scores.pop(own_paper, None)
    best = sorted(scores, key=scores.__getitem__, reverse=True)[:_MOST_LISTED]
    return {paper: common[paper] for paper in best if scores[paper] >= _LEAST_SCORE}
