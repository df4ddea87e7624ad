"""Links in the editor's Markdown that lead nowhere."""

import re
from collections.abc import Iterator
from functools import cache
from html import unescape

from site_builder import urls
from site_builder.catalog.catalog import Catalog
from site_builder.content.markdown_files import SiteLink
from site_builder.problems import Problem, quoted
from site_builder.render.job import Job
from site_builder.render.renderer import Renderer

_ID = re.compile(r'<[^<>]* id="([^"]*)"')


def _links(catalog: Catalog) -> list[SiteLink]:
    return list(dict.fromkeys(catalog.editorial.needs.links + catalog.selection.needs.links))


def _warning(link: SiteLink, target: str, trouble: str) -> Problem:
    cause = f"the link to {quoted('/' + target)} leads to {trouble}"
    return Problem("warning", "link", cause, "correct or remove it").at(link.file)


def to_no_page(catalog: Catalog, jobs: list[Job]) -> Iterator[Problem]:
    links, drafts = _links(catalog), catalog.editorial.drafts
    known = {path for job in jobs for path in job.paths()} if links else set()
    if not catalog.settings.base_url:  # these come with a base URL, which a flag may give
        known |= {link.address for link in links if _needs_base_url(link.address, known)}
    for link in links:
        if link.address in drafts.values() and link.file not in drafts:
            yield _warning(link, link.address, "a draft, which is not published")
        elif link.address not in known:
            yield _warning(link, link.address, "no page and no file beside it")


def _needs_base_url(address: str, known: set[str]) -> bool:
    found = re.fullmatch(r"(.*?)(?:feed\.xml|newsletter/(?:issue\.md|email\.html))", address)
    return address == "sitemap.xml" or bool(found and found[1] in known)


def to_no_anchor(catalog: Catalog, jobs: list[Job], renderer: Renderer) -> Iterator[Problem]:
    """This renders the pages in question, so only `check` asks it."""
    by_address = {job.address: job for job in jobs}

    @cache
    def anchors(address: str) -> set[str]:
        page = dict(by_address[address].files(renderer)).get(urls.file_of(address), b"")
        return {"", "top", *map(unescape, _ID.findall(page.decode(errors="replace")))}

    for link in _links(catalog):
        is_page = link.address in by_address and link.address[-1:] in ("", "/")
        is_open = link.anchor and is_page and not _is_pinned(catalog, link)
        if is_open and link.anchor not in anchors(link.address):
            yield _warning(link, f"{link.address}#{link.anchor}", "no such place on its page")


def _is_pinned(catalog: Catalog, link: SiteLink) -> bool:
    """Whether it names a comment that one of the paper's earlier reviews has."""
    found = re.fullmatch(r"(major|minor)-([1-9]\d{0,5})", link.anchor)
    entries = catalog.reviews_at(link.address)
    return found is not None and any(
        int(found[2]) <= catalog.record_of(entry).comments[found[1] == "minor"] for entry in entries
    )
