"""The search index, which static/search.js reads.

A paper's segment is a hash of its id, so one review touches one segment. A term's shard is a
hash of its first three bytes, so a word and its beginnings share one. The files are scripts
and not JSON, because a page opened from disk may load those.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime
from itertools import groupby, repeat
from operator import itemgetter, sub
from zlib import crc32

import orjson
from msgspec.structs import replace

from site_builder import vocabulary
from site_builder.content import fields
from site_builder.review import Review
from site_builder.site import jobs
from site_builder.site.catalog import Catalog, Entry
from site_builder.text.terms import terms

CHUNK = 16  # results in a file
# The most papers in a segment and the most shards, for each kind of index.
_LAYOUT = {"full": (4096, 256), "summaries": (2048, 32)}


def _power_of_two(at_least: float) -> int:
    power = 1
    while power < at_least:
        power *= 2
    return power


def plan(catalog: Catalog) -> Iterator[jobs.Job]:
    mode = catalog.settings.search
    if mode == "off":
        return
    segment_size, most_shards = _LAYOUT[mode]
    shards = min(most_shards, _power_of_two(len(catalog.current) / 4))
    count = _power_of_two(len(catalog.current) / segment_size)
    segments = [jobs.Segment(f"search/{number}/", [], shards) for number in range(count)]
    for entry in catalog.current:  # oldest first, so a new review renumbers no other
        paper = catalog.papers[entry.card.paper]
        reading = catalog.newest_reading(paper.id)
        other = reading.gist
        if mode == "full":
            notes = (f"{note.by} {note.body.text}" for note in catalog.notes_on(paper.id))
            other = " ".join((paper.abstract, paper.comments, paper.journal, *notes))
        indexed = jobs.Listed(entry, paper.authors, paper.categories, reading.keywords, other)
        segments[crc32(paper.id.encode()) % count].papers.append(indexed)
    yield from segments
    versions = [job.digest()[:4].hex() for job in segments]
    yield jobs.SearchPage("search/", versions, shards, CHUNK)


def _tiers(paper: jobs.Listed, review: Review | None) -> tuple[set[bytes], ...]:
    """A paper's terms, in three sets by how high they rank."""
    card = paper.entry.card
    rest = fields.strings(replace(review, id="")) if review else [card.paper, card.objection]
    top = terms(card.headline, paper.entry.title)
    middle = terms(paper.keywords, *paper.authors) - top
    bottom = terms(*rest, *paper.categories, paper.other_text)
    bottom -= top
    bottom -= middle
    return top, middle, bottom


def _gaps(numbers: list[int]) -> list[int]:
    return numbers if len(numbers) < 2 else [numbers[0], *map(sub, numbers[1:], numbers)]


def _facets(papers: list[jobs.Listed]) -> dict[str, object]:
    cards = [paper.entry.card for paper in papers]
    times = (datetime.fromisoformat(card.created) if card.created else None for card in cards)
    return {
        "minutes": _gaps([int(time.timestamp() // 60) if time else 0 for time in times]),
        "verdict": [vocabulary.label(card.verdict) for card in cards],
        "contested": [int(card.contested) for card in cards],
        "risk": [vocabulary.label(card.risk) for card in cards],
        "category": [paper.categories for paper in papers],
        "novelty": [card.novelty for card in cards],
    }


def index(
    job: jobs.Segment,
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
    job: jobs.Segment, review_of: Callable[[Entry], Review] | None
) -> Iterator[list[dict[str, list[int]]]]:
    """For each shard and rank, each term with the gaps between the numbers of its papers."""
    postings: list[dict[bytes, list[int]]] = [defaultdict(list) for _ in range(3)]
    for number, paper in enumerate(job.papers):
        review = review_of(paper.entry) if review_of else None
        for tier, found in zip(postings, _tiers(paper, review), strict=True):
            # As a `for` loop over the terms, but at the speed of C.
            any(map(list.append, map(tier.__getitem__, found), repeat(number)))
    shards: list[list[list[bytes]]] = [[[], [], []] for _ in range(job.shards)]
    for rank, tier in enumerate(postings):
        for start, held in groupby(sorted(tier), key=itemgetter(slice(3))):
            shards[crc32(start) % job.shards][rank] += held
    for shard in shards:
        yield [
            {term.decode(): _gaps(tier.pop(term)) for term in held}
            for tier, held in zip(postings, shard, strict=True)
        ]
