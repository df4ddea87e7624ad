"""Makes a person's link to a comment name its review, so that it outlives the paper's next one.

`/papers/2501.16992/#major-2` becomes `/papers/2501.16992/#major-2-d7aad23f`.
"""

import re
from collections.abc import Callable, Mapping

from msgspec.structs import replace

from site_builder import urls
from site_builder.catalog.reviewed_paper import ReviewedPaper
from site_builder.model.editorial import Document

_LINK = re.compile(rf"{urls.ROOT}(papers/[^\s\"#?<>()]+/)#((?:major|minor)-\d+|falsifier)(?![\w-])")


def with_lasting_links(
    document: Document,
    papers_by_address: Mapping[str, ReviewedPaper],
    review_meant: Callable[[ReviewedPaper], str],
) -> Document:
    """`review_meant` gives a review's id. If it gives none, the link leads to the paper's page."""

    def lasting(link: re.Match[str]) -> str:
        address, part = link.groups()
        if (paper := papers_by_address.get(address)) is None:
            return link[0]
        review = review_meant(paper)
        return urls.ROOT + (paper.link_to(review, part) if review else address)

    if "#" not in document.html:
        return document
    return replace(
        document,
        html=_LINK.sub(lasting, document.html),
        email_html=_LINK.sub(lasting, document.email_html),
        markdown=_LINK.sub(lasting, document.markdown),
    )
