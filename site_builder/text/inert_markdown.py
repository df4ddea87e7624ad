"""Makes the editor's Markdown safe to paste into a tool that runs raw HTML and takes any link.

What the site's own parser shows as text must be text there too.
"""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.common.normalize_url import validateLink
from markdown_it.common.utils import unescapeAll

from site_builder.text.markdown_source import CODE

_SIGNS = (
    r"<(?:https?|mailto|ftp):[^\s<>]*>|<[\w.+-]+@[\w.-]+>|\\[\\`\]]"  # these stay
    r"|(?P<tag>\\?<(?=[A-Za-z/!?]))"
    r"|\](?P<link>[(:][\s>]*(?:<[^<>\n]*>|[^\s()<>]*))"
)
_OUTSIDE_CODE = re.compile(f"{CODE}|{_SIGNS}", re.MULTILINE)
_ANYWHERE = re.compile(r"\\[\\\]]|\\?<|\](?=[(:])")


class _Trusting(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return True


@cache
def _trusting_parser() -> MarkdownIt:
    return _Trusting("commonmark").enable("table")


def _escaped(sign: re.Match[str]) -> str:
    if sign["tag"]:
        return "&lt;"
    address = unescapeAll(sign["link"] or "").lstrip("(:<> \t\n")
    return sign[0] if validateLink(address) else f"\\{sign[0]}".replace("<", "&lt;")


def _is_active(source: str) -> bool:
    blocks = _trusting_parser().parse(source)
    tokens = [*blocks, *(child for block in blocks for child in block.children or ())]
    addresses = (str(token.attrs.get("href") or token.attrs.get("src") or "") for token in tokens)
    return any(t.type.startswith("html_") for t in tokens) or not all(map(validateLink, addresses))


def inert(source: str) -> str:
    """If the first try has mistaken something for code, the second spares no code and no link."""
    if not re.search(r"<|\][(:]", source) or not _is_active(source):
        return source
    source = _OUTSIDE_CODE.sub(_escaped, source)
    if _is_active(source):
        stand_ins = {"<": "&lt;", "\\<": "&lt;", "]": "\\]"}
        source = _ANYWHERE.sub(lambda sign: stand_ins.get(sign[0], sign[0]), source)
    return source
