"""One process at a time in a folder. The system frees a lock when its holder dies."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress


@contextmanager
def locked(folder: str, lock_file: Callable[[], str]) -> Iterator[None]:
    """Makes the folder and waits for its turn. `lock_file` is for where folders cannot lock."""
    with ExitStack() as stack:
        if not _lock_itself(folder, stack):
            from filelock import FileLock

            stack.enter_context(FileLock(lock_file()))
        yield


def _lock_itself(folder: str, stack: ExitStack) -> bool:
    """Whether it locked the folder itself. That leaves no file, and holds between users too."""
    if sys.platform == "win32":
        os.makedirs(folder, exist_ok=True)
        return False
    import fcntl

    while True:
        os.makedirs(folder, exist_ok=True)
        with suppress(FileNotFoundError):  # the process that we waited for removed it
            handle = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, handle)
            try:
                fcntl.flock(handle, fcntl.LOCK_EX)
            except OSError:  # as on NFS
                return False
            if os.path.samestat(os.fstat(handle), os.stat(folder)):
                return True
