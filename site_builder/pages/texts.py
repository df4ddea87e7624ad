"""The editor's own pages, and the built-in ones that hold only text."""

from collections.abc import Iterator

from site_builder import urls
from site_builder.catalog.catalog import Catalog
from site_builder.model.editorial import Document
from site_builder.render.job import FixedFile, Job, PageJob

ADDRESSES = {"about": urls.ABOUT, "not_found": urls.NOT_FOUND}


class TextPage(PageJob):
    template = "page.html"
    title: str
    description: str
    body: Document


class AboutPage(PageJob):
    template = "about.html"


def plan(catalog: Catalog) -> Iterator[Job]:
    pages = catalog.editorial.pages
    for page in pages:
        yield TextPage(page.address, page.title, page.description, page.body)
    if not any(page.address == urls.ABOUT for page in pages):
        yield AboutPage(urls.ABOUT)
    yield FixedFile(urls.NOT_FOUND, "404.html")
