"""Cleans text from outside of characters that must not reach a page."""

import re
import unicodedata

# Marks a backslash that `clean` put back. The mark is invisible, and makes the formula show as
# typed, since the repair is a guess.
RESTORED = "\u2060"

# Where a writer of JSON did not double a backslash, "\theta" arrives as a tab and "heta". This
# matches a control character before the rest of a TeX command: \beta, \frac, \tau, \rho, \nabla.
_LOST_BACKSLASH = re.compile(
    r"[\b\f](?=[a-z])"
    r"|\t(?=(?:heta|au|imes|ext[a-z]*|ilde|frac|riangle[a-z]*|anh)(?![a-z]))"
    r"|\r(?=(?:ho|ight[a-z]*|angle|[fc][le][oi][ol]r?|[vV]ert|m)(?![a-z]))"
    r"|\n(?=abla(?![a-z]))"
)
_ESCAPE_LETTERS = {"\b": "b", "\f": "f", "\t": "t", "\r": "r", "\n": "n"}
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
_LINE_END = re.compile(r"\r\n?|[\v\f\x85]")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# A letter with separate accents, or a Hangul syllable in separate letters.
_DECOMPOSED = re.compile(
    r"(?s).[\u0300-\u036f\u3099\u309a]{1,8}|[\u1100-\u1112][\u1161-\u11c2]{1,2}"
)
_ORDINARY_BYTES = bytes([10, *range(32, 127)])
# How the UTF-8 starts of the characters that the patterns above look for.
_SUSPECT_BYTES = re.compile(
    rb"[\x00-\x1f\x7f\xcc\xcd]|\xc2[\x80-\x9f]|\xed[\xa0-\xbf]|\xef\xbf[\xbe\xbf]"
    rb"|\xe3\x82[\x99\x9a]|\xe1\x84"
)


def needs_cleaning(utf8: bytes) -> bool:
    """A quick test: False means that `clean` would change nothing."""
    unusual = utf8.translate(None, _ORDINARY_BYTES)  # deleting these first is the quicker way
    return bool(_SUSPECT_BYTES.search(unusual)) or b"\nabla" in utf8  # a line feed, then "abla"


def clean(text: str) -> str:
    """The text, made fit for HTML and XML. An unprintable character leaves a visible stand-in."""
    if not needs_cleaning(text.encode(errors="surrogatepass")):
        return text
    text = _LOST_BACKSLASH.sub(lambda match: f"{RESTORED}\\{_ESCAPE_LETTERS[match[0]]}", text)
    text = _LINE_END.sub("\n", _COLOUR_CODE.sub("", text.rstrip("\0")))
    text = _DECOMPOSED.sub(lambda match: unicodedata.normalize("NFC", match[0]), text)
    return _UNPRINTABLE.sub(lambda match: _stand_in(match[0]), text)


def _stand_in(character: str) -> str:
    return chr(0x2400 + ord(character)) if character < " " else "\ufffd"  # as in ␇ for a bell


def lost_backslash(text: str) -> bool:
    return _LOST_BACKSLASH.search(text) is not None


def has_unprintable(text: str) -> bool:
    return _UNPRINTABLE.search(text) is not None


def one_line(text: str) -> str:
    return " ".join(clean(text).split())
