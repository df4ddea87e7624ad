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
_DECORATED = re.compile(rf"(hat|tilde|bar)_({_WORD})(?!_)")  # `x_hat_i` is maths, not a name
_ACCENT = re.compile(f"[{_ACCENT_RANGES}]")
_GREEK_LETTER = re.compile("[µ\u0370-\u03ff]")
_PRODUCT = re.compile(r"[a-z][A-Z]|[0-9]+[^\W\d]")  # as in `tD_ij` and `2x_i`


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
        operand = _OPERAND[mark].match(text, offset + 1) or _DECORATED.match(text, offset + 1)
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


def _is_symbol(base: re.Match[str], script: str) -> bool:
    """Whether the base before an underscore is maths, and not the start of a name in code."""
    follows_underscore, word = base[1], _ACCENT.sub("", base[2])
    if follows_underscore:
        return False
    if word.isdigit():
        return word == "1" and script[0] == "{"  # the indicator function, 1_{x>0}
    is_one_index = script[0] == "{" or script.isdigit() or _SYMBOL_NAME.fullmatch(script)
    script_length = 1 if is_one_index else len(script.partition("_")[0])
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
    elif decorated := _DECORATED.fullmatch(operand):
        inside = f"{mark}</span>{decorated[1]}{_script_html('_', decorated[2])}"
    else:
        inside = f"{mark}</span>{_set_marks(operand)}"
    return f'<{tag}><span class="typed">{inside}</{tag}>'
