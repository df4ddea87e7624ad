"""A bucket, or anything else that rclone reaches."""

import re
import sys
from contextlib import suppress
from getpass import getpass
from typing import Any

import orjson

from site_builder.problems import fail
from site_builder.upload.destination import Destination, Sent, Shipment, Site
from site_builder.upload.mark import Mark
from site_builder.upload.parcel import folders_of
from site_builder.upload.progress import Show
from site_builder.upload.tool import Tool, ToolFailed

PREFIX = "rclone:"
_SOURCE = "get it from https://rclone.org/install/, and name your storage with `rclone config`"
_NOT_FOUND = 3  # rclone's exit status for a folder or bucket that does not exist
_NO_LONG_WAIT = ("--retries", "1", "--low-level-retries", "2")
_PROGRESS = ("--use-json-log", "--stats", "1s", "--stats-log-level", "NOTICE")
_PASSWORD = "RCLONE_CONFIG_PASS"
_SECOND = 10**9  # in the unit of a storage's "Precision"


class Rclone(Destination):
    def __init__(self, typed: str, site: Site) -> None:
        super().__init__(Tool("rclone", _SOURCE, typed), typed, site)
        self._target = typed[len(PREFIX) :]
        self._storage: dict[str, Any] = {}  # what `backend features` says of it
        self._tool.env["RCLONE_ASK_PASSWORD"] = "false"  # nobody would see the question

    def _rclone(self, *arguments: str) -> str:
        return self._tool.output(*arguments, "--", self._target)

    def _features(self) -> str:
        """The first call also finds out whether rclone's settings need a password."""
        try:
            return self._rclone("backend", "features", *_NO_LONG_WAIT)
        except ToolFailed as failure:
            if _PASSWORD not in failure.output:
                raise
        if _PASSWORD in self._tool.env or not (sys.stdin and sys.stdin.isatty()):
            cause = "rclone's configuration is encrypted, and its password is missing or wrong"
            remedy = f"type it at a terminal, or set {_PASSWORD} or RCLONE_PASSWORD_COMMAND"
            raise fail("upload", cause, remedy)
        self._tool.env[_PASSWORD] = ""
        with suppress(EOFError):
            self._tool.env[_PASSWORD] = getpass("The password of rclone's configuration: ")
        return self._features()

    def _list(self) -> set[str]:
        self._storage = orjson.loads(self._features())
        if self._storage["Features"].get("IsLocal"):
            self._refuse_own_folder(self._storage["Root"])
        try:
            names = self._rclone("lsf", *_NO_LONG_WAIT)
        except ToolFailed as failure:
            if failure.status == _NOT_FOUND:
                return set()
            raise
        return {name.removesuffix("/") for name in _lines(names)}

    def _read(self, name: str) -> str:
        return self._tool.output("cat", "--", f"{self._target.rstrip('/')}/{name}")

    def _send(self, shipment: Shipment, show: Show) -> Sent:
        mark, opening_mark = shipment.mark, shipment.opening_mark
        if opening_mark != shipment.found_mark:
            self._send_mark(shipment, opening_mark)
        written = self._send_files(shipment, show)
        deleted = self._delete_old_files(shipment)
        # Where letter case makes no difference, deleting Logo.svg has deleted the new logo.svg.
        if {path.lower() for path in deleted} & {path.lower() for path in shipment.parcel.files}:
            self._send_files(shipment, show)
        if mark != opening_mark:
            self._send_mark(shipment, mark)
        return Sent(written + shipment.changes_mark, len(deleted))

    def _send_mark(self, shipment: Shipment, mark: Mark) -> None:
        """In a folder: to copy a single file, rclone first tries to create the bucket."""
        folder = str(shipment.folder_with(mark))
        self._tool.output("copy", "--ignore-times", "--", folder, self._target)

    def _comparison(self) -> list[str]:
        """By checksum, or else by time. Sizes alone would miss "91%" corrected to "19%"."""
        if self._storage.get("Hashes"):
            return ["--checksum"]
        return ["--ignore-times"] if self._storage["Precision"] > _SECOND else []

    def _send_files(self, shipment: Shipment, show: Show) -> int:
        stats: dict[str, int] = {}

        def read(line: str) -> str:
            try:
                entry = orjson.loads(line)
            except orjson.JSONDecodeError:
                return line
            if "stats" not in entry:
                return str(entry.get("msg", "")).strip()
            stats.update(entry["stats"])
            show(f"{stats['transfers']:,} of {stats['totalTransfers']:,} files sent")
            return ""

        wanted = shipment.file_with("wanted", "\n".join(shipment.parcel.files))
        options = ("--fast-list", "--files-from-raw", wanted, *self._comparison(), *_PROGRESS)
        self._tool.follow("copy", *options, "--", shipment.parcel.folder, self._target, read=read)
        return stats.get("transfers", 0)

    def _delete_old_files(self, shipment: Shipment) -> set[str]:
        """`rclone sync` cannot do this: it never deletes a file that it is told not to send."""
        names = (re.sub(r"[][*?{}\\]", r"\\\g<0>", name) for name in shipment.opening_mark.names)
        rules = "".join(f"+ /{name}\n+ /{name}/**\n" for name in names) + "- **\n"
        owned = ("--filter-from", shipment.file_with("owned", rules))
        listed = _lines(self._rclone("lsf", "--recursive", "--fast-list", *owned))
        folders = {path for path in listed if path.endswith("/")}
        old = listed.difference(folders, shipment.parcel.files)
        if old:
            files = shipment.file_with("old", "\n".join(old))
            self._rclone("delete", "--fast-list", "--files-from-raw", files)
        # Even an empty folder has the id of a held paper for its name.
        in_use = {f"{folder}/" for folder in folders_of(shipment.parcel.files)}
        if folders - in_use and self._storage["Features"].get("CanHaveEmptyDirectories"):
            self._rclone("rmdirs", "--leave-root", *owned)
        return old


def _lines(text: str) -> set[str]:
    """`str.splitlines` would also split at characters that a name may hold."""
    return set(text.split("\n")) - {""}
