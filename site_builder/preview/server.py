"""The preview's server, with live reload.

livereload supplies the browser's script and the socket. Its own watcher polls, builds once for
each changed file and blocks requests, so watchfiles watches instead, in a thread.
"""

import asyncio
import errno
import signal
import socket
import threading
from contextlib import suppress
from typing import Any

from tornado import httpserver, netutil, web

from site_builder.preview import watch
from site_builder.preview.desk import handlers, view
from site_builder.preview.desk.guard import Guard, is_loopback
from site_builder.preview.live import Live, ReloadScript, ReloadSocket
from site_builder.preview.site import Preview
from site_builder.preview.site_files import SiteFiles
from site_builder.problems import fail

_NO_DESK = (
    "There is no desk, and no draft or waiting review, as other machines can reach this address."
)


def _listen(host: str, port: int) -> list[socket.socket]:
    try:
        return netutil.bind_sockets(port, host)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise fail("port", f"port {port} is busy", "choose another with --port") from error
        cause = f"cannot listen on {host}:{port} ({error.strerror})"
        raise fail("port", cause, "check --host and --port") from error


async def run(
    content: str, host: str, port: int, base_url: str | None, poll: bool, stop: threading.Event
) -> None:
    sockets = _listen(host, port)
    port = sockets[0].getsockname()[1]
    origin = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    is_private = all(is_loopback(listener.getsockname()[0]) for listener in sockets)
    live = Live(Preview(content, origin, base_url, is_private=is_private))
    guard = Guard(host) if is_private else None
    routes: list[Any] = [
        (r"/livereload", ReloadSocket, {"live": live}),
        (r"/livereload\.js", ReloadScript),
        *(handlers.routes(live, guard) if guard else ()),
        (r".*", SiteFiles, {"live": live, "desk": guard}),
    ]
    # asyncio would hold Ctrl-C back until the first build is done.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    live.refresh(verb="Read")
    live.finish()
    application = web.Application(routes, log_function=lambda _: None)
    httpserver.HTTPServer(application, xheaders=True).add_sockets(sockets)
    # From here a KeyboardInterrupt could land inside the loop's own code, and lose a task.
    with suppress(NotImplementedError):  # as on Windows
        asyncio.get_running_loop().add_signal_handler(signal.SIGINT, stop.set)
    print(f"Preview at {origin}{live.preview.sub_path} (Ctrl-C stops it)")
    print(f"The desk is at {origin}{view.ADDRESS}" if guard else _NO_DESK)
    try:
        await asyncio.to_thread(
            watch.follow, content, stop, poll=poll, refresh=live.refresh, rest=live.finish
        )
    finally:
        stop.set()
