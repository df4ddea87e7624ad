"""Other tools' files to plain records and lines of papers.jsonl. One module reads one format."""

from importlib import import_module
from typing import Protocol, cast

from site_builder.importers.batch import Batch


class Format(Protocol):
    OPTIONS: tuple[str, ...]  # the fields of `Options` that it takes
    REQUIRED: dict[str, str]  # those that it cannot do without, and why

    def read(self, paths: list[str], batch: Batch) -> None: ...


_NAMES = ("ai-scientist", "openreview", "openaireview", "decisions")
FORMATS = {
    name: cast(Format, import_module(f"{__name__}.{name.replace('-', '_')}")) for name in _NAMES
}
