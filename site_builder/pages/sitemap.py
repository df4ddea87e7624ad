"""The sitemap and robots.txt. They are planned last, as the sitemap lists the other pages."""

from collections.abc import Iterator

from markupsafe import escape

from site_builder.catalog.catalog import Catalog
from site_builder.render.job import Files, FixedFile, Job
from site_builder.render.renderer import Renderer

ADDRESSES = {"sitemap": "sitemap.xml", "robots": "robots.txt"}
SITEMAP_LENGTH = 50_000


class Sitemap(Job):
    pages: list[tuple[str, str]]  # address, day of the last change
    parts: list[str]  # the addresses of other sitemaps; if there are any, this one only lists them

    def render(self, renderer: Renderer) -> Files:
        base = str(escape(renderer.settings.base_url))
        lines = [f"<sitemap><loc>{base}{part}</loc></sitemap>" for part in self.parts] or [
            f"<url><loc>{base}{address}</loc>{day and f'<lastmod>{day}</lastmod>'}</url>"
            for address, day in self.pages
        ]
        root = "sitemapindex" if self.parts else "urlset"
        opening = f'<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">'
        head = '<?xml version="1.0" encoding="utf-8"?>'
        yield self.address, "\n".join((head, opening, *lines, f"</{root}>\n")).encode()


def plan(catalog: Catalog, other_pages: list[str]) -> Iterator[Job]:
    """`other_pages` are the addresses to list beside those of the papers."""
    if not catalog.settings.base_url:
        return
    yield FixedFile(ADDRESSES["robots"], "robots.txt")
    pages = [
        (entry.address, catalog.paper_of(entry).updated(entry)[:10]) for entry in catalog.current
    ]
    pages += sorted((address, "") for address in other_pages)
    # The protocol also allows no more than 50 MB a file.
    longest = len(catalog.settings.base_url) + max(len(address) for address, _ in pages) + 60
    length = min(SITEMAP_LENGTH, 50_000_000 // longest)
    if len(pages) <= length:
        yield Sitemap(ADDRESSES["sitemap"], pages, [])
        return
    starts = range(0, len(pages), length)
    parts = {f"sitemap-{start // length + 1}.xml": start for start in starts}
    yield Sitemap(ADDRESSES["sitemap"], [], list(parts))
    for address, start in parts.items():
        yield Sitemap(address, pages[start : start + length], [])
