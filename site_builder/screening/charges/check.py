"""Spots text that charges a paper's authors with misconduct.

It matches English phrasing, so it narrows the editor's reading and cannot replace it.

Each rule has "cues", which are parts of words such as "plagiar", and a pattern. A review's texts
are joined and searched for the cues, which is quick. Only a sentence with a cue is then matched
against that rule's pattern. Offsets count bytes of UTF-8.
"""

import re
import sys
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from site_builder.screening.charges import wording
from site_builder.screening.charges.rules import RULES, ChargeRule

# stringzilla gives the same answers as bytes do, but faster: it saves 12% of a cold build.
if sys.version_info < (3, 15):
    from stringzilla import Str as Searchable
    from stringzilla import translate
else:  # it has no wheel there yet
    Searchable, translate = bytes, bytes.translate

_BETWEEN_TEXTS = b"\xff"  # never part of UTF-8
_NEAR = 70  # how far from its cue a rule's `near` pattern may match
_REACH = 600  # a sentence is read no further from its cue, which keeps the time linear
# A line break before an empty line, a list item or a heading. Or a full stop, "!" or "?" that ends
# no abbreviation, with any closing quotes, before a space. Notes pin the sentences that this gives,
# so a change here may reopen the editor's decisions.
_SENTENCE_END = re.compile(
    rb"[.!?\n](?:(?<=\n)(?=\s{0,8}(?:\n|[-*+#]{1,6} |\d{1,3}[.)] ))"
    rb"|(?<!\n)(?<! [Ee]q\.)(?<![Ff]ig\.)(?<![Ss]ec\.)(?<![Rr]ef\.)(?<!\bal\.)(?<!\bvs\.)"
    rb"(?<!\.[ge]\.)(?:[*_\"')]|\xe2\x80[\x99\x9d])*(?=\s|\xc2\xa0|\xe2\x80\xaf))"
)
# Tables for `translate`. These two also put letters in lower case.
_ONLY_LETTERS = bytes(byte if bytes([byte]).isalpha() else 32 for byte in range(256)).lower()
_NO_HYPHENS = bytes.maketrans(b"-", b" ").lower()
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("“”«»\xad\u200b", "")
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("\u2010\u2011", " ")
    | dict.fromkeys("–—", ", ")
)
_QUOTES = re.compile(r"'(?:(?!\w)|(?<!\w'))")  # but not an apostrophe inside a word
_RULE_OF = {cue.replace("_", " ").encode(): rule for rule in RULES for cue in rule.cues.split()}
_compiled = cache(re.compile)


class Charge(NamedTuple):
    kind: str
    sentences: list[str]  # as they were typed


@cache
def _at_a_word(pattern: str) -> re.Pattern[bytes]:
    return re.compile(f" (?:{pattern})".encode())


def _cues(data: bytes) -> Iterator[tuple[int, ChargeRule]]:
    """The offset of each cue, and the rule that it belongs to."""
    words = translate(data, _ONLY_LETTERS)
    find = Searchable(words).find
    for (cue, rule), at in zip(_RULE_OF.items(), map(find, _RULE_OF), strict=True):
        while at >= 0:
            if not rule.near or _at_a_word(rule.near).search(words, at - _NEAR, at + _NEAR):
                yield at, rule
            at = find(cue, at + 1)


def _sentence_at(data: bytes, at: int) -> tuple[int, int]:
    """The start and end of the sentence around an offset."""
    start = at - len(data[max(0, at - _REACH) : at].rpartition(_BETWEEN_TEXTS)[2])
    end = at + len(data[at : at + _REACH].partition(_BETWEEN_TEXTS)[0])
    for boundary in _SENTENCE_END.finditer(data, start, end):
        if boundary.start() >= at:
            return start, boundary.end()
        start = boundary.end()
    return start, end


def _plain(sentence: bytes) -> str:
    """The sentence as the patterns expect it: in lower case, with no emphasis, quote or hyphen."""
    text = sentence.translate(_NO_HYPHENS, b'*_`"').decode(errors="ignore")
    if not text.isascii():
        text = text.translate(_TYPOGRAPHY)
    if "'" in text:
        text = _QUOTES.sub("", text.replace("n't", " not"))
    return " ".join(text.split())


def _own_assertions(sentence: str, rule: ChargeRule) -> str:
    """The sentence without its innocent phrases, its denials and what it says of the topic."""
    rest = _compiled(rule.innocent).sub(";", sentence) if rule.innocent else sentence
    if _compiled(wording.NEGATION).search(f" {rest}"):
        rest = _compiled(wording.DENIED).sub(";", rest)
    if rule.kind.is_often_a_topic and not _compiled(wording.ACCUSING).search(sentence):
        rest = _compiled(wording.TOPIC).sub(";", rest)
    return rest


def _makes_charge(sentence: str, rule: ChargeRule, about: str) -> bool:
    charge = _compiled(rule.pattern).search
    if not charge(sentence):
        return False
    rest = _own_assertions(sentence, rule)
    if rest != sentence and not charge(rest):
        return False
    # In the review of a paper that studies plagiarism, say, the sentence must point at the paper.
    is_subject = _compiled(rule.kind.subjects).search(about.lower())
    return not is_subject or bool(_compiled(wording.THIS_PAPER).search(rest))


def _joined(texts: list[str]) -> bytes:
    return _BETWEEN_TEXTS.join([b"", *map(str.encode, texts), b""])


def _charging_sentences(data: bytes, about: str) -> Iterator[tuple[int, int, str]]:
    """The start and end of each sentence that makes a charge, and the kind of charge."""
    already_read: dict[str, range] = {}  # for each rule, so that two cues close by cost one match
    for at, rule in _cues(data):
        if at not in already_read.get(rule.cues, ()):
            start, end = _sentence_at(data, at)
            already_read[rule.cues] = range(at, min(end, at + _REACH // 2))
            if _makes_charge(_plain(data[start:end]), rule, about):
                yield start, end, rule.kind.name


def find_charges(texts: list[str], about: str) -> dict[str, Charge]:
    """Each text that makes a charge, with that charge. `about` tells the paper's subject."""
    data = _joined(texts)
    found: dict[str, Charge] = {}
    text_end = sentence_end = 0
    for start, end, kind in sorted(_charging_sentences(data, about)):
        if start > text_end:  # the first charge in this text
            text_end = data.find(_BETWEEN_TEXTS, start)
            text = data[data.rfind(_BETWEEN_TEXTS, 0, start) + 1 : text_end].decode()
            found[text] = charge = Charge(kind, [])
        if start >= sentence_end:  # or another rule has found the same sentence
            charge.sentences.append(data[start:end].decode(errors="ignore").strip())
            sentence_end = end
    return found


def sentences_of(text: str) -> list[str]:
    """The text's sentences, as typed, with the ends that the check itself goes by."""
    data = text.encode()
    ends = [end.end() for end in _SENTENCE_END.finditer(data)]
    return [data[start:end].decode().strip() for start, end in pairwise([0, *ends, len(data)])]


def charged_sentences(text: str, about: str) -> list[str]:
    found = find_charges([text], about)
    return found[text].sentences if found else []
