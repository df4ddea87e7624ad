"""Handles TeX outside formulas: reads it in titles and names, and writes it for BibTeX."""

import re
from functools import cache, lru_cache
from typing import Any

from site_builder.text import characters, prose, spans

_SPECIAL_LETTER = r"(?:[oOlLij]|ss|aa|AA|ae|AE|oe|OE|d[hj]|D[HJ]|th|TH|ng|NG)(?![A-Za-z])"
_ACCENTED = r"(?:[A-Za-z]|\\[ij](?![A-Za-z]) ?)"
_SYMBOL = (
    r"(?:l?dots|S|P|copyright|text(?:e[nm]dash|quote[a-z]+|degree|times|pm|mu|trademark|registered"
    r"|asciitilde|backslash|less|greater|underscore))(?![A-Za-z])"
)
_FONTS = "it|bf|tt|sc|rm|sf|sl"
# One piece of TeX. The groups: `letter` is \"o, \c{c}, \ss or \&; `font` is \emph{ or {\bf; `logo`
# is \LaTeX; `argument` is the opening brace of any other command or of a script.
_TOKEN = re.compile(
    rf"(?P<letter>\\(?:[\"'`^~=.](?:{_ACCENTED}|\{{{_ACCENTED}\}})|[uvHckrdb]\{{{_ACCENTED}\}}"
    rf"|[uvHckr] [A-Za-z]|{_SPECIAL_LETTER}(?:\{{\}}| )?|{_SYMBOL}(?:\{{\}})?|[&%#_]))"
    rf"|(?P<font>\\(?:emph|text(?:{_FONTS}|up|normal)?|mbox|underline|url) ?\{{"
    rf"|\{{\\(?:em|{_FONTS}|(?:it|sc)shape|bfseries|ttfamily)(?![A-Za-z]) ?)"
    r"|\\(?P<logo>(?:La|Bib)?TeX)(?![A-Za-z])(?:\{\})?"
    r"|(?P<space>\\[ ,\\])"
    r"|(?P<argument>(?:\\[A-Za-z]+\*?|[_^])\{)|\\.|[{}]"
)
_NOT_A_SET = re.compile(r"[^,|]*")  # `{GPU}` guards capitals; `{A, B}` is a set

_BIBTEX_ESCAPES = str.maketrans(
    {sign: "\\" + sign for sign in "&%#_$"}
    # BibTeX counts an escaped brace too, so a lone one would end the field.
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}", "\\": r"\textbackslash{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\ensuremath{<}", ">": r"\ensuremath{>}", "@": "{@}"}
)
_NOT_ASCII = re.compile(r"[^\0-\x7f]")
# The characters that pylatexenc spells with commands that need no package.
_IN_PLAIN_LATEX = re.compile(
    "[¡-ª¬®-º¼-ňŊ-ſΑ-Ωά-ώϑϕϖϱϵ–—‘’“”†‡•…‰⁰-₎€™ℏℓ←-↔↦⇒⇔∀∂∃∆-∉∏∑−∓∗∘∝∞∥∧-∫∼≃≅≈≠≡≤≥≪≫⊂⊃⊆⊇⊕⊗⊙⊤⊥⋅⋆⟨⟩]"
)
_NEEDS_T1 = "ĄąĘęĮįŲųĐđÐðÞþŊŋ"


def as_text(text: str) -> str:
    """The text as TeX would print it: accents set, fonts and braces gone. Formulas stay TeX."""
    frame, text_spans = spans.split(text)
    return spans.fill(_without_markup(frame), [text[start:end] for start, end, _, _ in text_spans])


def _without_markup(text: str) -> str:
    pieces: list[str] = []
    open_braces: list[tuple[int, re.Match[str]]] = []  # each with its index in `pieces`
    position, kept_group_end = 0, -1
    for token in _TOKEN.finditer(text):
        pieces += text[position : token.start()], _token_text(token)
        position = token.end()
        if token.lastgroup in ("font", "argument") or token[0] == "{":
            open_braces.append((len(pieces) - 1, token))
        elif token[0] == "}" and open_braces:
            opener_index, opener = open_braces.pop()
            # The second argument of an unknown command stays, like the first.
            if opener.start() != kept_group_end and _is_markup(text, opener, token.start()):
                pieces[opener_index] = pieces[-1] = ""
            else:
                kept_group_end = position
    return "".join(pieces) + text[position:]


def _token_text(token: re.Match[str]) -> str:
    if token.lastgroup == "letter":
        return _decoded_letter(token[0])
    return " " if token.lastgroup == "space" else token["logo"] or token[0]


def _is_markup(text: str, opener: re.Match[str], close: int) -> bool:
    """Whether a pair of braces is TeX's, and not the author's own."""
    if opener.lastgroup:
        return opener.lastgroup == "font"
    start = opener.start()
    if start < 2 and close >= len(text) - 2 and len(text) > 20:  # braces round the whole title
        return True
    inside = text[start + 1 : min(close, start + 200)]
    beside = text[start - 1 : start] + text[close + 1 : close + 2]
    is_in_word = any(sign.isalpha() or sign == "-" for sign in beside)
    is_guarded = (
        inside != inside.lower() or inside.startswith(("\\", spans.PLACEHOLDER)) or is_in_word
    )
    return is_guarded and _NOT_A_SET.fullmatch(inside) is not None


@cache
def _reader() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    return LatexNodes2Text()


@lru_cache(maxsize=1024)
def _decoded_letter(tex: str) -> str:
    return characters.clean(_reader().latex_to_text(tex)).strip() or tex


def for_bibtex(text: str) -> str:
    """The text as the value of a BibTeX field, in ASCII. A formula that renders stays TeX."""
    pieces = []
    for typed, renders in prose.formulas(text):
        if renders and "\\{" not in typed and "\\}" not in typed:
            before, _, text = text.partition(typed)
            pieces += [_bibtex_prose(before), _NOT_ASCII.sub(_spelled_in_maths, typed)]
    return "".join(pieces) + _bibtex_prose(text)


def _bibtex_prose(text: str) -> str:
    text = text.translate(_BIBTEX_ESCAPES)
    return text if text.isascii() else _NOT_ASCII.sub(lambda sign: _spelled(sign[0]), text)


def _spelled_in_maths(sign: re.Match[str]) -> str:
    spelled = _spelled(sign[0])
    if symbol := re.fullmatch(r"\{\\ensuremath\{(\\[A-Za-z]+)\}\}", spelled):
        is_before_letter = sign.string[sign.end()].isalpha()
        return f"{symbol[1]} " if is_before_letter else symbol[1]
    return rf"{{\mbox{{{spelled}}}}}"


@lru_cache(maxsize=4096)
def _spelled(character: str) -> str:
    """The character as a command for pdfLaTeX, or transliterated if pdfLaTeX cannot set it."""
    from anyascii import anyascii
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    command = get_builtin_uni2latex_dict().get(ord(character))
    if not command or not _IN_PLAIN_LATEX.match(character):
        return anyascii(character).translate(_BIBTEX_ESCAPES)
    encoding = r"\fontencoding{T1}\selectfont" if character in _NEEDS_T1 else ""
    return f"{{{encoding}{command}}}"  # in braces, BibTeX takes it for one letter
