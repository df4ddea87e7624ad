"""The preview's server, with live reload.

livereload supplies the browser's script and the socket. Its own watcher polls, builds once for
each changed file and blocks requests, so watchfiles watches instead, in a thread.
"""

import asyncio
import errno
import mimetypes
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from html import escape
from types import SimpleNamespace
from typing import Any
from urllib.parse import unquote, urlsplit

import orjson
import watchfiles
from livereload.handlers import LiveReloadHandler, LiveReloadJSHandler
from tornado import httpserver, netutil, web

from site_builder import urls
from site_builder.content.folder import builtin_theme_folders
from site_builder.preview.site import Preview
from site_builder.problems import fail

_QUIET_MS = 50  # saves that follow each other this closely make one rebuild
_TYPES = {".js": "text/javascript", ".md": "text/plain", ".jsonl": "text/plain", ".css": "text/css"}
_BLANK_PAGE = b'<!doctype html><html lang="en"><title>Preview</title><body></body></html>'
_ERROR_BOX = (
    '<pre id="preview-error" role="alert" style="position:fixed;inset:0 0 auto;z-index:9;margin:0;'
    "max-height:60vh;overflow:auto;padding:1rem;border:0;background:#962d1c;color:#fff;"
    'font:14px/1.5 monospace;white-space:pre-wrap">The last edit did not build.\n\n{}</pre>'
)


class _State:
    def __init__(self, preview: Preview, port: int) -> None:
        self.preview = preview
        self.port = port
        self.fresh: set[str] = set()  # the pages that were sent since the last rebuild
        # Search shards take long to make, and must not hold up a page.
        self.pages, self.shards = ThreadPoolExecutor(2), ThreadPoolExecutor(1)


class _Reload(LiveReloadHandler):  # type: ignore[misc]
    """Also reloads a page that was sent before a rebuild and connects after it."""

    def initialize(self, state: _State) -> None:
        self._state = state

    def on_message(self, message: str) -> None:
        super().on_message(message)
        url = orjson.loads(message).get("url")
        if url and urlsplit(url).path not in self._state.fresh:
            self.send_message({"command": "reload", "path": "*"})


class _Files(web.RequestHandler):
    def initialize(self, state: _State) -> None:
        self._state = state

    async def get(self) -> None:
        state, preview = self._state, self._state.preview
        self.set_header("Cache-Control", "no-store")
        path, sub_path = unquote(self.request.path), unquote(preview.sub_path)
        address = path.removeprefix(sub_path) if path.startswith(sub_path) else None
        query = f"?{self.request.query}" if self.request.query else ""
        if address is None and path in ("/", sub_path[:-1]):
            return self.redirect(preview.sub_path)
        if address and preview.has_page(f"{address}/"):
            return self.redirect(f"{preview.sub_path}{address}/{query}")
        state.fresh.add(self.request.path)
        file = "?" if address is None else urls.file_of(address)
        threads = state.shards if file.endswith(".js") and "search/" in file else state.pages
        run = asyncio.get_running_loop().run_in_executor
        data, error = await run(threads, preview.get, file)
        if data is None:
            self.set_status(500 if error else 404)
            file = "404.html"
            data = (await run(state.pages, preview.get, file)).data or _BLANK_PAGE
        if file.endswith(".html"):
            source = f"/livereload.js?port={state.port}"
            extra = _ERROR_BOX.format(escape(error)) if error else ""
            page, end, rest = data.partition(b"</body>")
            data = page + f'{extra}<script src="{source}"></script>'.encode() + end + rest
        self.set_header("Content-Type", _content_type(file))
        self.write(data)
        return None

    head = get


def _content_type(file: str) -> str:
    kind = _TYPES.get(os.path.splitext(file)[1]) or mimetypes.guess_type(file)[0]
    kind = kind or "application/octet-stream"
    return f"{kind}; charset=utf-8" if kind.startswith("text/") else kind


def _refresh(preview: Preview, verb: str, done: Callable[[], object]) -> None:
    start, warnings = time.perf_counter(), preview.warnings
    if not preview.refresh():
        return
    done()
    sys.stderr.write(preview.error or ("" if preview.warnings == warnings else preview.warnings))
    if not preview.error:
        print(f"{verb} {preview.reviews:,} reviews in {time.perf_counter() - start:.2f} s")


def _watch(
    content: str, preview: Preview, stop: threading.Event, done: Callable[[], object]
) -> None:
    rounds = watchfiles.watch(
        content,
        *builtin_theme_folders(),
        watch_filter=None,
        step=_QUIET_MS,
        stop_event=stop,
        rust_timeout=2000,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    for number, changes in enumerate(rounds):
        # The first look is for edits made before the watch began.
        if changes or number == 0:
            _refresh(preview, "Rebuilt", done)
        else:
            with suppress(OSError):  # only the next start is slower for it
                preview.save()


async def run(
    content: str, host: str, port: int, base_url: str | None, stop: threading.Event
) -> None:
    try:
        sockets = netutil.bind_sockets(port, host)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise fail("port", f"port {port} is busy", "choose another with --port") from error
        cause = f"cannot listen on {host}:{port} ({error.strerror})"
        raise fail("port", cause, "check --host and --port") from error
    port = sockets[0].getsockname()[1]
    origin = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    state = _State(Preview(content, origin, base_url), port)
    loop = asyncio.get_running_loop()

    def reload_browsers() -> None:
        state.fresh = set()
        loop.call_soon_threadsafe(LiveReloadHandler.reload_waiters, "*")

    LiveReloadHandler.watcher = SimpleNamespace(filepath=None)  # it logs this
    routes: list[Any] = [
        (r"/livereload", _Reload, {"state": state}),
        (r"/livereload\.js", LiveReloadJSHandler),
        (r".*", _Files, {"state": state}),
    ]
    # asyncio would hold Ctrl-C back until the first build is done.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    _refresh(state.preview, "Read", lambda: None)
    httpserver.HTTPServer(web.Application(routes, log_function=lambda _: None)).add_sockets(sockets)
    # From here a KeyboardInterrupt could land inside the loop's own code, and lose a task.
    with suppress(NotImplementedError):  # as on Windows
        loop.add_signal_handler(signal.SIGINT, stop.set)
    print(f"Preview at {origin}{state.preview.sub_path} (Ctrl-C stops it)")
    try:
        await asyncio.to_thread(_watch, content, state.preview, stop, reload_browsers)
    finally:
        stop.set()
