"""The search index, which static/search.js reads.

A paper's segment is a hash of its id, so one review touches one segment. A term's shard is a
hash of its first three bytes, so a word and its beginnings share one. The files are scripts
and not JSON, because a page opened from disk may load those.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime
from itertools import groupby
from operator import itemgetter, sub
from typing import Any
from zlib import crc32

import orjson
from msgspec.msgpack import encode
from msgspec.structs import asdict, replace
from xxhash import xxh3_128_digest

from site_builder.catalog.catalog import Catalog
from site_builder.catalog.columns import FACETS, Row
from site_builder.catalog.entry import Entry
from site_builder.model.review import Review
from site_builder.render.job import Files, Job, PageJob
from site_builder.render.renderer import Renderer
from site_builder.reviews import field_paths
from site_builder.text.terms import terms

ADDRESSES = {"search": "search/"}
CHUNK = 16  # results in a file
# The most papers in a segment and the most shards, for each kind of index.
_LAYOUT = {"full": (4096, 256), "summaries": (2048, 32)}


class Indexed(Row, frozen=True):
    keywords: str = ""
    other_text: str = ""  # what search covers beside the review itself


class Segment(Job):
    is_bulk = True
    papers: list[Indexed]
    shards: int

    def digest(self) -> bytes:
        # A paper's keywords come from its review, which its entry's key covers.
        papers = [(p.entry.key, p.authors, p.categories, p.other_text) for p in self.papers]
        return xxh3_128_digest(encode(replace(self, papers=papers)))

    def render(self, renderer: Renderer) -> Files:
        review_of = renderer.review_of if renderer.settings.search == "full" else None
        return _index(self, review_of, renderer.row)


class SearchPage(PageJob):
    template = "search.html"
    in_sitemap = False
    segments: list[str]  # a version of each, so that no browser mixes old shards with new
    shards: int
    chunk: int

    def variables(self, renderer: Renderer) -> dict[str, Any]:
        return asdict(self) | {"facets": FACETS}


def _power_of_two(at_least: float) -> int:
    power = 1
    while power < at_least:
        power *= 2
    return power


def plan(catalog: Catalog) -> Iterator[Job]:
    mode = catalog.settings.search
    if mode == "off":
        return
    segment_size, most_shards = _LAYOUT[mode]
    shards = min(most_shards, _power_of_two(len(catalog.current) / 4))
    count = _power_of_two(len(catalog.current) / segment_size)
    segments = [Segment(f"{ADDRESSES['search']}{number}/", [], shards) for number in range(count)]
    for entry in catalog.current:  # oldest first, so a new review renumbers no other
        paper = catalog.papers[entry.card.paper]
        checked = catalog.record_of(entry)
        other = checked.gist
        if mode == "full":
            notes = (f"{note.by} {note.body.text}" for note in catalog.notes_of(entry))
            other = " ".join((paper.abstract, paper.comments, paper.journal, *notes))
        keywords = "\n".join(checked.keywords.spellings.values())
        indexed = Indexed(entry, paper.authors, paper.categories, "", keywords, other)
        segments[crc32(paper.id.encode()) % count].papers.append(indexed)
    yield from segments
    versions = [job.digest()[:4].hex() for job in segments]
    yield SearchPage(ADDRESSES["search"], versions, shards, CHUNK)


def _tiers(paper: Indexed, review: Review | None) -> tuple[set[bytes], ...]:
    """A paper's terms, in three sets by how high they rank."""
    card = paper.entry.card
    rest = field_paths.strings(replace(review, id="")) if review else [card.paper, card.objection]
    top = terms(card.headline, paper.entry.title)
    middle = terms(paper.keywords, *paper.authors) - top
    bottom = terms(*rest, *paper.categories, paper.other_text)
    bottom -= top
    bottom -= middle
    return top, middle, bottom


def _gaps(numbers: list[int]) -> list[int]:
    return numbers if len(numbers) < 2 else [numbers[0], *map(sub, numbers[1:], numbers)]


def _facets(papers: list[Indexed]) -> dict[str, object]:
    cards = [paper.entry.card for paper in papers]
    times = (datetime.fromisoformat(card.created) if card.created else None for card in cards)
    return {
        "minutes": _gaps([int(time.timestamp() // 60) if time else 0 for time in times]),
        # The date is read from the minutes.
        **{facet.name: list(map(facet.get, papers)) for facet in FACETS if facet.name != "date"},
        "novelty": [card.novelty for card in cards],
    }


def _index(
    job: Segment,
    review_of: Callable[[Entry], Review] | None,
    row_of: Callable[[Entry], str],
) -> Iterator[tuple[str, bytes]]:
    """A segment's files. Without `review_of` they cover the summaries alone."""

    def script(name: str, value: object) -> tuple[str, bytes]:
        path = f"{job.address}{name}.js"
        return path, b'digestIndex("%b",%b)' % (path.encode(), orjson.dumps(value))

    entries = [paper.entry for paper in job.papers]
    yield script("facets", _facets(job.papers))
    yield script("ids", {entry.card.paper: entry.address for entry in entries})
    for start in range(0, len(entries), CHUNK):
        yield script(f"r{start // CHUNK}", list(map(row_of, entries[start : start + CHUNK])))

    for number, tiers in enumerate(_shards(job, review_of)):
        yield script(f"t{number}", tiers)


def _shards(
    job: Segment, review_of: Callable[[Entry], Review] | None
) -> Iterator[list[dict[str, list[int]]]]:
    """For each shard and rank, each term with the gaps between the numbers of its papers."""
    postings: list[dict[bytes, list[int]]] = [defaultdict(list) for _ in range(3)]
    for number, paper in enumerate(job.papers):
        review = review_of(paper.entry) if review_of else None
        for tier, found in zip(postings, _tiers(paper, review), strict=True):
            for term in found:
                tier[term].append(number)
    shards: list[list[list[bytes]]] = [[[], [], []] for _ in range(job.shards)]
    for rank, tier in enumerate(postings):
        for start, held in groupby(sorted(tier), key=itemgetter(slice(3))):
            shards[crc32(start) % job.shards][rank] += held
    for shard in shards:
        yield [
            {term.decode(): _gaps(tier.pop(term)) for term in held}
            for tier, held in zip(postings, shard, strict=True)
        ]
