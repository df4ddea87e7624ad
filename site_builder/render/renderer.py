"""Templates and filters, set up once for all the jobs of a site."""

import uuid
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

from jinja2 import BytecodeCache
from markupsafe import Markup
from msgspec import Struct

from site_builder import ids, urls
from site_builder.catalog.catalog import Catalog
from site_builder.catalog.entry import Entry, Link
from site_builder.content.theme import BUILTIN, Template
from site_builder.model import vocabulary
from site_builder.model.review import Review
from site_builder.model.settings import Settings
from site_builder.render import jinja
from site_builder.render.filters import filters
from site_builder.reviews.admit import StoredReview

_ROWS_KEPT = 30_000  # bounds a worker's memory


class SharedContext(Struct, frozen=True):
    """What every job may use. A change here makes them all stale."""

    settings: Settings
    templates: dict[str, Template]
    addresses: dict[str, str]  # those that the kinds of page declare, by name
    pages: list[Link]
    has_custom_css: bool
    uses_arxiv: bool


def shared_context(catalog: Catalog, addresses: dict[str, str]) -> SharedContext:
    editorial = catalog.editorial
    pages = [
        Link(page.address, page.title)
        for page in editorial.pages
        if page.address.count("/") == 1 and page.address != urls.ABOUT
    ]
    theme = editorial.theme
    return SharedContext(
        editorial.settings,
        theme.templates,
        addresses,
        pages,
        has_custom_css=urls.static("custom.css") in theme.static,
        uses_arxiv=any(map(ids.is_arxiv, catalog.papers)),
    )


class Renderer:
    def __init__(
        self,
        shared: SharedContext,
        load_review: Callable[[bytes], StoredReview],
        compiled: BytecodeCache | None = None,
    ) -> None:
        self.settings = shared.settings
        self.load_review = load_review
        self._templates = shared.templates
        self._rows: dict[int, str] = {}
        self._jinja = jinja.environment(shared.templates, compiled)
        self._template = lru_cache(maxsize=None)(self._jinja.get_template)
        self._jinja.filters |= filters(shared.settings, shared.addresses)
        self._jinja.filters["static"] = lambda name: urls.ROOT + urls.static(name)
        self._jinja.filters |= {"rows": self._rows_html, "review": self.review_of}
        self._jinja.filters["own_id"] = self._own_id
        self._jinja.globals |= {
            "site": shared.settings,
            "site_pages": shared.pages,
            "has_custom_css": shared.has_custom_css,
            "uses_arxiv": shared.uses_arxiv,
            "scale": vocabulary.SCALE,
            "note_names": vocabulary.NOTE_NAMES,
            "agreements": vocabulary.AGREEMENTS,
        }

    def mistakes_named(self) -> AbstractContextManager[None]:
        return jinja.mistakes_named(self._templates)

    def check_templates(self) -> None:
        """Compile the theme's own templates, whether or not a page uses them."""
        known = self._templates
        with self.mistakes_named():
            for name, template in known.items():
                if not name.startswith(BUILTIN) and template != known.get(BUILTIN + name):
                    self._template(name)

    def page(self, template: str, variables: dict[str, Any]) -> tuple[str, bytes]:
        """The path and content of the file at `variables["address"]`."""
        address, base_url = variables["address"], self.settings.base_url
        root = urls.root_from(address)
        if address == urls.NOT_FOUND and base_url:  # a host serves it at any depth
            root = urlsplit(base_url).path
        return urls.file_of(address), self._fill(template, variables, root)

    def standalone(self, template: str, variables: dict[str, Any]) -> bytes:
        """A file that is read away from the site, so its links are absolute."""
        return self._fill(template, variables, self.settings.base_url)

    def review_of(self, entry: Entry) -> Review:
        return self.load_review(entry.card.digest).review

    def row(self, entry: Entry) -> str:
        # A review stands in about ten lists, so its row is made once.
        if (row := self._rows.get(entry.key)) is None:
            row = self._template("row.html").render(entry=entry)
            if len(self._rows) < _ROWS_KEPT:
                self._rows[entry.key] = row
        return row

    def _own_id(self, name: str) -> str:
        """The Atom id of something that is this site's own, such as a feed or an issue."""
        owner = self.settings.id or self.settings.title
        return uuid.uuid5(uuid.NAMESPACE_OID, f"{owner} {name}").urn

    def _rows_html(self, entries: list[Entry]) -> Markup:
        return Markup("".join(map(self.row, entries)))

    def _fill(self, template: str, variables: dict[str, Any], root: str) -> bytes:
        text = self._template(template).render(variables)
        return text.encode().replace(urls.ROOT.encode(), root.encode())
