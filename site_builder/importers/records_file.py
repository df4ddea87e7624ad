"""Adds imported reviews to imported.jsonl. A review that is there already keeps its id and date."""

import json
import os
from collections import defaultdict
from dataclasses import dataclass
from typing import Any, Literal

from msgspec.structs import replace

from site_builder.content.folder import Folder
from site_builder.decode import file_bytes, json_stream, json_value
from site_builder.editing.writer import Edit, Writer, content_of
from site_builder.importers.draft import Draft
from site_builder.importers.history import History
from site_builder.model.review import Review
from site_builder.problems import Failure, Problem
from site_builder.records.read import read_record

_NAME = "imported.jsonl"
_SET_BY_OPTIONS = ("score", "accept_from", "scores")
Change = Literal["new", "revised", "older", "restored", "updated", "unchanged"]
_Record = dict[str, Any]


def path_in(folder: Folder) -> str:
    """The path of imported.jsonl: in reviews/, or beside the records of a plain folder.

    In a plain folder of records, a new reviews/ would hide them all from a build.
    """
    is_plain = folder.records and "reviews" not in folder.parts
    return os.path.join(folder.root if is_plain else folder.path_of("reviews"), _NAME)


def encoded(record: _Record) -> bytes:
    # Half a surrogate pair is written as its escape, and the build warns of it.
    return json.dumps(record, ensure_ascii=False).encode(errors="backslashreplace")


@dataclass
class Stored:
    """One record of the file."""

    line: bytes
    review: Review

    @property
    def record(self) -> _Record:
        record: _Record = json_value.parse(self.line)
        return record

    def remembered(self, key: Literal["local_name", "method", "source_digest"]) -> str:
        """What the import noted of the review, as `Draft.record` wrote it."""
        return str(_origin(self.record).get(key) or "") if key.encode() in self.line else ""


def _origin(record: _Record) -> _Record:
    origin = record.get("review_digest")
    return origin if isinstance(origin, dict) else {}


def _stored(line: bytes, path: str, line_number: int = 0) -> Stored:
    review, problems, *_ = read_record(line)
    if review is None:
        raise Failure(*(problem.at(path, line_number) for problem in problems))
    return Stored(line, review)


def paper_and_reviewer(review: Review) -> tuple[str, str]:
    return review.arxiv_id, review.review_digest.reviewer.casefold()


class RecordsFile:
    """imported.jsonl in memory. Raises Failure if the file has a line that cannot be read."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.superseded: list[Review] = []  # earlier reviews that an imported one replaces
        self._bytes_at_load = content_of(path)
        self._is_changed = False
        pieces = []
        for piece in json_stream.split_file(path) if self._bytes_at_load is not None else ():
            if isinstance(piece, Problem):
                raise Failure(piece.at(path))
            pieces.append(piece)
        self._records = [_stored(piece.data, path, piece.line) for piece in pieces]
        self.by_id = {stored.review.id: stored for stored in self._records if stored.review.id}
        digests = ((stored.remembered("source_digest"), stored) for stored in self.by_id.values())
        self.by_source = {digest: stored for digest, stored in digests if digest}
        text = b"".join(file_bytes.blocks(path)) if self._bytes_at_load else b""
        gaps_and_pieces, self._last_gap = json_stream.with_gaps(text, pieces)
        self._gaps = [gap for gap, _ in gaps_and_pieces]  # what the editor typed before each record

    def add(self, drafts: list[Draft], accept_from: float | None) -> list[Change]:
        """What became of each draft."""
        review_ids = [draft.id for draft in drafts]  # each is a digest of a whole review
        changes: list[Change] = [
            self._update(self.by_id[review_id], draft, accept_from)
            if review_id in self.by_id
            else "unchanged"
            for review_id, draft in zip(review_ids, drafts, strict=True)
        ]
        reviews = defaultdict(list)
        for stored in self.by_id.values():
            reviews[paper_and_reviewer(stored.review)].append(stored.review)
        histories = defaultdict(lambda: History([]), {k: History(v) for k, v in reviews.items()})
        reordered = set()
        # By paper and reviewer, the draft that should stand: its index, and its review as it is
        # dated in this import.
        last: dict[tuple[str, str], tuple[int, Review]] = {}
        for index, (review_id, draft) in enumerate(zip(review_ids, drafts, strict=True)):
            if is_new := review_id not in self.by_id:
                self._records.append(_stored(encoded(draft.record(accept_from)), self.path))
                self.by_id[review_id], self._is_changed = self._records[-1], True
            review = self.by_id[review_id].review
            history = histories[key := paper_and_reviewer(review)]
            if is_new:
                changes[index] = self._enter(review, history)
                reordered.add(key)
            is_misfiled = review.arxiv_id == draft.former_paper
            dated_now = replace(review, created_at=draft.created)
            if history.would_stand(dated_now) and not is_misfiled:
                last[key] = index, dated_now
        for key, (index, review) in last.items():
            history = histories[key]
            if history.reviews[-1].id != review.id and history.would_stand(review):
                self.superseded.append(history.reviews[-1])
                history.bring_back(review.id)
                changes[index] = "restored"
                reordered.add(key)
        for key in reordered:
            self._renumber(histories[key])
        return changes

    def _enter(self, review: Review, history: History) -> Change:
        standing = history.reviews[-1:]
        history.add(review)
        if history.reviews[-1] is not review:
            return "older"
        self.superseded += standing
        return "revised" if standing else "new"

    def _renumber(self, history: History) -> None:
        for review, version in history.versions():
            if version != review.review_version:
                stored = self.by_id[review.id]
                record = {k: v for k, v in stored.record.items() if k != "review_version"}
                self._rewrite(
                    stored, record | {"review_version": version} if version > 1 else record
                )

    def set_private(self, stored: Stored, is_private: bool) -> None:
        if is_private != stored.review.review_digest.is_private:
            mark = {"review_digest": {"is_private": True} if is_private else {}}
            self._rewrite(stored, _with_keys_of(mark, stored.record, ("is_private",)))

    def _rewrite(self, stored: Stored, record: _Record) -> None:
        stored.line, self._is_changed = encoded(record), True
        stored.review = _stored(stored.line, self.path).review

    def _update(self, stored: Stored, draft: Draft, accept_from: float | None) -> Change:
        """Changes only what the options decide, so a correction by hand stays."""
        old, imported = stored.record, draft.record(accept_from)
        new = old
        if any(_origin(old).get(k) != _origin(imported).get(k) for k in ("score", "accept_from")):
            new = _with_keys_of(imported, new, _SET_BY_OPTIONS) | {"verdict": imported["verdict"]}
        if "created_at" in imported and not old.get("created_at"):
            new = new | {"created_at": imported["created_at"]}
        change: Change = "unchanged" if new is old else "updated"
        if draft.source_digest and not stored.remembered("source_digest"):
            new = _with_keys_of(imported, new, ("source_digest",))
        if new is not old:
            self._rewrite(stored, new)
        return change

    def save(self, writer: Writer) -> None:
        if not self._is_changed:
            return
        # Only the records that were in the file have a gap. The added ones follow them.
        lines = [stored.line for stored in self._records]
        old_records = zip(self._gaps, lines, strict=False)
        text = b"".join(gap + line for gap, line in old_records) + self._last_gap
        if text and not text.endswith(b"\n"):
            text += b"\n"
        text += b"".join(line + b"\n" for line in lines[len(self._gaps) :])
        writer.apply(Edit(self.path, self._bytes_at_load, text))


def _with_keys_of(imported: _Record, record: _Record, keys: tuple[str, ...]) -> _Record:
    """The record with these keys of its `review_digest` as the `imported` record has them."""
    origin = {key: value for key, value in _origin(record).items() if key not in keys}
    origin |= {key: value for key, value in _origin(imported).items() if key in keys}
    return record | {"review_digest": origin}
