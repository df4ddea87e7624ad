"""Makes a review's page into one file that needs no other, for its authors to read early."""

import mimetypes
import posixpath
import re
from base64 import b64encode
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from site_builder import urls
from site_builder.files import Source

_MARK = "<!-- An advance copy of a machine review. It is not for publication. -->\n"
_DOCTYPE = re.compile(r"\s*<!doctype[^>]*>\n?", re.IGNORECASE)
# Text cannot hold `urls.ROOT`, so these patterns match only what the templates wrote.
_STYLESHEET = re.compile(rf'<link rel="stylesheet" href="{urls.ROOT}([^"]*)">')
_FETCHING_TAG = re.compile(
    rf"<(?:link\b[^>]*{urls.ROOT}[^>]*>|script\b[^>]*{urls.ROOT}[^>]*></script>)\n?"
)
_ADDRESS = re.compile(rf' ([\w-]+)="{urls.ROOT}([^"#?]*)(?:\?[^"#]*)?(#[^"]*)?"')
_CSS_URL = re.compile(r"""url\(["']?([^"')]+)["']?\)""")
_MATHS_FONTS = (
    "static/fonts/maths"  # how their names start; they are larger than all the rest together
)


def self_contained(page: str, address: str, files: Mapping[str, Source]) -> bytes:
    """`page` stands at `address`. `files` are the styles, fonts and images, by their addresses.

    Scripts go, and so do links to the site's other pages, which may not exist yet.
    """

    def stylesheet(link: re.Match[str]) -> str:
        def embedded(url: re.Match[str]) -> str:
            name = posixpath.normpath(posixpath.join(posixpath.dirname(link[1]), url[1]))
            if name not in files:
                return url[0]
            is_needed = not name.startswith(_MATHS_FONTS) or "<math" in page
            return f"url({_as_data(files[name])})" if is_needed else 'local("serif")'

        css = Path(files[link[1]].path).read_text("utf-8", "replace") if link[1] in files else ""
        return f"<style>{_CSS_URL.sub(embedded, css)}</style>"

    def attribute(match: re.Match[str]) -> str:
        name, target, anchor = match.groups()
        if target in files:
            return f' {name}="{_as_data(files[target])}"'
        return f' {name}="{anchor}"' if anchor and target == urls.file_of(address) else ""

    text = _ADDRESS.sub(attribute, _FETCHING_TAG.sub("", _STYLESHEET.sub(stylesheet, page)))
    start = doctype.end() if (doctype := _DOCTYPE.match(text)) else 0
    return (text[:start] + _MARK + text[start:]).replace(urls.ROOT, "").encode()


def _as_data(source: Source) -> str:
    kind = mimetypes.guess_type(source.name)[0] or "application/octet-stream"
    return f"data:{kind};base64,{b64encode(Path(source.path).read_bytes()).decode()}"


def is_advance_copy(path: str) -> bool:
    with suppress(OSError), open(path, "rb") as file:
        return _MARK.encode() in file.read(256)
    return False
