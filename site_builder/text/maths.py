"""Converts TeX to MathML with math-core, and refuses the formulas that are unsafe to give it."""

import re
import unicodedata
from html import escape

from math_core import LatexError, LatexToMathML

from site_builder.text.characters import RESTORED

# math-core is native code: deep nesting kills the process, and its time doubles with each unclosed
# bracket. Real formulas reach 363 characters, 58 groups and 8 brackets.
MAX_LENGTH = 1000
MAX_GROUPS = 200
MAX_BRACKETS = 12
_FITS_A_PHONE = 18  # characters of TeX

_CONVERTER = LatexToMathML(
    allow_unreliable_rendering=True,
    fancy_error=False,
    macros={
        "pmb": r"\boldsymbol{#1}",
        "textup": r"\text{#1}",
        "mbox": r"\text{#1}",
        "mathbbm": r"\mathbb{#1}",
        "Bar": r"\bar{#1}",
        "Var": r"\operatorname{Var}",
        "cross": r"\times",
    },
)
_REFUSED_COMMAND = re.compile(
    # These define macros, emit ids, or hide or move text.
    r"\\(?:g?def|let|global|(?:new|renew|provide)command|label|eqref|(?:text)?color"
    r"|[hv]?phantom|[hm]space|m?kern|[hm]skip|raisebox)(?![A-Za-z])"
)
# An opening bracket that is spelled as a command: \{, \langle, \lVert, \lfloor.
_BRACKET_COMMAND = re.compile(
    r"\\(?:\{|l{1,2}(?:[aA]ngle|[vV]ert|ceil|floor|[bB]rac|paren|group|bag|moustache)|[ul]lcorner)"
)
_COMMENT = re.compile(r"(?<!\\)(?:\\\\)*%")  # TeX would drop the rest of the line
# Signs that a backslash was lost in JSON: a control character, or \nu read as a line feed and "u".
_CONTROL = re.compile(rf"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff{RESTORED}]|\t[a-z]")
_NEWLINE_FOR_BACKSLASH_N = re.compile(r"\n(?:u|e|eq|eg|i|ot|otin|mid|leq|geq)(?![A-Za-z])")


def _is_safe(tex: str, display: bool) -> bool:
    # Most formulas are short, so a cheap test of length or of one sign guards each costly test.
    if len(tex) > MAX_GROUPS and (
        len(tex) > MAX_LENGTH or tex.count("{") + tex.count("\\") > MAX_GROUPS
    ):
        return False
    if ("\\" in tex and _REFUSED_COMMAND.search(tex)) or ("%" in tex and _COMMENT.search(tex)):
        return False
    brackets = 0
    if len(tex) > MAX_BRACKETS:
        brackets = tex.count("(") + tex.count("[") + len(_BRACKET_COMMAND.findall(tex))
    if not (tex.isascii() and tex.isprintable()):
        if _CONTROL.search(tex) or (not display and _NEWLINE_FOR_BACKSLASH_N.search(tex)):
            return False
        brackets += sum(c > "~" and unicodedata.category(c) == "Ps" for c in tex)  # such as ⟨
    return brackets <= MAX_BRACKETS


def mathml(tex: str, display: bool) -> str | None:
    """The formula as MathML, or None if it is refused or fails."""
    if not _is_safe(tex, display):
        return None
    try:
        markup = _CONVERTER.convert_with_local_state(tex, displaystyle=display)
    except LatexError:
        return None
    return markup.replace("&ApplyFunction;", "&#x2061;")  # XML does not know the name


def html(tex: str, display: bool, typed: str) -> str | None:
    """The MathML, in a box of its own that scrolls if the formula may outgrow a phone.

    `typed` is the TeX with its delimiters, which static/as-typed.js shows and copies.
    """
    markup = mathml(tex, display)
    if markup is None:
        return None
    markup = markup.replace("<math", f'<math data-typed="{escape(typed)}"', 1)
    if display:
        return f'<span class="formula display" tabindex="0">{markup}</span>'
    if len(tex) > _FITS_A_PHONE:
        return f'<span class="formula" tabindex="0">{markup}</span>'
    return markup
