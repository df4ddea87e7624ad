"""One `publish --to`: the refusals before its edition, and the upload after its build."""

import sys
from collections.abc import Collection, Sequence
from contextlib import suppress

from site_builder.content.folder import UPLOAD_MARK
from site_builder.model.edition import Edition
from site_builder.model.settings import Settings
from site_builder.problems import fail
from site_builder.upload import destinations
from site_builder.upload.destination import Findings, Site
from site_builder.upload.mark import Mark
from site_builder.upload.ownership import Applicant, some_of
from site_builder.upload.parcel import HOSTS_OWN, pack
from site_builder.upload.tool import ToolFailed


class Delivery:
    _applicant: Applicant
    _built: Collection[str]

    def __init__(self, typed: str, site: Site, *, take_over: bool) -> None:
        self._destination = destinations.named(typed, site)
        self._out, self._take_over = site.out, take_over
        self._found: Findings | None = None

    def check(
        self, settings: Settings, earlier: Sequence[Edition], new: Edition | None, built: set[str]
    ) -> None:
        """Called when the pages are made, and neither they nor the `new` edition are saved."""
        if not settings.base_url:
            cause = "--to needs the site's address, or the upload would delete its feeds"
            raise fail("upload", cause, "set base_url in site.toml, or give --base-url")
        editions = [*earlier, new] if new else earlier
        mark = Mark.of(settings.id, editions, built)
        self._applicant, self._built = Applicant(mark, editions, is_first=not earlier), built
        with suppress(ToolFailed):  # a host that is down stops only the upload
            self._found = self._examine()

    def _examine(self) -> Findings:
        return self._destination.examine(self._applicant, take_over=self._take_over)

    def upload(self) -> None:
        parcel, mark = pack(self._out, self._built), self._applicant.mark
        print(f"Uploading {self._out} to {self._destination.name}")
        _warn("not uploaded, as no build wrote them", parcel.left_behind)
        found = self._found or self._examine()
        owned, found_mark, objections = found.standing
        if objections and found_mark:
            lost = len(found_mark.editions - mark.editions)
            print(f"Taking over: this discards {lost:,} edition{'' if lost == 1 else 's'}")
        elif objections:
            print("Taking over: the destination lists no editions to discard")
        if found_mark is None:  # so this is said once
            others = found.present - owned - mark.names - HOSTS_OWN - {UPLOAD_MARK}
            _warn("these stay at the destination, and are not the site's", others)
        sent, deleted = self._destination.upload(parcel, mark, found)
        print(f"Uploaded: {sent:,} files sent, {deleted:,} deleted")


def _warn(words: str, paths: Collection[str]) -> None:
    if paths:
        print(f"warning: {words}: {some_of(paths)}", file=sys.stderr)
