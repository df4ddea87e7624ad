"""Takes out of one review what the editor has redacted in it, or in another review of its paper."""

from collections.abc import Mapping, Set
from typing import NamedTuple

from site_builder.model import vocabulary
from site_builder.model.review import Review
from site_builder.records import field_paths
from site_builder.screening import undecided
from site_builder.screening.charges.check import find_charges
from site_builder.screening.checked import RedactedField
from site_builder.screening.redaction import removal, sentence_paths
from site_builder.screening.redaction.pins import pin_of
from site_builder.screening.rules import PaperRules, RuledFields, ruled_fields
from site_builder.screening.thoughts import Thoughts
from site_builder.text import sentences

_QUOTES = {
    "referee_report.major_comments": "review_digest.quotes",
    "referee_report.minor_comments": "review_digest.minor_quotes",
}
_Sentences = Mapping[tuple[str, str], str]  # by the path of their field, and their own


class Redacted(NamedTuple):
    review: Review
    ruled: RuledFields
    removed_passages: set[str]  # the text that the rules take from this review by name
    changed_fields: list[RedactedField]
    removed_anywhere: set[str]  # the text that they take from any review of the paper


def apply(thoughts: Thoughts, paper_rules: PaperRules | None) -> Redacted:
    """The rules name and pin the text as it was typed, with any thoughts in it."""
    typed = thoughts.typed
    if paper_rules is None:
        return Redacted(thoughts.review, RuledFields(set(), set(), {}, {}), set(), [], set())
    ruled = ruled_fields(paper_rules, typed)
    typed_single = _sentences_named(thoughts.typed_texts, ruled.redact)
    single = {key: thoughts.rest_of(key[0], words) for key, words in typed_single.items()}
    passages = {*typed_single.values(), *single.values()} - {""}
    for version in (typed, thoughts.review) if thoughts.blocks else (typed,):
        passages.update(removal.passages_in(version, ruled.redact))
    passages.update(_charges_in(sorted(passages), undecided.subject_of(thoughts.review)))
    removed_anywhere = passages.union(paper_rules.removed_passages)
    if not (ruled.redact or removed_anywhere):
        return Redacted(thoughts.review, ruled, set(), [], set())
    named = _with_quotes(ruled.redact)
    review = _without(thoughts.review, named, single, removed_anywhere)
    # Editions remember which fields were changed, so a change inside a thought still counts.
    as_typed = _without(typed, named, typed_single, removed_anywhere) if thoughts.blocks else review
    changed = _changed_fields(typed, as_typed)
    changed += (RedactedField(pin_of(s), path, True) for (_, path), s in typed_single.items())
    return Redacted(review, ruled, passages, changed, removed_anywhere)


def _sentences_named(texts: dict[str, str], named: Set[str]) -> _Sentences:
    fields = set(map(sentence_paths.field_of, named))
    return {
        (field, path): sentence
        for field, text in texts.items()
        if field_paths.as_named(field) in fields
        for path, sentence in sentence_paths.of_field(field, text, with_parts=True).items()
        if path in named
    }


def _without(review: Review, named: Set[str], single: _Sentences, passages: Set[str]) -> Review:
    values, mark = field_paths.leaves(review), vocabulary.REMOVED
    changes = {}
    for field in {field for field, _ in single}.intersection(values):
        gone = {sentence for (own, _), sentence in single.items() if own == field}
        changes[field] = sentence_paths.without(values[field], gone, mark)
    changes |= removal.changes(review, values | changes, named, passages, mark)
    return field_paths.changed(review, changes)


def _charges_in(passages: list[str], subject: str) -> list[str]:
    """Each charging sentence, or part of one. It is a passage too, so that it cannot return."""
    found = [s for charge in find_charges(passages, subject).values() for s in charge.sentences]
    parts = [part for text in found for _, own in sentences.with_parts(text) for part in own]
    return [*found, *find_charges(parts, subject)]


def _with_quotes(named: set[str]) -> set[str]:
    """Redacting an imported comment also redacts the words of the paper that it quotes."""
    quotes = {path.replace(old, new) for path in named for old, new in _QUOTES.items()}
    return named.union(quotes, _QUOTES.values() if "referee_report" in named else ())


def _changed_fields(typed: Review, review: Review) -> list[RedactedField]:
    published = field_paths.leaves(review)
    return [
        RedactedField(
            pin_of(str(value)),
            field_paths.as_named(path),
            is_whole=published.get(path) in (None, vocabulary.REMOVED),
        )
        for path, value in field_paths.leaves(typed).items()
        if published.get(path) != value
    ]
