"""Text to the words that search knows. static/search-query.js does the same to a query."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from operator import add
from zlib import crc32

BREAK = b"\0"  # stands between two texts, so that no phrase runs from one into the next

_KEPT = b"abcdefghijklmnopqrstuvwxyz0123456789+#" + BREAK
_JOINERS = b"-'_^"
_POINT = b"\1"  # stands in for a decimal point, while the other full stops become spaces
_FOLD_ASCII = bytes(
    c if c in _KEPT or c > 127 else ord("-" if c in _JOINERS else "." if c in _POINT else " ")
    for c in bytes(range(256)).lower()
)
_DECIMAL_POINT = re.compile(rb"\.(?<=[0-9]\.)(?=[0-9])")
_ASCII = bytes(range(128))
# Letters that Unicode does not take apart into a base and an accent, and other joiners.
_LETTERS = {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "ς": "σ"}
_LETTERS |= dict.fromkeys("‐–−’ʼ", "-")
_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "sigma sigma tau upsilon phi chi psi omega"
)
_GREEK = {chr(code): f"-{name}-" for code, name in enumerate(_GREEK_NAMES.split(), ord("α"))}
_LONE_GREEK = re.compile("[α-ω](?<![α-ω].)(?![α-ω])")  # a symbol, and no part of a Greek word
_UNSPACED = re.compile(r"([\u3040-\u30ff\u3400-\u9fff])")  # each such character is a word
# Signs count only at the end of a word. Each pattern opens with one sign, which is quick to find.
_STRAY_SIGNS = {
    sign: re.compile(rb"\%b(?<![+#]{2})(?:(?<![a-z].)[+#]*+|[+#]*+(?=[^ -]))" % sign)
    for sign in (b"+", b"#")
}
# `MoS$_2$`, `H$_2$O` and `$^{208}$Pb` each read as one word.
_TEX_INDEX = re.compile(rb"\$(?:\{\})?[_^]\{?(?:(\w++)\}?(?:\$|\\(?:mathrm|text)\{)(?=[A-Za-z]))?")
_FROM_JOINER = re.compile(rb"-(?<=[^ ]-)[^ ]+")
_FEW = 24


class _Folds(dict[int, str]):
    def __missing__(self, code: int) -> str:
        parts = unicodedata.normalize("NFKD", chr(code)).lower()
        kept = [
            _LETTERS.get(c) or (c if unicodedata.category(c)[0] in "LN" else " ")
            for c in parts
            if unicodedata.category(c)[0] != "M"
        ]
        folded = self[code] = _UNSPACED.sub(r" \1 ", "".join(kept))
        return folded


_FOLDS = _Folds({code: chr(code) for code in _ASCII})


def _fold_unusual(text: str) -> bytes:
    unusual = set(text.encode().translate(None, _ASCII).decode())
    if len(unusual) > _FEW:
        text = text.translate(_FOLDS)
    else:
        for character in unusual:  # in English text, far faster than a look at each character
            text = text.replace(character, _FOLDS[ord(character)])
    if not text.isascii():
        text = with_greek_spelled(text)
    return text.encode()


def with_greek_spelled(text: str) -> str:
    """Each small Greek letter that is a symbol, as its name between hyphens: "-beta-"."""
    return _LONE_GREEK.sub(lambda letter: _GREEK[letter[0]], text)


def fold(texts: Iterable[str], *, decimals: bool = False) -> bytes:
    """Without case or accents, with a hyphen for each joiner and a space for other punctuation.

    `C++` and `C#` keep their signs. With `decimals`, `3.1` is one word, as in the search index.
    """
    encoded = [text.encode() if text.isascii() else _fold_unusual(text) for text in texts]
    data = (b" %b " % BREAK).join(encoded)
    if b"$" in data:
        data = _TEX_INDEX.sub(rb"_\1_", data)
    if decimals:
        data = _DECIMAL_POINT.sub(_POINT, data)
    data = data.translate(_FOLD_ASCII)
    for sign, stray in _STRAY_SIGNS.items():
        if sign in data:
            data = stray.sub(b" ", data)
    return data


def words(folded: bytes) -> list[bytes]:
    return folded.replace(b"-", b" ").split()


def terms(text: str) -> set[bytes]:
    return set(words(fold([text])))


def title_key(title: str) -> int:
    """A 48-bit hash that ignores case, accents, spaces and punctuation. 0 if there is no word."""
    letters = b"".join(words(fold([title])))
    return crc32(letters) << 16 | crc32(letters[::-1]) & 0xFFFF


def joined(folded: bytes) -> set[bytes]:
    """Each compound as one word, and each two neighbours in it: `unet` for `U-Net-based`."""
    spans = map(re.Match.span, _FROM_JOINER.finditer(folded))
    compounds = {folded[folded.rfind(b" ", 0, start) + 1 : end] for start, end in spans}
    return set().union(*map(_joins, compounds))


@lru_cache(maxsize=4096)
def _joins(compound: bytes) -> tuple[bytes, ...]:
    parts = words(compound)
    return (b"".join(parts), *map(add, parts, parts[1:])) if len(parts) > 1 else ()
