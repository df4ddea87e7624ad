"""A change to one of the editor's files, which can be undone."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import tomlkit
from tomlkit.exceptions import TOMLKitError

from site_builder import files
from site_builder.content import front_matter
from site_builder.decode import file_bytes
from site_builder.problems import Failure, Unreadable, fail


class Edit(NamedTuple):
    path: str
    before: bytes | None  # None where there is no file
    after: bytes

    def apply(self) -> None:
        self._swap(self.before, self.after)

    def undo(self) -> None:
        self._swap(self.after, self.before)

    def _swap(self, old: bytes | None, new: bytes | None) -> None:
        if content_of(self.path) != old:
            raise fail(
                "edit", "it has changed meanwhile", "look at it, and edit it yourself", self.path
            )
        if new is None:
            os.unlink(self.path)
        else:
            os.makedirs(os.path.dirname(self.path), exist_ok=True)
            files.replace_file(os.path.realpath(self.path), new)


def content_of(path: str) -> bytes | None:
    return Path(path).read_bytes() if os.path.exists(path) else None


def edited(
    path: str, change: Callable[[tomlkit.TOMLDocument], None], start: str = "", more: str = ""
) -> Edit:
    """Changes a Markdown file's front matter, keeps its comments and body, and adds `more` to that.

    `start` is the text of a file that is not there yet.
    """
    before = content_of(path)
    try:
        parts = front_matter.split(start if before is None else file_bytes.read_text(path))
        front = tomlkit.parse(parts.front)
    except Unreadable as error:
        raise Failure(error.problem.at(path)) from error
    except TOMLKitError as error:
        raise fail("toml", f"not valid TOML ({error})", "correct it first", path) from error
    change(front)
    body = parts.body.strip("\n")
    paragraphs = [body, "" if more in body else more]
    text = f"+++\n{tomlkit.dumps(front).strip()}\n+++\n"
    text += "".join(f"\n{paragraph}\n" for paragraph in paragraphs if paragraph)
    return Edit(path, before, text.encode(errors="replace"))
