"""Which files a content folder holds. No record is read here, so this is quick."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from operator import attrgetter

from msgspec import Struct

from site_builder import files
from site_builder.content import strays
from site_builder.decode import file_bytes
from site_builder.files import Source
from site_builder.invocation import command
from site_builder.problems import Level, Problem, Unreadable, fail, from_os_error, suggestion

# The list of what a build wrote. A folder that has one is output, and never read as content.
MANIFEST = ".review-digest-files"
# Stands at the top of a place to which `publish` uploads, and says whose site is there.
UPLOAD_MARK = ".review-digest-site"
RECORD_SUFFIXES = tuple(
    suffix + zipped for suffix in (".json", ".jsonl", ".ndjson", ".txt") for zipped in ("", ".gz")
)
MARKDOWN_SUFFIXES = (".md", ".markdown")
FOLDERS = ("reviews", "issues", "pages", "notes", "theme")
_PARTS = (*FOLDERS, "site.toml", "papers.jsonl", "editions.jsonl", "places.jsonl")
_MISTYPED = re.compile(r"review|issue|page|note|themes|(?:site|papers?)\.[a-z.]+")


class Folder(Struct):
    root: str
    settings: Source | None = None
    papers: Source | None = None  # the papers.jsonl at the top of the folder
    editions: Source | None = None
    places: Source | None = None
    paper_files: list[Source] = []  # each papers.jsonl among the records, and then `papers`
    parts: dict[str, str] = {}  # by a name such as "notes", its path as spelled on disk
    records: list[Source] = []
    issues: list[Source] = []
    pages: list[Source] = []
    notes: list[Source] = []
    theme: list[Source] = []
    builtin_theme: list[Source] = []
    problems: list[Problem] = []

    def path_of(self, part: str) -> str:
        return self.parts.get(part) or os.path.join(self.root, part)

    def sources(self) -> list[Source]:
        single = filter(None, (self.settings, self.editions, self.places, *self.paper_files))
        editorial = [*self.issues, *self.pages, *self.notes, *self.theme]
        return [*single, *self.records, *editorial, *self.builtin_theme]


def builtin_theme_folders() -> list[str]:
    """templates/ and static/: inside an installed package, or beside the package in a checkout."""
    package = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    installed = os.path.join(package, "_theme")
    root = installed if os.path.isdir(installed) else os.path.dirname(package)
    return [os.path.join(root, name) for name in ("templates", "static")]


def builtin_theme() -> list[Source]:
    """The built-in files, named as in a content folder's theme/: "static/style.css"."""
    return [
        source._replace(name=f"{os.path.basename(folder)}/{source.name}")
        for folder in builtin_theme_folders()
        for source in files.walk(folder)
        if not source.name.endswith(".py")
    ]


def require_folder(root: str) -> None:
    if not os.path.isdir(root):
        cause = "this is a file" if os.path.exists(root) else "there is no such folder"
        remedy = f"name the folder that holds the records, or start one with `{command('init')}`"
        raise fail("folder", cause, remedy, root)


def scan(root: str, out: str | None = None) -> Folder:
    require_folder(root)
    _refuse_if_only_a_part(root)
    return _Scan(root, out and os.path.realpath(out)).folder


def _refuse_if_only_a_part(root: str) -> None:
    """Building `content/reviews` would pass over the notes and settings beside it."""
    if os.path.exists(os.path.join(root, "site.toml")):
        return
    path = os.path.abspath(root)
    while (parent := os.path.dirname(path)) != path:
        if os.path.basename(path).lower() == "reviews" and _has_guards(parent):
            cause = f"this lies in the content folder {files.readable(parent)}"
            remedy = "name that folder, or its notes and settings would not be obeyed"
            raise fail("folder", cause, remedy, root)
        path = parent


def _has_guards(root: str) -> bool:
    with suppress(OSError):
        for entry in files.entries(root):
            name = entry.name.lower()
            if name == "site.toml" or (name == "notes" and any(_strays_in(entry.path))):
                return True
            if name == "editions.jsonl" and not _is_of_records(entry.path):
                return True
    return False


def _strays_in(folder: str) -> Iterator[Problem]:
    return strays.examine(strays.unread_files(folder, set(), ()), present=("site.toml",))


def _holds_records(path: str) -> bool:
    """Without its zero bytes, UTF-16 reads as ASCII."""
    with open(path, "rb") as file:
        return b'"verdict"' in file.read(100_000).replace(b"\0", b"")


def _is_of_records(path: str) -> bool:
    """A file of records may have had a name such as editions.jsonl before that had a meaning."""
    with suppress(OSError, Unreadable):
        return b'"arxiv_id"' in next(file_bytes.blocks(path), b"")
    return False


class _Scan:
    def __init__(self, root: str, out: str | None) -> None:
        self.folder = folder = Folder(root, builtin_theme=builtin_theme())
        self._out = out
        self._parts: dict[str, os.DirEntry[str]] = {}
        for entry in files.entries(root):
            self._add_part(entry)
        folder.settings = self._file("site.toml")
        folder.papers = self._file("papers.jsonl")
        folder.editions = self._file("editions.jsonl")
        folder.places = self._file("places.jsonl")
        folder.issues = self._walk("issues", "error")
        folder.pages = self._walk("pages", "error")
        folder.notes = self._walk("notes", "fatal")
        folder.theme = self._walk("theme", "fatal")
        unread = [source.path for source in (*folder.issues, *folder.pages, *folder.theme)]
        for source in self._walk("reviews" if "reviews" in self._parts else "", "error"):
            name = source.name.lower()
            if f"/{name}".endswith("/papers.jsonl") and not _holds_records(source.path):
                folder.paper_files.append(source)  # it was copied along with the records
            elif name.endswith(RECORD_SUFFIXES):
                folder.records.append(source)
            else:
                unread.append(source.path)
                why = "its name does not end in .json, .jsonl, .ndjson or .txt"
                self._skipped(source.path, why)
        folder.paper_files += [folder.papers] if folder.papers else []
        self._find_strays(unread)

    def _find_strays(self, unread: list[str]) -> None:
        """Looks for misplaced notes and settings in `unread`, and in every file not yet seen."""
        folder, marks = self.folder, (MANIFEST, "site.toml")
        notes = {
            note.path for note in folder.notes if note.name.lower().endswith(MARKDOWN_SUFFIXES)
        }
        read = notes | {path for name, path in folder.parts.items() if name != "notes"}
        # Without reviews/ the whole folder was walked already, but for what is hidden.
        walked = {source.path for source in (*folder.records, *folder.paper_files)}
        unread += strays.unread_files(folder.root, read | walked | {self._out or ""}, marks)
        if os.path.basename(os.path.abspath(folder.root)) == "content":  # as `init` lays it out
            beside = os.path.normpath(os.path.join(folder.root, os.pardir, "notes"))
            unread += strays.unread_files(beside, set(), marks)
        paths = dict.fromkeys(unread)
        folder.problems += strays.examine(paths, present=folder.parts)

    def _add_part(self, entry: os.DirEntry[str]) -> None:
        name = entry.name.lower()
        if name in ("editions.jsonl", "places.jsonl") and _is_of_records(entry.path):
            return
        if name in self._parts:
            raise fail("folder", f"{name} is there twice, in two cases", "keep one", entry.path)
        if name in _PARTS:
            self._parts[name] = entry
            self.folder.parts[name] = entry.path
        elif _MISTYPED.fullmatch(name):
            remedy = suggestion(name, _PARTS)
            if name.startswith("paper") and name.endswith((".csv", ".tsv", ".xlsx")):
                remedy = "titles go in papers.jsonl, and decisions in through `import decisions`"
            problem = Problem("warning", "mistyped", "this name has no meaning", remedy)
            self.folder.problems.append(problem.at(entry.path))

    def _file(self, name: str) -> Source | None:
        entry = self._parts.get(name)
        return files.source(entry.path, name, entry.stat()) if entry else None

    def _walk(self, name: str, level: Level) -> list[Source]:
        """The files of one part. With no name, those of the content folder outside its parts."""
        if name and name not in self._parts:
            return []

        def unreadable(error: OSError) -> None:
            self.folder.problems.append(from_os_error(error, level))

        named = {entry.path for entry in self._parts.values()}
        sources = files.walk(
            self._parts[name].path if name else self.folder.root,
            unreadable,
            skip_folder=lambda path: path in named or (name != "notes" and self._is_foreign(path)),
        )
        return sorted((s for s in sources if s.path not in named), key=attrgetter("path"))

    def _is_foreign(self, folder: str) -> bool:
        """Whether the folder is a built site or another content folder."""
        if os.path.exists(os.path.join(folder, MANIFEST)) or os.path.realpath(folder) == self._out:
            return True
        if os.path.exists(os.path.join(folder, "site.toml")):
            self._skipped(folder, "it has a site.toml, so it is a content folder of its own")
            return True
        return False

    def _skipped(self, path: str, why: str) -> None:
        remedy = "change that if it holds records, or move it away"
        problem = Problem("warning", "skipped", f"skipped, because {why}", remedy)
        self.folder.problems.append(problem.at(path))
