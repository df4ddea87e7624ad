"""A link to a comment names its review, so that it outlives the paper's next one."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from site_builder import urls
from site_builder.model.editorial import Document

_LINK = re.compile(rf"{urls.ROOT}(papers/[^\s\"#?<>()]+/)#((?:major|minor)-\d+|falsifier)(?![\w-])")
Target = Callable[[str], tuple[str, str] | None]  # a paper's address to a review's, and its tag


def pinned(document: Document, target: Target) -> Document:
    def pin(link: re.Match[str]) -> str:
        found = target(link[1])
        return f"{urls.ROOT}{found[0]}#{link[2]}-{found[1]}" if found else link[0]

    if "#" not in document.html:
        return document
    forms = ("html", "email_html", "markdown")
    return replace(document, **{form: _LINK.sub(pin, getattr(document, form)) for form in forms})
