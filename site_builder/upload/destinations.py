"""Which kind of destination `--to` names."""

import re

from site_builder.upload import git, rclone, rsync
from site_builder.upload.destination import Destination, Site

# git's rules for a name. An "@" is refused too: it shows that the "#" was part of a password.
_BRANCH = re.compile(r"(?![-/.])(?!.*(?:\.\.|//|/\.))[^\s~^:?*\[\\@]+(?<![/.])")
_ON_A_DRIVE = re.compile(r"[A-Za-z]:\\")
_NOT_FOR_RSYNC = re.compile(r"(?!rsync:)[a-z][a-z0-9+]*://|git@|.*:.*\.git/?$", re.IGNORECASE)


def fault_of(typed: str) -> str:
    """What is wrong with the form of a destination. It may hold a password, so it is not quoted."""
    if not typed.strip():
        return "name a destination"
    if typed.startswith(git.PREFIX):
        url, branch = git.url_and_branch(typed)
        return "" if url and _BRANCH.fullmatch(branch) else "write git+URL or git+URL#BRANCH"
    if typed.startswith(rclone.PREFIX):
        is_whole = re.fullmatch(r".+:.*[^:]", typed[len(rclone.PREFIX) :])
        return "" if is_whole else "write rclone:REMOTE:PATH, as in rclone:r2:my-bucket"
    if _ON_A_DRIVE.match(typed) and rsync.is_remote(typed):
        return "this is a path on Windows; write a folder of this machine, or HOST:PATH"
    if _NOT_FOR_RSYNC.match(typed):
        return "write git+URL for a repository, or rclone:REMOTE:PATH for a bucket"
    return ""


def named(typed: str, site: Site) -> Destination:
    """Fails if the destination's tool is missing."""
    if typed.startswith(git.PREFIX):
        return git.Git(typed, site)
    if typed.startswith(rclone.PREFIX):
        return rclone.Rclone(typed, site)
    return (rsync.Rsync if rsync.is_remote(typed) else rsync.LocalFolder)(typed, site)
