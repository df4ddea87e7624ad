"""Reads record files, in workers. A record that the cache knows is not read again.

The cache knows a record by the digest of its bytes, so a line that is appended to a large file
costs one record. For each file it keeps the list of those digests.
"""

import os
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from msgspec import Raw, Struct, msgpack
from msgspec.structs import replace
from xxhash import xxh3_128_digest

from site_builder import files
from site_builder.build.cache import FolderCache
from site_builder.build.pool import Pool, batched, progress
from site_builder.content.papers import Papers, read_papers
from site_builder.decode import json_stream
from site_builder.digests import digest
from site_builder.files import Source
from site_builder.memo import KeptResult, Memo
from site_builder.problems import Failure, Problem, fail
from site_builder.screening import rereading
from site_builder.screening.admit import admit, admit_in_steps
from site_builder.screening.checked import CheckedRecord, CheckedReview, Location, StoredReview
from site_builder.screening.rules import Policy
from site_builder.steps import together
from site_builder.store import Damaged, Shelf

_BATCH_BYTES = 1_000_000
_BYTES_OF_OVERHEAD = 2000  # what any record costs to read, beside its size
_EMPTY = Problem("warning", "skipped", "skipped, as it holds no record", "export it again")


class _FileContents(Struct, array_like=True, gc=False):
    stamp: int
    records: list[tuple[int, int, bytes]]  # line, number and digest of each
    problems: list[Problem]  # of the text between the records


_Files = dict[bytes, _FileContents]  # by the file's name
_Records = dict[bytes, CheckedRecord]  # by the digest of the record's bytes


class _Unread(NamedTuple):
    """One record, or with no `piece` a whole file that the worker opens for itself."""

    source: Source
    piece: json_stream.Piece | None = None


class ReadRecords(NamedTuple):
    reviews: list[CheckedReview]  # each with its location
    problems: list[Problem]  # of the files, and of the records that gave no review


def _record_shelf(cache: FolderCache, policy: Policy) -> Shelf[CheckedRecord]:
    return cache.shelf("records", CheckedRecord, version=policy.version)


def _review_shelf(cache: FolderCache) -> Shelf[StoredReview]:
    return cache.lasting_shelf("reviews", StoredReview)  # the key is the digest of the value


def load_review(cache: FolderCache, review_digest: bytes) -> StoredReview:
    if (stored := _review_shelf(cache).get(review_digest)) is None:
        raise Damaged
    return stored


def memo_of(cache: FolderCache) -> Memo:
    return Memo(cache.shelf("memo", KeptResult))


def _split(source: Source, contents: _Files) -> Iterator[tuple[bytes, json_stream.Piece]]:
    """Each record of a file, with its digest. The file is entered in `contents`."""
    file = contents[os.fsencode(source.name)] = _FileContents(source.stamp, [], [])
    for piece in json_stream.split_file(source.path):
        if isinstance(piece, Problem):
            file.problems.append(piece)
        else:
            record_digest = xxh3_128_digest(piece.data)
            file.records.append((piece.line, piece.number, record_digest))
            yield record_digest, piece


def _read_batch(policy: Policy, cache: FolderCache, batch: list[_Unread]) -> list[bytes]:
    """A worker's part. It answers in MessagePack, which is quicker than the pool's pickle."""
    contents: _Files = {}
    pieces: dict[bytes, json_stream.Piece] = {}
    for source, piece in batch:
        pieces |= {xxh3_128_digest(piece.data): piece} if piece else dict(_split(source, contents))
    records: _Records = {}
    reviews: dict[bytes, Raw] = {}
    admitted = together(admit_in_steps(piece.data, policy) for piece in pieces.values())
    for record_digest, (record, packed_review) in zip(pieces, admitted, strict=True):
        records[record_digest] = record
        if isinstance(record, CheckedReview):
            reviews[record.card.digest] = Raw(packed_review)
    _review_shelf(cache).put_all(reviews)  # first, so that a kill leaves no record without one
    _record_shelf(cache, policy).put_all(records)
    return [msgpack.encode((contents, records))]


def _weight(unread: _Unread) -> int:
    return (len(unread.piece.data) if unread.piece else unread.source.size) + _BYTES_OF_OVERHEAD


def _blame(unread: _Unread) -> Failure:
    cause, remedy = "reading this killed a worker process", "move it away, and report this"
    line = unread.piece.line if unread.piece else 0
    return fail("worker", cause, remedy, unread.source.path, line)


class RecordCache:
    """One serves a whole preview, and keeps in memory what it has read."""

    def __init__(self, cache: FolderCache, *, afresh: bool = False) -> None:
        self.cache = cache
        self.records_read = 0  # how many the cache did not know
        self.former_reviews: list[CheckedReview] = []  # that it has, and no file has any more
        self._afresh = afresh
        self._files: _Files = {} if afresh else self._file_shelf().get() or {}
        self._files_are_saved = True
        self._records: _Records = {}
        self._policy: Policy | None = None  # the last that records were read under
        self._papers: tuple[bytes, Papers] | None = None  # with the digest of their files
        if afresh:
            cache.shelf("memo", KeptResult).keep_only(lambda name: False)

    def read(self, sources: list[Source], policy: Policy, pool: Pool) -> ReadRecords:
        if self._policy is None or self._policy.version != policy.version:
            self._records = {} if self._afresh else _record_shelf(self.cache, policy).get_all()
        self._policy, before = policy, dict(self._records)
        read_all = partial(self._read_all, sources, pool)
        self._policy = rereading.read_until_complete(policy, read_all, self._records.values())
        gone = before.keys() - self._records.keys() if self.cache.store.path else ()
        former = map(before.get, sorted(gone))
        self.former_reviews = [r for r in former if isinstance(r, CheckedReview)]
        return self._located(sources)

    def read_papers(self, sources: list[Source]) -> Papers:
        paths = [source.path for source in sources]
        try:
            key = digest([(os.fsencode(path), files.content_digest(path)) for path in paths])
        except OSError:
            return read_papers(*paths)  # which reports it
        shelf: Shelf[tuple[bytes, Papers]] = self.cache.shelf("papers", tuple[bytes, Papers])
        if self._papers is None and not self._afresh:
            self._papers = shelf.get()
        if self._papers is None or self._papers[0] != key:
            self._papers = key, read_papers(*paths)
            shelf.put(self._papers)
        return self._papers[1]

    def whole_review(self, review: CheckedReview) -> StoredReview:
        """From the cache, or from the record's file if no cache is kept."""
        if self.cache.store.path or self._policy is None:
            return load_review(self.cache, review.card.digest)
        return msgpack.decode(admit(review.location.read(), self._policy)[1], type=StoredReview)

    def save(self) -> None:
        """The workers have saved the records. This saves which file has which."""
        if not self._files_are_saved:
            self._file_shelf().put(self._files)
            self._files_are_saved = True

    def prune(self) -> None:
        """Deletes the records and reviews that no file has any more.

        Only a build does this. If a preview did, it could take a review from a running build.
        """
        reviews = [r.card for r in self._records.values() if isinstance(r, CheckedReview)]
        self.cache.shelf("records", CheckedRecord).keep_only(self._records.__contains__)
        _review_shelf(self.cache).keep_only({card.digest for card in reviews}.__contains__)
        memo_of(self.cache).forget_blocks_except({card.id for card in reviews})

    def _file_shelf(self) -> Shelf[_Files]:
        return self.cache.shelf("files", _Files)

    def _read_all(self, sources: list[Source], pool: Pool, policy: Policy) -> list[CheckedRecord]:
        """Brings every record up to date with its file and with the policy."""
        for record_digest in rereading.outdated(self._records, policy):
            del self._records[record_digest]
        contents: _Files = {}
        batches = batched(self._unread(sources, contents), _weight, _BATCH_BYTES)
        with progress("Reading", None) as advance:
            for answer in pool.run(partial(_read_batch, policy, self.cache), batches, _blame):
                new_files, new_records = msgpack.decode(answer, type=tuple[_Files, _Records])
                contents |= new_files
                self._records |= new_records
                self.records_read += len(new_records)
                advance(len(new_records))
        self._files_are_saved &= self._files.keys() == contents.keys()
        self._files = contents
        in_use = (key for file in contents.values() for _, _, key in file.records)
        self._records = {key: self._records[key] for key in in_use}
        return list(self._records.values())

    def _unread(self, sources: list[Source], contents: _Files) -> Iterator[_Unread]:
        """What the workers must read. Each file that they need not open goes into `contents`."""
        sent = set()
        for source in sources:
            name = os.fsencode(source.name)
            file = self._files.get(name)
            if file and self._is_known(file, source):
                contents[name] = file
                continue
            self._files_are_saved = False
            if file is None and source.size < _BATCH_BYTES and not name.lower().endswith(b".gz"):
                yield _Unread(source)
                continue
            # Most records may be known if the file is large, or was saved or checked out again.
            for record_digest, piece in _split(source, contents):
                if record_digest not in self._records and record_digest not in sent:
                    sent.add(record_digest)
                    yield _Unread(source, piece)

    def _is_known(self, file: _FileContents, source: Source) -> bool:
        """Whether the file is as it was, and all its records are at hand."""
        # A file with problems is always opened again, as one that was locked may open now.
        is_same = file.stamp == source.stamp and not file.problems
        return is_same and all(key in self._records for _, _, key in file.records)

    def _located(self, sources: list[Source]) -> ReadRecords:
        reviews, problems = read = ReadRecords([], [])
        for source in sources:
            file = self._files[os.fsencode(source.name)]
            if file.problems:
                problems += (p.at(source.path, record=p.record) for p in file.problems)
            elif not file.records:
                problems.append(_EMPTY.at(source.path))
            is_alone = len(file.records) + len(file.problems) == 1
            for line, number, record_digest in file.records:
                record = self._records[record_digest]
                location = Location(source.path, line, 0 if is_alone else number)
                if isinstance(record, CheckedReview):
                    reviews.append(replace(record, location=location))
                else:
                    problems += map(location.place, record.problems)
        return read
