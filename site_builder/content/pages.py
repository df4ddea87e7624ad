"""pages/*.md: the editor's own pages."""

from msgspec import Struct

from site_builder import urls
from site_builder.content import markdown_files
from site_builder.content.markdown_files import MarkdownFile, MarkdownLoader
from site_builder.files import Source
from site_builder.model.editorial import Page


class PageFront(Struct, frozen=True):
    """The keys of a page's front matter."""

    title: str = ""
    description: str = ""
    draft: bool = False


def find_pages(
    sources: list[Source], loader: MarkdownLoader, drafts: bool, reserved: frozenset[str]
) -> dict[str, MarkdownFile[PageFront]]:
    """The pages by address. `reserved` has the first segments that the site itself uses."""
    pages: dict[str, MarkdownFile[PageFront]] = {}
    for text in loader.read(sources, PageFront, "error"):
        parts = [urls.slug(part) for part in markdown_files.stem(text.source).split("/")]
        if len(parts) > 1 and parts[-1] == "index":
            parts.pop()
        address = "/".join(parts) + "/"
        if parts[0] in reserved or "index.html" in parts or address in pages:
            holder = pages[address].source.name if address in pages else "the site itself"
            cause = f"its address /{address} is taken by {holder}"
            loader.report(text.source, "error", "", cause, "rename the file")
        elif drafts or not text.front.draft:
            pages[address] = text
    return pages


def render_page(address: str, text: MarkdownFile[PageFront], loader: MarkdownLoader) -> Page:
    heading, body = loader.render(text, address, take_title=True)
    name = markdown_files.stem(text.source).rpartition("/")[2].replace("-", " ").capitalize()
    if heading and text.front.title and heading != text.front.title:
        _, body = loader.render(text, address)  # the heading is not the title, so it stays
    title = loader.title(text.source, text.front.title)
    description = loader.without_quotations(text.source, text.front.description)
    return Page(address, title or heading or name, description, body)
