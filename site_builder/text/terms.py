"""Text to search terms. `words` in static/search.js does the same to a query."""

import re
import unicodedata

_KEPT = b"abcdefghijklmnopqrstuvwxyz0123456789+#"
_FOLD_ASCII = bytes(c if c in _KEPT or c > 127 else 32 for c in bytes(range(256)).lower())
_ASCII = bytes(range(128))
# Letters that Unicode does not take apart into a base and an accent.
_LETTERS = {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "ς": "σ"}
_UNSPACED = re.compile(r"([\u3040-\u30ff\u3400-\u9fff])")  # each such character is a word
# Signs count only at the end of a word. Each pattern opens with one sign, which is quick to find.
_STRAY_SIGNS = {
    sign: re.compile(rb"\%b(?<![+#]{2})(?:(?<![a-z].)[+#]*+|[+#]*+(?=[^ ]))" % sign)
    for sign in (b"+", b"#")
}
_FEW = 24


class _Folds(dict[int, str]):
    def __missing__(self, code: int) -> str:
        parts = unicodedata.normalize("NFKD", chr(code)).lower()
        kept = [
            _LETTERS.get(c, c) if unicodedata.category(c)[0] in "LN" else " "
            for c in parts
            if unicodedata.category(c)[0] != "M"
        ]
        folded = self[code] = _UNSPACED.sub(r" \1 ", "".join(kept))
        return folded


_FOLDS = _Folds({code: chr(code) for code in _ASCII})


def _fold_unusual(text: str) -> bytes:
    data = text.encode()
    unusual = set(data.translate(None, _ASCII).decode())
    if len(unusual) > _FEW:
        return text.translate(_FOLDS).encode()
    for character in unusual:  # in English text, far faster than a look at each character
        text = text.replace(character, _FOLDS[ord(character)])
    return text.encode()


def terms(*texts: str) -> set[bytes]:
    """The words of the texts, without case or accents. `C++` and `C#` keep their signs."""
    data = b" ".join([text.encode() if text.isascii() else _fold_unusual(text) for text in texts])
    data = data.translate(_FOLD_ASCII)
    for sign, stray in _STRAY_SIGNS.items():
        if sign in data:
            data = stray.sub(b" ", data)
    return set(data.split())
