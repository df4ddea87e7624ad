"""Scripts typed without TeX, as in `||θ_i-θ_j||_2^2`, set as <sub> and <sup>.

The marks and braces stay in the text, in spans that the style sheet puts out of sight.
"""

import re
from functools import lru_cache

_SPELLED = re.compile(
    "alpha|beta|gamma|delta|(?:var)?(?:epsilon|theta|phi)|eps|zeta|eta|iota|kappa|lambda|mu|nu|xi"
    "|omicron|pi|rho|sigma|tau|upsilon|chi|psi|omega|ell|nabla",
    re.IGNORECASE,
)
_OPERATOR = re.compile(
    "sum|prod|sup|inf|lim(?:inf|sup)?|(?:arg)?(?:min|max)|int|log", re.IGNORECASE
)
_LONGEST_SYMBOL = 24
_LONGEST_RUN = 400  # without a space; what is longer is data, not a formula


def _group(opener: str, closer: str) -> str:
    """Brackets three deep, on one line, with no tag between them."""
    plain = rf"[^{opener}{closer}<\n]"
    pattern = rf"{opener}{plain}{{1,80}}+{closer}"
    for _ in range(2):
        pattern = rf"{opener}(?:{plain}|{pattern}){{1,80}}+{closer}"
    return pattern


_BRACES, _PARENTHESES = _group(r"\{", r"\}"), _group(r"\(", r"\)")
_RAISED = "²³¹ʰ-˿ᴬ-ᵪ⁰-₟"  # letters and digits that are scripts already
# Or digit. Chinese is left out, as it has no space to end a run.
_LETTER = "[0-9A-Za-zµÀ-ÖØ-öø-ʯ\u0386-\u05ea\u0620-\u064aḀ-ῼℂ-ℸ\U0001d400-\U0001d7ff]"
_ACCENT = r"\u0300-\u036f\u20d0-\u20ff"
_RUN = rf"(?:{_LETTER}[{_ACCENT}]*+)++"
_NUMBER = r"[0-9]++(?:\.[0-9]++)?+"

_MARK = re.compile("[_^]")
_TO_SPACE = re.compile(rf"(?:[_^]{_BRACES}|\^{_PARENTHESES}|[^ \n][^ \n_^]*+)*+")
_NOT_MATHS = re.compile(
    r"\w[.@][A-Za-z]|@\w++\.|://|\\[A-Za-z]|`"  # a file, an address, bare TeX, code
    r"|^[(\"']?(?:[~.]*/|--)\w"  # a path, an option
)
_OPERAND = {
    "_": re.compile(rf"{_BRACES}|(?:{_NUMBER}(?!{_LETTER})|{_RUN}|∞)(?!_)"),
    "^": re.compile(
        rf"{_BRACES}|{_PARENTHESES}"
        # `x^1/2`, `x^2y` and `2^3^4` each have two readings, so they stay.
        rf"|(?![-−]?1/\d)[-−+]?{_NUMBER}(?!{_LETTER}|\^)"
        rf"|T(?={_LETTER}(?!{_LETTER}))|(?!\d){_RUN}(?!\^)"  # `w^Tx` is a transpose
        rf"|[∞⊥⊤†∗]|[-−+*](?![\w(*])"
    ),
}
_BASE = re.compile(rf"(_?)({_RUN}|[)\]}}|‖∥⟩⌋⌉∑∏∫∇∂∆⋃⋂])[{_RAISED}'′*]{{0,3}}\Z")
_DECORATED = re.compile(rf"(hat|tilde|bar)_({_RUN})(?!_)")  # `x_hat_i` is no name
_ACCENTS = re.compile(f"[{_ACCENT}]")
_GREEK_LETTER = re.compile("[µ\u0370-\u03ff]")
_PRODUCT = re.compile(r"[a-z][A-Z]|[0-9]+[^\W\d]")  # as in `tD_ij` and `2x_i`


def set_scripts(html: str) -> str:
    """`html` is escaped text, whose only tags are those of emphasis and line breaks."""
    done: list[str] = []
    position = 0
    outline = html.replace("^", "_").replace("\n", " ")  # `find` is far quicker than a pattern
    while (at := outline.find("_", position)) >= 0:
        start = outline.rfind(" ", position, at) + 1 or position
        end = _TO_SPACE.match(html, at).end()  # type: ignore[union-attr]
        run = html[start:end]
        done += html[position:start], run if len(run) > _LONGEST_RUN else _set_run(run)
        position = end
    return "".join(done) + html[position:]


@lru_cache(maxsize=4096)  # a review names the same few symbols again and again
def _set_run(run: str) -> str:
    return run if _NOT_MATHS.search(run) else _set(run)


def _set(text: str) -> str:
    done: list[str] = []
    position, last_mark = 0, ""
    for found in _MARK.finditer(text):
        at, mark = found.start(), found[0]
        if at < position:
            continue
        operand = _OPERAND[mark].match(text, at + 1) or _DECORATED.match(text, at + 1)
        if operand is None:
            continue
        if at == position and last_mark:  # a second script on one symbol
            fits = mark != last_mark
        else:
            base = _BASE.search(text, max(position, at - _LONGEST_SYMBOL), at)
            fits = base is not None and (mark == "^" or _is_symbol(base, operand[0]))
        if fits:
            done += text[position:at], _script(mark, operand[0])
            position, last_mark = operand.end(), mark
    return "".join(done) + text[position:]


def _is_symbol(base: re.Match[str], script: str) -> bool:
    """Whether what stands before an underscore is maths, and not the start of a name."""
    word = _ACCENTS.sub("", base[2])
    if base[1]:
        return False
    if word.isdigit():
        return word == "1" and script[0] == "{"  # an indicator
    is_one_index = script[0] == "{" or script.isdigit() or _SPELLED.fullmatch(script)
    return (1 if is_one_index else len(script.partition("_")[0])) <= _longest_script(word)


def _longest_script(word: str) -> int:
    """The more a word looks like a name, the shorter what follows it must be: `max_i`, `max_lr`."""
    if len(word) == 1 or (len(word) <= 3 and _GREEK_LETTER.search(word)):
        return _LONGEST_SYMBOL
    if _SPELLED.fullmatch(word):
        return 6
    if word.lower() in ("sum", "prod") or _PRODUCT.fullmatch(word):
        return 2
    is_differential = len(word) == 2 and word[0] == "d"
    return 1 if is_differential or _OPERATOR.fullmatch(word) else 0


def _script(mark: str, operand: str) -> str:
    tag = "sub" if mark == "_" else "sup"
    if operand[0] == "{":
        inside = f'{mark}{{</span>{_set(operand[1:-1])}<span class="typed">}}</span>'
    elif decorated := _DECORATED.fullmatch(operand):
        inside = f"{mark}</span>{decorated[1]}{_script('_', decorated[2])}"
    else:
        inside = f"{mark}</span>{_set(operand)}"
    return f'<{tag}><span class="typed">{inside}</{tag}>'
