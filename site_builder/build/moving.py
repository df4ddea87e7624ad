"""Brings staged files to the output folder with the group and the ACL that it gives new files."""

import os
import shutil
import sys
from contextlib import suppress


def move_as_if_made_there(source: str, target: str) -> None:
    """Renames if that gives the same permissions, and else copies: a renamed file keeps its own."""
    os.mkdir(target)
    if _inherit_alike(source, target):
        with suppress(OSError):  # another file system
            os.replace(source, target)
            return
    try:
        _copy_contents(source, target)
    except OSError as error:  # the error names the source, but it is the target's disk that is full
        raise OSError(error.errno, error.strerror, os.path.dirname(target)) from error


def _copy_contents(source: str, target: str) -> None:
    """Not shutil.copytree, which copies permissions and goes on when the disk is full."""
    for entry in list(os.scandir(source)):
        there = os.path.join(target, entry.name)
        if entry.is_dir():
            os.mkdir(there)
            _copy_contents(entry.path, there)
        else:
            shutil.copyfile(entry.path, there)


def copy_file(source: str, target: str) -> None:
    os.makedirs(os.path.dirname(target), exist_ok=True)
    shutil.copyfile(source, target)


def _inherit_alike(one: str, other: str) -> bool:
    # Python cannot read an ACL on Windows, where the cache has one for its owner alone.
    return sys.platform != "win32" and _inheritance(one) == _inheritance(other)


def _inheritance(folder: str) -> tuple[int, int, bytes]:
    status, acl = os.stat(folder), b""
    if sys.platform == "linux":
        with suppress(OSError):  # it has none
            acl = os.getxattr(folder, "system.posix_acl_default")
    return status.st_gid, status.st_mode, acl
