"""Follows the content folder: at once where the system reports an edit, and else by looking.

No event tells of an edit made through a link, in a folder that was replaced or on some mounts. So
the whole folder is also swept now and then, less often the longer that takes.
"""

import os
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress

import watchfiles
from msgspec.structs import replace

from site_builder import files
from site_builder.content.folder import Folder, builtin_theme_folders, scan

_QUIET_MS = 30  # saves that follow each other this closely make one rebuild
_TICK = 0.5  # seconds
# The share of a core that sweeps may take.
_SHARE, _SHARE_WHEN_POLLING = 0.01, 0.1


def follow(
    content: str,
    stop: threading.Event,
    *,
    poll: bool,
    refresh: Callable[[Collection[str]], bool],
    rest: Callable[[], object],
) -> None:
    """Calls `refresh` with the paths that changed, or with none to sweep; and `rest` when quiet."""
    share = _SHARE_WHEN_POLLING if poll else _SHARE
    while not stop.is_set():
        due = 0.0  # the first sweep is for edits made before the watch began
        for paths in _ticks(stop) if poll else _events(content, stop):
            if paths:
                due = 0.0 if refresh(paths) else due
                continue
            if time.monotonic() >= due:
                start = time.thread_time()
                if refresh(()):
                    break  # the watch missed it, and may be on a folder that is gone
                due = time.monotonic() + (time.thread_time() - start) / share
            rest()


def _ticks(stop: threading.Event) -> Iterator[set[str]]:
    while not stop.wait(_TICK):
        yield set()


def _events(content: str, stop: threading.Event) -> Iterator[set[str]]:
    rounds = watchfiles.watch(
        os.path.abspath(content),
        *builtin_theme_folders(),
        watch_filter=None,
        step=_QUIET_MS,
        stop_event=stop,
        rust_timeout=int(_TICK * 1000),
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    with suppress(OSError, RuntimeError):  # the folder is gone, or the system is out of watches
        for changes in rounds:
            yield {path for _, path in changes}
    yield from _ticks(stop)


def rescan(content: str, before: Folder | None, changed: Collection[str]) -> Folder:
    """The folder as it is now. If only known records were saved, no other file is looked at."""
    if before is None or not changed:
        return scan(content)
    root = os.path.abspath(content) + os.sep
    paths = {os.path.join(content, path.removeprefix(root)) for path in changed}
    saved = {index: source for index, source in enumerate(before.records) if source.path in paths}
    others = paths - {source.path for source in saved.values()}
    if not saved or any(_is_lasting(path) for path in others):
        return scan(content)
    records = list(before.records)
    try:
        for index, source in saved.items():
            records[index] = files.source(source.path, source.name, os.stat(source.path))
    except OSError:
        return scan(content)
    return replace(before, records=records)


def _is_lasting(path: str) -> bool:
    """False for a text editor's temporary file. The next sweep mends a wrong guess."""
    name = os.path.basename(path)
    return not name.startswith(".") and not name.endswith("~") and os.path.lexists(path)
