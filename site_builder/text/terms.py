"""Text to search terms. `words` in static/search.js does the same to a query."""

import re
import unicodedata

_KEPT = b"abcdefghijklmnopqrstuvwxyz0123456789+#"
_FOLD_ASCII = bytes(c if c in _KEPT or c > 127 else 32 for c in bytes(range(256)).lower())
_ASCII = bytes(range(128))
# Letters that Unicode does not take apart into a base and an accent.
_LETTERS = {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "ς": "σ"}
_UNSPACED = re.compile(r"([\u3040-\u30ff\u3400-\u9fff])")  # each such character is a word
_STRAY_SIGNS = re.compile(rb"[+#](?<![+#]{2})(?:(?<![a-z][+#])[+#]*+|[+#]*+(?=[^ ]))")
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
        data = data.replace(character.encode(), _FOLDS[ord(character)].encode())
    return data


def terms(text: str) -> set[bytes]:
    """The words of a text, without case or accents. `C++` and `C#` keep their signs."""
    data = (text.encode() if text.isascii() else _fold_unusual(text)).translate(_FOLD_ASCII)
    if b"+" in data or b"#" in data:
        data = _STRAY_SIGNS.sub(b" ", data)
    return set(data.split())
