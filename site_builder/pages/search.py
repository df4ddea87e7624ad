"""The search page, and the index that its scripts and those of /mine/ read.

The reviews are cut into segments by date, superseded ones included, so that new reviews change
only the newest segment. Each segment has four kinds of file:

    search/N/words/                which reviews hold each word (see search_index.py)
    search/N/filters               what each review can be filtered by
    search/N/papers                by what a reader may cite each review's paper, and its verdict
    search/N/resultsM              the rows that are shown as results

The files are scripts and not JSON, because a page opened from disk may load those. Each carries a
stamp, by which a tab that was left open can tell a file of another build.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any
from zlib import crc32

import orjson
from msgspec import to_builtins
from msgspec.structs import replace

from site_builder import ids, urls
from site_builder.catalog.catalog import Catalog
from site_builder.digests import digest
from site_builder.editions.fates import Fates
from site_builder.model import categories, vocabulary
from site_builder.model.entry import Entry
from site_builder.model.paper import Paper
from site_builder.model.value import Value
from site_builder.reading.columns import FACETS, Row
from site_builder.records import field_paths
from site_builder.render.job import DataJob, Files, Job, digest_of
from site_builder.render.renderer import Cached, Renderer
from site_builder.text import prose, terms

ADDRESSES = {"search": "search/"}
_RESULTS_IN_A_FILE = 20
# By the `search` setting, the most reviews in a segment. What one size leaves over, the next cuts.
SEGMENT_SIZES = {"full": (2048, 1024, 512), "summaries": (1024, 512)}


class Segment(Value, frozen=True):
    """What the script knows of a segment before it loads any of it. All but `size` are digests."""

    size: int
    order: str  # of which review has which number: the stamp of the filters and the results
    rows: str  # of those files' contents: their version, against a browser's cache
    words: str  # of the indexed text: both stamp and version of the words


class Searchable(Value, frozen=True):
    """What one review is found by."""

    id: str
    paper: Paper
    headline: str
    keywords: dict[str, str]
    other_texts: list[str]
    whole_review: bytes | None  # its digest in the cache, if all its text is searched


class Words(DataJob):
    is_bulk = True
    stamp: str
    reviews: list[Searchable]

    def write(self, cached: Cached) -> Files:
        from site_builder.pages import search_index  # numpy is slow to import

        def block_of(reviews: list[Searchable]) -> search_index.Block:
            return search_index.block([search_index.Texts(*_texts(r, cached)) for r in reviews])

        by_id = {review.id: review for review in self.reviews}
        blocks = cached.memo.call_in_blocks("words", block_of, by_id, search_index.Block)
        for name, data in search_index.files(list(blocks)):
            yield _script(self.address + name, self.stamp, data)


class Filters(DataJob):
    is_bulk = True
    in_worker = False
    stamp: str
    entries: list[Entry]
    papers: list[Paper]  # of each entry

    def write(self, cached: Cached) -> Files:
        entries, rows = self.entries, list(map(Row, self.entries, self.papers))
        filters = {
            "filters": {facet.name: _coded(list(map(facet.get, rows))) for facet in FACETS},
            "novelty": [entry.card.novelty for entry in entries],
            "superseded": [number for number, entry in enumerate(entries) if entry.superseded],
            "trailing": [number for number, entry in enumerate(entries) if _trails(entry)],
        }
        papers = {name: filters[name] for name in ("superseded", "trailing")} | _papers(rows)
        for name, value in (("filters", filters), ("papers", papers)):
            yield _script(self.address + name, self.stamp, orjson.dumps(value))


def _trails(entry: Entry) -> bool:
    """Whether another reviewer's review leads the paper's page."""
    return bool(entry.others) and entry.address != urls.paper(entry.card.paper)


def _papers(rows: list[Row]) -> dict[str, Any]:
    """A list for each fact, with an item for each review, since like values pack far smaller."""
    cards = [row.entry.card for row in rows]
    return {
        "ids": [card.paper for card in cards],
        "otherIds": [f"{row.paper.doi} {row.paper.url}".strip() for row in rows],
        "titles": [_title_keys(row.paper.title) for row in rows],
        "keys": [ids.review_key(card.id) for card in cards],
        "verdicts": _coded([(vocabulary.label(c.verdict), c.set_aside, c.reviewer) for c in cards]),
    }


def _title_keys(title: str) -> list[int]:
    return sorted(set(map(terms.title_key, _typed_and_read(title))) - {0}) if title else []


class Results(Job):
    stamp: str
    entries: list[Entry]
    # For each entry its summaries and keywords, which a result quotes without loading the page.
    quotable: list[tuple[str, dict[str, str]]]

    def render(self, renderer: Renderer) -> Files:
        results, rows = [], renderer.rows(self.entries)
        for entry, row, (gist, keywords) in zip(self.entries, rows, self.quotable, strict=True):
            listed = " · ".join(map(prose.plain, keywords.values()))
            by_label = {"In brief": prose.plain(gist), "Keywords": listed}
            results.append((row, entry.address, by_label))
        yield _script(self.address.removesuffix(".js"), self.stamp, orjson.dumps(results))


class SearchPage(Job):
    segments: list[Segment]
    withdrawn: list[str]  # papers; a search for one's id leads to its tombstone
    removed_after: dict[str, list[int]]
    # The addresses of each topic or category that has several. The index knows a review by its own
    # spellings, so a new spelling or alias leaves the index as it is.
    joined: list[list[str]]

    def render(self, renderer: Renderer) -> Files:
        tombstones = {paper: urls.paper(paper) for paper in self.withdrawn}
        withdrawn = orjson.dumps({"tombstones": tombstones, "removedAfter": self.removed_after})
        yield _script(f"{self.address}withdrawn", "", withdrawn)
        joined = orjson.dumps(self.joined)
        yield _script(f"{self.address}joined", "", joined)
        contents = {
            "segments": to_builtins(self.segments),
            "chunk": _RESULTS_IN_A_FILE,
            # The script adds this to each version, as results and filters also depend on it.
            "look": _version((renderer.shared.digest(), [facet.name for facet in FACETS])),
            "withdrawn": _version(withdrawn),
            "joined": _version(joined),
        }
        path, script = _script(f"{self.address}contents", "", orjson.dumps(contents))
        yield path, script
        variables = {"address": self.address, "contents": f"{path}?v={_version(script)}"}
        yield renderer.page(
            "search.html", variables | {"facets": FACETS, "names": categories.NAMES}
        )


def plan(catalog: Catalog) -> Iterator[Job]:
    mode, home = catalog.settings.search, ADDRESSES["search"]
    if mode == "off":
        return
    segments, quick_jobs = [], list[Job]()
    for number, entries in enumerate(_segments(catalog.every, SEGMENT_SIZES[mode])):
        folder = f"{home}{number}/"
        reviews = list(map(partial(_searchable, catalog), entries))
        words = Words(f"{folder}words/", _version(reviews), reviews)
        yield words  # the slow jobs go to the workers first
        order = _version([entry.card.id for entry in entries])
        filters = Filters(folder, order, entries, [review.paper for review in reviews])
        quick_jobs += filters, *_results(catalog, folder, order, entries)
        segments.append(Segment(len(entries), order, _version(digest_of(filters)), words.stamp))
    yield from quick_jobs
    groups = (*catalog.topics.groups.values(), *catalog.categories.values())
    joined = [[group.address, *group.former] for group in groups if group.former]
    withdrawn = sorted(catalog.fates.withdrawn_papers)
    yield SearchPage(home, segments, withdrawn, _removed_after(catalog.fates), joined)


def _removed_after(fates: Fates) -> dict[str, list[int]]:
    """By a review's key, the keys of its paper's newer reviews that have openly left the site.

    /mine/ does not announce a review to a reader who knew one of those. A hold leaves no trace, so
    held reviews are not among them.
    """
    removed = [placed for placed in (*fates.withdrawn, *fates.revised) if placed.was_public]
    keys: dict[str, list[int]] = {}
    for newer in sorted(removed, key=lambda placed: placed.card.id):
        for older in fates.papers[newer.card.paper]:
            if older.card.id == newer.card.id:
                break
            if older.is_shown:
                own = keys.setdefault(str(ids.review_key(older.card.id)), [])
                own.append(ids.review_key(newer.card.id))
    return keys


def _segments(entries: list[Entry], sizes: tuple[int, ...]) -> Iterator[list[Entry]]:
    """A segment ends at a review chosen by its id, so that taking one out moves no later end."""
    start = 0
    for size in sizes:
        while len(entries) - start > size:
            ends = range(start + size - size // 8, start + size + 1)
            end = min(ends, key=lambda index: crc32(entries[index].card.id.encode()))
            yield entries[start:end]
            start = end
    if entries:
        yield entries[start:]


def _results(catalog: Catalog, folder: str, stamp: str, entries: list[Entry]) -> Iterator[Job]:
    for number, start in enumerate(range(0, len(entries), _RESULTS_IN_A_FILE)):
        in_file = entries[start : start + _RESULTS_IN_A_FILE]
        quotable = [(record.gist, record.keywords) for record in map(catalog.record_of, in_file)]
        yield Results(f"{folder}results{number}.js", stamp, in_file, quotable)


def _searchable(catalog: Catalog, entry: Entry) -> Searchable:
    card, record, paper = entry.card, catalog.record_of(entry), catalog.paper_of(entry)
    details = paper.details
    if catalog.settings.search == "full":
        texts, whole_review = [details.abstract, details.comments, details.journal], card.digest
        texts += [f"{note.by} {note.body.text}" for note in paper.notes_of(entry)]
    else:
        texts, whole_review = [record.gist, card.objection, card.opening], None
    return Searchable(card.id, details, card.headline, record.keywords, texts, whole_review)


def _texts(review: Searchable, cached: Cached) -> tuple[list[str], ...]:
    """The paper's titles; the texts that rank highest, next, and all; and the review's lists."""
    paper = review.paper
    titles = _typed_and_read(paper.title)
    top = titles + _typed_and_read(review.headline)
    middle = [text for keyword in review.keywords.values() for text in _typed_and_read(keyword)]
    middle += *paper.authors, paper.byline
    whole = [*top, *middle, paper.id, *paper.categories, *review.other_texts]
    whole.append(paper.id.rpartition(".")[2])  # an arXiv id is one word, but its end finds it too
    if review.whole_review:
        without_id = replace(cached.load_review(review.whole_review).review, id="")
        whole += field_paths.texts(without_id).values()
    lists = [*map(urls.topic, review.keywords), *map(urls.category, paper.categories)]
    return titles, top, middle, list(dict.fromkeys(whole)), lists


def _typed_and_read(text: str) -> list[str]:
    """A title is pasted with its TeX, or typed as it reads."""
    return [text, prose.plain(text)] if "\\" in text or "$" in text else [text]


def _coded(values: list[Any]) -> tuple[list[Any], list[int]]:
    """The distinct values, and for each review the index of its value among those."""
    indexes = {value: index for index, value in enumerate(dict.fromkeys(values))}
    return list(indexes), [indexes[value] for value in values]


def _version(value: object) -> str:
    return digest(value)[:8].hex()


def _script(name: str, stamp: str, data: bytes) -> tuple[str, bytes]:
    return f"{name}.js", b'searchFile("%b",%b)' % (stamp.encode(), data)
