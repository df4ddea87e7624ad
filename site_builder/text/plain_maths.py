"""Sets scripts that were typed without TeX, as in `||θ_i-θ_j||_2^2`, as <sub> and <sup>.

A "mark" is the `_` or `^`, the "base" stands before it and the "operand" after it. The marks and
braces stay in the text, in spans that the style sheet hides.
"""

import re
from functools import lru_cache

_SYMBOL_NAME = re.compile(
    "alpha|beta|gamma|delta|(?:var)?(?:epsilon|theta|phi)|eps|zeta|eta|iota|kappa|lambda|mu|nu|xi"
    "|omicron|pi|rho|sigma|tau|upsilon|chi|psi|omega|ell|nabla",
    re.IGNORECASE,
)
_OPERATOR = re.compile(
    "sum|prod|sup|inf|lim(?:inf|sup)?|(?:arg)?(?:min|max)|int|log", re.IGNORECASE
)
_LONGEST_SYMBOL = 24
_LONGEST_RUN = 400  # characters without a space; a longer run is data, not a formula


def _bracket_pattern(opener: str, closer: str) -> str:
    """A pattern for brackets nested up to three deep, on one line, with no HTML tag inside."""
    plain = rf"[^{opener}{closer}<\n]"
    pattern = rf"{opener}{plain}{{1,80}}+{closer}"
    for _ in range(2):
        pattern = rf"{opener}(?:{plain}|{pattern}){{1,80}}+{closer}"
    return pattern


_BRACES, _PARENTHESES = _bracket_pattern(r"\{", r"\}"), _bracket_pattern(r"\(", r"\)")
_RAISED = "²³¹ʰ-˿ᴬ-ᵪ⁰-₟"  # letters and digits that are scripts already
# A letter or a digit. Chinese is left out, as it has no spaces to end a word.
_ALNUM = "[0-9A-Za-zµÀ-ÖØ-öø-ʯ\u0386-\u05ea\u0620-\u064aḀ-ῼℂ-ℸ\U0001d400-\U0001d7ff]"
_ACCENT_RANGES = r"\u0300-\u036f\u20d0-\u20ff"
_WORD = rf"(?:{_ALNUM}[{_ACCENT_RANGES}]*+)++"
_NUMBER = r"[0-9]++(?:\.[0-9]++)?+"

_MARK = re.compile("[_^]")
# Up to the next space that is outside a script's brackets.
_REST_OF_RUN = re.compile(rf"(?:[_^]{_BRACES}|\^{_PARENTHESES}|[^ \n][^ \n_^]*+)*+")
_NOT_MATHS = re.compile(
    r"\w[.@][A-Za-z]|@\w++\.|://|\\[A-Za-z]|`"  # a file, an address, bare TeX, code
    r"|^[(\"']?(?:[~.]*/|--)\w"  # a path, an option
)
# By mark, what may follow it: `_{ij}`, `_2`, `_max`; `^(n+1)`, `^-1`, `^T`, `^*`.
_OPERAND = {
    "_": re.compile(rf"{_BRACES}|(?:{_NUMBER}(?!{_ALNUM})|{_WORD}|∞)(?!_)"),
    "^": re.compile(
        rf"{_BRACES}|{_PARENTHESES}"
        # `x^1/2`, `x^2y` and `2^3^4` each have two readings, so they stay.
        rf"|(?![-−]?1/\d)[-−+]?{_NUMBER}(?!{_ALNUM}|\^)"
        rf"|T(?={_ALNUM}(?!{_ALNUM}))|(?!\d){_WORD}(?!\^)"  # `w^Tx` is a transpose
        rf"|[∞⊥⊤†∗]|[-−+*](?![\w(*])"
    ),
}
# The end of the text before a mark: a word, a closing bracket or an operator, and any primes. Group
# 1 is an underscore before it, which makes it part of a name such as `a_b_c`.
_BASE = re.compile(rf"(_?)({_WORD}|[)\]}}|‖∥⟩⌋⌉∑∏∫∇∂∆⋃⋂])[{_RAISED}'′*]{{0,3}}\Z")
_ACCENT = re.compile(f"[{_ACCENT_RANGES}]")
_GREEK_LETTER = re.compile("[µ\u0370-\u03ff]")
_PRODUCT = re.compile(r"[a-z][A-Z]|[0-9]+[^\W\d]")  # as in `tD_ij` and `2x_i`
# `k_BT` has the shape of `L_CE`, so the products that physicists know are listed. Each pattern
# takes the subscript alone, and looks at the symbol before it and the factor after it.
_IN_KNOWN_PRODUCT = re.compile(
    r"(?<=k_)[Bb](?=T)|(?<=[μµ]_)[B0](?=[BHM])|(?<=m_)[0enp](?=c\^)|(?<=Ω_)[bcmν](?=h\^)"
)
_INDEXES = "abcd ijklmnpqrst uvw xyz αβγδ μνρσ"
# Subscripts that may end in a factor, or that are no subscript. They stay as typed.
_DOUBTFUL_SUBSCRIPT = re.compile(
    r"(?![23]D\b)[0-9]+[^\W\d]"  # `H_2O`, but not `L_2D`
    r"|[a-zα-ω][A-Z]\b|[a-zA-Z][α-ω]\b"  # `c_pT`, `ω_cτ`
    r"|(?<=[kv]_)[BF][a-z]\b"  # `v_Ft`
    r"|(?:hat|tilde|bar|dot|vec|prime|star)\b"  # `x_tilde` names an accent
)


def set_scripts(html: str) -> str:
    """The HTML with its scripts set. Its only tags may be those of emphasis and line breaks."""
    pieces: list[str] = []
    position = 0
    # With one kind of mark and one of space, `find` will do, which is far quicker than a pattern.
    searchable = html.replace("^", "_").replace("\n", " ")
    while (mark_offset := searchable.find("_", position)) >= 0:
        start = searchable.rfind(" ", position, mark_offset) + 1 or position
        end = _REST_OF_RUN.match(html, mark_offset).end()  # type: ignore[union-attr]
        run = html[start:end]
        pieces += html[position:start], run if len(run) > _LONGEST_RUN else _set_run(run)
        position = end
    return "".join(pieces) + html[position:]


@lru_cache(maxsize=4096)  # a review names the same few symbols again and again
def _set_run(run: str) -> str:
    return run if _NOT_MATHS.search(run) else _set_marks(run)


def _set_marks(text: str) -> str:
    pieces: list[str] = []
    position, last_mark = 0, ""
    for match in _MARK.finditer(text):
        offset, mark = match.start(), match[0]
        if offset < position:
            continue
        operand = _operand(mark, text, offset + 1)
        if operand is None:
            continue
        if offset == position and last_mark:  # a second script on one symbol
            is_script = mark != last_mark
        else:
            base = _BASE.search(text, max(position, offset - _LONGEST_SYMBOL), offset)
            is_script = base is not None and (mark == "^" or _is_symbol(base, operand[0]))
        if is_script:
            pieces += text[position:offset], _script_html(mark, operand[0])
            position, last_mark = operand.end(), mark
    return "".join(pieces) + text[position:]


def _operand(mark: str, text: str, start: int) -> re.Match[str] | None:
    """What the mark raises or lowers. None if there is nothing, or if its end is in doubt."""
    operand = _OPERAND[mark].match(text, start)
    if mark == "^" or operand is None or len(operand[0]) == 1:
        return operand
    if len(operand[0]) == 2 and (known := _IN_KNOWN_PRODUCT.match(text, start)):
        return known
    is_doubtful = _DOUBTFUL_SUBSCRIPT.match(text, start) or _may_end_in_power(operand)
    return None if is_doubtful else operand


def _may_end_in_power(subscript: re.Match[str]) -> bool:
    """In `a_ix^2` the power may be of `x` alone. In `s_ij^2` both letters are indexes."""
    letters = subscript[0]
    if len(letters) != 2 or not (letters.isalpha() and letters[1].islower()):
        return False
    are_indexes = any(set(letters) <= set(family) for family in _INDEXES.split())
    return subscript.string.startswith("^", subscript.end()) and not are_indexes


def _is_symbol(base: re.Match[str], script: str) -> bool:
    """Whether the base before an underscore is maths, and not the start of a name in code."""
    follows_underscore, word = base[1], _ACCENT.sub("", base[2])
    if follows_underscore:
        return False
    if word.isdigit():
        return word == "1" and script[0] == "{"  # the indicator function, 1_{x>0}
    is_one_index = script[0] == "{" or script.isdigit() or _SYMBOL_NAME.fullmatch(script)
    script_length = 1 if is_one_index else len(script)
    return script_length <= _longest_script(word)


def _longest_script(word: str) -> int:
    """How long a subscript of this word may be: `max_i` is maths, but `max_lr` is a name."""
    if len(word) == 1 or (len(word) <= 3 and _GREEK_LETTER.search(word)):
        return _LONGEST_SYMBOL
    if _SYMBOL_NAME.fullmatch(word):
        return 6
    if word.lower() in ("sum", "prod") or _PRODUCT.fullmatch(word):
        return 2
    is_differential = len(word) == 2 and word[0] == "d"
    return 1 if is_differential or _OPERATOR.fullmatch(word) else 0


def _script_html(mark: str, operand: str) -> str:
    tag = "sub" if mark == "_" else "sup"
    if operand[0] == "{":
        inside = f'{mark}{{</span>{_set_marks(operand[1:-1])}<span class="typed">}}</span>'
    else:
        inside = f"{mark}</span>{_set_marks(operand)}"
    return f'<{tag}><span class="typed">{inside}</{tag}>'
