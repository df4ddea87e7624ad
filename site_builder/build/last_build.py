"""What the last build wrote into an output folder, and from what."""

import os
import stat
from typing import NamedTuple

from msgspec import Struct, field

from site_builder import files
from site_builder.build.cache import FolderCache
from site_builder.build.output import Output
from site_builder.model.edition import KeptBack
from site_builder.store import Shelf

SHELF = "last-build"


class Options(NamedTuple):
    """The arguments of a build that bear on what it writes."""

    content: str
    out: str
    base_url: str | None
    keep_going: bool
    drafts: bool
    allow_shrink: bool
    releases: tuple[str, ...]


class OutputFile(Struct, array_like=True, gc=False):
    path: str  # below the output folder
    size: int
    digest: bytes  # of its content
    stamp: int = files.MISSING

    def is_in(self, prefix: str) -> bool:
        """Whether the output folder has this very content.

        After a checkout or a restored cache it has, under a new stamp, which is then noted.
        """
        path = prefix + self.path
        if (stamp := files.stamp(path)) == files.MISSING:
            return False
        if stamp != self.stamp:
            try:
                status = os.lstat(path)
                is_alike = stat.S_ISREG(status.st_mode) and status.st_size == self.size
                if not is_alike or files.content_digest(path) != self.digest:
                    return False
            except OSError:
                return False
            self.stamp = stamp
        return True


class JobOutput(Struct, array_like=True, gc=False):
    key: bytes  # a digest of all that the job could read
    files: list[OutputFile]

    def is_in(self, prefix: str) -> bool:
        return all(file.is_in(prefix) for file in self.files)


class LastBuild(Struct):
    content: str = ""  # the content folder's name in the cache
    inputs: bytes = b""  # a digest of the program, the options and the stamp of every source
    program: bytes = b""  # its digest
    shared: bytes = b""  # the digest of the settings, the theme and the navigation
    manifest_stamps: tuple[int, int] = (0, 0)
    outputs: dict[str, JobOutput] = {}  # by the job's address
    kept_back: KeptBack = field(default_factory=KeptBack)
    editions: int = 0  # how many editions.jsonl had
    # What the build said. One with nothing to do says it again.
    reviews: int = 0
    papers: int = 0
    waiting: int = 0
    selected_from: int = 0  # how many papers there are, if `[[select]]` chose among them
    messages: str = ""
    has_errors: bool = False
    base_url: str = ""

    def still_holds(self, inputs: bytes, output: Output) -> bool:
        """Whether no source and no output has been touched since."""
        return (
            self.inputs == inputs
            and self.manifest_stamps == output.manifest_stamps()
            and all(files.stamp(output.prefix + f.path) == f.stamp for f in self.files())
        )

    def files(self) -> list[OutputFile]:
        return [file for job in self.outputs.values() for file in job.files]


def shelf_of(output_cache: FolderCache) -> Shelf[LastBuild]:
    """It outlasts an upgrade, so that the warning of returning text does too."""
    return output_cache.lasting_shelf(SHELF, LastBuild)
