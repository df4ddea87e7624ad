"""The one way to change a content folder: lock it, read it afresh, and replace whole files.

Whatever an edit is based on must be read inside `writing`. What was read before may be stale, and
writing it back would undo the work of another command.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from site_builder import files
from site_builder.build.locks import locked
from site_builder.problems import fail

_LOCK_FILE = ".review-digest-lock"


class Edit(NamedTuple):
    """One file's change. None stands for no file."""

    path: str
    before: bytes | None
    after: bytes | None

    def reversed(self) -> "Edit":
        return Edit(self.path, self.after, self.before)


def content_of(path: str) -> bytes | None:
    return Path(path).read_bytes() if os.path.exists(path) else None


class Writer:
    """Only `writing` makes one, so whoever has it has the lock."""

    def __init__(self) -> None:
        self.applied: list[Edit] = []

    def apply(self, edit: Edit) -> None:
        if edit.after != edit.before:
            _replace(edit)
            self.applied.append(edit)


@contextmanager
def writing(content: str) -> Iterator[Writer]:
    """Waits for other writers. If the block fails, the edits that it made are taken back."""
    with locked(content, lambda: os.path.join(content, _LOCK_FILE)):
        writer = Writer()
        try:
            yield writer
        except BaseException:
            for edit in reversed(writer.applied):
                _replace(edit.reversed())
            raise


def _replace(edit: Edit) -> None:
    if content_of(edit.path) != edit.before:  # a text editor takes no lock
        raise fail("edit", "it has changed meanwhile", "look at it, and try again", edit.path)
    if edit.after is None:
        os.unlink(edit.path)
        return
    path = os.path.realpath(edit.path)
    os.makedirs(os.path.dirname(path), exist_ok=True)
    files.remove_partial_copies(path)
    files.replace_file(path, edit.after)
