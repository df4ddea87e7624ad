"""A link to a comment names its review, so that it outlives the paper's next one."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from site_builder import urls
from site_builder.catalog.paper_reviews import PaperReviews
from site_builder.model.editorial import Document

_LINK = re.compile(rf"{urls.ROOT}(papers/[^\s\"#?<>()]+/)#((?:major|minor)-\d+|falsifier)(?![\w-])")


def pinned(
    document: Document,
    reviews_at: Callable[[str], PaperReviews | None],
    meant: Callable[[PaperReviews], str],
) -> Document:
    """`meant` gives the id of the review that a link to a paper means, or nothing if in doubt."""

    def pin(link: re.Match[str]) -> str:
        if (reviews := reviews_at(link[1])) is None:
            return link[0]
        review = meant(reviews)
        return urls.ROOT + (reviews.link_to(review, link[2]) if review else link[1])

    if "#" not in document.html:
        return document
    forms = ("html", "email_html", "markdown")
    return replace(document, **{form: _LINK.sub(pin, getattr(document, form)) for form in forms})
