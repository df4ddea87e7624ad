"""A job to the bytes of its files."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

from jinja2 import BytecodeCache
from markupsafe import Markup, escape
from msgspec import Struct
from msgspec.structs import asdict, replace

from site_builder import urls, vocabulary
from site_builder.content.editorial import Editorial
from site_builder.content.gate import Stored
from site_builder.content.theme import BUILTIN, Template, Theme
from site_builder.model import Document, Settings
from site_builder.review import Review
from site_builder.site import exports, jobs, paper, search, templates
from site_builder.site.catalog import Entry
from site_builder.site.filters import filters

EMAIL_LIMIT = 100_000  # Gmail clips a longer message
_ROWS_KEPT = 30_000  # bounds a worker's memory
Files = Iterator[tuple[str, bytes]]


class Layout(Struct, frozen=True):
    """What every job may use. A change here makes them all stale."""

    settings: Settings
    templates: dict[str, Template]
    pages: list[jobs.Link]
    has_custom_css: bool


def layout_of(editorial: Editorial, theme: Theme) -> Layout:
    pages = [
        jobs.Link(page.address, page.title)
        for page in editorial.pages
        if page.address.count("/") == 1 and page.address != "about/"
    ]
    return Layout(editorial.settings, theme.templates, pages, "static/custom.css" in theme.static)


class Renderer:
    def __init__(
        self,
        layout: Layout,
        load_review: Callable[[bytes], Stored],
        compiled: BytecodeCache | None = None,
    ) -> None:
        self._layout = layout
        self._settings = layout.settings
        self._load_review = load_review
        self._rows: dict[int, str] = {}
        self._jinja = templates.environment(layout.templates, compiled)
        self._template = lru_cache(maxsize=None)(self._jinja.get_template)
        self._jinja.filters |= filters(layout.settings)
        self._jinja.filters |= {"rows": self._rows_html, "review": self._review_of}
        self._jinja.globals |= {
            "site": layout.settings,
            "site_pages": layout.pages,
            "has_custom_css": layout.has_custom_css,
            "scale": vocabulary.SCALE,
            "note_names": vocabulary.NOTE_NAMES,
            "agreements": vocabulary.AGREEMENTS,
        }

    def check_templates(self) -> None:
        """Compile the theme's own templates, whether or not a page uses them."""
        known = self._layout.templates
        with templates.mistakes_named(known):
            for name, template in known.items():
                if not name.startswith(BUILTIN) and template != known.get(BUILTIN + name):
                    self._template(name)

    def render(self, job: jobs.Job) -> Files:
        with templates.mistakes_named(self._layout.templates):
            yield from self._files(job)

    def _files(self, job: jobs.Job) -> Files:
        match job:
            case jobs.PaperPage():
                stored = self._load_review(job.entry.card.digest)
                more = paper.variables(job, stored, self._settings)
                yield self._page(job.template, asdict(job) | more)
            case jobs.PageJob() | jobs.FixedFile():
                yield self._page(job.template, asdict(job))
            case jobs.Feed():
                yield job.address, self._abroad("feed.xml", asdict(job))
            case jobs.IssueFeed():
                yield job.address, self._abroad("issue_feed.xml", asdict(job))
            case jobs.Sitemap():
                yield job.address, self._sitemap(job)
            case jobs.Newsletter():
                yield f"{job.address}issue.md", self._abroad("newsletter.md", asdict(job))
                yield f"{job.address}email.html", self._email(job)
            case jobs.Exports():
                yield from self._exports(job)
            case jobs.Segment():
                review_of = self._review_of if self._settings.search == "full" else None
                yield from search.index(job, review_of, self._row)
            case jobs.Copy():
                with open(job.path, "rb") as file:
                    yield job.address, file.read()

    def _fill(self, template: str, variables: dict[str, Any], root: str) -> bytes:
        text = self._template(template).render(variables)
        return text.encode().replace(urls.ROOT.encode(), root.encode())

    def _page(self, template: str, variables: dict[str, Any]) -> tuple[str, bytes]:
        address, base_url = variables["address"], self._settings.base_url
        root = urls.root_from(address)
        if address == "404.html" and base_url:  # a host serves it at any depth
            root = urlsplit(base_url).path
        return urls.file_of(address), self._fill(template, variables, root)

    def _abroad(self, template: str, variables: dict[str, Any]) -> bytes:
        """A file that is read away from the site, so its links are absolute."""
        return self._fill(template, variables, self._settings.base_url)

    def _review_of(self, entry: Entry) -> Review:
        return self._load_review(entry.card.digest).review

    def _row(self, entry: Entry) -> str:
        # A review stands in about ten lists, so its row is made once.
        if (row := self._rows.get(entry.key)) is None:
            row = self._template("row.html").render(entry=entry)
            if len(self._rows) < _ROWS_KEPT:
                self._rows[entry.key] = row
        return row

    def _rows_html(self, entries: list[Entry]) -> Markup:
        return Markup("".join(map(self._row, entries)))

    def _email(self, job: jobs.Newsletter) -> bytes:
        """As much of the issue as fits: the last picks go first, then the introduction."""
        shown = job.picks[: EMAIL_LIMIT // 500]
        for issue in (job.issue, replace(job.issue, body=Document())):
            for count in range(len(shown), -1, -1):
                variables = asdict(job) | {"issue": issue, "picks": shown[:count]}
                email = self._abroad("newsletter.html", variables)
                if len(email) < EMAIL_LIMIT:
                    return email
        return email

    def _sitemap(self, job: jobs.Sitemap) -> bytes:
        base = str(escape(self._settings.base_url))
        lines = [f"<sitemap><loc>{base}{part}</loc></sitemap>" for part in job.parts] or [
            f"<url><loc>{base}{address}</loc>{day and f'<lastmod>{day}</lastmod>'}</url>"
            for address, day in job.pages
        ]
        root = "sitemapindex" if job.parts else "urlset"
        opening = f'<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">'
        head = '<?xml version="1.0" encoding="utf-8"?>'
        return "\n".join((head, opening, *lines, f"</{root}>\n")).encode()

    def _exports(self, job: jobs.Exports) -> Files:
        sizes = {}
        for name, data in exports.files(job.papers, self._settings.base_url):
            sizes[name] = len(data)
            yield job.address + name, data
        variables = {"address": job.address, "files": sizes, "columns": exports.COLUMNS}
        yield self._page("data.html", variables | {"count": len(job.papers)})
