"""A bucket, or anything else that rclone reaches."""

from pathlib import Path
from typing import Any

import orjson

from site_builder.content.folder import MANIFEST, UPLOAD_MARK
from site_builder.upload.destination import Destination, Sent, Site
from site_builder.upload.progress import Show
from site_builder.upload.tool import Tool, ToolFailed

PREFIX = "rclone:"
_SOURCE = "get it from https://rclone.org/install/, and name your storage with `rclone config`"
_NOT_FOUND = 3  # rclone's exit status for a folder or bucket that does not exist
_NO_LONG_WAIT = ("--retries", "1", "--low-level-retries", "2")
_OPTIONS = (
    *("--delete-after", "--fast-list", "--copy-links"),
    *("--exclude", "/.review-digest-*", "--exclude", "/.git/**"),
    *("--use-json-log", "--stats", "1s", "--stats-log-level", "NOTICE"),
)


class Rclone(Destination):
    def __init__(self, typed: str, site: Site) -> None:
        super().__init__(Tool("rclone", _SOURCE, typed), typed, site)
        self._target = typed[len(PREFIX) :]

    def _list(self) -> set[str]:
        try:
            names = self._tool.output("lsf", *_NO_LONG_WAIT, "--", self._target)
        except ToolFailed as failure:
            if failure.status == _NOT_FOUND:
                return set()
            raise
        return {name.removesuffix("/") for name in names.splitlines()}

    def _comparison(self) -> list[str]:
        """By checksum if the storage has one. If not, that flag would compare sizes alone."""
        features = orjson.loads(self._tool.output("backend", "features", "--", self._target))
        return ["--checksum"] if features.get("Hashes") else []

    def _send(self, mark: Path, present: set[str], show: Show) -> Sent:
        tool, target = self._tool, self._target
        if UPLOAD_MARK not in present:
            tool.output("copy", "--", str(mark), target)
        stats: dict[str, Any] = {}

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

        tool.follow("sync", *_OPTIONS, *self._comparison(), "--", self._out, target, read=read)
        if MANIFEST in present:  # from a copy made by hand; it may name papers that are held since
            tool.output("delete", "--max-depth", "1", "--include", MANIFEST, "--", target)
        return Sent(stats.get("transfers", 0), stats.get("deletes", 0))
