"""What every upload has in common: whose the destination is, and what may be sent."""

import os
import sys
from abc import ABC, abstractmethod
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from site_builder.build.cache import Cache
from site_builder.build.output import Output
from site_builder.content.folder import MANIFEST, UPLOAD_MARK
from site_builder.problems import fail, quoted
from site_builder.render.advance_copy import is_advance_copy
from site_builder.upload.progress import Show, progress
from site_builder.upload.tool import Tool

_MARK_TEXT = b"Review Digest uploads a site here, and deletes all else.\n"
_MOST_NAMED = 3


class Site(NamedTuple):
    content: str
    output: Output
    cache: Cache


class Sent(NamedTuple):
    """How many files an upload changed."""

    written: int
    deleted: int


class Destination(ABC):
    def __init__(self, tool: Tool, typed: str, site: Site) -> None:
        self.name = tool.without_credentials(typed)
        self._tool, self._site = tool, site
        self._out = os.path.abspath(site.output.folder)
        self._present: set[str] | None = None  # the names at its top, once it has been examined

    @abstractmethod
    def _list(self) -> set[str]:
        """The names at the destination's top. One that does not exist yet has none."""

    @abstractmethod
    def _send(self, mark: Path, present: set[str], show: Show) -> Sent:
        """Makes the destination equal to the output folder, with the file `mark` beside it.

        The mark must arrive first. Or else an upload that is killed would leave files that the
        next one takes for someone else's.
        """

    def examine(self, *, take_over: bool) -> set[str]:
        """Refuses a destination that is not ours, and an output folder that must not be sent."""
        self._refuse_advance_copies()
        present = self._list()
        # A tool that is killed may leave the mark under a temporary name.
        is_ours = MANIFEST in present or any(UPLOAD_MARK in name for name in present)
        if present and not (is_ours or take_over):
            names = ", ".join(map(quoted, sorted(present)[:_MOST_NAMED]))
            cause = f"it holds files that `publish` did not put there, such as {names}"
            remedy = "name an empty place; or add --take-over, which deletes them"
            raise fail("upload", cause, remedy, self.name)
        self._present = present
        return present

    def upload(self, *, take_over: bool) -> Sent:
        present = self.examine(take_over=take_over) if self._present is None else self._present
        if "CNAME" in present and not os.path.exists(os.path.join(self._out, "CNAME")):
            warning = "the destination loses its CNAME; to keep it, put one in the output folder"
            print(f"warning: {warning}", file=sys.stderr)
        with TemporaryDirectory() as folder, progress() as show:
            mark = Path(folder, UPLOAD_MARK)
            mark.write_bytes(_MARK_TEXT)
            return self._send(mark, present, show)

    def _refuse_advance_copies(self) -> None:
        """The editor's own files in the output folder go along, and one could be such a copy."""
        output = self._site.output
        built = output.owned()
        for folder, subfolders, names in os.walk(output.folder):
            subfolders[:] = [name for name in subfolders if name != ".git"]
            for path in (os.path.join(folder, name) for name in names):
                name = path.removeprefix(output.prefix).replace(os.sep, "/")
                if name not in built and is_advance_copy(path):
                    cause = "this copy of a waiting review would be uploaded"
                    raise fail("upload", cause, "move it out of the output folder", path)
