"""What waits for the editor in a review: charges, and near copies of redacted text.

The whole paragraph of such a sentence waits, because its neighbours may spell the charge out.
"""

import re
from collections.abc import Collection, Set
from typing import NamedTuple

from site_builder.model import vocabulary
from site_builder.model.review import Review, TextKind
from site_builder.model.value import Value
from site_builder.records import field_paths
from site_builder.screening.charges.check import find_charges, find_charges_in_steps
from site_builder.screening.redaction import removal, sentence_paths
from site_builder.screening.redaction.near_copies import RedactedSentences
from site_builder.screening.redaction.pins import pin_of
from site_builder.screening.thoughts import Thoughts
from site_builder.steps import Steps, alone

NEAR_COPY = "a near copy of redacted text"
ALL_CHARGES = "charges"  # in place of a field, `decide` takes this for all that waits in a review
_GAP = f"{vocabulary.REMOVED}."  # stands for a sentence while the rest of its field is read
_MOST_SENTENCES = 20  # a field with more undecided sentences is decided on whole
# One paragraph here may be a whole imported review, so each sentence is a charge of its own.
_RUNNING_TEXT = re.compile(r"review_digest\.(?:summary|passages\[\d+\]\.text)")
_PARAGRAPH_BREAK = re.compile(r"(\n[ \t]*\n\s*)")


class Charge(Value, frozen=True):
    """A field or a sentence that may charge the authors or bring redacted text back."""

    field: str  # its path
    kind: str  # the kind of misconduct, or NEAR_COPY
    pin: str  # a digest of its text
    # These two are for the editor's eyes only: never in a build's messages.
    sentences: dict[str, str]  # that make the charge, by the paths that would remove them alone
    paragraphs: tuple[str, ...]  # that have those sentences
    is_withheld: bool
    whole: tuple[str, str]  # the path and the pin of the field, also for a sentence

    @property
    def sentence(self) -> str:
        return next(iter(self.sentences.values()))

    @property
    def is_part(self) -> bool:
        """Whether redacting its sentences would leave something of the field."""
        return self.whole[0] not in self.sentences


class _Doubt(NamedTuple):
    kind: str
    sentence: str


class Undecided(NamedTuple):
    charges: dict[str, list[Charge]]  # by the path of the text that has them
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

    def doubts(
        self, texts: dict[str, str], may_be_copies: Collection[str]
    ) -> Steps[dict[str, _Doubt]]:
        """By path, in the order of `texts`. Only the paths that `may_be_copies` are compared."""
        charging = yield from find_charges_in_steps(list(texts.values()), self._subject)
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

    def by_sentence(self, text: str, sentences: dict[str, str]) -> dict[str, _Doubt]:
        """A field's doubts by the paths of its sentences. Empty if it must be decided on whole."""
        shown = {path: words for path, words in sentences.items() if words and words in text}
        doubts = alone(self.doubts(shown, shown))
        if not 0 < len(doubts) <= _MOST_SENTENCES:
            return {}
        # A redaction may have cut into a sentence, whose remains then have no path.
        if self._redacted or len(shown) < len(sentences):
            rest = sentence_paths.without(text, {shown[path] for path in doubts}, _GAP)
            if alone(self.doubts({"": rest}, [""])):
                return {}
        return {path: doubt._replace(sentence=shown[path]) for path, doubt in doubts.items()}


def find(
    review: Review,
    texts: dict[str, str],
    thoughts: Thoughts,
    removed: Collection[str],
    allowed: Set[str],
    withhold: bool,
) -> Steps[Undecided]:
    """`texts` are the review's, by path. `thoughts` has the review before anything was taken out.

    A pin is a digest of the text as typed, from which a quotation may since have been cut.
    """
    followed = removal.followed_texts(review) if removed else {}
    may_be_copies = {path for path in followed if field_paths.kind_of(path) is not TextKind.NAME}
    reader = _Reader(review, removed)
    doubts = yield from reader.doubts(texts, may_be_copies)
    yield
    charges: dict[str, list[Charge]] = {}
    for path in doubts:
        if not allowed.isdisjoint(field_paths.own_holders(path)):
            continue
        text, typed = texts[path], thoughts.typed_texts[path]
        rest = _without_allowed(path, text, thoughts, allowed)
        remaining = alone(reader.doubts({path: rest}, may_be_copies)) if rest != text else doubts
        if (doubt := remaining.get(path)) is None:
            continue
        whole = field_paths.as_named(path), pin_of(typed)
        own = sentence_paths.of_field(path, typed)
        single = reader.by_sentence(rest, {p: thoughts.rest_of(path, s) for p, s in own.items()})
        if single and _RUNNING_TEXT.fullmatch(path):
            groups = {(p, pin_of(own[p])): {p: each} for p, each in single.items()}
        else:
            groups = {whole: single if 0 < len(single) < len(own) else {whole[0]: doubt}}
        may_wait = not field_paths.is_fixed(path, review)
        charges[path] = []
        for (name, pin), group in groups.items():
            kinds = [each.kind for each in group.values()]
            kind = NEAR_COPY if NEAR_COPY in kinds else kinds[0]
            words = {p: each.sentence for p, each in group.items()}
            paragraphs = (text,) if whole[0] in words else _paragraphs(words.values(), text)
            is_withheld = may_wait and (withhold or kind == NEAR_COPY)
            charges[path].append(Charge(name, kind, pin, words, paragraphs, is_withheld, whole))
    return Undecided(charges, any(doubt.kind == NEAR_COPY for doubt in doubts.values()))


def has_charge(review: Review) -> bool:
    return bool(find_charges(list(field_paths.texts(review).values()), subject_of(review)))


def _without_allowed(path: str, text: str, thoughts: Thoughts, allowed: Set[str]) -> str:
    """The field's text, less the sentences and the parts of sentences that the editor allowed."""
    typed = thoughts.typed_texts[path]
    own = sentence_paths.of_field(path, typed, with_parts=True) if allowed else {}
    gone = {thoughts.rest_of(path, own[name]) for name in own.keys() & allowed}
    return sentence_paths.without(text, gone, _GAP)


def _paragraphs(sentences: Collection[str], text: str) -> tuple[str, ...]:
    """Those that have one of the sentences. Unless each lies in one, the whole text is given."""
    paragraphs = _PARAGRAPH_BREAK.split(text)[::2]
    if not all(any(sentence in own for own in paragraphs) for sentence in sentences):
        return (text,)
    return tuple(own for own in paragraphs if any(sentence in own for sentence in sentences))


def withholding(
    review: Review, texts: dict[str, str], charges: dict[str, list[Charge]]
) -> dict[str, str]:
    """By path, the new texts that leave out what waits, and any copy of it."""
    changes, named, passages = {}, set(), set[str]()
    for path, own in charges.items():
        withheld = [charge for charge in own if charge.is_withheld]
        paragraphs = {paragraph for charge in withheld for paragraph in charge.paragraphs}
        passages |= paragraphs
        if texts[path] in paragraphs:
            # A comment takes its heading along, but a passage's heading is its whole section's.
            named.add(path if _RUNNING_TEXT.fullmatch(path) else field_paths.as_named(path))
        elif paragraphs:
            pieces = _PARAGRAPH_BREAK.split(texts[path])
            changes[path] = "".join(vocabulary.WITHHELD if p in paragraphs else p for p in pieces)
    if passages:
        changes |= removal.changes(review, texts | changes, named, passages, vocabulary.WITHHELD)
    return changes
