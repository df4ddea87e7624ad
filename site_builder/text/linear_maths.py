"""Writes a formula as one line of plain text, such as (a+b)/c, for places that take no markup.

The line is made from the formula's MathML. Where a line could change the meaning, there is none.
"""

import re
import unicodedata
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from site_builder.text import maths

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

# By MathML element, the mark that goes before each of its scripts.
_SCRIPT_MARKS = {"msub": "_", "munder": "_", "msup": "^", "msubsup": "_^", "munderover": "_^"}
# From an accent as MathML draws it to the combining character.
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
_FUNCTION_APPLICATION = "\u2061"  # invisible; MathML puts it between a function and its argument
_SYMBOL = r"[^\W\d_][\u0300-\u036f\u20d7]*"
_NUMBER = r"\d+(?:\.\d+)?"
# What needs no brackets as a script (x, 12), as one side of a fraction (x_i^2), and as the base of
# a script (log, [a+b]).
_ONE_TERM = re.compile(rf"{_SYMBOL}|{_NUMBER}|.|√?\([^()]*\)")
_ONE_POWER = re.compile(rf"(?:{_SYMBOL}|{_NUMBER})(?:_\w+)?(?:\^(?:{_SYMBOL}|\d+))?|√\([^()]*\)")
_ONE_BASE = re.compile(rf"[^\W_]*|{_SYMBOL}|{_NUMBER}|.|[(\[{{⟨‖|][^()\[\]{{}}⟨⟩‖|]*[)\]}}⟩‖|]")
_LOOSER_THAN_DIVISION = "+−-±∓=≠<>≤≥≪≫≈∼≃≡∝∈→,;"


class _NoSafeFormError(Exception):
    pass


class _Fragment(NamedTuple):
    text: str
    ends_in: Literal["", "fraction", "^", "_"] = ""  # the next fragment could seem part of this


@lru_cache(maxsize=1024)
def plain(tex: str, before: str = "", after: str = "") -> str | None:
    """The formula as a line, or None if it is better left as TeX.

    `before` and `after` are the characters beside the formula, which may call for brackets.
    """
    from xml.etree.ElementTree import ParseError, fromstring

    markup = maths.mathml(tex, display=False)
    if markup is None:
        return None
    before, after = (sign if sign.isalnum() or sign == "/" else "" for sign in (before, after))
    try:
        line = _joined([_Fragment(before), *_fragments(fromstring(markup)), _Fragment(after)])
    except (ParseError, _NoSafeFormError):
        return None
    return re.sub(r"\s+", " ", line[len(before) : len(line) - len(after)])


def _line(node: "Element") -> str:
    return _joined(_fragments(node)).strip()


def _joined(fragments: list[_Fragment]) -> str:
    """The fragments in a row, with brackets or a space where neighbours would run together."""
    fragments = [fragment for fragment in fragments if fragment.text]
    texts = ["", *(fragment.text for fragment in fragments), ""]
    line = ""
    for (text, ends_in), before, after in zip(fragments, texts, texts[2:], strict=False):
        if ends_in == "fraction":
            is_free_left = before[-1:] in f"{_LOOSER_THAN_DIVISION}([{{"
            is_free_right = after[:1] in f"{_LOOSER_THAN_DIVISION})]}}."
            line += text if is_free_left and is_free_right else f"({text})"
        elif ends_in and (after[:1].isalnum() or after[:1] in ("^", "_")):
            is_chemical = ends_in == "_" and text[-1].isdigit() and after[0].isalpha()  # H_2O
            line += text if is_chemical else f"{text} "
        else:
            line += f"{text} " if text[-1].isdigit() and after[:1].isdigit() else text
    return line.replace(f"{_FUNCTION_APPLICATION}(", "(").replace(_FUNCTION_APPLICATION, " ")


def _bracketed(node: "Element", needs_no_brackets: re.Pattern[str] = _ONE_TERM) -> str:
    line = _line(node)
    return line if needs_no_brackets.fullmatch(line) else f"({line})"


def _fragments(node: "Element") -> list[_Fragment]:
    match node.tag:
        case "mi" | "mn" | "mo" | "mtext":
            return [_Fragment(node.text or "")]
        case "mspace":
            return [_Fragment(" " if node.get("width") else "")]
        case "math" | "mrow" | "mstyle":
            return [fragment for child in node for fragment in _fragments(child)]
        case "mfrac" if node.get("linethickness") != "0":
            numerator, denominator = (_bracketed(child, _ONE_POWER) for child in node)
            return [_Fragment(f"{numerator}/{denominator}", "fraction")]
        case "msqrt":
            radicand = [fragment for child in node for fragment in _fragments(child)]
            return [_Fragment(f"√({_joined(radicand)})")]
        case "mroot":
            return [_Fragment(f"{_bracketed(node[0])}^(1/{_bracketed(node[1])})", "^")]
        case "mover" if node[1].text in _ACCENTS and len(base := _line(node[0])) == 1:
            return [_Fragment(unicodedata.normalize("NFC", base + _ACCENTS[node[1].text or ""]))]
        case tag if tag in _SCRIPT_MARKS and not node.get("accentunder"):
            return [_scripted(node)]
    raise _NoSafeFormError  # a matrix, a binomial, a bar over several symbols, a deletion


def _scripted(node: "Element") -> _Fragment:
    base = _line(node[0])
    text = base if _ONE_BASE.fullmatch(base) else f"({base})"
    for mark, script in zip(_SCRIPT_MARKS[node.tag], node[1:], strict=True):
        line = _bracketed(script)
        # A degree sign or a prime is raised already.
        if mark == "^" and (line == "∘" or not line.strip("′″‴")):
            return _Fragment(text + line.replace("∘", "°"))
        is_label = mark == "_" and line[1:-1].isalnum()  # x_max, not x_(max)
        text += mark + (_line(script) if is_label else line)
    return _Fragment(text, "^" if mark == "^" else "_")
