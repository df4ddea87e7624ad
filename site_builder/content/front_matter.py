"""Where a Markdown file's front matter ends. Any that would be printed as text is refused."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from site_builder.problems import Unreadable

_BLOCK = re.compile(r"(\s*)\+\+\+[^\S\n]*\n(?:(.*?)^[^\S\n]*\+\+\+[^\S\n]*$)?", re.S | re.M)
_YAML = re.compile(r"\s*---[^\S\n]*\n[\w-]+ ?[:=]")
_DASHED = re.compile(r"(?:\s|#[^\n]*+|<!--.*?-->)*+-{3,}[^\S\n]*\n(.*?)\n(?:-{3}|\.{3})", re.S)
_FENCED = re.compile(r"^ {0,3}(```|~~~).*?(?:^ {0,3}\1|\Z)", re.S | re.M)
_INDENTED = re.compile(r"(?<=\n\n)(?:(?: {4}|\t)[^\n]*\n*)+")
_GUARD = re.compile(
    r"""^[^\S\n]*\{?\s?"?(?:draft"?\s*[:=]\s*"?(?:true|yes)\W*$|redact"?\s*[:=]\s*[\["])""",
    re.M | re.I,
)
_AS_TOML = 'write it as TOML (key = "text") between two lines of +++, at the top of the file'


class Parts(NamedTuple):
    front: str
    body: str
    front_line: int = 1
    body_line: int = 1


def split(text: str) -> Parts:
    match = _BLOCK.match(text)
    if match is None:
        return Parts("", text)
    if match[2] is None:
        raise Unreadable("toml", "the front matter never ends", "close it with a line of +++", 1)
    return Parts(match[2], text[match.end() :], match[1].count("\n") + 2, match[0].count("\n") + 1)


def refuse_if_in_body(parts: Parts, keys: Sequence[str]) -> None:
    body, names = parts.body, "|".join(keys)
    dashed = _DASHED.match(body)
    if (_YAML.match(body) and not parts.front) or (
        dashed and re.search(rf"^\s*(?:{names})\s*[:=]", dashed[1], re.M | re.I)
    ):
        cause = "front matter between --- lines is not read"
        raise Unreadable("toml", cause, _AS_TOML, parts.body_line)
    if "redact" not in keys:  # a page may show front matter as code; in a note that is a slip
        for code in (_FENCED, _INDENTED):
            body = code.sub(lambda found: "\n" * found[0].count("\n"), body)
    setting = rf"""^[^\S\n]*(?:{names})[^\S\n]*=[^\S\n]*(?:["'“‘\[{{]|true|false|\d{{4}}-)"""
    if found := re.search(setting, body, re.M | re.I) or _GUARD.search(body):
        cause = "this line of front matter is not in the first +++ block, so it would be printed"
        remedy = "move it there; a second note needs a file of its own" if parts.front else _AS_TOML
        raise Unreadable(
            "toml", cause, remedy, parts.body_line + body.count("\n", 0, found.start())
        )
