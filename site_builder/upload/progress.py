"""Shows how far an upload is: in place on a terminal, and now and then in a log."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SECONDS_IN_A_LOG = 5  # between two reports


@contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """Gives the function that takes the latest state, in words."""
    from tqdm import tqdm  # slow to import, and a `publish` may upload nothing

    is_terminal = sys.stderr.isatty()
    with tqdm(
        bar_format="{desc} [{elapsed}]",
        leave=not is_terminal,
        delay=0.3 if is_terminal else _SECONDS_IN_A_LOG,
        mininterval=0.1 if is_terminal else _SECONDS_IN_A_LOG,
        miniters=1,
    ) as line:

        def show(state: str) -> None:
            line.set_description_str(state, refresh=False)
            line.update()

        yield show
