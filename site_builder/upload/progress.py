"""Shows how far an upload is: in place on a terminal, and now and then in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

SECONDS_BETWEEN_LINES = 5.0  # in a log
Show = Callable[[str], None]  # takes the latest state, in words


@contextmanager
def progress() -> Iterator[Show]:
    if not sys.stderr.isatty():
        yield _to_a_log()
        return
    from tqdm import tqdm  # slow to import, and a `publish` may upload nothing

    with tqdm(
        desc="Comparing files", bar_format="{desc} [{elapsed}]", leave=False, miniters=1
    ) as line:

        def show(state: str) -> None:
            line.set_description_str(state, refresh=False)
            line.update()

        yield show


def _to_a_log() -> Show:
    last = time.monotonic()

    def show(state: str) -> None:
        nonlocal last
        if time.monotonic() - last >= SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            print(state, file=sys.stderr)

    return show
