"""What comes of checking and redacting one record."""

from collections.abc import Iterable

from site_builder.decode import json_stream
from site_builder.model.card import Card
from site_builder.model.edition import Prints
from site_builder.model.review import Review
from site_builder.model.value import Value
from site_builder.problems import Problem, fail
from site_builder.screening.comment_words import CommentWords
from site_builder.screening.undecided import Charge


class Location(Value, frozen=True):
    """Where a record lies."""

    path: str = ""
    line: int = 0
    number: int = 0  # which record of its file, from 1; 0 if it is the only one

    def read(self) -> bytes:
        """The record's JSON, read again from its file."""
        for piece in json_stream.split_file(self.path):
            if not isinstance(piece, Problem) and self.number in (0, piece.number):
                return piece.data
        raise fail("file", "it changed while it was read", "run this again", self.path)

    def place(self, problem: Problem) -> Problem:
        """The problem with its file and line. Its own line counts from the record's start."""
        line = self.line + max(problem.line - 1, 0) if self.number or problem.line else 0
        return problem.at(self.path, line, self.number)


class RedactedField(Value, frozen=True):
    pin: str  # a digest of the text that it had
    path: str
    is_whole: bool  # False if only a quotation was taken from it


class CheckedReview(Value, frozen=True, tag=True):
    """All that the main process knows of a review. The review's text stays in the cache."""

    card: Card
    problems: tuple[Problem, ...]
    keywords: dict[str, str]  # each spelling, by the slug that it shares with its other spellings
    cited_works: tuple[str, ...]  # a key for each
    gist: str  # the review's summaries, so that an index of those needs no whole review
    comment_counts: tuple[int, int]  # major and minor
    major_keys: tuple[int, ...]  # a digest of each major comment; 0 for one that is hidden
    words: CommentWords  # empty unless a note is on a comment or verdict of the paper
    charges: tuple[Charge, ...]  # those that the editor has not decided on
    content_digest: bytes  # of the record as it arrived, less its id and its private fields
    judgement: str  # a digest of its verdict and comments
    prints: Prints | None  # only if the paper's rules want them
    is_private: bool  # at the source that it was imported from
    # Only if further stages are shown: a digest of the built-in fields, then one of each stage.
    part_digests: tuple[bytes, ...]
    stage_paths: dict[str, str]  # by further stage, the paths that a table could name, one a line
    id_is_derived: bool
    names_version: bool  # of the paper
    rules_digest: bytes  # of the paper's rules that the record was read under; empty if none
    pins: dict[str, str]  # by each path that those rules name, the pin of its text here
    matched_rules: dict[str, str]  # by a rule's pin or bare path, the path at which its text stands
    removed_passages: tuple[str, ...]  # the text of the fields that the rules redact by name
    redacted_fields: tuple[RedactedField, ...]  # those fields, and each one that had a copy
    location: Location = Location()  # filled in after the cache, which knows a record by its bytes

    @property
    def parts(self) -> tuple[bytes, ...]:
        """The `part_digests`, also for a review that has only its built-in fields."""
        return self.part_digests or (self.content_digest,)

    def pins_of(self, paths: Iterable[str]) -> dict[str, str]:
        return {path: self.pins[path] for path in paths if path in self.pins}


class RefusedRecord(Value, frozen=True, tag=True):
    problems: tuple[Problem, ...]


CheckedRecord = CheckedReview | RefusedRecord


class StoredReview(Value, frozen=True):
    """A review's text, as the cache keeps it."""

    review: Review
    # By text, the HTML of each text with maths. Checking a formula renders it, and once is enough.
    typeset: dict[str, str]
    undecided: dict[str, str]  # by field, the whole text of each charge, for the editor's desk
    undecided_headings: dict[str, str]  # of those that are comments, which are withheld with them
    # By number, the major comments that are hidden. "What changed" compares them unseen.
    unshown_comments: dict[int, str]
