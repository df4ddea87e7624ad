"""Adds to places.jsonl. Lines that cannot be read stay as they are."""

import os

import msgspec

from site_builder.content import places
from site_builder.content.folder import Folder
from site_builder.decode import file_bytes
from site_builder.editing.writer import Edit, content_of, writing
from site_builder.problems import Failure, Unreadable, fail


def path_in(folder: Folder) -> str:
    path = folder.path_of(places.NAME)
    if any(source.path == path for source in folder.records):
        raise fail("folder", "this file holds records", "give it another name", path)
    return path


def add(path: str, located: list[places.Places], outdated: set[bytes]) -> None:
    """Puts the new lines last, where they count, and takes out the lines that they replace."""
    with writing(os.path.dirname(path)) as writer:
        before = content_of(path)
        try:
            text = b"".join(file_bytes.blocks(path)) if before else b""
        except Unreadable as error:
            raise Failure(error.problem.at(path)) from None
        lines = [line for line in text.splitlines() if line.strip() not in outdated]
        lines += map(msgspec.json.encode, located)
        writer.apply(Edit(path, before, b"\n".join(lines) + b"\n"))
