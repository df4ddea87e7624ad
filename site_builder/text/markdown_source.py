"""Repairs to the editor's Markdown before it is parsed, so that every form of it has them."""

import re
from collections.abc import Callable

from site_builder.problems import quoted
from site_builder.text.delimiters import FormulaFinder

Warnings = list[tuple[str, str]]  # cause and remedy

_FENCE = (
    r"^[ \t>]*+(?:(?:[-*+]|\d++[.)]) ++)?(?P<fence>`{3,}+(?=[^`\n]*$)|~{3,}+).*+"
    r"(?:\n(?![ \t>]*+(?P=fence)[`~]*+[ \t]*+$).*+)*+(?:\n.*+)?"
)
_CODE_SPAN = r"(?<!`)(?P<ticks>`++)(?:[^`\n]++|(?!(?P=ticks)(?!`))`++)*+(?P=ticks)"
_CODE = rf"(?P<code>{_FENCE}|{_CODE_SPAN})"
_OPENER = "<!(?:--|[–—])"  # a word processor makes a dash of the hyphens
_COMMENT = re.compile(rf"{_CODE}|\\[\\`<]|(?P<found>{_OPENER})", re.M)
_ANY_COMMENT = re.compile(rf"(?P<code>(?!))|\\[\\<]|(?P<found>{_OPENER})")
_COMMENT_EDGE = re.compile(rf"(?P<opener>{_OPENER})|--!?>|[–—]>")
_NEVER_CLOSED = (
    "a comment is never closed, so all that follows its <!-- is left out",
    "close it with -->",
)
_REST_OF_LINE = re.compile(r"[ \t]*+(\n|\Z)?")
_LINK_AS_COMMENT = re.compile(
    rf"{_CODE}|(?P<found>^ *\[(?://|comment|_)?\]: *(?:#|<>) .*\n?)", re.M
)

_FILE = (
    r"[^\s<>\"][^\n<>\"\[\]]{0,200}?"
    r"\.(?i:a?png|jpe?g|gif|svg|webp|avif|pdf|[ct]sv|jsonl?|txt|md|zip|ipynb|xlsx|docx|mp4)"
)
_LINKED_FILE = re.compile(
    rf"{_CODE}|(?P<found>(?P<before>\]\( *|^ {{0,3}}\[[^\]^\n]{{1,200}}\]: +)(?P<file>{_FILE})"
    r"(?=(?: +\"[^\"\n]*\")? *(?:\)|$)))",
    re.M,
)
_ROW = r"[^|\n]*+\|.*+"
_DELIMITER_ROW = r"[ \t>]*+(?=[-: \t]*+\|)\|?(?:[ \t]*+:?-++:?[ \t]*+\|?)++[ \t]*+$"
_TABLE = re.compile(rf"(?P<code>{_FENCE})|(?P<found>^{_ROW}\n{_DELIMITER_ROW}(?:\n{_ROW})*+)", re.M)
_IN_ROW = re.compile(rf"{_CODE_SPAN}|\$|\\.")
_PIPE = re.compile(r"(?<!\\)\|")


def without_comments(source: str, *, spare_code: bool = True) -> tuple[str, int, Warnings]:
    """The source, the number of comment openers left in its code, and warnings."""
    kept: list[str] = []
    warnings = []
    position = in_code = search_from = 0
    while found := (_COMMENT if spare_code else _ANY_COMMENT).search(source, search_from):
        search_from = found.end()
        if not found["found"]:
            in_code += openers_in(found["code"] or "")
            continue
        end = _comment_end(source, found.end())
        if end is None:
            warnings.append(_NEVER_CLOSED)
        before = source[position : found.start()]
        rest = _REST_OF_LINE.match(source, end or len(source))
        assert rest
        margin = before.rstrip(" \t>")
        starts_line = margin.endswith("\n") or (not margin and (not kept or kept[-1][-1] == "\n"))
        # A comment on a line of its own goes with that line, and so splits no list or table.
        kept += filter(None, [margin if starts_line and rest[1] is not None else before])
        position = search_from = rest.end() if starts_line else rest.start()
    source = "".join(kept) + source[position:]
    return _outside_code(_LINK_AS_COMMENT, lambda _: "", source), in_code, warnings


def ends_in_comment(source: str) -> bool:
    return _NEVER_CLOSED in without_comments(source)[2]


def openers_in(code: str) -> int:
    return len(re.findall(_OPENER, code))


def _comment_end(source: str, start: int) -> int | None:
    """A comment round another ends after it; one that was left open ends with the next."""
    depth, end = 1, None
    has_dash = source[start - 1] != "-"
    for edge in _COMMENT_EDGE.finditer(source, start):
        if edge["opener"]:
            if end:
                break
            depth += 1
        elif has_dash or edge[0][0] == "-":
            depth, end = depth - 1, edge.end()
            if not depth:
                break
    return end


def _outside_code(
    pattern: re.Pattern[str], change: Callable[[re.Match[str]], str], text: str
) -> str:
    return pattern.sub(lambda match: change(match) if match["found"] else match[0], text)


def with_file_names_whole(source: str) -> str:
    """Markdown ends an address at a space, unless it is in angle brackets."""

    def whole(link: re.Match[str]) -> str:
        file = link["file"]
        is_one_name = " " in file and file.count("(") == file.count(")")
        return f"{link['before']}<{file}>" if is_one_name else link[0]

    return _outside_code(_LINKED_FILE, whole, source)


def with_cells_whole(source: str) -> tuple[str, Warnings]:
    """Markdown splits a row at every pipe, and drops the cells that the header lacks."""
    warnings = []

    def whole(table: re.Match[str]) -> str:
        header, delimiters, *rows = table[0].split("\n")
        width = len(_dividers(delimiters))
        rows = [_with_inner_pipes_escaped(row, width) for row in rows]
        for number, row in enumerate(rows):
            if surplus := _dividers(row)[width:]:
                cause = f"the table row {quoted(row)} has more cells than its header"
                warnings.append((f"{cause}, so its last ones are joined", r"write a pipe as \|"))
                end = surplus[-1] + 1
                rows[number] = row[: surplus[0]] + _escaped(row[surplus[0] : end]) + row[end:]
        return "\n".join([_with_inner_pipes_escaped(header, width), delimiters, *rows])

    return (_outside_code(_TABLE, whole, source) if "|" in source else source), warnings


def _dividers(row: str) -> list[int]:
    """The places of the pipes between cells."""
    first, last = len(row) - len(row.lstrip(" \t>")), len(row.rstrip()) - 1
    return [pipe.start() for pipe in _PIPE.finditer(row) if first < pipe.start() < last]


def _escaped(text: str) -> str:
    return _PIPE.sub(r"\\|", text)


def _with_inner_pipes_escaped(row: str, width: int) -> str:
    formulas = FormulaFinder(row)
    done: list[str] = []
    position = search_from = 0
    while sign := _IN_ROW.search(row, search_from):
        formula = None if sign["ticks"] else formulas.at(sign.start())
        search_from = formula[2] if formula else sign.end()
        typed = row[sign.start() : search_from]
        if sign["ticks"] or (formula and not formula[0].strip().startswith("| ")):
            done += row[position : sign.start()], _with_bars(typed) if formula else _escaped(typed)
            position = search_from
    changed = "".join(done) + row[position:]
    # Where the cells were just enough, two dollar signs or backticks lie in different ones.
    return row if len(_dividers(changed)) < width <= len(_dividers(row)) else changed


def _with_bars(formula: str) -> str:
    r"""In pairs `\|` is TeX's norm. Alone it is Markdown's way to write a pipe."""
    escaped = r"\Vert " if formula.count(r"\|") % 2 == 0 else "|"
    formula = formula.replace(r"\|", escaped).replace("|", r"\vert ")
    return re.sub(r"(?<=\\[vV]ert) (?![A-Za-z])", "", formula)
