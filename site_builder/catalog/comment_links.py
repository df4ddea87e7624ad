"""A link to a comment names its review, so that it outlives the paper's next one."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from site_builder import urls
from site_builder.catalog.entry import Entry
from site_builder.catalog.paper_reviews import PaperReviews
from site_builder.model.editorial import Document

_LINK = re.compile(rf"{urls.ROOT}(papers/[^\s\"#?<>()]+/)#((?:major|minor)-\d+|falsifier)(?![\w-])")


def pinned(
    document: Document,
    reviews_at: Callable[[str], PaperReviews | None],
    meant: Callable[[PaperReviews], Entry],
) -> Document:
    def pin(link: re.Match[str]) -> str:
        if (reviews := reviews_at(link[1])) is None:
            return link[0]
        entry = meant(reviews)
        return f"{urls.ROOT}{entry.address}#{link[2]}-{reviews.tags[entry.card.id][0]}"

    if "#" not in document.html:
        return document
    forms = ("html", "email_html", "markdown")
    return replace(document, **{form: _LINK.sub(pin, getattr(document, form)) for form in forms})
