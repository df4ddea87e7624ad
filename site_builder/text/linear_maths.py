"""A formula on one line, for places that take no markup. Its meaning must not change."""

import re
import unicodedata
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from site_builder.text import maths

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_SCRIPTS = {"msub": "_", "munder": "_", "msup": "^", "msubsup": "_^", "munderover": "_^"}
_ACCENTS = {
    "ˆ": "\u0302",
    "\u0302": "\u0302",
    "˜": "\u0303",
    "\u0303": "\u0303",
    "¯": "\u0304",
    "\u0332": "\u0305",  # math-core draws \overline with the low line
    "˙": "\u0307",
    "¨": "\u0308",
    "\u20d7": "\u20d7",
}
_APPLIED = "\u2061"  # stands between a function and its argument
_SYMBOL = r"[^\W\d_][\u0300-\u036f\u20d7]*"
_NUMBER = r"\d+(?:\.\d+)?"
_ONE_TERM = re.compile(rf"{_SYMBOL}|{_NUMBER}|.|√?\([^()]*\)")
_ONE_POWER = re.compile(rf"(?:{_SYMBOL}|{_NUMBER})(?:_\w+)?(?:\^(?:{_SYMBOL}|\d+))?|√\([^()]*\)")
_ONE_BASE = re.compile(rf"[^\W_]*|{_SYMBOL}|{_NUMBER}|.|[(\[{{⟨‖|][^()\[\]{{}}⟨⟩‖|]*[)\]}}⟩‖|]")
_LOOSER_THAN_DIVISION = "+−-±∓=≠<>≤≥≪≫≈∼≃≡∝∈→,;"


class _NoSafeFormError(Exception):
    pass


class _Piece(NamedTuple):
    text: str
    ends_in: Literal["", "fraction", "^", "_"] = ""  # what a neighbour could seem to be part of


@lru_cache(maxsize=1024)
def plain(tex: str, before: str = "", after: str = "") -> str | None:
    """None where the TeX is better kept. `before` and `after` are the characters that touch it."""
    from xml.etree.ElementTree import ParseError, fromstring

    markup = maths.mathml(tex, display=False)
    if markup is None:
        return None
    before, after = (sign if sign.isalnum() or sign == "/" else "" for sign in (before, after))
    try:
        line = _joined([_Piece(before), *_pieces(fromstring(markup)), _Piece(after)])
    except (ParseError, _NoSafeFormError):
        return None
    return re.sub(r"\s+", " ", line[len(before) : len(line) - len(after)])


def _line(node: "Element") -> str:
    return _joined(_pieces(node)).strip()


def _joined(pieces: list[_Piece]) -> str:
    pieces = [piece for piece in pieces if piece.text]
    signs = ["", *(piece.text for piece in pieces), ""]
    line = ""
    for (text, ends_in), before, after in zip(pieces, signs, signs[2:], strict=False):
        if ends_in == "fraction":
            is_apart = before[-1:] in f"{_LOOSER_THAN_DIVISION}([{{"
            is_apart &= after[:1] in f"{_LOOSER_THAN_DIVISION})]}}."
            line += text if is_apart else f"({text})"
        elif ends_in and (after[:1].isalnum() or after[:1] in ("^", "_")):
            is_as_in_water = ends_in == "_" and text[-1].isdigit() and after[0].isalpha()  # H_2O
            line += text if is_as_in_water else f"{text} "
        else:
            line += f"{text} " if text[-1].isdigit() and after[:1].isdigit() else text
    return line.replace(f"{_APPLIED}(", "(").replace(_APPLIED, " ")


def _grouped(node: "Element", one_term: re.Pattern[str] = _ONE_TERM) -> str:
    line = _line(node)
    return line if one_term.fullmatch(line) else f"({line})"


def _pieces(node: "Element") -> list[_Piece]:
    match node.tag:
        case "mi" | "mn" | "mo" | "mtext":
            return [_Piece(node.text or "")]
        case "mspace":
            return [_Piece(" " if node.get("width") else "")]
        case "math" | "mrow" | "mstyle":
            return [piece for child in node for piece in _pieces(child)]
        case "mfrac" if node.get("linethickness") != "0":
            above, below = node
            return [
                _Piece(f"{_grouped(above, _ONE_POWER)}/{_grouped(below, _ONE_POWER)}", "fraction")
            ]
        case "msqrt":
            return [_Piece(f"√({_joined([p for child in node for p in _pieces(child)])})")]
        case "mroot":
            return [_Piece(f"{_grouped(node[0])}^(1/{_grouped(node[1])})", "^")]
        case "mover" if node[1].text in _ACCENTS and len(base := _line(node[0])) == 1:
            return [_Piece(unicodedata.normalize("NFC", base + _ACCENTS[node[1].text or ""]))]
        case tag if tag in _SCRIPTS and not node.get("accentunder"):
            return [_scripted(node)]
    raise _NoSafeFormError  # a matrix, a binomial, a bar over several symbols, a deletion


def _scripted(node: "Element") -> _Piece:
    base = _line(node[0])
    text = base if _ONE_BASE.fullmatch(base) else f"({base})"
    for mark, script in zip(_SCRIPTS[node.tag], node[1:], strict=True):
        line = _grouped(script)
        if mark == "^" and (line == "∘" or not line.strip("′″‴")):
            return _Piece(text + line.replace("∘", "°"))
        is_label = mark == "_" and line[1:-1].isalnum()
        text += mark + (_line(script) if is_label else line)
    return _Piece(text, "^" if mark == "^" else "_")
