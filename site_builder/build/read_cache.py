"""Pass 1: record files to checked records. Only a record that no earlier build saw is read."""

import os
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

import msgspec
from msgspec import Struct
from xxhash import xxh3_128_digest

from site_builder import ids
from site_builder.build import review_store
from site_builder.build.cache import Cache
from site_builder.build.pool import Pool, batched, progress
from site_builder.catalog.distinct import LocatedRecord
from site_builder.content.papers import Papers, read_papers
from site_builder.decode import json_stream
from site_builder.files import Source
from site_builder.memo import Memo
from site_builder.problems import Failure, Problem, fail
from site_builder.reviews.admit import CheckedRecord, StoredReview, admit, digest_of
from site_builder.reviews.policy import settled
from site_builder.reviews.rules import Policy

RECORDS = "records"  # its file in the cache
_BATCH_BYTES = 1_000_000
_EMPTY = Problem("warning", "skipped", "skipped, as it holds no record", "export it again")


class _File(Struct, array_like=True, gc=False):
    stamp: int
    records: list[tuple[int, int, bytes]]  # line, number, digest of the raw bytes
    problems: list[Problem]


class _Memory(Struct):
    key: bytes  # of what every checked record depends on
    files: dict[bytes, _File] = {}
    checked_records: dict[
        bytes, tuple[CheckedRecord, review_store.Place | None]
    ] = {}  # by digest of the raw bytes
    papers_key: list[tuple[bytes, int]] | None = None
    papers: Papers | None = None


class _Unread(NamedTuple):
    """One record, or with no `piece` a whole file that the worker opens for itself."""

    source: Source
    piece: json_stream.Piece | None = None


class _Read(Struct, array_like=True):
    files: dict[bytes, _File] = {}
    checked_records: dict[bytes, tuple[CheckedRecord, review_store.Place | None]] = {}


def _pieces(source: Source, files: dict[bytes, _File]) -> Iterator[tuple[bytes, json_stream.Piece]]:
    """Each record of a file, with its digest. What the file holds is noted in `files`."""
    file = files[os.fsencode(source.name)] = _File(source.stamp, [], [])
    for piece in json_stream.split_file(source.path):
        if isinstance(piece, Problem):
            file.problems.append(piece)
        else:
            digest = xxh3_128_digest(piece.data)
            file.records.append((piece.line, piece.number, digest))
            yield digest, piece


def _read_batch(policy: Policy, packs: str | None, batch: list[_Unread]) -> list[bytes]:
    read = _Read()
    pieces: dict[bytes, json_stream.Piece] = {}
    for source, sent in batch:
        pieces |= {xxh3_128_digest(sent.data): sent} if sent else dict(_pieces(source, read.files))
    admitted = {digest: admit(piece.data, policy) for digest, piece in pieces.items()}
    packed = [data for _, data in admitted.values()]
    places = review_store.write_pack(packs, packed) if packs else [None] * len(packed)
    for (digest, (checked, _)), place in zip(admitted.items(), places, strict=True):
        read.checked_records[digest] = checked, place
    return [msgspec.msgpack.encode(read)]  # as bytes, so that the pool need not pickle it


def _weight(unread: _Unread) -> int:
    return (len(unread.piece.data) if unread.piece else unread.source.size) + 2000


def _blame(unread: _Unread) -> Failure:
    cause, remedy = "reading this killed a worker process", "move it away, and report this"
    line = unread.piece.line if unread.piece else 0
    return fail("worker", cause, remedy, unread.source.path, line)


class ReadCache:
    """Without a cache it writes nothing, and keeps no whole review."""

    def __init__(self, cache: Cache | None, program: bytes, *, keeps_reviews: bool = True) -> None:
        self._cache = cache
        self._packs = cache.path("packs") if cache and keeps_reviews else None
        self._program = program
        self.memo = Memo(cache if keeps_reviews else None, program)
        self._memory = (cache and cache.load(RECORDS, _Memory)) or _Memory(b"")
        self._is_saved = True
        self._policy = Policy(withhold=True)

    def read(
        self, sources: list[Source], policy: Policy, pool: Pool
    ) -> tuple[list[LocatedRecord], list[Problem]]:
        key = self._program + bytes([policy.withhold])
        if self._memory.key != key:
            self._memory = _Memory(key)
        policy = self._settled(policy)
        while True:
            self._forget_overruled(policy)
            self._read_unread(sources, policy, pool)
            found = self._found(sources)
            if policy == (policy := self._settled(policy)):
                self._policy = policy
                return found

    def _settled(self, policy: Policy) -> Policy:
        return settled(policy, (checked for checked, _ in self._memory.checked_records.values()))

    def _read_unread(self, sources: list[Source], policy: Policy, pool: Pool) -> None:
        known = self._memory
        current: dict[bytes, _File] = {}
        batches = batched(self._unread(sources, known, current), _weight, _BATCH_BYTES)
        with progress("Reading", None) as advance:
            for result in pool.run(partial(_read_batch, policy, self._packs), batches, _blame):
                read = msgspec.msgpack.decode(result, type=_Read)
                current |= read.files
                known.checked_records |= read.checked_records
                advance(len(read.checked_records))
        self._is_saved &= known.files.keys() == current.keys()
        known.files = current

    def read_papers(self, sources: list[Source]) -> Papers:
        memory = self._memory
        key = [(os.fsencode(source.path), source.stamp) for source in sources]
        if memory.papers is None or memory.papers_key != key:
            memory.papers = read_papers(*(source.path for source in sources))
            is_passing = any(problem.kind == "file" for problem in memory.papers.problems)
            memory.papers_key = None if is_passing else key
            self._is_saved = False
        return memory.papers

    def review_loader(self) -> Callable[[LocatedRecord], StoredReview]:
        """What gives a whole review: from the cache, or from its file if no cache keeps it."""
        store = lru_cache(self.store)

        def load(record: LocatedRecord) -> StoredReview:
            if self._packs and record.checked.card:
                return store().load(record.checked.card.digest)
            return review_store.unpacked(admit(record.data(), self._policy)[1])

        return load

    def store(self) -> review_store.ReviewStore:
        checked_records = self._memory.checked_records.values()
        places = {r.card.digest: place for r, place in checked_records if r.card and place}
        return review_store.ReviewStore(os.fsencode(self._packs or ""), places)

    def save(self, cache: Cache | None = None) -> None:
        """Into `cache`, if the one that was read is another command's."""
        if (cache := cache or self._cache) and not self._is_saved:
            cache.create()
            cache.save(RECORDS, self._memory)
            if self._packs:
                places = (place for _, place in self._memory.checked_records.values() if place)
                review_store.keep_only(self._packs, places)
            self._is_saved = True

    def _forget_overruled(self, policy: Policy) -> None:
        known = self._memory.checked_records
        digests = {paper: digest_of(rules) for paper, rules in policy.papers.items()}
        overruled = [
            digest
            for digest, (checked, _) in known.items()
            if checked.card
            and (digests or checked.rules)
            and checked.rules != digests.get(ids.loose_paper(checked.card.paper), b"")
        ]
        for digest in overruled:
            del known[digest]

    def _unread(
        self, sources: list[Source], known: _Memory, current: dict[bytes, _File]
    ) -> Iterator[_Unread]:
        """Fills `current` as it goes."""
        sent = set()
        for source in sources:
            name = os.fsencode(source.name)
            file = known.files.get(name)
            if file and file.stamp == source.stamp and _is_complete(file, known):
                current[name] = file
                continue
            self._is_saved = False
            if file is None and source.size < _BATCH_BYTES and not name.lower().endswith(b".gz"):
                yield _Unread(source)
                continue
            # Of a large file, or one that was read before, most records may be known.
            for digest, piece in _pieces(source, current):
                if digest not in known.checked_records and digest not in sent:
                    sent.add(digest)
                    yield _Unread(source, piece)

    def _found(self, sources: list[Source]) -> tuple[list[LocatedRecord], list[Problem]]:
        memory = self._memory
        found, in_use = [], {}
        problems: list[Problem] = []
        for source in sources:
            file = memory.files[os.fsencode(source.name)]
            is_alone = len(file.records) + len(file.problems) == 1
            for line, number, digest in file.records:
                kept = in_use[digest] = memory.checked_records[digest]
                found.append(LocatedRecord(source.path, line, 0 if is_alone else number, kept[0]))
            if file.problems:
                problems += (p.at(source.path, record=p.record) for p in file.problems)
            elif not file.records:
                problems.append(_EMPTY.at(source.path))
        memory.checked_records = in_use
        return found, problems


def _is_complete(file: _File, known: _Memory) -> bool:
    # A file that could not be opened may open now, though its stamp is the same.
    return not file.problems and all(
        digest in known.checked_records for _, _, digest in file.records
    )
