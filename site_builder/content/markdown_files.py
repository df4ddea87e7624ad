"""The editor's Markdown files: front matter, body, and the files that they link to."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from hashlib import sha256
from posixpath import normpath
from typing import Generic, NamedTuple, TypeVar
from urllib.parse import unquote

from msgspec import Struct

from site_builder import files, urls
from site_builder.content import front_matter
from site_builder.content.folder import MARKDOWN_SUFFIXES
from site_builder.decode import file_bytes, toml
from site_builder.files import Source
from site_builder.model.editorial import Document
from site_builder.problems import Level, Problem, Unreadable, from_os_error, quoted
from site_builder.screening.admit import maths_warning
from site_builder.screening.redaction.quotations import HiddenPassage, Revised
from site_builder.screening.redaction.readings import Quoter
from site_builder.text.characters import clean

S = TypeVar("S", bound=Struct)
Reviser = Callable[[Quoter], Revised | None]  # None for a text that quotes nothing
QUOTES_DELETED_RECORD = "deleted"  # a kind of problem
_ELSEWHERE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|//|$")


def is_markdown(source: Source) -> bool:
    return source.name.lower().endswith(MARKDOWN_SUFFIXES)


def stem(source: Source) -> str:
    return clean(files.readable(source.name)).rpartition(".")[0]


@dataclass
class MarkdownFile(Generic[S]):
    """A Markdown file, read but not yet rendered."""

    source: Source
    front: S  # its front matter
    body: str
    level: Level = "fatal"  # how grave a fault in this file is


class SiteLink(NamedTuple):
    """A link to an address of this site. Whether a page stands there is checked later."""

    file: str  # the Markdown file that has the link
    address: str
    anchor: str


@dataclass
class References:
    """The files and pages that rendered texts link to, and what is wrong with those texts."""

    media: dict[str, Source] = field(default_factory=dict)  # linked files, by their address
    links: list[SiteLink] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def extend(self, other: "References") -> None:
        self.media |= other.media
        self.links += other.links
        self.problems += other.problems


@dataclass
class MarkdownLoader:
    """Reads and renders Markdown files, and gathers their references."""

    linkable: dict[str, Source]  # every file that a link may name, by `path_key`
    addresses: dict[str, str] = field(default_factory=dict)  # of the published Markdown files
    references: References = field(default_factory=References)
    too_deep: set[str] = field(default_factory=set)  # files nested so deep that text was lost
    revise: Reviser = lambda _: None

    def apart(self) -> "MarkdownLoader":
        """A loader with references of its own, for a note that may stay off the site with them."""
        return MarkdownLoader(self.linkable, self.addresses, revise=self.revise)

    def report(self, source: Source, level: Level, key: str, cause: str, remedy: str) -> None:
        self.references.problems.append(
            Problem(level, "document", cause, remedy, key).at(source.path)
        )

    def read(
        self, sources: list[Source], shape: type[S], level: Level
    ) -> Iterator[MarkdownFile[S]]:
        for source in filter(is_markdown, sources):
            try:
                text, problems = _read(source, shape)
            except Unreadable as error:
                problems = [error.problem]
            except OSError as error:
                problems = [from_os_error(error)]
            self.references.problems += (
                problem.at(source.path).as_level(level) for problem in problems
            )
            if not problems:
                yield replace(text, level=level)

    def without_quotations(self, source: Source, words: str, about: str = "") -> str:
        """`words` from the file, less what they quote of text that is kept back."""
        revised = self.revise(Quoter(words, about)) if words else None
        if revised is None:
            return words
        for passage in revised.quoted:
            problem = _quotation_warning(passage).at(source.path)
            if problem not in self.references.problems:
                self.references.problems.append(problem)
        return revised.text

    def title(self, source: Source, words: str, about: str = "") -> str:
        """A title from the front matter is read as one in the text would be."""
        return words and self.without_quotations(source, f"# {words}", about).removeprefix("# ")

    def render(
        self,
        text: MarkdownFile[S],
        address: str,
        *,
        take_title: bool = False,
        id_prefix: str = "",
        about: str = "",
    ) -> tuple[str, Document]:
        """The opening heading if `take_title`, and the rest of the text.

        A text that is shown inside another page has an `id_prefix`, and gets smaller headings.
        """
        if not text.body.strip():
            return "", Document()
        from site_builder.text import markdown  # slow to import, and many sites need none

        source = text.source
        rendered = markdown.render(
            text.body,
            lambda link, is_image: self._resolve(source, address, link, is_image),
            take_title=take_title,
            top_heading=3 if id_prefix else 2,
            id_prefix=id_prefix,
            revise=lambda words: self.without_quotations(source, words, about),
        )
        self.references.problems += (
            maths_warning(tex).at(source.path) for tex in rendered.unrendered[:20]
        )
        for cause, remedy in rendered.warnings:
            self.report(source, "warning", "", cause, remedy)
        if rendered.too_deep:
            cause = "lists or quotations nest so deep that text would be lost"
            self.report(source, text.level, "", cause, "flatten them")
            self.too_deep.add(source.path)
        return rendered.title, rendered.document

    def _resolve(self, source: Source, address: str, link: str, is_image: bool) -> str:
        """Where a link leads: to another site, a Markdown file's page, a file, or an address."""
        if _ELSEWHERE.match(link):
            if is_image:
                cause = f"the image {quoted(link)} is not beside the page, so it is only linked"
                self.report(source, "warning", "", cause, "put a copy in the same folder")
            return link
        path = link.partition("#")[0].partition("?")[0]
        rest = link[len(path) :]
        key = path_key(os.path.join(os.path.dirname(source.path), unquote(path)))
        if not path or key in self.addresses:
            return self._link(source, self.addresses[key] if path else address, rest)
        if (linked := self.linkable.get(key)) and not is_markdown(linked):
            return urls.ROOT + self._publish(linked) + rest
        target = normpath(path if path.startswith("/") else f"/{address}{path}").lstrip("/")
        target = target.removesuffix("index.html").rstrip("/")
        if target and (path.endswith(("/", "index.html")) or not re.search(r"\.[a-z]+$", target)):
            target += "/"
        return self._link(source, target, rest)

    def _link(self, source: Source, address: str, rest: str) -> str:
        self.references.links.append(
            SiteLink(source.path, address, unquote(rest.partition("#")[2]))
        )
        return urls.ROOT + address + rest

    def _publish(self, linked: Source) -> str:
        with open(linked.path, "rb") as file:
            digest = sha256(file.read()).hexdigest()[:10]
        name, dot, suffix = os.path.basename(files.readable(linked.name)).rpartition(".")
        address = f"media/{digest}/{urls.slug(name or suffix)}{dot and '.' + urls.slug(suffix)}"
        self.references.media[address] = linked
        return address


def path_key(path: str) -> str:
    """One key for a path, whether a Mac or Linux spelled its accents."""
    return clean(files.readable(os.path.normpath(path)))


def keys_not_in_text(shape: type[Struct]) -> list[str]:
    """The keys of front matter that show it to be misplaced, if a line of the body sets one."""
    return [key for key in shape.__struct_fields__ if key not in getattr(shape, "also_in_text", ())]


def _read(source: Source, shape: type[S]) -> tuple[MarkdownFile[S], list[Problem]]:
    parts = front_matter.split(clean(file_bytes.read_text(source.path)))
    front_matter.refuse_if_in_body(parts, keys_not_in_text(shape))
    front, problems = toml.read_toml(parts.front, shape, parts.front_line)
    return MarkdownFile(source, front, parts.body), problems


def _quotation_warning(passage: HiddenPassage) -> Problem:
    if passage.is_deleted:
        cause = f"it quotes a held or withdrawn review of {passage.paper}, whose record is deleted"
        remedy = "reword it, or restore the record; only `publish` can remember the words"
        return Problem("warning", QUOTES_DELETED_RECORD, cause, remedy)
    cause = f"it quotes redacted or unpublished text of {passage.paper}, so that is left out"
    return Problem("warning", "quotation", cause, "reword it")
