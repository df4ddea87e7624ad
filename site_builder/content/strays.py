"""Finds notes, settings and editions that lie where they are not read.

A hold or a redaction in the wrong folder would otherwise be passed over, and the build would
publish what the editor meant to keep back.
"""

import os
import re
from collections.abc import Container, Iterable, Iterator

from site_builder.decode import file_bytes
from site_builder.model.editorial import NoteKind
from site_builder.problems import Level, Problem, Unreadable
from site_builder.text.characters import clean

_LONGEST = 65_536  # bytes that are looked at
_DEEPEST = 4  # levels of folders
_CODE = re.compile(r"(?<=\n)(```|~~~).*?(?:\n\1|\Z)", re.S)


def _key(name: str, value: str = "") -> re.Pattern[str]:
    """A pattern for a key and the start of its value, whether in TOML, YAML or JSON."""
    return re.compile(
        rf"""(?:^|[{{,] ?)[^\S\n]*["']?{name}["']?\s*[:=]\s*["']?{value}""", re.M | re.I
    )


_PAPER, _KIND = _key("paper", r"\S"), _key("kind", f"(?:{'|'.join(NoteKind)})")
# The ending is left off, so that "withdraw" and "withdrawn" count too.
_REMOVING = "|".join(kind.removesuffix("al") for kind in NoteKind if kind.removes)
_GUARDS = (_key("kind", f"(?:{_REMOVING})"), _key("redact", r"[\[\w-]"))
_AUTHOR = _key("author", r"\S")
_EDITION = re.compile(r'\{\s*"edition"\s*:\s*"\d{4}-')
_SETTINGS = (
    _key("wait_days", r"[\d{]"),
    re.compile(r"^\s*\[wait_days\]", re.M),
    _key("charges", "withhold"),
    _key("shrink", "stop"),
    re.compile(r"^\s*\[+select\]", re.M),
)


def _opening(path: str) -> str:
    """The start of the file without its code blocks, where a page may show how to write a note."""
    try:
        text = next(file_bytes.blocks(path), b"")[:_LONGEST].decode(errors="replace")
    except (OSError, Unreadable):
        return ""
    return _CODE.sub("", clean(text).lstrip())


def examine(paths: Iterable[str], *, present: Container[str]) -> Iterator[Problem]:
    """`paths` are files that are not read as any of the three.

    `present` has the names of the parts that the content folder has, such as "site.toml".
    """
    for path in paths:
        text = _opening(path)
        is_guard = any(guard.search(text) for guard in _GUARDS)
        is_note = _PAPER.search(text) and (is_guard or _KIND.search(text))
        if is_note or (is_guard and _AUTHOR.search(text)):
            cause = "this is a note, but it is not read here or under this name"
            remedy = "put it in the content folder's notes/ as NAME.md, or out of that folder"
            level: Level = "fatal" if is_guard else "warning"
            yield Problem(level, "misplaced", cause, remedy).at(path)
        elif any(setting.search(text) for setting in _SETTINGS):
            cause = "these are settings, but they are not read here or under this name"
            remedy = "move them to site.toml, at the top of the content folder"
            level = "warning" if "site.toml" in present else "fatal"
            yield Problem(level, "misplaced", cause, remedy).at(path)
        elif _EDITION.match(text):
            cause = "these are editions, but they are not read here or under this name"
            remedy = "move their lines to editions.jsonl, at the top of the content folder"
            remedy += ", and delete this copy" if "editions.jsonl" in present else ""
            yield Problem("fatal", "misplaced", cause, remedy).at(path)


def _may_be_typed(name: str) -> bool:
    """Whether a person may have written it as a note: not a backup, a lock or a Mac's sidecar."""
    is_litter = name.startswith(("._", ".#", "~$")) or name.endswith(
        ("~", "#", ".swp", ".swo", ".bak", ".orig", ".tmp")
    )
    return not is_litter and name not in (".gitkeep", ".gitignore", ".DS_Store")


def unread_files(
    folder: str, read: set[str], marks: Iterable[str], depth: int = _DEEPEST
) -> Iterator[str]:
    """The files below `folder`, hidden ones too, outside the paths in `read`.

    A folder with a file named as one of the `marks` is another site's or a build's, and is skipped.
    """
    try:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
    except OSError:
        return
    if depth < _DEEPEST and any(entry.name in marks for entry in entries):
        return
    for entry in entries:
        if entry.path in read:
            continue
        if entry.is_file() and _may_be_typed(entry.name):
            yield entry.path
        elif depth and entry.is_dir() and not _belongs_to_a_tool(entry.name):
            yield from unread_files(entry.path, read, marks, depth - 1)


def _belongs_to_a_tool(name: str) -> bool:
    is_hidden = name.startswith(".") and not re.search("note|hold", name, re.IGNORECASE)
    return is_hidden or name in ("node_modules", "venv", "__MACOSX", "__pycache__")
