"""The names and the front matter of the notes that the program writes."""

import os
from collections.abc import Iterator
from itertools import count

import tomlkit

from site_builder import urls
from site_builder.content.folder import Folder


def new_note(**front: object) -> str:
    """A table is written on one line, so that a key which the editor adds below is not in it."""
    document = tomlkit.document()
    for key, value in front.items():
        if isinstance(value, dict):
            table = tomlkit.inline_table()
            table.update(value)
            value = table
        document[key] = value
    return f"+++\n{tomlkit.dumps(document)}+++\n"


def paths_for(folder: Folder, paper: str, ending: str) -> Iterator[str]:
    """`notes/PAPER-ENDING.md`, and then that with a number, without end."""
    name = "-".join([*urls.paper(paper).split("/")[1:-1], ending])
    for number in count(1):
        file = f"{name}-{number}.md" if number > 1 else f"{name}.md"
        yield os.path.normpath(os.path.join(folder.path_of("notes"), file))
