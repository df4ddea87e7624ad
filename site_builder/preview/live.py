"""Keeps the site, the terminal and the open browsers in step with the content."""

import asyncio
import sys
import time
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from urllib.parse import urlsplit

import orjson
from livereload.handlers import LiveReloadHandler, LiveReloadJSHandler

from site_builder.preview.site import Preview

SCRIPT = '<script src="/livereload.js"></script>'
# The script takes its socket's address from its own. Only the browser knows a mapped port.
_OWN_ADDRESS = (
    "document.currentScript.src += `?host=${location.hostname}"
    '&port=${location.port || (location.protocol == "https:" ? 443 : 80)}`;\n'
)


class Live:
    def __init__(self, preview: Preview) -> None:
        self.preview = preview
        self.fresh: set[str] = set()  # the pages that were sent since the last rebuild
        # Search shards take long to make, and must not hold up a page.
        self.pages, self.shards = ThreadPoolExecutor(2), ThreadPoolExecutor(1)
        self._loop = asyncio.get_running_loop()
        LiveReloadHandler.watcher = SimpleNamespace(filepath=None)  # livereload's handler logs this

    def refresh(self, changed: Collection[str] = (), verb: str = "Rebuilt") -> bool:
        start, preview = time.perf_counter(), self.preview
        if not preview.refresh(changed):
            return False
        self._announce()
        if preview.plan and not preview.error:
            seconds = time.perf_counter() - start
            print(f"{verb} {len(preview.plan.catalog.every):,} reviews in {seconds:.2f} s")
        return True

    def finish(self) -> None:
        """Does the work that a refresh put off, and prints any problem that it finds."""
        preview = self.preview
        error, warnings = preview.error, preview.warnings
        preview.finish()
        if preview.error != error:
            self._announce()
        elif preview.warnings != warnings:
            sys.stderr.write(preview.warnings)

    def _announce(self) -> None:
        """Reloads every open page."""
        self.fresh = set()
        self._loop.call_soon_threadsafe(LiveReloadHandler.reload_waiters, "*")
        sys.stderr.write(self.preview.error)


class ReloadSocket(LiveReloadHandler):  # type: ignore[misc]
    """Also reloads a page that was sent before a rebuild and connects after it."""

    def initialize(self, live: Live) -> None:
        self._live = live

    def on_message(self, message: str) -> None:
        super().on_message(message)
        url = orjson.loads(message).get("url")
        if url and urlsplit(url).path not in self._live.fresh:
            self.send_message({"command": "reload", "path": "*"})


class ReloadScript(LiveReloadJSHandler):  # type: ignore[misc]
    def get(self) -> None:
        self.write(_OWN_ADDRESS)
        super().get()
