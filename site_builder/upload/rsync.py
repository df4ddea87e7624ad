"""A folder on this machine or on another, by rsync."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from site_builder.build.output import ARRIVING
from site_builder.content.folder import UPLOAD_MARK
from site_builder.upload.destination import Destination, Sent, Shipment, Site
from site_builder.upload.mark import top_names
from site_builder.upload.parcel import WELL_KNOWN
from site_builder.upload.progress import Show
from site_builder.upload.tool import Tool, ToolFailed

_SOURCE = "install it with your package manager, as in `apt install rsync` or `brew install rsync`"
_DRIVE = re.compile(r"([A-Za-z]):[\\/]")
# macOS's openrsync lists a size of 0 as blanks.
_LISTED = re.compile(r"^[-a-z][-rwxsStT]{9} +\S* +[\d/]{10} [\d:]{8} (?!\.$)(.+)", re.M)
_SOME_FILE_FAILED = 23  # rsync's exit status
_NO_SUCH_FOLDER = re.compile(r"No such file or directory|\(2\)")  # 2 is ENOENT in any language
_ITEM = re.compile(r"[<>ch.][fdLDS]\S* ")  # how --itemize-changes starts a line
# A redaction can leave a file its size, and a fresh checkout gives every file a new time.
_COMPARING = ("--recursive", "--checksum", "--itemize-changes")
# Whatever the umask on either machine, the web server can read the site.
_READABLE = ("--perms", "--chmod=a+rX,o-w")


def is_remote(target: str) -> bool:
    """rsync's own rule, a colon before any slash; but on Windows a drive is no host."""
    return ":" in target.partition("/")[0] and not (os.name == "nt" and _DRIVE.match(target))


def as_rsync_spells(path: str) -> str:
    """An absolute path. rsync on Windows would take its drive for a host."""
    if drive := _DRIVE.match(path):
        return f"/proc/cygdrive/{drive[1].lower()}/{path[drive.end() :]}".replace("\\", "/")
    return path


def _pattern(path: str) -> str:
    """A pattern for this path and no other. A line break would end the rule."""
    literal = re.sub(r"[*?[\\]", r"[\\\g<0>]", path)
    return "/" + re.sub(r"[\r\n]", "[^ -~]", literal)


def _hiding(paths: Iterable[str], below: str = "") -> list[str]:
    """Rules by which rsync takes these files for absent: it sends none, and may delete a copy."""
    return [f"H {_pattern(path[len(below) :])}" for path in paths if path.startswith(below)]


class _Count:
    """Of the files that rsync reports. The mark is not counted here."""

    def __init__(self, show: Show) -> None:
        self.written = self.deleted = 0
        self._show = show

    def read(self, line: str) -> str:
        if line.startswith("*deleting"):
            self.deleted += not line.endswith("/")
        elif _ITEM.match(line):
            self.written += line[0] in "<>" and not line.endswith(f" {UPLOAD_MARK}")
        else:
            return line
        self._show(f"{self.written:,} files sent, {self.deleted:,} deleted")
        return ""


class Rsync(Destination):
    """HOST:PATH."""

    def __init__(self, typed: str, site: Site) -> None:
        super().__init__(Tool("rsync", _SOURCE, typed), typed, site)
        # "host:" is the home folder, and "host:/" would be the root.
        self._target = f"{typed}./" if typed.endswith(":") else f"{typed.rstrip('/')}/"
        self._is_new = False

    def _list(self) -> set[str]:
        try:
            return set(_LISTED.findall(self._tool.output("--list-only", "--", self._target)))
        except ToolFailed as failure:
            if failure.status != _SOME_FILE_FAILED or not _NO_SUCH_FOLDER.search(failure.output):
                raise
        self._is_new = True
        return set()

    def _read(self, name: str) -> str:
        with TemporaryDirectory() as folder:
            self._tool.output("--", self._target + name, f"{as_rsync_spells(folder)}/")
            return Path(folder, name).read_text("utf-8", "replace")

    def _send(self, shipment: Shipment, show: Show) -> Sent:
        parcel, count = shipment.parcel, _Count(show)

        def run(sources: list[str], *options: str, rules: Iterable[str], into: str = "") -> None:
            merged = shipment.file_with("rules", "".join(f"{rule}\n" for rule in rules))
            options += (*_COMPARING, "--filter", f"merge {as_rsync_spells(merged)}")
            paths = (*map(as_rsync_spells, sources), self._target + into)
            self._tool.follow(*options, "--", *paths, read=count.read)

        # Sources are named one by one, so that a destination keeps its own permissions.
        marks = shipment.folder_with(shipment.opening_mark)
        (marks / ARRIVING).mkdir()
        names = [""] if self._is_new else [UPLOAD_MARK, ARRIVING]
        run([f"{marks}/{name}" for name in names], *_READABLE, rules=())
        (marks / ARRIVING).rmdir()

        # Files grow in a folder of ours, so that a kill leaves none among the host's own.
        tops = top_names(parcel.files)
        sources = [f"{parcel.folder}/{name}" for name in sorted(tops - {WELL_KNOWN})]
        options = (*_READABLE, "--delete-after", f"--temp-dir={ARRIVING}")
        run(sources, *options, rules=_hiding(parcel.left_behind))

        # R lets rsync delete a name, and P protects all the others.
        gone = map(_pattern, shipment.retired | {ARRIVING})
        rules = [*(f"R {name}{below}" for name in gone for below in ("", "/**")), "P *"]
        run([f"{shipment.folder_with(shipment.mark)}/"], "--delete-before", rules=rules)

        if WELL_KNOWN in tops:  # on the host it may be a link, which rsync would else replace
            below = f"{WELL_KNOWN}/"
            hidden = _hiding(parcel.left_behind, below)
            run([f"{parcel.folder}/{below}"], *_READABLE, rules=hidden, into=below)
        return Sent(count.written + shipment.changes_mark, count.deleted)


class LocalFolder(Rsync):
    def __init__(self, typed: str, site: Site) -> None:
        super().__init__(typed, site)
        self._path = os.path.abspath(os.path.expanduser(typed))
        self._target = f"{as_rsync_spells(self._path).rstrip('/')}/"
        self._refuse_own_folder(self._path)

    def _list(self) -> set[str]:
        return set(os.listdir(self._path)) if os.path.lexists(self._path) else set()

    def _read(self, name: str) -> str:
        return Path(self._path, name).read_text("utf-8", "replace")

    def _send(self, shipment: Shipment, show: Show) -> Sent:
        os.makedirs(self._path, exist_ok=True)
        return super()._send(shipment, show)
