"""The pages of a paper that a comment cites, as pictures from the PDF in the cache."""

import threading
import time
from collections import defaultdict
from contextlib import suppress
from functools import partial
from typing import NamedTuple
from urllib.parse import urlencode

from site_builder import ids
from site_builder.build.pool import Pool
from site_builder.catalog.catalog import Catalog
from site_builder.content.arxiv import NoPdf
from site_builder.editing import places_file
from site_builder.locating import origins, pdf
from site_builder.locating.kept_pdfs import KeptPdfs
from site_builder.locating.locator import Locator, apart
from site_builder.locating.wanted import name_of, quotations_of, versions_of
from site_builder.model.entry import Entry
from site_builder.preview.site import Preview
from site_builder.problems import fail
from site_builder.render.places import Cited, Pages, as_text, texts_of_passages
from site_builder.screening.undecided import Charge

PICTURE = "page.png"  # below the desk's address
_MOST_PICTURES = 12  # beside one comment
_one_worker = threading.Lock()


class CitedPage(NamedTuple):
    number: int
    names: list[str]  # of what is cited on it
    picture: str  # its address below the desk's; empty without the PDF
    url: str  # of that page for readers, or empty


class Evidence(NamedTuple):
    review: str
    pages: list[CitedPage]  # in the order in which they are cited
    unlocated: list[str]
    lacks: str  # "version", "places" or "pdf"; empty if the pictures can be shown
    origin: str  # where a button could get the PDF, in words; empty if it could not


class PaperPages:
    def __init__(self, preview: Preview, catalog: Catalog, entry: Entry) -> None:
        self._card, line = entry.card, catalog.places_of(entry)
        self._stored = preview.review(entry.card.digest)
        self._pages = Pages(self._stored.review, line)
        self._name = name_of(entry.card.paper, entry.card.paper_version)
        self._lacks = self._origin = ""
        if not catalog.is_version_sure(entry):
            self._lacks = "version"
        elif not line or KeptPdfs(preview.cache).digest_of(self._name) != self._pages.places.pdf:
            self._lacks = "pdf" if line else "places"
            choice = origins.last_choice(preview.cache.open(preview.content))
            server = "arXiv" if choice.url == origins.ARXIV else choice.url
            self._origin = choice.folder or (server if ids.is_arxiv(entry.card.paper) else "")

    def of_comment(self, anchor: str) -> Evidence:
        return self._evidence(self._pages.of_comments[anchor])

    def of_passages(self) -> Evidence:
        return self._evidence(self._pages.cited(texts_of_passages(self._stored.review)))

    def of_charge(self, charge: Charge) -> Evidence:
        """First what its charging sentences cite, then the words around them and their heading."""
        stored = self._stored
        around = stored.undecided[charge.field], stored.undecided_headings[charge.field]
        cited = self._pages.cited(as_text(text, stored.review) for text in around)
        first = self._pages.cited(
            as_text(text, stored.review) for text in charge.sentences.values()
        )
        return self._evidence(sorted(cited, key=lambda item: item not in first))

    def _evidence(self, cited: list[Cited]) -> Evidence:
        names = defaultdict(list)
        for name, page in cited:
            names[page].append(name)
        unlocated, pages, url = names.pop(0, []), list[CitedPage](), self._pages.url
        for page, own in names.items():
            query = {"name": self._name, "pdf": self._pages.places.pdf, "page": page}
            is_shown = not self._lacks and len(pages) < _MOST_PICTURES
            picture = f"{PICTURE}?{urlencode(query)}" if is_shown else ""
            pages.append(CitedPage(page, own, picture, url and f"{url}#page={page}"))
        return Evidence(self._card.id, pages, unlocated, self._lacks, self._origin)


def picture(preview: Preview, name: str, digest: str, page: int) -> bytes | None:
    """None unless the cache has that very PDF, and the PDF has that page."""
    pdfs = KeptPdfs(preview.cache)
    if not digest or page < 1 or pdfs.digest_of(name) != digest:
        return None
    with _one_worker, Pool(1) as pool, suppress(pdf.Unusable):
        return apart(pool, partial(pdf.picture, number=page), pdfs.path_of(name))
    return None


def get_pdf(preview: Preview, review: str) -> None:
    """Does for one review what `papers locate` does, from where that last took its PDFs."""
    plan, own = preview.plan, preview.cache.open(preview.content)
    entry = plan and plan.catalog.entry_of(review)
    if not plan or not entry or not plan.catalog.is_version_sure(entry):
        raise fail("desk", "that review is not on the site", "look at it again")
    entries = plan.catalog.paper_of(entry).entries
    [wanted] = versions_of(
        plan.catalog,
        (other for other in entries if other.card.paper_version == entry.card.paper_version),
        lambda other: quotations_of(preview.review(other.card.digest)),
    )
    with _one_worker, origins.opened(origins.last_choice(own), own) as origin:
        try:
            if not origin.has(wanted):
                raise NoPdf(f"there is no {wanted.file_name}")
            with Locator(places_file.path_in(plan.folder), origin, preview.cache, own) as locator:
                locator.locate(wanted._replace(wanted_at=time.time()))
        except (NoPdf, pdf.Unusable) as fault:
            remedy = "open the paper by its link"
            raise fail("desk", f"the PDF cannot be shown, because {fault}", remedy) from None
