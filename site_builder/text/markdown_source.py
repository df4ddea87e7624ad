"""Repairs the editor's Markdown before it is parsed: comments, file names and table cells.

The repairs are made in the source, so that the HTML, the e-mail and the Markdown all have them.
Most patterns here match either code, which is passed over, or the group `target`.
"""

import re
from collections.abc import Callable

from site_builder.problems import quoted
from site_builder.text.delimiters import FormulaFinder

Warnings = list[tuple[str, str]]  # cause and remedy

# A fenced block of code, perhaps in a quotation or a list item, up to its closing fence or the end.
_FENCE = (
    r"^[ \t>]*+(?:(?:[-*+]|\d++[.)]) ++)?(?P<fence>`{3,}+(?=[^`\n]*$)|~{3,}+).*+"
    r"(?:\n(?![ \t>]*+(?P=fence)[`~]*+[ \t]*+$).*+)*+(?:\n.*+)?"
)
# Code between two equal runs of backticks, on one line.
_CODE_SPAN = r"(?<!`)(?P<ticks>`++)(?:[^`\n]++|(?!(?P=ticks)(?!`))`++)*+(?P=ticks)"
CODE = rf"(?P<code>{_FENCE}|{_CODE_SPAN})"
_COMMENT_OPENER = "<!(?:--|[–—])"  # a word processor makes a dash of the hyphens
_COMMENT_OUTSIDE_CODE = re.compile(rf"{CODE}|\\[\\`<]|(?P<target>{_COMMENT_OPENER})", re.M)
# The same groups, but `code` never matches.
_COMMENT_ANYWHERE = re.compile(rf"(?P<code>(?!))|\\[\\<]|(?P<target>{_COMMENT_OPENER})")
_COMMENT_EDGE = re.compile(rf"(?P<opener>{_COMMENT_OPENER})|--!?>|[–—]>")
_NEVER_CLOSED = (
    "a comment is never closed, so all that follows its <!-- is left out",
    "close it with -->",
)
_REST_OF_LINE = re.compile(r"[ \t]*+(\n|\Z)?")
# Markdown's other way to write a comment: `[//]: # (remark)`.
_LINK_AS_COMMENT = re.compile(
    rf"{CODE}|(?P<target>^ *\[(?://|comment|_)?\]: *(?:#|<>) .*\n?)", re.M
)

_FILE = (
    r"[^\s<>\"][^\n<>\"\[\]]{0,200}?"
    r"\.(?i:a?png|jpe?g|gif|svg|webp|avif|pdf|[ct]sv|jsonl?|txt|md|zip|ipynb|xlsx|docx|mp4)"
)
# A file's name as a link's address: `](my plot.png "title")` or `[label]: my plot.png`.
_LINKED_FILE = re.compile(
    rf"{CODE}|(?P<target>(?P<before>\]\( *|^ {{0,3}}\[[^\]^\n]{{1,200}}\]: +)(?P<file>{_FILE})"
    r"(?=(?: +\"[^\"\n]*\")? *(?:\)|$)))",
    re.M,
)
_ROW = r"[^|\n]*+\|.*+"
_RULE_ROW = r"[ \t>]*+(?=[-: \t]*+\|)\|?(?:[ \t]*+:?-++:?[ \t]*+\|?)++[ \t]*+$"  # |--|:-:|
_TABLE = re.compile(rf"(?P<code>{_FENCE})|(?P<target>^{_ROW}\n{_RULE_ROW}(?:\n{_ROW})*+)", re.M)
_CODE_OR_FORMULA_START = re.compile(rf"{_CODE_SPAN}|\$|\\.")
_PIPE = re.compile(r"(?<!\\)\|")


def without_comments(source: str, *, spare_code: bool = True) -> tuple[str, int, Warnings]:
    """The source less its comments, the number of comment openers left in code, and warnings."""
    pattern = _COMMENT_OUTSIDE_CODE if spare_code else _COMMENT_ANYWHERE
    kept: list[str] = []
    warnings = []
    position = openers_in_code = search_from = 0
    while match := pattern.search(source, search_from):
        search_from = match.end()
        if not match["target"]:
            openers_in_code += count_comment_openers(match["code"] or "")
            continue
        end = _comment_end(source, match.end())
        if end is None:
            warnings.append(_NEVER_CLOSED)
        before = source[position : match.start()]
        rest = _REST_OF_LINE.match(source, end or len(source))
        assert rest
        before_indent = before.rstrip(" \t>")
        if before_indent:
            starts_line = before_indent.endswith("\n")
        else:
            starts_line = not kept or kept[-1].endswith("\n")
        # A comment on a line of its own takes that line with it, and so splits no list or table.
        fills_line = starts_line and rest[1] is not None
        if piece := before_indent if fills_line else before:
            kept.append(piece)
        position = search_from = rest.end() if starts_line else rest.start()
    source = "".join(kept) + source[position:]
    return _sub_outside_code(_LINK_AS_COMMENT, lambda _: "", source), openers_in_code, warnings


def ends_in_comment(source: str) -> bool:
    return _NEVER_CLOSED in without_comments(source)[2]


def count_comment_openers(code: str) -> int:
    return len(re.findall(_COMMENT_OPENER, code))


def _comment_end(source: str, start: int) -> int | None:
    """Where the comment whose text begins at `start` ends, or None if it is never closed.

    A comment that encloses another ends at its own closer. If it has none, it ends with the inner
    comment.
    """
    depth, end = 1, None
    opens_with_dash = source[start - 1] != "-"
    for edge in _COMMENT_EDGE.finditer(source, start):
        if edge["opener"]:
            if end:
                break
            depth += 1
        elif opens_with_dash or edge[0][0] == "-":
            depth, end = depth - 1, edge.end()
            if not depth:
                break
    return end


def _sub_outside_code(
    pattern: re.Pattern[str], change: Callable[[re.Match[str]], str], text: str
) -> str:
    return pattern.sub(lambda match: change(match) if match["target"] else match[0], text)


def with_file_names_whole(source: str) -> str:
    """Puts angle brackets round a linked file name with a space, where Markdown would end it."""

    def bracketed(link: re.Match[str]) -> str:
        file = link["file"]
        is_one_name = " " in file and file.count("(") == file.count(")")
        return f"{link['before']}<{file}>" if is_one_name else link[0]

    return _sub_outside_code(_LINKED_FILE, bracketed, source)


def with_cells_whole(source: str) -> tuple[str, Warnings]:
    """Escapes the pipes in a table that are not meant to divide cells.

    Markdown splits a row at every pipe, and drops the cells that the header lacks.
    """
    warnings = []

    def repaired(table: re.Match[str]) -> str:
        header, delimiters, *rows = table[0].split("\n")
        divider_count = len(_dividers(delimiters))
        rows = [_with_inner_pipes_escaped(row, divider_count) for row in rows]
        for number, row in enumerate(rows):
            if surplus := _dividers(row)[divider_count:]:
                cause = f"the table row {quoted(row)} has more cells than its header"
                warnings.append((f"{cause}, so its last ones are joined", r"write a pipe as \|"))
                start, end = surplus[0], surplus[-1] + 1
                rows[number] = row[:start] + _with_pipes_escaped(row[start:end]) + row[end:]
        return "\n".join([_with_inner_pipes_escaped(header, divider_count), delimiters, *rows])

    if "|" in source:
        source = _sub_outside_code(_TABLE, repaired, source)
    return source, warnings


def _dividers(row: str) -> list[int]:
    """The offsets of the pipes between cells."""
    first, last = len(row) - len(row.lstrip(" \t>")), len(row.rstrip()) - 1
    return [pipe.start() for pipe in _PIPE.finditer(row) if first < pipe.start() < last]


def _with_pipes_escaped(text: str) -> str:
    return _PIPE.sub(r"\\|", text)


def _with_inner_pipes_escaped(row: str, divider_count: int) -> str:
    """The row, with the pipes inside its code and its formulas kept from dividing cells."""
    formulas = FormulaFinder(row)
    pieces: list[str] = []
    position = search_from = 0
    while sign := _CODE_OR_FORMULA_START.search(row, search_from):
        formula = None if sign["ticks"] else formulas.formula_at(sign.start())
        search_from = formula[2] if formula else sign.end()
        typed = row[sign.start() : search_from]
        if sign["ticks"] or (formula and not formula[0].strip().startswith("| ")):
            escaped = _with_pipes_as_tex(typed) if formula else _with_pipes_escaped(typed)
            pieces += row[position : sign.start()], escaped
            position = search_from
    changed = "".join(pieces) + row[position:]
    # If the change leaves too few cells, two dollar signs or backticks were in different cells.
    return row if len(_dividers(changed)) < divider_count <= len(_dividers(row)) else changed


def _with_pipes_as_tex(formula: str) -> str:
    r"""Spells pipes as \vert. In pairs `\|` is TeX's norm; alone it is Markdown's escaped pipe."""
    escaped = r"\Vert " if formula.count(r"\|") % 2 == 0 else "|"
    formula = formula.replace(r"\|", escaped).replace("|", r"\vert ")
    return re.sub(r"(?<=\\[vV]ert) (?![A-Za-z])", "", formula)  # only a letter needs the space
