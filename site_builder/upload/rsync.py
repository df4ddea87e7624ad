"""A folder on this machine or on another, by rsync."""

import os
import re
from pathlib import Path

from site_builder.build.cache import is_within
from site_builder.content.folder import UPLOAD_MARK
from site_builder.problems import fail
from site_builder.upload.destination import Destination, Sent, Site
from site_builder.upload.progress import Show
from site_builder.upload.tool import Tool, ToolFailed

_SOURCE = "install it with your package manager, as in `apt install rsync` or `brew install rsync`"
_LISTED = re.compile(r"^[-a-z][-rwxsStT]{9} +\S+ +\S+ +\S+ (?!\.$)(.+)", re.M)
_NO_SUCH_FOLDER = re.compile(r"change_dir .*\(2\)")  # 2 is ENOENT, in whatever language
_ITEM = re.compile(r"[<>ch.][fdLDS]\S* ")  # how --itemize-changes starts a line
_OPTIONS = (
    *("--recursive", "--links", "--itemize-changes", "--delete-after"),
    # A redaction can leave a file its size, and a fresh checkout gives every file a new time.
    "--checksum",
    # The build's own files are not sent, and any copy of them is deleted. A .git stays as it is.
    *("--filter", f"P /{UPLOAD_MARK}", "--filter", "H /.review-digest-*", "--exclude", "/.git"),
)


def is_remote(target: str) -> bool:
    """rsync's own rule: a colon before any slash."""
    return ":" in target.partition("/")[0]


class Rsync(Destination):
    def __init__(self, typed: str, site: Site) -> None:
        super().__init__(Tool("rsync", _SOURCE, typed), typed, site)
        if is_remote(typed):
            # "host:" is the home folder, and "host:/" would be the root.
            self._target = f"{typed}./" if typed.endswith(":") else f"{typed.rstrip('/')}/"
            return
        self._target = os.path.join(os.path.abspath(os.path.expanduser(typed)), "")
        for own in (site.content, site.output.folder, site.cache.folder):
            if is_within(own, self._target) or is_within(self._target, own):
                cause = (
                    "the destination overlaps the content folder, the output folder or the cache"
                )
                raise fail("upload", cause, "name a folder of its own", typed)

    def _list(self) -> set[str]:
        try:
            return set(_LISTED.findall(self._tool.output("--list-only", "--", self._target)))
        except ToolFailed as failure:
            if _NO_SUCH_FOLDER.search(failure.output):
                return set()
            raise

    def _send(self, mark: Path, present: set[str], show: Show) -> Sent:
        if not is_remote(self._target):
            os.makedirs(self._target, exist_ok=True)
        if UPLOAD_MARK not in present:
            self._tool.output("--", str(mark), self._target)
        written = deleted = 0

        def read(line: str) -> str:
            nonlocal written, deleted
            if line.startswith("*deleting"):
                deleted += not line.endswith("/")
            elif _ITEM.match(line):
                written += line[0] in "<>"
            else:
                return line
            show(f"{written:,} files sent, {deleted:,} deleted")
            return ""

        self._tool.follow(*_OPTIONS, "--", os.path.join(self._out, ""), self._target, read=read)
        return Sent(written, deleted)
