"""Adds a line to editions.jsonl."""

import os

from site_builder import files
from site_builder.content.editions import as_line
from site_builder.content.folder import Folder
from site_builder.decode import file_bytes
from site_builder.editing.writer import Edit, Writer, content_of
from site_builder.model.edition import Edition
from site_builder.problems import fail

_NAME = "editions.jsonl"


def append(writer: Writer, folder: Folder, edition: Edition) -> files.Source:
    """The file is replaced whole, so that a kill never tears a line."""
    path = folder.path_of(_NAME)
    before = content_of(path)
    if before is not None and folder.editions is None:
        cause = "this file holds records, and `publish` needs its name for the editions"
        raise fail("edition", cause, "give it another name", path)
    lines = b"".join(file_bytes.blocks(path)) if before else b""
    if lines and not lines.endswith(b"\n"):
        lines += b"\n"
    writer.apply(Edit(path, before, lines + as_line(edition)))
    return files.source(path, _NAME, os.stat(path))
