"""Related reviews. They point back in time, so that a new review makes no old page stale."""

import re
from collections import Counter, defaultdict
from itertools import chain
from math import log2

from site_builder.catalog.catalog import Catalog
from site_builder.catalog.entry import Entry
from site_builder.model.card import Keywords
from site_builder.model.value import Value
from site_builder.reviews.cited import title_key

# What two papers have in common is a topic's slug, a cited work's key, or one of these.
CITES, CITED_BY = "<", ">"

_MOST_LISTED = 5
_LAST = slice(None, -1 - _MOST_LISTED, -1)  # of the papers on a topic; this keeps the cost linear
_LONGEST_INSIDE = 5  # words
_WORD = re.compile(r"(?:(?:non|semi|self|anti)-)?[^-]+")
_TOO_COMMON = 500  # earlier papers; a topic that so many have says nothing
# What a topic weighs, by the number of earlier papers that have it.
_WEIGHTS = [0.0] + [1 / log2(1 + papers) for papers in range(1, _TOO_COMMON)]
_ENOUGH = _WEIGHTS[30]
_WORK, _WORD_INSIDE = 0.5, 0.6  # against a topic: a cited work, and one word of a keyword
_DIRECT = 10.0  # one paper cites the other


class Relative(Value, frozen=True):
    """Another paper, as its page stands today."""

    paper: str
    address: str
    title: str
    verdict: str


_Subject = tuple[str, str, Keywords, tuple[str, ...]]  # paper, title, keywords, cited works
_Match = tuple[str, float, list[str]]  # what is shared, its weight, and the last papers to have it
Common = dict[str, list[str]]  # by paper, the best first, what it has in common with a review


class RelatedReviews:
    """Superseded reviews take part, so that a paper keeps its place when it is reviewed again."""

    def __init__(self, catalog: Catalog) -> None:
        self._relatives = {
            e.card.paper: Relative(e.card.paper, e.address, e.title, e.card.verdict)
            for e in catalog.current
        }
        subjects = tuple(
            (entry.card.paper, entry.title, record.keywords, record.cited)
            for entry, record in zip(
                catalog.every, map(catalog.record_of, catalog.every), strict=True
            )
        )
        # Few edits change a subject, and this is half of the work of a plan.
        common = catalog.memo.call("related", _in_common, subjects, list[Common])
        self._common = dict(zip((entry.card.id for entry in catalog.every), common, strict=True))

    def of(self, entry: Entry) -> tuple[list[Relative], Common]:
        common = self._common[entry.card.id]
        return [*map(self._relatives.__getitem__, common)], common


def _in_common(subjects: tuple[_Subject, ...]) -> list[Common]:
    slugs = [keywords.slugs for _, _, keywords, _ in subjects]
    reviews = Counter(subject[0] for subject in subjects)
    past, found = _Past(set(chain.from_iterable(slugs))), []
    for (paper, title, _, cited), own in zip(subjects, slugs, strict=True):
        matches = past.citing(paper, title, cited)
        matches += past.sharing(paper, own, cited, has_several_reviews=reviews[paper] > 1)
        found.append(_best(matches, paper))
    return found


class _Past:
    """What the reviews so far have had. Each question adds its review to it."""

    def __init__(self, keywords: set[str]) -> None:
        self._inside = {slug: [run for run in _runs(slug) if run in keywords] for slug in keywords}
        self._topics: set[str] = set()  # words that some review has had as a whole keyword
        self._on_word: dict[str, list[str]] = defaultdict(list)  # papers, by a keyword of one word
        self._papers: dict[str, list[str]] = defaultdict(list)  # by topic and by cited work
        self._named: dict[str, str] = {}  # by id and by the key of the title
        self._filed: dict[str, set[str]] = defaultdict(set)

    def citing(self, paper: str, title: str, cited: tuple[str, ...]) -> list[_Match]:
        matches = [(CITES, _DIRECT, [self._named[work]]) for work in cited if work in self._named]
        for name in (paper, title and title_key(title)):
            if name:
                self._named[name] = paper
                if name in self._papers:
                    matches.append((CITED_BY, _DIRECT, self._papers[name][_LAST]))
        return matches

    def sharing(
        self, paper: str, keywords: list[str], cited: tuple[str, ...], *, has_several_reviews: bool
    ) -> list[_Match]:
        self._topics.update(keywords)
        shares = dict.fromkeys(cited, _WORK)
        for keyword in keywords:
            for run in self._inside[keyword]:
                shares[run] = (1.0 if "-" in run else _WORD_INSIDE) if run in self._topics else 0.0
        shares.update(dict.fromkeys(keywords, 1.0))
        filed = self._filed[paper] if has_several_reviews else set()
        matches = []
        for key, share in shares.items():
            papers = self._papers[key]
            if share and 0 < len(papers) < _TOO_COMMON:
                # "AI agents" is related to "agents", but not therefore to "chemical agents".
                others = self._on_word[key] if share == _WORD_INSIDE else papers
                matches.append((key, share * _WEIGHTS[len(papers)], others[_LAST]))
            if key not in filed:
                papers.append(paper)
                if share == 1.0 and "-" not in key:
                    self._on_word[key].append(paper)
        if has_several_reviews:
            filed.update(shares)
        return matches


def _runs(slug: str) -> list[str]:
    """The runs of words inside a keyword, but no "iid data" in "non-iid data"."""
    if "~" in slug:  # there a digest stands for some of the letters
        return []
    words = _WORD.findall(slug)
    runs = words[:] if len(words) > 1 else []
    for length in range(2, min(len(words), _LONGEST_INSIDE + 1)):
        for start in range(len(words) - length + 1):
            runs.append("-".join(words[start : start + length]))
    return runs


def _best(matches: list[_Match], own: str) -> Common:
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
    scores.pop(own, None)
    best = sorted(scores, key=scores.__getitem__, reverse=True)[:_MOST_LISTED]
    return {paper: common[paper] for paper in best if scores[paper] >= _ENOUGH}
