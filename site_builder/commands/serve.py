"""`serve`: preview the site."""

import asyncio
import threading
from contextlib import suppress

from site_builder.content.folder import require_folder
from site_builder.preview import server


def serve(content: str, host: str, port: int, base_url: str | None) -> int:
    require_folder(content)
    stop = threading.Event()
    with suppress(KeyboardInterrupt):
        asyncio.run(server.run(content, host, port, base_url, stop))
    stop.set()
    return 0
