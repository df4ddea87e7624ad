"""The search page, and the index that its scripts read.

Segments follow time and keep their superseded reviews, so new reviews change only the newest.
The files are scripts and not JSON, because a page opened from disk may load those. Each carries
a stamp, by which a tab that was left open knows a file of another build.
"""

from collections.abc import Iterator
from itertools import chain
from typing import Any
from zlib import crc32

import orjson
from msgspec import to_builtins
from msgspec.msgpack import encode
from msgspec.structs import replace
from xxhash import xxh3_64_hexdigest

from site_builder import urls
from site_builder.catalog.catalog import Catalog
from site_builder.catalog.columns import FACETS, Row
from site_builder.catalog.entry import Entry
from site_builder.model.card import Card, Keywords
from site_builder.model.paper import Paper
from site_builder.model.value import Value
from site_builder.pages import search_index
from site_builder.render.job import Files, Job
from site_builder.render.renderer import Renderer
from site_builder.reviews import field_paths
from site_builder.text import prose

ADDRESSES = {"search": "search/"}
_CHUNK = 20  # results in a file
# The most reviews in a segment. Those left over by one size are cut by the next.
SEGMENT_SIZES = {"full": (2048, 1024, 512), "summaries": (1024, 512)}


class Segment(Value, frozen=True):
    """What the script knows of a segment before it loads any of it."""

    size: int
    order: str  # the stamp of its rows and facets: which review has which number
    rows: str  # their version, against a browser's cache
    words: str  # the stamp and version of its words


class Source(Value, frozen=True):
    """What the words of a review are read from."""

    card: Card
    paper: Paper
    keywords: Keywords
    gist: str
    notes: list[str]


class Words(Job):
    is_bulk = True
    stamp: str
    sources: list[Source]

    def digest(self) -> bytes:
        return self.stamp.encode()

    def render(self, renderer: Renderer) -> Files:
        for name, data in search_index.shards(_texts(source, renderer) for source in self.sources):
            yield _script(self.address + name, self.stamp, data)


class Facets(Job):
    is_bulk = True
    in_worker = False
    segment: Segment
    rows: list[Row]

    def digest(self) -> bytes:
        return self.segment.rows.encode()

    def render(self, renderer: Renderer) -> Files:
        entries = [row.entry for row in self.rows]
        facets = {
            "filters": {facet.name: _coded(list(map(facet.get, self.rows))) for facet in FACETS},
            "novelty": [entry.card.novelty for entry in entries],
            "superseded": [number for number, entry in enumerate(entries) if entry.superseded],
        }
        ids = {entry.card.paper: urls.paper(entry.card.paper) for entry in entries}
        for name, value in (("filters", facets), ("papers", ids)):
            yield _script(self.address + name, self.segment.order, orjson.dumps(value))


class Results(Job):
    stamp: str
    entries: list[Entry]
    sources: list[Source]

    def digest(self) -> bytes:
        return encode((self.stamp, [entry.key for entry in self.entries]))

    def render(self, renderer: Renderer) -> Files:
        results = [
            (renderer.row(entry), entry.address, _quotable(source))
            for entry, source in zip(self.entries, self.sources, strict=True)
        ]
        yield _script(self.address.removesuffix(".js"), self.stamp, orjson.dumps(results))


class SearchPage(Job):
    segments: list[Segment]
    withdrawn: list[str]

    def render(self, renderer: Renderer) -> Files:
        withdrawn = orjson.dumps({paper: urls.paper(paper) for paper in self.withdrawn})
        yield _script(f"{self.address}withdrawn", "", withdrawn)
        contents = {
            "segments": to_builtins(self.segments),
            "chunk": _CHUNK,
            "look": renderer.look,
            "withdrawn": xxh3_64_hexdigest(withdrawn),
        }
        path, script = _script(f"{self.address}contents", "", orjson.dumps(contents))
        yield path, script
        variables = {"address": self.address, "contents": f"{path}?v={xxh3_64_hexdigest(script)}"}
        yield renderer.page("search.html", variables | {"facets": FACETS})


def plan(catalog: Catalog) -> Iterator[Job]:
    mode, home = catalog.settings.search, ADDRESSES["search"]
    if mode == "off":
        return
    segments, light_jobs = [], list[Job]()
    for number, entries in enumerate(_segments(catalog.every, SEGMENT_SIZES[mode])):
        folder = f"{home}{number}/"
        sources = [_source(catalog, entry) for entry in entries]
        rows = [Row(entry, source.paper) for entry, source in zip(entries, sources, strict=True)]
        segment = Segment(
            len(entries),
            order=_version([entry.card.id for entry in entries]),
            rows=_version([(row.entry.key, row.paper.categories) for row in rows]),
            words=_version((mode, [(s.card.digest, s.paper, s.notes) for s in sources])),
        )
        segments.append(segment)
        yield Words(f"{folder}words/", segment.words, sources)
        light_jobs.append(Facets(folder, segment, rows))
        for start in range(0, len(entries), _CHUNK):
            address, chunk = f"{folder}results{start // _CHUNK}.js", slice(start, start + _CHUNK)
            light_jobs.append(Results(address, segment.order, entries[chunk], sources[chunk]))
    yield from light_jobs
    yield SearchPage(home, segments, sorted(catalog.selection.withdrawals))


def _segments(entries: list[Entry], sizes: tuple[int, ...]) -> Iterator[list[Entry]]:
    """A segment ends at a review chosen by its id, so that taking one out moves no later end."""
    start = 0
    for size in sizes:
        while len(entries) - start > size:
            ends = range(start + size - size // 8, start + size + 1)
            end = min(ends, key=lambda at: crc32(entries[at].card.id.encode()))
            yield entries[start:end]
            start = end
    if entries:
        yield entries[start:]


def _source(catalog: Catalog, entry: Entry) -> Source:
    card, checked = entry.card, catalog.record_of(entry)
    notes = [f"{n.by} {n.body.text}" for n in catalog.notes_of(entry)] if entry.marks else []
    return Source(card, catalog.papers[card.paper], checked.keywords, checked.gist, notes)


def _quotable(source: Source) -> dict[str, str]:
    """By label, what a result can quote without loading the review's page."""
    keywords = " · ".join(map(prose.plain, source.keywords.spellings.values()))
    return {"In brief": prose.plain(source.gist), "Keywords": keywords}


def _texts(source: Source, renderer: Renderer) -> search_index.Texts:
    card, paper = source.card, source.paper
    titles = _typed_and_read(paper.title)
    top = titles + _typed_and_read(card.headline)
    keywords = map(_typed_and_read, source.keywords.spellings.values())
    middle = [*chain.from_iterable(keywords), *paper.authors]
    whole = [*top, *middle, paper.id, *paper.categories]
    if renderer.settings.search == "full":
        review = replace(renderer.load_review(card.digest).review, id="")
        whole += (paper.abstract, paper.comments, paper.journal, *source.notes)
        whole += field_paths.strings(review)
    else:
        whole += (source.gist, card.objection, card.opening)
    return search_index.Texts(titles, top, middle, dict.fromkeys(whole))


def _typed_and_read(text: str) -> list[str]:
    """A title is pasted with its TeX, or typed as it reads."""
    return [text, prose.plain(text)] if "\\" in text or "$" in text else [text]


def _coded(values: list[Any]) -> tuple[list[Any], list[int]]:
    """The values that occur, and for each review the number of its own."""
    numbers = {value: number for number, value in enumerate(dict.fromkeys(values))}
    return list(numbers), [numbers[value] for value in values]


def _version(value: object) -> str:
    return xxh3_64_hexdigest(encode(value))


def _script(name: str, stamp: str, data: bytes) -> tuple[str, bytes]:
    return f"{name}.js", b'searchFile("%b",%b)' % (stamp.encode(), data)
