"""A branch of a git repository, as one commit without a past.

The work is done in a repository of our own in the cache, so the editor's is never touched. That
repository has no remote, and so stores no address. It keeps the last upload's files, which spares
the next upload from fetching them.
"""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from site_builder.content.folder import UPLOAD_MARK
from site_builder.digests import digest
from site_builder.upload.destination import Destination, Sent, Shipment, Site
from site_builder.upload.progress import Show
from site_builder.upload.tool import Tool

PREFIX = "git+"
_SOURCE = "get it from https://git-scm.com/downloads, or with your package manager"
_LAST = "refs/heads/last"  # in our repository, the commit that the destination has
_COUNTING = re.compile(r"[\w :]+: +\d")  # a line of git's progress
_WITH_PASSWORD = re.compile(r"https?://[^/@]*:[^/]*@")
_AUTHOR = {"NAME": "Review Digest", "EMAIL": "review-digest@site.invalid"}
# The editor's hooks and signing are meant for their own repositories.
_SETTINGS = (
    *(f"core.hooksPath={os.devnull}", "push.gpgSign=false"),
    *("gc.autoDetach=false", "core.fsmonitor=false"),
)
# Whatever the editor's git settings say, files are committed byte for byte.
_AS_THEY_ARE = "* -text -filter -ident -working-tree-encoding\n"


def url_and_branch(typed: str) -> tuple[str, str]:
    url, mark, branch = typed[len(PREFIX) :].rpartition("#")
    return (url, branch) if mark else (branch, "gh-pages")


class Git(Destination):
    _ALSO_LOST = "; the branch then loses its history"

    def __init__(self, typed: str, site: Site) -> None:
        super().__init__(Tool("git", _SOURCE, typed), typed, site)
        self._url, branch = url_and_branch(typed)
        self._branch = f"refs/heads/{branch}"
        out = os.fsencode(os.path.abspath(site.out))
        self._kept = site.cache.path(f"git-{digest(out)[:8].hex()}")
        # The repository has this name while it is in use. After a kill it may hold locks and half
        # a fetch, so one that is found under this name is deleted.
        self._repository = f"{self._kept}-in-use"
        self._tip = ""  # the commit that the branch has
        self._entries: dict[str, str] = {}  # by name, what its top holds, as `ls-tree` prints it
        self._tool.env |= {
            "GIT_DIR": self._repository,
            "GIT_INDEX_FILE": f"{self._repository}/index",
        }
        for role in ("AUTHOR", "COMMITTER"):
            self._tool.env |= {f"GIT_{role}_{key}": value for key, value in _AUTHOR.items()}
        self._settings = [word for setting in _SETTINGS for word in ("-c", setting)]
        if _WITH_PASSWORD.match(self._url):  # git would hand it to a helper, which would store it
            self._settings += ["-c", "credential.helper="]

    def _git(self, *arguments: str, given: str = "", **env: str) -> str:
        return self._tool.output(*self._settings, *arguments, given=given, env=env).rstrip("\n")

    @contextmanager
    def _in_use(self) -> Iterator[None]:
        os.rename(self._kept, self._repository)
        yield
        os.rename(self._repository, self._kept)

    def _ask_the_host(self) -> tuple[bool, str]:
        """Whether the branch exists, and which hash the repository uses.

        An empty repository shows its hash only in the protocol's greeting, which a trace has.
        """
        with TemporaryDirectory() as folder:
            trace = Path(folder, "trace")
            trace.touch()
            refs = self._git(
                "ls-remote", "--", self._url, self._branch, GIT_TRACE_PACKET=str(trace)
            )
            is_sha256 = b"object-format=sha256" in trace.read_bytes()
        return self._branch in refs.split(), "sha256" if is_sha256 else "sha1"

    def _list(self) -> set[str]:
        self._site.cache.create()
        shutil.rmtree(self._repository, ignore_errors=True)
        exists, hash_name = self._ask_the_host()
        with suppress(FileNotFoundError):
            if (b"sha256" in Path(self._kept, "config").read_bytes()) != (hash_name == "sha256"):
                shutil.rmtree(self._kept)
        os.makedirs(self._kept, exist_ok=True)
        with self._in_use():
            self._git("init", "--quiet", "--bare", "--template=", GIT_DEFAULT_HASH=hash_name)
            Path(self._repository, "info").mkdir(exist_ok=True)
            Path(self._repository, "info", "attributes").write_text(_AS_THEY_ARE)
            self._tip, self._entries = "", {}
            if exists:
                # A push sends only the changed files if the repository is shallow, as it is now.
                refspec = f"+{self._branch}:{_LAST}"
                self._git("fetch", "--depth=1", "--no-tags", "--", self._url, refspec)
                Path(self._repository, "FETCH_HEAD").unlink(missing_ok=True)  # it has the address
                self._tip = self._git("rev-parse", _LAST)
                entries = filter(None, self._git("ls-tree", "-z", self._tip).split("\0"))
                self._entries = {entry.partition("\t")[2]: entry for entry in entries}
        return set(self._entries)

    def _read(self, name: str) -> str:
        return self._git("cat-file", "blob", f"{self._tip}:{name}", GIT_DIR=self._kept)

    def _send(self, shipment: Shipment, show: Show) -> Sent:
        with self._in_use():
            tree = self._tree(shipment)
            if self._tip:
                changes = self._git("diff-tree", "-r", "--name-status", self._tip, tree)
            else:
                changes = self._git("ls-tree", "-r", tree)
            if changes or "\nparent " in self._git("cat-file", "commit", self._tip):
                self._push(self._git("commit-tree", "-m", "Publish the site", tree), show)
        deleted = sum(line.startswith("D") for line in changes.splitlines())
        return Sent(len(changes.splitlines()) - deleted, deleted)

    def _tree(self, shipment: Shipment) -> str:
        """The branch's tree without what is the site's, and then the parcel and the mark."""
        owned = shipment.opening_mark.names
        others = "".join(f"{entry}\0" for name, entry in self._entries.items() if name not in owned)
        # The index is made anew, as git takes a file with its old size and time for unchanged.
        Path(self._repository, "index").unlink(missing_ok=True)
        self._git("read-tree", self._git("mktree", "-z", given=others))
        marks = shipment.folder_with(shipment.mark)
        (marks / ".nojekyll").touch()  # or GitHub Pages would run the site through Jekyll
        self._add(str(marks), [UPLOAD_MARK, *({".nojekyll"} - self._entries.keys())])
        self._add(shipment.parcel.folder, shipment.parcel.files)
        return self._git("write-tree")

    def _add(self, folder: str, files: list[str]) -> None:
        adding = ("update-index", "--add", "--replace", "-z", "--stdin")
        self._git("-C", folder, "--work-tree=.", *adding, given="\0".join([*files, ""]))

    def _push(self, commit: str, show: Show) -> None:
        def read(line: str) -> str:
            if not _COUNTING.match(line):
                return line
            show(self._tool.without_credentials(line))
            return ""

        # The lease refuses a branch that someone has changed since it was examined.
        push = ("push", "--progress", f"--force-with-lease={self._branch}:{self._tip}")
        target = ("--", self._url, f"{commit}:{self._branch}")
        self._tool.follow(*self._settings, *push, *target, read=read)
        self._git("update-ref", _LAST, commit)
        self._git("prune")
        self._git("gc", "--auto", "--quiet", "--prune=now")
