"""Links in the editor's Markdown that lead nowhere."""

import re
from collections.abc import Iterable, Iterator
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
    return list(
        dict.fromkeys(catalog.editorial.references.links + catalog.annotations.references.links)
    )


def _warning(link: SiteLink, target: str, trouble: str) -> Problem:
    cause = f"the link to {quoted('/' + target)} leads to {trouble}"
    return Problem("warning", "link", cause, "correct or remove it").at(link.file)


def to_no_page(catalog: Catalog, paths: Iterable[str]) -> Iterator[Problem]:
    """`paths` are all the addresses that the site has."""
    links, drafts = _links(catalog), catalog.editorial.draft_addresses
    known = set(paths) if links else set()
    if not catalog.settings.base_url:  # feeds and newsletters appear once --base-url is given
        known |= {link.address for link in links if _needs_base_url(link.address, known)}
    for link in links:
        if link.address in drafts.values() and link.file not in drafts:
            yield _warning(link, link.address, "a draft, which is not published")
        elif link.address not in known:
            yield _warning(link, link.address, "no page and no file beside it")


def _needs_base_url(address: str, known: set[str]) -> bool:
    match = re.fullmatch(r"(.*?)(?:feed\.xml|newsletter/(?:issue\.md|email\.html))", address)
    return address in ("sitemap.xml", "issues/daily.xml") or bool(match and match[1] in known)


def to_no_anchor(catalog: Catalog, jobs: list[Job], renderer: Renderer) -> Iterator[Problem]:
    """Links to an anchor that their page lacks. This renders pages, so only `check` runs it."""
    by_address = {job.address: job for job in jobs}

    @cache
    def anchors(address: str) -> set[str]:
        page = dict(by_address[address].files(renderer)).get(urls.file_of(address), b"")
        return {"", "top", *map(unescape, _ID.findall(page.decode(errors="replace")))}

    for link in _links(catalog):
        is_page = link.address in by_address and link.address[-1:] in ("", "/")
        is_in_doubt = link.anchor and is_page and not _names_a_known_comment(catalog, link)
        if is_in_doubt and link.anchor not in anchors(link.address):
            yield _warning(link, f"{link.address}#{link.anchor}", "no such place on its page")


def _names_a_known_comment(catalog: Catalog, link: SiteLink) -> bool:
    """Whether any of the paper's reviews has the comment. The link is then bound to that review."""
    comment = re.fullmatch(r"(major|minor)-([1-9]\d{0,5})", link.anchor)
    paper = catalog.papers_by_address.get(link.address)
    if comment is None or paper is None:
        return False
    counts = (catalog.record_of(entry).comment_counts for entry in paper.entries)
    is_major, number = comment[1] == "major", int(comment[2])
    return any(number <= (majors if is_major else minors) for majors, minors in counts)
