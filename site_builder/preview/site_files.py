"""Answers for the site's own files as a host would, with the preview's additions to a page."""

import asyncio
import mimetypes
import os
from html import escape
from urllib.parse import unquote

from tornado import web

from site_builder import urls
from site_builder.preview.desk.guard import Guard
from site_builder.preview.desk.view import ADDRESS
from site_builder.preview.live import SCRIPT, Live

_TYPES = {
    ".js": "text/javascript",
    ".md": "text/plain",
    ".jsonl": "text/plain",
    ".css": "text/css",
    ".gz": "application/gzip",
}
_WITH_LINKS = (".html", ".xml", ".md", ".txt", ".csv", ".jsonl", ".json")
_BLANK_PAGE = b'<!doctype html><html lang="en"><title>Preview</title><body></body></html>'
# Sticky at the page's end: always in sight, and all that it covers can be scrolled clear of it.
_ERROR_BOX = (
    '<details id="preview-error" open style="position:sticky;bottom:0;z-index:99;margin:0;border:0;'
    'padding:0 1rem;background:#962d1c;color:#fff"><summary style="padding:.6rem 0;color:inherit;'
    'font:600 14px/1.5 system-ui;cursor:pointer">The last edit did not build.</summary>'
    '<pre role="alert" tabindex="0" style="max-height:30vh;overflow:auto;margin:0;padding:0 0 1rem;'
    'border:0;background:none;font:14px/1.5 monospace;white-space:pre-wrap">{}</pre></details>'
)
_DESK_LINK = (
    "<style>#preview-desk{position:fixed;right:0;bottom:0;z-index:99}#preview-desk a{display:block;"
    "padding:.4rem .8rem;border-radius:3px 0 0;background:#17508c;color:#fff;"
    "font:600 13px/1.5 system-ui;text-decoration:none}@media print{#preview-desk{display:none}}"
    f'</style><nav id="preview-desk" aria-label="Preview"><a href="{ADDRESS}">Desk</a></nav>'
)


class SiteFiles(web.RequestHandler):
    def initialize(self, live: Live, desk: Guard | None) -> None:
        self._live, self._desk = live, desk

    async def get(self) -> None:
        live, preview = self._live, self._live.preview
        self.set_header("Cache-Control", "no-store")
        path, sub_path = unquote(self.request.path), unquote(preview.sub_path)
        address = path.removeprefix(sub_path) if path.startswith(sub_path) else None
        if address is None and path in ("/", sub_path[:-1]):
            return self.redirect(preview.sub_path)
        live.fresh.add(self.request.path)
        file = "?" if address is None else urls.file_of(address)  # no file is named "?"
        threads = live.shards if file.endswith(".js") and "search/" in file else live.pages
        run = asyncio.get_running_loop().run_in_executor
        data, error, is_for_sending = await run(threads, preview.get, file)
        if error and not preview.is_private:  # an error can name a held paper, or quote a draft
            error = "The preview's terminal says why."
        if is_for_sending:
            self.set_status(409 if data is None else 200)
            self.set_header("Content-Type", content_type("why.txt" if data is None else file))
            return self.write(data or f"This newsletter cannot be sent yet.\n\n{error}")
        if data is None:
            is_page = address is not None and await run(live.pages, preview.has_page, f"{address}/")
            if is_page:
                query = f"?{self.request.query}" if self.request.query else ""
                return self.redirect(f"{preview.sub_path}{address}/{query}")
            self.set_status(500 if error else 404)
            file = urls.NOT_FOUND
            data = (await run(live.pages, preview.get, file)).data or _BLANK_PAGE
        if file.endswith(_WITH_LINKS):
            data = self._as_reached(data)
        if file.endswith(".html"):
            page, end, rest = data.partition(b"</body>")
            data = page + self._additions(error).encode() + end + rest
        self.set_header("Content-Type", content_type(file))
        self.write(data)
        return None

    head = get

    def _as_reached(self, data: bytes) -> bytes:
        """Points absolute links at the address that the browser used, such as a mapped port."""
        listening = f"{self._live.preview.origin}/"
        reached = urls.base_url(f"{self.request.protocol}://{self.request.host}") or listening
        return data.replace(listening.encode(), reached.encode())

    def _additions(self, error: str) -> str:
        if error:
            return _ERROR_BOX.format(escape(error)) + SCRIPT
        has_desk = self._desk and self._desk.is_local(self.request.headers)
        return (_DESK_LINK if has_desk else "") + SCRIPT


def content_type(file: str) -> str:
    kind = _TYPES.get(os.path.splitext(file)[1]) or mimetypes.guess_type(file)[0]
    kind = kind or "application/octet-stream"
    return f"{kind}; charset=utf-8" if kind.startswith("text/") else kind
