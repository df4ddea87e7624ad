"""Finds copies of a text, whatever their case, quotation marks, spacing and final stop."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

# In characters. Shorter text can recur by chance, so it is a copy only if it is a whole field.
MIN_QUOTATION_LENGTH = 24
_QUOTATION_MARK = re.compile('["‘’‚‛“”„‟«»‹›`´]')
WORD = re.compile(r"[^\W_]+")
_FEW_PASSAGES = 20  # up to so many are each compared with every text
_LOWER_CASE = bytes(range(256)).lower()
_ASCII, _NOT_ASCII = bytes(range(128)), bytes(range(128, 256))
_SIGNS = bytes(byte for byte in range(1, 128) if not bytes([byte]).isalnum())
_SIGNS_AS_SPACES = bytes.maketrans(b"\0" + _SIGNS, b" " * (len(_SIGNS) + 1))
_OTHER_SIGN = re.compile(r"[^\x00-\x7f\w]")


def _fold(text: str) -> str:
    return _QUOTATION_MARK.sub("'", text).casefold()


def key_of(text: str) -> str:
    """The text's key: a normal form that all its copies share."""
    folded = _fold(text).replace("\n\n", " ")
    # Most texts have single spaces only, and that test is far quicker than splitting them.
    is_tidy = folded.isprintable() and "  " not in folded
    return (folded.strip() if is_tidy else " ".join(folded.split())).rstrip(". ") or text


def words_of(text: str) -> list[str]:
    """The text's words, without case, punctuation or markup.

    These are the matches of `WORD`, which takes over twice as long to find them.
    """
    folded = text.casefold()
    folded = folded if folded.isascii() else _OTHER_SIGN.sub(" ", folded)
    return folded.encode().translate(_SIGNS_AS_SPACES).decode().split()


def spaced(words: Iterable[str]) -> str:
    """The words with a space on both sides of each, so that `in` matches only whole words."""
    return f" {' '.join(words)} "


def _skeletons(texts: Iterable[str]) -> list[str]:
    """The ASCII letters and digits of each. If one key holds another, so do the two skeletons."""
    joined = b"\0".join(map(str.encode, texts))
    # Folding is slow, and matters only for a few letters such as "ß", which becomes "ss".
    if joined.translate(None, _ASCII).decode().casefold().encode("ascii", "ignore"):
        joined = joined.decode().casefold().encode()
    return joined.translate(_LOWER_CASE, _SIGNS + _NOT_ASCII).decode().split("\0")


def possible_copies(passages: Collection[str], texts: dict[str, str]) -> dict[str, str]:
    """Those of the texts that may hold a passage, or be part of one.

    This is only for speed: making keys of all texts took a fifth of a cold build.
    """
    if len(passages) > _FEW_PASSAGES:
        return texts
    skeletons, found = _skeletons(texts.values()), set[str]()
    for passage in _skeletons(passages):
        found.update([text for text in skeletons if passage in text or text in passage])
    return {p: texts[p] for p, skeleton in zip(texts, skeletons, strict=True) if skeleton in found}


def texts_containing(passages: Iterable[str], texts: Collection[str]) -> Iterator[tuple[str, str]]:
    """Pairs each passage that is long enough to quote with each text that contains it.

    Passages and texts must be keys, from `key_of`. Only the texts that have a passage's rarest word
    are searched, so the cost stays linear.
    """
    passages = [passage for passage in passages if len(passage) >= MIN_QUOTATION_LENGTH]
    # A passage's first and last words may be joined to other characters in the text.
    inner_words = {passage: passage.split()[1:-1] for passage in passages}
    wanted_words = {word for words in inner_words.values() for word in words}
    texts_by_word = defaultdict(list)
    for text in texts:
        for word in wanted_words.intersection(text.split()):
            texts_by_word[word].append(text)
    for passage, words in inner_words.items():
        candidates = min(map(texts_by_word.__getitem__, words), key=len) if words else texts
        yield from ((passage, text) for text in candidates if passage in text)


def with_copies_marked(text: str, passages: Iterable[str], mark: str) -> str:
    """The text with `mark` in place of each copy of a passage. The passages must be keys."""
    # The search is in the folded text without spaces; `offsets` leads back to the text as typed.
    folded = [(i, sign) for i, c in enumerate(text) if not c.isspace() for sign in _fold(c)]
    packed = "".join(sign for _, sign in folded)
    offsets = [offset for offset, _ in folded]
    spans = []
    for passage in passages:
        packed_passage = passage.replace(" ", "")
        start = packed.find(packed_passage)
        while start >= 0:
            end = start + len(packed_passage)
            last = end if packed.startswith(".", end) else end - 1  # a final stop goes too
            spans.append((offsets[start], offsets[last] + 1))
            start = packed.find(packed_passage, end)
    pieces: list[str] = []
    position = 0
    for start, end in sorted(spans):
        if start >= position:
            pieces += (text[position:start], mark)
        position = max(position, end)
    return "".join(pieces) + text[position:]
