r"""Undoes the escapes in OpenReview's Markdown. markdown-it is not needed, and is slow to import.

OpenReview reads Markdown first and TeX afterwards. So a careful writer escapes TeX, as in
`$U\_{ij}$` and `$\\{1,2\\}$`, while a model often writes plain TeX. Both are read as meant.
"""

import re

from site_builder.text.delimiters import TEX_SIGN, FormulaFinder

# In a formula: an environment's bounds, a piece of text, or backslashes and the sign after them.
_IN_TEX = re.compile(
    r"\\{1,2}(?P<bound>begin|end)(?=\{)|(?P<text>(?<!\\)\\text[a-z]{0,2}\{[^{}]*\})"
    r"|(?P<slashes>\\++)(?=(?P<sign>.|\Z))",
    re.DOTALL,
)
_ONLY_MARKDOWN_ESCAPES = "_*<+-"  # TeX has no use for a backslash before these
_ESCAPED_DELIMITERS = re.compile(r"\\\\\((.{1,1000}?)\\\\\)|\\\\\[(.{1,1000}?)\\\\\]", re.DOTALL)
# Code, which stays as typed; a link; emphasis by underscores; or a sign that may open a formula.
_MARKUP = re.compile(
    r"(?P<code>```(?s:.*?)(?:```|\Z)|`[^`\n]++`)"
    r"|!?\[(?P<words>[^\[\]\n]{1,300})\]\((?P<address>(?:https?://|/)(?:[^\s()]|\([^\s()]*\))++)\)"
    r"|(?<![\w\\])(?P<lines>__?)(?P<stressed>[^\W_][^_\n\\$]{0,200}?)(?<! )(?P=lines)(?!\w)"
    r"|\\[!-/:-@\[-`{-~]|\$\$?"
)


def _unescaped(tex: str) -> str:
    depth = 0  # of environments, in which `\\` ends a row

    def plain(match: re.Match[str]) -> str:
        nonlocal depth
        if match["bound"]:
            depth += 1 if match["bound"] == "begin" else -1
            return f"\\{match['bound']}"
        if match["text"]:
            return match["text"]
        count, sign = len(match["slashes"]), match["sign"]
        if count == 1:
            return "" if sign and sign in _ONLY_MARKDOWN_ESCAPES else "\\"
        if count == 2:
            ends_row = not sign.strip() or (depth > 0 and sign not in "{}|,;!%#")
            return "\\\\" if ends_row else "\\"
        if count == 3 and sign.strip():
            return "\\" if sign in "{}_*|#&%" else match["slashes"]
        return "\\" * ((count + 1) // 2)

    return _IN_TEX.sub(plain, tex) if "\\" in tex else tex


def formula_at(text: str, start: int, finder: FormulaFinder) -> tuple[str, bool, int] | None:
    """As `FormulaFinder.formula_at` for a finder of `text`, with the escapes undone."""
    if escaped := _ESCAPED_DELIMITERS.match(text, start):
        return _unescaped(escaped[1] or escaped[2]), bool(escaped[2]), escaped.end()
    if (formula := finder.formula_at(start)) is None:
        return None
    tex, is_display, end = formula
    if text.startswith("\\[", start) and not TEX_SIGN.search(tex):  # a citation, as in \[7\]
        return None
    return _unescaped(tex), is_display, end


def as_prose(source: str, *, with_addresses: bool = True) -> str:
    """The same words as the module `prose` reads them, for lists, feeds and the checklist."""
    finder, pieces, position = FormulaFinder(source), list[str](), 0
    while markup := _MARKUP.search(source, position):
        start, end, shown = markup.start(), markup.end(), markup[0]
        if markup["words"]:
            shown = as_prose(markup["words"])
            if with_addresses and shown != markup["address"]:
                shown += f" ({markup['address']})"
        elif markup["stressed"]:
            stars = "*" * len(markup["lines"])
            shown = stars + markup["stressed"] + stars
        elif not markup["code"] and (formula := formula_at(source, start, finder)):
            tex, is_display, end = formula
            shown = f"$${tex}$$" if is_display else f"${tex}$"
        elif shown[0] == "\\":
            shown = shown[1]
        pieces += source[position:start], shown
        position = end
    return "".join(pieces) + source[position:]
