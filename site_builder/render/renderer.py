"""Templates and filters, set up once for all the jobs of a site."""

import uuid
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from functools import lru_cache
from typing import Any, NamedTuple, cast
from urllib.parse import urlsplit

from jinja2 import BytecodeCache
from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import asdict

from site_builder import ids, urls
from site_builder.catalog.catalog import Catalog
from site_builder.content.theme import BUILTIN, Template
from site_builder.digests import digest
from site_builder.memo import Memo
from site_builder.model import vocabulary
from site_builder.model.editorial import NoteKind
from site_builder.model.entry import Entry, Link
from site_builder.model.review import Review
from site_builder.model.settings import Settings
from site_builder.reading.filled import filled_sections
from site_builder.render import jinja
from site_builder.render.filters import filters
from site_builder.render.fragments import Fragments
from site_builder.render.sections import FilledSection, Section
from site_builder.screening.checked import StoredReview


class Cached(NamedTuple):
    """What any job may take from the cache."""

    load_review: Callable[[bytes], StoredReview]  # by the digest on the review's card
    memo: Memo


class SharedContext(Struct, frozen=True):
    """What every template may use. A change here makes every page stale."""

    settings: Settings
    templates: dict[str, Template]
    addresses: dict[str, str]  # those that the kinds of page declare, by name
    versioned: dict[str, str]  # the addresses of styles and scripts, by their plain ones
    pages: list[Link]  # the editor's own, for the navigation
    has_custom_css: bool
    uses_arxiv: bool
    own_reviewer: str  # the name for the records that name no reviewer
    filled: list[str]  # the sections that have something to show
    is_small: bool  # whether all papers fit on one page of a list

    def digest(self) -> bytes:
        """Where a template lies is left out, so that the program may be installed elsewhere."""
        texts = sorted((name, template.text) for name, template in self.templates.items())
        fields = asdict(self) | {"templates": texts, "versioned": sorted(self.versioned.items())}
        return digest(fields)


def shared_context(catalog: Catalog, addresses: dict[str, str]) -> SharedContext:
    editorial = catalog.editorial
    top_level_pages = [
        Link(page.address, page.title)
        for page in editorial.pages
        if page.address.count("/") == 1 and page.address != urls.ABOUT
    ]
    theme = editorial.theme
    return SharedContext(
        editorial.settings,
        theme.templates,
        addresses,
        theme.versioned,
        top_level_pages,
        has_custom_css=urls.static("custom.css") in theme.static,
        uses_arxiv=any(map(ids.is_arxiv, catalog.papers)),
        own_reviewer=catalog.own_reviewer,
        filled=filled_sections(catalog),
        is_small=len(catalog.current) <= editorial.settings.page_size,
    )


class Renderer:
    def __init__(
        self,
        shared: SharedContext,
        cached: Cached,
        compiled: BytecodeCache | None = None,
        fragments: Fragments | None = None,
    ) -> None:
        self.shared, self.cached = shared, cached
        self.settings = shared.settings
        self._templates = shared.templates
        self.kept_fragments = fragments or Fragments()
        self._jinja = jinja.environment(shared.templates, compiled)
        self._template = lru_cache(maxsize=None)(self._jinja.get_template)
        self._macro = lru_cache(maxsize=None)(self._macro_named)
        self._jinja.filters |= filters(shared.settings, shared.addresses)
        self._jinja.filters |= {"rows": self._rows_html, "review": self.review_of}
        self._jinja.filters |= {"static": self._static, "own_id": self._own_id}
        self._jinja.filters["filled"] = self._sections_html
        self._jinja.globals |= {
            "site": shared.settings,
            "site_pages": shared.pages,
            "has_custom_css": shared.has_custom_css,
            "uses_arxiv": shared.uses_arxiv,
            "own_reviewer": shared.own_reviewer,
            "filled_sections": shared.filled,
            "is_small": shared.is_small,
            "scale": vocabulary.SCALE,
            "note_names": {kind: kind.label for kind in NoteKind},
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
        return self.cached.load_review(entry.card.digest).review

    def fragments(self, template: str, entries: Sequence[Entry], **blanks: None) -> list[str]:
        """For each entry, a template that sees that `entry` alone."""
        return self.kept_fragments.of(
            template, entries, lambda entry: self.text(template, {"entry": entry, **blanks})
        )

    def filled(self, section: Section) -> FilledSection:
        macro, values, anchor, link = section
        return FilledSection(macro, self._macro(macro)(**values), anchor, link)

    def rows(self, entries: Sequence[Entry]) -> list[str]:
        return self.fragments("row.html", entries)

    def text(self, template: str, variables: dict[str, Any]) -> str:
        """Part of a page. Its links still start with `urls.ROOT`."""
        return self._template(template).render(variables)

    def _static(self, name: str) -> str:
        address = urls.static(name)
        return urls.ROOT + self.shared.versioned.get(address, address)

    def _own_id(self, name: str) -> str:
        """The Atom id of something that is this site's own, such as a feed or an issue."""
        owner = self.settings.id or self.settings.title
        return uuid.uuid5(uuid.NAMESPACE_OID, f"{owner} {name}").urn

    def _rows_html(self, entries: Iterable[Entry] | None) -> Markup:
        return Markup("".join(self.rows(list(entries or ()))))

    def _sections_html(self, sections: list[FilledSection]) -> Markup:
        return Markup("".join([section.html for section in sections]))

    def _macro_named(self, name: str) -> Callable[..., str]:
        file, _, macro = name.partition(".")
        module = self._template(f"{file}.html").module
        return cast(Callable[..., str], self._jinja.getattr(module, macro))

    def _fill(self, template: str, variables: dict[str, Any], root: str) -> bytes:
        return self.text(template, variables).encode().replace(urls.ROOT.encode(), root.encode())
