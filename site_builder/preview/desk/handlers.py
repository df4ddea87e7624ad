"""Answers the browser at the desk's addresses: the page, its form, styles and pictures."""

import asyncio
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

import msgspec
from tornado import web

from site_builder import problems
from site_builder.content.folder import builtin_theme
from site_builder.preview.desk import paper_pages, view
from site_builder.preview.desk.actions import Change, Journal
from site_builder.preview.desk.form import BOX, Button, GetPdf, Look, Stay, Undo
from site_builder.preview.desk.guard import HEADERS, Guard, is_navigation
from site_builder.preview.live import Live
from site_builder.preview.site_files import content_type
from site_builder.store import Damaged
from site_builder.text import characters

_NOT_FROM_THE_DESK = (
    "Nothing was written, as this did not come from the desk's own page. "
    "If the preview was restarted, go back and reload."
)


def routes(live: Live, guard: Guard) -> list[Any]:
    shared = {"live": live, "guard": guard, "journal": Journal(live)}
    return [
        (view.ADDRESS, _Page, shared),
        (f"{view.ADDRESS}(static/.+|desk.css)", _Static, shared),
        (f"{view.ADDRESS}{paper_pages.PICTURE}", _Picture, shared),
        (r"(?:/.*)?/_desk/?", web.RedirectHandler, {"url": view.ADDRESS, "permanent": False}),
    ]


class _Guarded(web.RequestHandler):
    def initialize(self, live: Live, guard: Guard, journal: Journal) -> None:
        self._live, self._guard, self._journal = live, guard, journal

    def set_default_headers(self) -> None:
        for name, value in HEADERS.items():
            self.set_header(name, value)

    def prepare(self) -> None:
        if not self._guard.is_local(self.request.headers):
            self._refuse("The desk answers only at this machine's own address, such as localhost.")

    def _refuse(self, why: str) -> None:
        self.set_status(403)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        raise web.Finish(why)

    def _number(self, name: str) -> int:
        text = self.get_query_argument(name, "")[:9]
        return int(text) if text.isdecimal() else 0


class _Static(_Guarded):
    """The built-in look, whatever the theme."""

    def get(self, name: str) -> None:
        known = {source.name: Path(source.path) for source in builtin_theme()}
        known["desk.css"] = view.FOLDER / "desk.css"
        if name not in known:
            raise web.HTTPError(404)
        self.set_header("Content-Type", content_type(name))
        self.set_header("Cache-Control", "no-cache")
        self.write(known[name].read_bytes())


class _Picture(_Guarded):
    """A page of a paper. Its address holds the PDF's digest, so the browser may keep it."""

    async def get(self) -> None:
        name, digest = (self.get_query_argument(key, "") for key in ("name", "pdf"))
        preview, page = self._live.preview, self._number("page")
        if not (data := await asyncio.to_thread(paper_pages.picture, preview, name, digest, page)):
            raise web.HTTPError(404)
        self.set_header("Content-Type", "image/png")
        self.set_header("Cache-Control", "private, max-age=3600")
        self.write(data)


class _Page(_Guarded):
    def prepare(self) -> None:
        super().prepare()
        if not is_navigation(self.request.headers):
            self._refuse("The desk opens only as a page of its own.")

    async def get(self) -> None:
        done = self._number("done")
        await self._show(
            next((change for change in self._journal.changes if change.number == done), None)
        )

    async def post(self) -> None:
        given = partial(self.get_body_argument, default="")
        boxes = {
            name: characters.clean(given(name).replace("\r\n", "\n"))
            for name in self.request.body_arguments
            if name.startswith(BOX)
        }
        if not self._guard.may_write(self.request.headers, given("token")):
            typed = "\n\n".join(filter(None, boxes.values()))
            self._refuse(_NOT_FROM_THE_DESK + (f"\n\nYou had typed:\n\n{typed}" if typed else ""))
        self._journal.keep(boxes)
        try:
            button: Button = msgspec.json.decode(given("button"), type=Button)
        except msgspec.DecodeError:
            button = Look("")
        if isinstance(button, Stay):
            return self.redirect(self._query().address(), status=303)
        if isinstance(button, Look):
            query = view.Query(_day(given("since")), find=given("find"))
            return self.redirect(f"{query.address()}#reviews", status=303)
        words = [boxes.get(name, "") for name in button.boxes]
        try:
            if isinstance(button, GetPdf):
                await asyncio.to_thread(paper_pages.get_pdf, self._live.preview, button.review)
                await asyncio.to_thread(self._live.refresh)
                address = f"{self._query().address()}#{quote(button.place, safe='')}"
                return self.redirect(address, status=303)
            if isinstance(button, Undo):
                change = await asyncio.to_thread(self._journal.undo, button.change)
            else:
                change = await asyncio.to_thread(self._journal.do, button, words)
        except (problems.Failure, OSError) as error:
            found = (
                [problems.from_os_error(error)] if isinstance(error, OSError) else error.problems
            )
            self.set_status(409)
            typed = "\n\n".join(filter(None, words))
            return await self._show(None, problems.report(found, warnings=0), typed)
        place = quote(button.place, safe="")
        return self.redirect(f"{self._query().address(done=change.number)}#{place}", status=303)

    async def _show(self, done: Change | None, refusal: str = "", words: str = "") -> None:
        preview = self._live.preview
        page = partial(
            view.page,
            preview,
            self._query(),
            token=self._guard.token,
            journal=self._journal,
            done=done,
            refusal=refusal,
            words=words,
        )
        try:
            self.write(await asyncio.to_thread(page))
        except Damaged:
            await asyncio.to_thread(preview.refresh, afresh=True)
            self.write(await asyncio.to_thread(page))

    def _query(self) -> view.Query:
        given = partial(self.get_query_argument, default="")
        return view.Query(
            since=_day(given("since")),
            show=given("show"),
            find=given("find"),
            page=self._number("page"),
            charges=self._number("charges"),
            questions=self._number("questions"),
            review=given("review"),
            check=self._number("check"),
            by=given("by"),
        )


def _day(text: str) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(text)
    return None
