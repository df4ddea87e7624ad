"""Which files of the output folder an upload sends, and which it leaves behind."""

import os
from collections.abc import Collection
from typing import NamedTuple

from site_builder.problems import fail
from site_builder.render.advance_copy import is_advance_copy

WELL_KNOWN = ".well-known"
# The host reads these. An upload takes them along but never deletes them: the host may have
# written them, and another copy of the site's folder may not have them.
HOSTS_OWN = frozenset({"CNAME", ".nojekyll", ".htaccess", "_headers", "_redirects", WELL_KNOWN})


class Parcel(NamedTuple):
    """Paths are relative to `folder`, with slashes."""

    folder: str
    files: list[str]
    left_behind: list[str]  # a folder stands for all that it holds


def pack(folder: str, built: Collection[str]) -> Parcel:
    """`built` are the files that the build wrote. No symbolic link is followed or sent."""
    parcel = Parcel(os.path.abspath(folder), [], [])
    unmet, built_folders = set(built), folders_of(built)
    unread = [""]
    while unread:
        below = unread.pop()
        for entry in list(os.scandir(os.path.join(folder, below))):
            path = below + entry.name
            is_file = entry.is_file(follow_symlinks=False)
            is_well_known = f"{path}/".startswith(f"{WELL_KNOWN}/")
            if is_file and path in unmet:
                unmet.remove(path)
                parcel.files.append(path)
            elif entry.is_dir(follow_symlinks=False) and (path in built_folders or is_well_known):
                unread.append(f"{path}/")
            elif is_file and _is_for_the_host(path) and not is_advance_copy(entry.path):
                parcel.files.append(path)
            elif path != ".git" and not path.startswith(".review-digest-"):
                parcel.left_behind.append(path)
    if unmet:  # the upload would delete these from the destination
        cause = "this file of the site is gone, or lies behind a symbolic link"
        remedy = "delete any such link, and run this again"
        raise fail("upload", cause, remedy, os.path.join(folder, min(unmet)))
    parcel.files.sort()
    parcel.left_behind.sort()
    return parcel


def _is_for_the_host(file: str) -> bool:
    return file.startswith(f"{WELL_KNOWN}/") or file in HOSTS_OWN - {WELL_KNOWN}


def folders_of(paths: Collection[str]) -> set[str]:
    folders = set()
    for path in paths:
        while (path := path.rpartition("/")[0]) and path not in folders:
            folders.add(path)
    return folders
