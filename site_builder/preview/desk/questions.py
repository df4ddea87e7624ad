"""What the desk shows of a doubt or a stop, so that the editor can answer it there."""

from typing import NamedTuple

from site_builder.catalog.catalog import Catalog
from site_builder.editions.questions import Question
from site_builder.files import readable
from site_builder.model.entry import Entry
from site_builder.preview.site import Preview
from site_builder.records import field_paths
from site_builder.screening.comment_words import comment_texts
from site_builder.screening.redaction import sentence_paths


class ShownQuestion(NamedTuple):
    question: Question
    entries: list[Entry]  # of its reviews; one whose record is gone has none
    note: str  # the file of the note that is in doubt
    words: str  # what now stands where the redaction or the ruling was
    field: tuple[str, str] | None  # the path and the pin of those words, if they can be redacted
    is_lost: bool  # whether it is about a published review that has no record


def _field_at(catalog: Catalog, entry: Entry, path: str) -> tuple[str, str] | None:
    pin = catalog.record_of(entry).pins.get(path)
    return (path, pin) if pin else None


def now_at(catalog: Catalog, entry: Entry) -> list[tuple[str, str]]:
    """The path and the pin of each text that stands where a redacted one has gone."""
    doubts = (doubt for doubt in catalog.fates.doubts if doubt.reviews[0] == entry.card.id)
    return list(filter(None, (_field_at(catalog, entry, doubt.part) for doubt in doubts)))


def shown(preview: Preview, catalog: Catalog, question: Question) -> ShownQuestion:
    entries = list(filter(None, map(catalog.entry_of, question.reviews)))
    words, field = "", None
    if entries and question.part:
        stored, part = preview.review(entries[0].card.digest), question.part
        is_sentence = sentence_paths.field_of(part)
        texts = (sentence_paths.of_review if is_sentence else field_paths.texts)(stored.review)
        inside = (text for path, text in texts.items() if field_paths.is_among(path, {part}))
        words = stored.undecided.get(part) or comment_texts(stored.review).get(part, "")
        words = words or "\n\n".join(dict.fromkeys(inside))
        field = next((own for own in now_at(catalog, entries[0]) if own[0] == part), None)
    gone = catalog.fates.history.gone.get(question.paper, {})
    is_lost = bool(question.reviews) and question.reviews[0] in gone
    return ShownQuestion(question, entries, readable(question.file), words, field, is_lost)
