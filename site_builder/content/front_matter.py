"""Splits a Markdown file into its front matter and its body.

Front matter in the wrong place is refused: it would be printed as text, and not obeyed.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from site_builder.problems import Unreadable

# Group 1 is the space above the first +++. Group 2 is the TOML, or None without a second +++.
_FRONT_MATTER = re.compile(r"(\s*)\+\+\+[^\S\n]*\n(?:(.*?)^[^\S\n]*\+\+\+[^\S\n]*$)?", re.S | re.M)
_YAML_START = re.compile(r"\s*---[^\S\n]*\n[\w-]+ ?[:=]")
# A block between lines of ---, as YAML has it, with only headings and comments above.
_DASHED = re.compile(r"(?:\s|#[^\n]*+|<!--.*?-->)*+-{3,}[^\S\n]*\n(.*?)\n(?:-{3}|\.{3})", re.S)
_FENCED_CODE = re.compile(r"^ {0,3}(```|~~~).*?(?:^ {0,3}\1|\Z)", re.S | re.M)
_INDENTED_CODE = re.compile(r"(?<=\n\n)(?:(?: {4}|\t)[^\n]*\n*)+")
# The two settings that keep text off the site, in the spelling of TOML, YAML or JSON.
_DRAFT_OR_REDACT = re.compile(
    r"""^[^\S\n]*\{?\s?"?(?:draft"?\s*[:=]\s*"?(?:true|yes)\W*$|redact"?\s*[:=]\s*[\["])""",
    re.M | re.I,
)
_AS_TOML = 'write it as TOML (key = "text") between two lines of +++, at the top of the file'


class FrontAndBody(NamedTuple):
    front: str
    body: str
    front_line: int = 1  # the line of the file at which each starts
    body_line: int = 1


def split(text: str) -> FrontAndBody:
    match = _FRONT_MATTER.match(text)
    if match is None:
        return FrontAndBody("", text)
    space_above, front = match.groups()
    if front is None:
        raise Unreadable("toml", "the front matter never ends", "close it with a line of +++", 1)
    front_line, body_line = space_above.count("\n") + 2, match[0].count("\n") + 1
    return FrontAndBody(front, text[match.end() :], front_line, body_line)


def refuse_if_in_body(parts: FrontAndBody, keys: Sequence[str]) -> None:
    """Raises `Unreadable` if the body has what looks like front matter with one of `keys`."""
    body, names = parts.body, "|".join(keys)
    dashed = _DASHED.match(body)
    if (_YAML_START.match(body) and not parts.front) or (
        dashed and re.search(rf"^\s*(?:{names})\s*[:=]", dashed[1], re.M | re.I)
    ):
        cause = "front matter between --- lines is not read"
        raise Unreadable("toml", cause, _AS_TOML, parts.body_line)
    is_note = "redact" in keys
    if not is_note:  # a page may show front matter as code, but in a note that is a mistake
        for code in (_FENCED_CODE, _INDENTED_CODE):
            body = code.sub(lambda block: "\n" * block[0].count("\n"), body)
    setting = rf"""^[^\S\n]*(?:{names})[^\S\n]*=[^\S\n]*(?:["'“‘\[{{]|true|false|\d{{4}}-)"""
    if stray := re.search(setting, body, re.M | re.I) or _DRAFT_OR_REDACT.search(body):
        cause = "this line of front matter is not in the first +++ block, so it would be printed"
        remedy = "move it there; a second note needs a file of its own" if parts.front else _AS_TOML
        line = parts.body_line + body.count("\n", 0, stray.start())
        raise Unreadable("toml", cause, remedy, line)
