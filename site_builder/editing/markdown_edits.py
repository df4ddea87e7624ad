"""Prepares a change to one of the editor's Markdown files, keeping all else that they typed."""

from collections.abc import Callable

from site_builder.content import front_matter
from site_builder.decode import file_bytes
from site_builder.editing import toml_edits
from site_builder.editing.writer import Edit, content_of
from site_builder.problems import Failure, Unreadable


def edited(
    path: str,
    start: str,
    change_front: Callable[[toml_edits.Values], None],
    change_body: Callable[[str], str] = str,
) -> Edit:
    """The edit that makes both changes. `start` is the text to change if the file is new."""
    before = content_of(path)
    try:
        parts = front_matter.split(start if before is None else file_bytes.read_text(path))
        front = toml_edits.changed(parts.front, change_front)
        typed_body = parts.body.strip("\n")
        body = change_body(typed_body)
    except Unreadable as error:
        raise Failure(error.problem.at(path)) from error
    if before is not None and (front.strip(), body) == (parts.front.strip(), typed_body):
        return Edit(path, before, before)  # nothing changed, so the layout stays too
    # The anchors of a note's footnotes come from a digest of its body, blank lines and all.
    rest = (parts.body or "\n") if body == typed_body else f"\n\n{body}\n"
    text = f"+++\n{front}+++" + (rest if rest.startswith("\n") else f"\n\n{rest}")
    return Edit(path, before, text.encode(errors="replace"))
