"""pages/*.md: the editor's own pages."""

from msgspec import Struct

from site_builder import urls
from site_builder.content import markdown_files
from site_builder.content.markdown_files import MarkdownLoader, Text
from site_builder.files import Source
from site_builder.model.editorial import Page


class Front(Struct, frozen=True):
    title: str = ""
    description: str = ""
    draft: bool = False


def find_pages(
    sources: list[Source], loader: MarkdownLoader, drafts: bool, reserved: frozenset[str]
) -> dict[str, Text[Front]]:
    found: dict[str, Text[Front]] = {}
    for text in loader.read(sources, Front, "error"):
        parts = [urls.slug(part) for part in markdown_files.stem(text.source).split("/")]
        if len(parts) > 1 and parts[-1] == "index":
            parts.pop()
        address = "/".join(parts) + "/"
        if parts[0] in reserved or "index.html" in parts or address in found:
            holder = found[address].source.name if address in found else "the site itself"
            cause = f"its address /{address} is taken by {holder}"
            loader.report(text.source, "error", "", cause, "rename the file")
        elif drafts or not text.front.draft:
            found[address] = text
    return found


def render_page(address: str, text: Text[Front], loader: MarkdownLoader) -> Page:
    heading, body = loader.render(text, address, take_title=True)
    name = markdown_files.stem(text.source).rpartition("/")[2].replace("-", " ").capitalize()
    if heading and text.front.title and heading != text.front.title:
        _, body = loader.render(text, address)
    title, description = (
        loader.without_quotations(text.source, words)
        for words in (text.front.title, text.front.description)
    )
    return Page(address, title or heading or name, description, body)
