"""A branch of a git repository, as one commit without a past.

The work is done in a repository of our own in the cache, so the editor's is never touched. That
repository has no remote, and so stores no address. It keeps the last upload's files, which spares
the next upload from fetching them.
"""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from site_builder.digests import digest
from site_builder.upload.destination import Destination, Sent, Site
from site_builder.upload.progress import Show
from site_builder.upload.tool import Tool

PREFIX = "git+"
_SOURCE = "get it from https://git-scm.com/downloads, or with your package manager"
_LAST = "refs/heads/last"  # in our repository, the commit that the destination has
_COUNTING = re.compile(r"[\w :]+: +\d")  # a line of git's progress
_WITH_PASSWORD = re.compile(r"https?://[^/@]*:[^/]*@")
_AUTHOR = {"NAME": "Review Digest", "EMAIL": "review-digest@site.invalid"}
# Whatever the editor's git settings say, files are committed byte for byte.
_AS_THEY_ARE = "* -text -filter -ident -working-tree-encoding\n"


def url_and_branch(typed: str) -> tuple[str, str]:
    url, mark, branch = typed[len(PREFIX) :].rpartition("#")
    return (url, branch) if mark else (branch, "gh-pages")


class Git(Destination):
    def __init__(self, typed: str, site: Site) -> None:
        super().__init__(Tool("git", _SOURCE, typed), typed, site)
        self._url, branch = url_and_branch(typed)
        self._branch = f"refs/heads/{branch}"
        self._kept = site.cache.path(f"git-{digest(os.fsencode(self._out))[:8].hex()}")
        # The repository has this name while it is in use. After a kill it may hold locks and half
        # a fetch, so one that is found under this name is deleted.
        self._repository = f"{self._kept}-in-use"
        self._tip = ""  # the commit that the branch has
        self._env = {"GIT_DIR": self._repository, "GIT_INDEX_FILE": f"{self._repository}/index"}
        for role in ("AUTHOR", "COMMITTER"):
            self._env |= {f"GIT_{role}_{key}": value for key, value in _AUTHOR.items()}
        self._settings = ["-c", "gc.autoDetach=false", "-c", "core.fsmonitor=false"]
        if _WITH_PASSWORD.match(self._url):  # git would hand it to a helper, which would store it
            self._settings += ["-c", "credential.helper="]

    def _git(self, *arguments: str) -> str:
        return self._tool.output(*self._settings, *arguments, env=self._env).strip()

    def _list(self) -> set[str]:
        self._site.cache.create()
        shutil.rmtree(self._repository, ignore_errors=True)
        with suppress(FileNotFoundError):
            os.rename(self._kept, self._repository)
        self._git("init", "--quiet", "--bare", "--template=")
        Path(self._repository, "info").mkdir(exist_ok=True)
        Path(self._repository, "info", "attributes").write_text(_AS_THEY_ARE)
        names, self._tip = "", ""
        if self._branch in self._git("ls-remote", "--", self._url, self._branch).split():
            # A push sends only the changed files if the repository is shallow, as this makes it.
            self._git(
                "fetch", "--depth=1", "--no-tags", "--", self._url, f"+{self._branch}:{_LAST}"
            )
            Path(self._repository, "FETCH_HEAD").unlink(missing_ok=True)  # it has the address
            self._tip = self._git("rev-parse", _LAST)
            names = self._git("ls-tree", "--name-only", "-z", self._tip)
        os.rename(self._repository, self._kept)
        return set(filter(None, names.split("\0")))

    def _send(self, mark: Path, present: set[str], show: Show) -> Sent:
        os.rename(self._kept, self._repository)
        tree = self._tree(mark)
        if self._tip:
            changes = self._git("diff-tree", "-r", "--name-status", self._tip, tree).splitlines()
        else:
            changes = self._git("ls-tree", "-r", tree).splitlines()
        if changes or "\nparent " in self._git("cat-file", "commit", self._tip):
            self._push(self._git("commit-tree", "-m", "Publish the site", tree), show)
        os.rename(self._repository, self._kept)
        deleted = sum(line.startswith("D") for line in changes)
        return Sent(len(changes) - deleted, deleted)

    def _tree(self, mark: Path) -> str:
        # The index is made anew, as git takes a file with its old size and time for unchanged.
        Path(self._repository, "index").unlink(missing_ok=True)
        everything = ("add", "--all", "--force", "--", ".")
        self._git("-C", self._out, "--work-tree=.", *everything, ":!.review-digest-*")
        mark.with_name(".nojekyll").touch()  # or GitHub Pages would run the site through Jekyll
        self._git("-C", str(mark.parent), "--work-tree=.", "add", "--force", mark.name, ".nojekyll")
        return self._git("write-tree")

    def _push(self, commit: str, show: Show) -> None:
        def read(line: str) -> str:
            if not _COUNTING.match(line):
                return line
            show(self._tool.without_credentials(line))
            return ""

        # The lease refuses a branch that someone has changed since it was examined.
        push = ("push", "--progress", f"--force-with-lease={self._branch}:{self._tip}")
        target = ("--", self._url, f"{commit}:{self._branch}")
        self._tool.follow(*self._settings, *push, *target, read=read, env=self._env)
        self._git("update-ref", _LAST, commit)
        self._git("prune")
        self._git("gc", "--auto", "--quiet", "--prune=now")
