"""Finding a text again, whatever its case, quotation marks, spacing and final stop."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise

# Shorter text than this can recur by chance, so only an equal field is a copy of it.
QUOTATION = 24
_QUOTATION_MARK = re.compile('["‘’‚‛“”„‟«»‹›`´]')
WORD = re.compile(r"[^\W_]+")
_SENTENCE_END = re.compile(
    r"[.!?](?<!\b[a-z]\.)(?<!\b(?:eq|al|vs|cf)\.)(?<!\b(?:eqs|fig|sec|ref)\.)[\"'’”*)\]]*\s",
    re.IGNORECASE,
)


def _fold(text: str) -> str:
    return _QUOTATION_MARK.sub("'", text).casefold()


def key_of(text: str) -> str:
    """What copies of a text have in common."""
    return " ".join(_fold(text).split()).rstrip(". ") or text


def words_of(text: str) -> list[str]:
    """Without case, punctuation or markup."""
    return WORD.findall(text.casefold())


def spaced(words: Iterable[str]) -> str:
    """With a space at each end too, so that one such text is in another only by whole words."""
    return f" {' '.join(words)} "


def sentences_of(text: str) -> list[str]:
    """As typed. A text and its key break at the same places."""
    ends = [end.end() for end in _SENTENCE_END.finditer(text)]
    return [text[start:end].strip() for start, end in pairwise([0, *ends, len(text)])]


def containing(passages: Iterable[str], texts: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each passage that is long enough to be quoted, with each text that holds it. All are keys.

    Only the texts with a passage's rarest word are searched, so the cost stays linear.
    """
    passages = [passage for passage in passages if len(passage) >= QUOTATION]
    inner = {passage: passage.split()[1:-1] for passage in passages}
    wanted = {word for words in inner.values() for word in words}
    with_word = defaultdict(list)
    for text in texts:
        for word in wanted.intersection(text.split()):
            with_word[word].append(text)
    for passage, words in inner.items():
        candidates = min(map(with_word.__getitem__, words), key=len) if words else texts
        yield from ((passage, text) for text in candidates if passage in text)


def without(text: str, passages: Iterable[str], mark: str) -> str:
    """The text with `mark` in place of each of the passages, which are keys."""
    signs = [(at, sign) for at, c in enumerate(text) if not c.isspace() for sign in _fold(c)]
    packed = "".join(sign for _, sign in signs)
    spans = []
    for passage in passages:
        wanted = passage.replace(" ", "")
        start = packed.find(wanted)
        while start >= 0:
            end = start + len(wanted)
            last = end if packed.startswith(".", end) else end - 1
            spans.append((signs[start][0], signs[last][0] + 1))
            start = packed.find(wanted, end)
    pieces: list[str] = []
    position = 0
    for start, end in sorted(spans):
        if start >= position:
            pieces += (text[position:start], mark)
        position = max(position, end)
    return "".join(pieces) + text[position:]
