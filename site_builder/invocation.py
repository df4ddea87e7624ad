"""The commands that messages print, spelled so that they run when they are pasted."""

import os
import shlex
import shutil
import sys
from functools import cache

_NAME = "review-digest"


@cache
def _is_on_path(path: str | None) -> bool:
    return shutil.which(_NAME, path=path) is not None


def program() -> list[str]:
    """The words that start this program. Under `make` its plain name is not on the PATH."""
    started = sys.argv[0]
    if _is_on_path(os.environ.get("PATH")):
        return [_NAME]
    if os.path.basename(started) == _NAME:
        return [started]
    if started.endswith(os.path.join("site_builder", "__main__.py")):
        return [sys.executable, "-m", "site_builder"]
    return [_NAME]


def command(*words: str, content: str = "content") -> str:
    """A command line for the shell. The content folder is named last, unless it is the default."""
    return shlex.join([*program(), *words, *([] if content == "content" else [content])])
