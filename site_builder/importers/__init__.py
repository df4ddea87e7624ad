"""Turns other tools' files into plain records and lines of papers.jsonl.

One module reads each format, and adds a `Draft` for each review to the `Batch`. `checked` applies
the options and checks each draft, `identity` relates the drafts to earlier imports, and
`records_file` writes them. docs/importing.md shows how to add a format.
"""

from importlib import import_module
from typing import Protocol, cast

from site_builder.importers.batch import Batch


class Format(Protocol):
    """What the module of a format defines."""

    OPTIONS: tuple[str, ...]  # the fields of `ImportOptions` that apply to the format
    REQUIRED: dict[str, str]  # the options that must be given, each with the reason

    def read(self, paths: list[str], batch: Batch) -> None: ...


_NAMES = ("ai-scientist", "openreview", "openaireview", "decisions")
FORMATS = {
    name: cast(Format, import_module(f"{__name__}.{name.replace('-', '_')}")) for name in _NAMES
}
