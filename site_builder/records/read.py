"""A record's JSON to a `Review`. Only this module sees private fields."""

import re
import uuid
from contextlib import suppress
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from site_builder import ids
from site_builder.decode import coerce, json_value
from site_builder.decode.times import parse_time
from site_builder.model import vocabulary
from site_builder.model.edition import FIRST_YEAR, LAST_YEAR
from site_builder.model.review import Review
from site_builder.problems import Problem, Unreadable, quoted
from site_builder.records import field_paths
from site_builder.records.stages import read_stages
from site_builder.text import characters

_BLANK = Review()
_UUID = re.compile(r"(?:urn:uuid:)?\{?([0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12})\}?")
_RANGES = {"paper_version": (1, 9999), "review_version": (0, 2**53), "parameter_count": (0, 2**53)}


class ReadRecord(NamedTuple):
    review: Review | None  # None if one of the problems is an error; its id may be empty
    problems: list[Problem]
    stage_paths: dict[str, str]  # as `stages.Stages` has them
    names_version: bool = False  # without one, the review says version 1


def read_record(data: bytes, stage_fields: tuple[str, ...] = ()) -> ReadRecord:
    """`stage_fields` are the paths that `[[stage]]` tables name."""
    try:
        record = json_value.parse(data)
    except Unreadable as error:
        return ReadRecord(None, [error.problem], {})
    problems: list[Problem] = []
    stages = read_stages(record, stage_fields, problems)
    record.pop("stage_texts", None)  # only the editor's tables fill that field
    try:
        review = msgspec.convert(record, Review)
    except (
        msgspec.ValidationError,
        UnicodeError,
    ):  # the slow reader is lenient, and lists all faults
        review, faults = coerce.conform(record, Review)
        problems += faults
    if stages.texts:
        review = replace(review, stage_texts=stages.texts)
    review = _cleaned(review, problems)
    _, version_in_id = ids.parse_paper(review.arxiv_id) or ("", None)
    names_version = bool(review.paper_version or version_in_id)
    review = _identified(review, problems)
    review = _with_known_values(review, problems)
    if errors := [problem for problem in problems if problem.level != "warning"]:
        return ReadRecord(None, errors, {})
    if not _has_words(review):
        cause = "the record has a verdict and no text, so its page says next to nothing"
        problems.append(Problem("warning", "textless", cause, "check the export and its keys"))
    # msgspec leaves out only the very default object, so an equal one would give another digest.
    if review.review_digest == _BLANK.review_digest:
        review = replace(review, review_digest=_BLANK.review_digest)
    return ReadRecord(review, problems, stages.paths, names_version)


def _has_words(review: Review) -> bool:
    if review.lead or review.referee_report.summary:  # the usual case, without a walk
        return True
    return any(field_paths.is_prose(path) for path in field_paths.texts(review))


def _cleaned(review: Review, problems: list[Problem]) -> Review:
    """The review without characters that no page can show. Most records have none."""
    texts = field_paths.texts(review)
    strings = texts.values()
    with suppress(UnicodeEncodeError):  # half a surrogate pair, which needs cleaning too
        utf8 = b" ".join(map(str.encode, strings))
        if not (characters.needs_cleaning(utf8) or any(map(str.isspace, strings))):
            return review

    def clean(path: str, value: str) -> str:
        if characters.lost_backslash(value):
            cause = "JSON ate the backslash of a TeX command, so it is shown as typed"
            remedy = "write each backslash twice in the file"
            problems.append(Problem("warning", "backslash", cause, remedy, path))
        elif characters.has_unprintable(value):
            cause = "it holds a control character or half a surrogate pair, which no page can show"
            problems.append(Problem("warning", "character", cause, "remove it", path))
        text = characters.clean(value)
        return "" if text.isspace() else text

    return field_paths.changed(review, {path: clean(path, text) for path, text in texts.items()})


def _identified(review: Review, problems: list[Problem]) -> Review:
    """The review with its ids, versions and date checked, each in its one usual spelling."""

    def error(field: str, cause: str, remedy: str) -> None:
        if not any(problem.field == field and problem.level == "error" for problem in problems):
            problems.append(Problem("error", "identity", cause, remedy, field))

    paper, version = ids.parse_paper(review.arxiv_id) or ("", None)
    if not paper:
        cause = f"{quoted(review.arxiv_id)} is not an id" if review.arxiv_id else "missing"
        error("arxiv_id", cause, ids.PAPER_ID_FORMS)
    if not review.verdict:
        error("verdict", "missing", 'every record needs one, such as "CONDITIONAL"')
    if version and review.paper_version not in (None, version):
        cause = f"it is {review.paper_version}, but arxiv_id ends in v{version}"
        error("paper_version", cause, "make them agree")
    for field, (low, high) in _RANGES.items():
        if (number := getattr(review, field)) is not None and not low <= number <= high:
            error(field, f"{number} is out of range", f"write a whole number from {low} up")
    created = review.created_at
    try:
        created = created and parse_time(created)
        if created and not FIRST_YEAR <= created.year <= LAST_YEAR:
            raise ValueError(created)
    except ValueError:
        error("created_at", "the year is out of range", "correct it, or leave it out")
    review_id = review.id.strip()
    if spelled := _UUID.fullmatch(review_id.lower()):
        review_id = spelled[1] if spelled[1].count("-") == 4 else str(uuid.UUID(spelled[1]))
    return replace(
        review,
        id=review_id,
        arxiv_id=paper,
        paper_version=version or review.paper_version or 1,
        review_version=1 if review.review_version is None else review.review_version,
        created_at=created,
    )


def _with_known_values(review: Review, problems: list[Problem]) -> Review:
    """The review with "Major revision" as `major_revision`, and so for each enumeration."""

    def unknown(field: str, value: str, expected: str) -> None:
        cause = f"{quoted(value)} is an unknown value, and is shown in its own words"
        problems.append(Problem("warning", "value", cause, f"expected {expected}", field))

    spellings = {}
    for field, known in vocabulary.KNOWN.items():
        stage, _, name = field.rpartition(".")
        value = getattr(getattr(review, stage) if stage else review, name)
        if value and value not in known:
            spellings[field] = value = vocabulary.canonical(field, value)
            if value not in known:
                unknown(field, value, ", ".join(known))
    if not 0 <= (review.novelty_score or 0) <= 10:
        unknown("novelty_score", str(review.novelty_score), "0 to 10")
    return field_paths.changed(review, spellings) if spellings else review
