"""What waits for the editor in a review: charges, and near copies of redacted text."""

from collections.abc import Collection, Set
from typing import NamedTuple

from site_builder.model import vocabulary
from site_builder.model.review import Review, TextKind
from site_builder.model.value import Value
from site_builder.records import field_paths
from site_builder.screening.charges.check import find_charges
from site_builder.screening.redaction import removal, sentence_paths
from site_builder.screening.redaction.near_copies import RedactedSentences
from site_builder.screening.redaction.pins import pin_of

NEAR_COPY = "a near copy of redacted text"
_GAP = f"{vocabulary.REMOVED}."  # stands for a sentence while the rest of its field is read
_MOST_SENTENCES = 20  # a field with more undecided sentences is decided on whole


class Charge(Value, frozen=True):
    """A field or a sentence that may charge the authors or bring redacted text back."""

    field: str  # its path
    kind: str  # the kind of misconduct, or NEAR_COPY
    pin: str  # a digest of its text
    sentence: str  # for the editor's eyes only: never in a build's messages
    is_withheld: bool
    whole: tuple[str, str] | None = None  # for a sentence, the path and the pin of its field


class _Doubt(NamedTuple):
    kind: str
    sentence: str


class Undecided(NamedTuple):
    charges: dict[Charge, str]  # each with the whole text of its field
    has_near_copy: bool  # even if the editor has allowed it


def subject_of(review: Review) -> str:
    """What the paper is about. Words that are charges elsewhere may describe a paper on fraud."""
    explained = review.pith_extraction
    return " ".join((*explained.keywords, explained.feed_headline, explained.headline))


class _Reader:
    """Finds what needs a decision in the texts of one review."""

    def __init__(self, review: Review, removed: Collection[str]) -> None:
        self._subject = subject_of(review)
        self._redacted = RedactedSentences(removed) if removed else None

    def doubts(self, texts: dict[str, str], may_be_copies: Collection[str]) -> dict[str, _Doubt]:
        """By path, in the order of `texts`. Only the paths that `may_be_copies` are compared."""
        charging = find_charges(list(texts.values()), self._subject)
        doubts = {}
        for path, text in texts.items() if charging or self._redacted else ():
            if (
                self._redacted
                and path in may_be_copies
                and (copy := self._redacted.near_copy_in(text))
            ):
                doubts[path] = _Doubt(NEAR_COPY, copy)
            elif text in charging:
                doubts[path] = _Doubt(charging[text].kind, charging[text].sentences[0])
        return doubts

    def by_sentence(self, path: str, text: str, typed: str) -> dict[str, _Doubt]:
        """A field's doubts by the paths of its sentences. Empty if it must be decided on whole."""
        shown = {
            p: words for p, words in sentence_paths.of_field(path, typed).items() if words in text
        }
        doubts = self.doubts(shown, shown)
        if not 0 < len(doubts) <= _MOST_SENTENCES:
            return {}
        rest = sentence_paths.without(text, {shown[p] for p in doubts}, _GAP)
        if self.doubts({path: rest}, [path]):  # as when a redaction has cut into the sentence
            return {}
        return {p: doubt._replace(sentence=shown[p]) for p, doubt in doubts.items()}


def find(
    review: Review,
    texts: dict[str, str],
    typed: Review,
    removed: Collection[str],
    allowed: Set[str],
    withhold: bool,
) -> Undecided:
    """`texts` are the review's, by path. `typed` is the review before redaction."""
    followed = removal.followed_texts(review) if removed else {}
    may_be_copies = {path for path in followed if field_paths.kind_of(path) is not TextKind.NAME}
    reader = _Reader(review, removed)
    doubts = reader.doubts(texts, may_be_copies)
    # A pin is a digest of the text as typed, from which a redaction may since have cut a quotation.
    typed_texts = field_paths.texts(typed) if doubts and review is not typed else texts
    charges = {}
    for path, field_doubt in doubts.items():
        if not allowed.isdisjoint(field_paths.own_holders(path)):
            continue
        whole = field_paths.as_named(path), pin_of(typed_texts[path])
        in_sentences = {}
        if review.review_digest.imported_from:
            rest = _without_allowed(path, texts[path], typed_texts[path], allowed)
            if not reader.doubts({path: rest}, may_be_copies):
                continue
            in_sentences = reader.by_sentence(path, rest, typed_texts[path])
        for name, (kind, sentence) in (in_sentences or {whole[0]: field_doubt}).items():
            is_withheld = (withhold or kind == NEAR_COPY) and not field_paths.is_fixed(path, review)
            pin, holder = (pin_of(sentence), whole) if in_sentences else (whole[1], None)
            charges[Charge(name, kind, pin, sentence, is_withheld, holder)] = texts[path]
    return Undecided(charges, any(doubt.kind == NEAR_COPY for doubt in doubts.values()))


def _without_allowed(path: str, text: str, typed: str, allowed: Set[str]) -> str:
    """The field's text, less the sentences and the parts of sentences that the editor allowed."""
    own = sentence_paths.of_field(path, typed, with_parts=True) if allowed else {}
    return sentence_paths.without(text, {own[p] for p in own.keys() & allowed}, _GAP)


def withholding(
    review: Review, texts: dict[str, str], charges: dict[Charge, str]
) -> dict[str, str]:
    """By path, the new texts that leave out these charges, and any copy of their text."""
    single = {charge.field: charge.sentence for charge in charges if charge.whole}
    fields = {charge.field: text for charge, text in charges.items() if not charge.whole}
    passages, mark = set((fields | single).values()), vocabulary.WITHHELD
    changes = sentence_paths.marked(texts, single, mark)
    return changes | removal.changes(review, texts | changes, fields.keys(), passages, mark)
