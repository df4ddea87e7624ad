"""The steps that every upload takes, whatever its tool."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from msgspec.structs import replace

from site_builder.build.cache import Cache, is_within
from site_builder.build.output import ARRIVING
from site_builder.content.folder import MANIFEST, UPLOAD_MARK
from site_builder.problems import Failure, fail
from site_builder.upload import ownership
from site_builder.upload.mark import Mark
from site_builder.upload.ownership import Applicant, Standing
from site_builder.upload.parcel import HOSTS_OWN, Parcel
from site_builder.upload.progress import Show, progress
from site_builder.upload.tool import Tool

# The names under which rsync and rclone write a file until it is whole.
_UNFINISHED_MARK = re.compile(rf"\.?{re.escape(UPLOAD_MARK)}\..+")
_UNFINISHED_FILE = re.compile(r"(.+)\.\w{8}\.partial")


class Site(NamedTuple):
    """Its folders on this machine."""

    content: str
    out: str
    cache: Cache


class Findings(NamedTuple):
    present: frozenset[str]  # the names at the destination's top, without `leftovers`
    leftovers: frozenset[str]  # of a killed upload, or of an output folder
    standing: Standing


class Shipment(NamedTuple):
    parcel: Parcel
    mark: Mark
    found_mark: Mark | None
    retired: frozenset[str]  # names at the destination's top that go, with all that they hold
    scratch: Path  # an empty folder

    @property
    def opening_mark(self) -> Mark:
        """It also lists the retired names, so that the upload after a kill still deletes them."""
        return replace(self.mark, names=self.mark.names | self.retired)

    @property
    def changes_mark(self) -> bool:
        return self.mark != self.found_mark

    def folder_with(self, mark: Mark) -> Path:
        folder = self.scratch / "mark"
        folder.mkdir(exist_ok=True)
        (folder / UPLOAD_MARK).write_bytes(mark.as_bytes())
        return folder

    def file_with(self, name: str, text: str) -> str:
        (self.scratch / name).write_bytes(os.fsencode(text))
        return str(self.scratch / name)


class Sent(NamedTuple):
    """How many files an upload changed."""

    written: int
    deleted: int


class Destination(ABC):
    _ALSO_LOST = ""  # what --take-over costs with this tool alone

    def __init__(self, tool: Tool, typed: str, site: Site) -> None:
        self.name = tool.without_credentials(typed)
        self._tool, self._site = tool, site

    @abstractmethod
    def _list(self) -> set[str]:
        """The names at the destination's top. One that does not exist yet has none."""

    @abstractmethod
    def _read(self, name: str) -> str:
        """The text of a file that `_list` has named."""

    @abstractmethod
    def _send(self, shipment: Shipment, show: Show) -> Sent:
        """Sends the parcel, and deletes all else below the mark's names and the retired ones.

        Unless all arrives at once, the opening mark must arrive first and the mark last. Then a
        stale copy of the site is refused even after a kill, and no file is left without an owner.
        """

    def examine(self, site: Applicant, *, take_over: bool) -> Findings:
        """Refuses a destination that this site must not replace."""
        names = frozenset(self._list())
        if ownership.is_a_content_folder(names):
            raise fail("upload", "this is a content folder", "name a folder of its own", self.name)
        unfinished = {n for n in names if n == ARRIVING or _UNFINISHED_MARK.fullmatch(n)}
        standing = ownership.standing(site, names - unfinished, self._read)
        if standing.objections and not take_over:
            told = (replace(o, remedy=o.remedy + self._ALSO_LOST) for o in standing.objections)
            raise Failure(*(objection.at(self.name) for objection in told))
        ours = site.mark.names.union(standing.mark.names if standing.mark else (), HOSTS_OWN)
        unfinished |= {n for n in names if (m := _UNFINISHED_FILE.fullmatch(n)) and m[1] in ours}
        leftovers = names & {*unfinished, MANIFEST}  # that list may name papers that are held since
        return Findings(names - leftovers, leftovers, standing)

    def upload(self, parcel: Parcel, mark: Mark, found: Findings) -> Sent:
        retired = (found.standing.owned - mark.names) | found.leftovers
        with TemporaryDirectory() as scratch, _readable_by_all(), progress() as show:
            shipment = Shipment(parcel, mark, found.standing.mark, retired, Path(scratch))
            return self._send(shipment, show)

    def _refuse_own_folder(self, path: str) -> None:
        """For a destination on this machine."""
        for own in (self._site.content, self._site.out, self._site.cache.folder):
            if is_within(own, path) or is_within(path, own):
                cause = "it overlaps the content folder, the output folder or the cache"
                raise fail("upload", cause, "name a folder of its own", self.name)


@contextmanager
def _readable_by_all() -> Iterator[None]:
    """A web server runs as another user, and must read the files and folders that are made here."""
    before = os.umask(0o022)
    os.umask(before & 0o022)
    try:
        yield
    finally:
        os.umask(before)
