"""Each kind of destination, on the real tool. The S3 server is rclone's own, on loopback."""

import os
import re
import shutil
import subprocess
import sys
import uuid
import zlib
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.helpers import BASE, Site, need, snapshot

KEY, SECRET = "zzaccess", "zzsecretkey"
MONDAY, TUESDAY = "2026-09-07T06:00Z", "2026-09-08T06:00Z"
MARK = ".review-digest-site"
OURS = {".review-digest-files", MARK, ".nojekyll"}
each_tool = pytest.mark.parametrize("kind", ["branch", "folder", "bucket"])
each_way = pytest.mark.parametrize("kind", ["branch", "folder", "web_server", "bucket"])

# Counts each change to a file and each start of a tool. At the given count it kills its whole
# process group: at once, or while that tool runs. With 0 it writes down the steps. It counts only
# the steps whose names start with the given words.
DIE_AT_STEP = """
import os, sys, threading
from site_builder.cli import main
at, delay, only, steps = int(sys.argv[1]), float(sys.argv[2]), sys.argv[3], []
EVENTS = ("os.rename", "os.remove", "os.rmdir", "os.mkdir", "subprocess.Popen")
def count(event, args):
    if event in EVENTS and event.startswith(only):
        steps.append("edition" if "editions.jsonl" in str(args) else event)
        if len(steps) == at and event == "subprocess.Popen":
            threading.Timer(delay, os.killpg, (0, 9)).start()
        elif len(steps) == at:
            os.killpg(0, 9)
sys.addaudithook(count)
status = main(sys.argv[4:])
print(*steps, sep="\\n", file=open("steps", "w"))
sys.exit(status)
"""


def publish_and_die(site, host, step, delay, only=""):
    publish = ["publish", "--base-url", BASE, "--at", MONDAY, "--to", host.to]
    command = [sys.executable, "-c", DIE_AT_STEP, str(step), str(delay), only, *publish]
    return subprocess.run(command, cwd=site.root, start_new_session=True, capture_output=True)


def git(*args, cwd):
    identity = ["-c", "user.name=Editor", "-c", "user.email=editor@example.org"]
    return subprocess.run(
        ["git", *identity, *args], cwd=cwd, capture_output=True, check=True
    ).stdout


def files_in(folder):
    return {name: data for name, data in snapshot(folder).items() if data is not None}


def write_all(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def is_equal(site, host, beside=()):
    """Whether the host has the output folder's files, those `beside` them, and no others."""
    built, served = (
        {name: data for name, data in files.items() if name not in OURS}
        for files in (files_in(site.out) | dict(beside), host.files())
    )
    return built == served


def copy_of(site, folder):
    shutil.copytree(site.content, folder / "content")
    return Site(folder)


class Folder:
    """Also a bucket, which the server keeps as a folder."""

    def __init__(self, tool, to, path):
        self.tool, self.to, self.path = tool, to, path

    def files(self):
        return files_in(self.path)

    def reachable(self):
        return b"".join(self.files().values())

    def put(self, name, text):
        self.put_all({name: text.encode()})

    def put_all(self, files):
        if self.tool == "rclone":  # its server would not see a file that is put in its folder
            with TemporaryDirectory() as folder:
                write_all(Path(folder), files)
                target = self.to.removeprefix("rclone:")
                subprocess.run(["rclone", "copy", "--ignore-times", folder, target], check=True)
        else:
            write_all(self.path, files)


class Branch:
    tool = "git"

    def __init__(self, path):
        self.to, self.path = f"git+{path.as_uri()}", path
        git("init", "--bare", path, cwd=path.parent)

    def _checkout(self):
        folder = self.path.with_name(uuid.uuid4().hex)
        git("clone", "--no-local", self.path, folder, cwd=self.path)
        exists = git("branch", "--list", "gh-pages", cwd=self.path)
        git("switch", *([] if exists else ["--orphan"]), "gh-pages", cwd=folder)
        return folder

    def files(self):
        return {n: data for n, data in files_in(self._checkout()).items() if n[:5] != ".git/"}

    def reachable(self):
        """Every object that a clone gets, and what the gzipped ones hold."""
        objects = git("cat-file", "--batch-all-objects", "--batch", cwd=self._checkout())
        starts = (blob.end() for blob in re.finditer(rb" blob \d+\n(?=\x1f\x8b)", objects))
        return objects + b"".join(zlib.decompressobj(31).decompress(objects[s:]) for s in starts)

    put = Folder.put

    def put_all(self, files):
        folder = self._checkout()
        write_all(folder, files)
        git("add", "--all", cwd=folder)
        git("commit", "--message", "By hand", cwd=folder)
        git("push", "origin", "gh-pages", cwd=folder)


@contextmanager
def rclone_serving(protocol, root, *options):
    """Gives the server's address."""
    log = root.with_suffix(".log")
    command = [need("rclone"), "serve", protocol, "--addr", "127.0.0.1:0", "--config", os.devnull]
    command += [*options, "--cache-dir", f"{root}-cache", root]
    with log.open("w") as file, subprocess.Popen(command, stderr=file) as server:
        try:
            while not (address := re.search(r"http://127\.0\.0\.1:\d+", log.read_text())):
                with pytest.raises(subprocess.TimeoutExpired):
                    server.wait(0.05)
            yield address[0]
        finally:
            server.terminate()


@pytest.fixture(scope="session")
def s3(tmp_path_factory):
    """The server's address, and the folder that holds its buckets."""
    root = tmp_path_factory.mktemp("s3")
    with rclone_serving("s3", root, "--auth-key", f"{KEY},{SECRET}") as address:
        yield address, root


@pytest.fixture
def host(kind, request):
    return request.getfixturevalue(kind)


@pytest.fixture(autouse=True)
def no_settings_of_the_user(monkeypatch):
    for name in ("GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "RCLONE_CONFIG"):
        monkeypatch.setenv(name, os.devnull)
    monkeypatch.delenv("AWS_CA_BUNDLE", raising=False)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")


@pytest.fixture
def bucket(s3, monkeypatch):
    endpoint, root = s3
    remote = {"TYPE": "s3", "PROVIDER": "Rclone", "ENDPOINT": endpoint}
    for key, value in (remote | {"ACCESS_KEY_ID": KEY, "SECRET_ACCESS_KEY": SECRET}).items():
        monkeypatch.setenv(f"RCLONE_CONFIG_HOST_{key}", value)
    name = f"b{uuid.uuid4().hex}"
    return Folder("rclone", f"rclone:host:{name}", root / name)


@pytest.fixture
def branch(tmp_path_factory):
    need("git")
    return Branch(tmp_path_factory.mktemp("git") / "site.git")


@pytest.fixture
def folder(tmp_path_factory):
    need("rsync")
    path = tmp_path_factory.mktemp("www") / "a new" / "site"
    return Folder("rsync", str(path), path)


@pytest.fixture
def web_server(tmp_path_factory, monkeypatch):
    """HOST:PATH, with a script in place of ssh that runs the far side on this machine."""
    need("rsync")
    home = tmp_path_factory.mktemp("home")
    (home / "ssh").write_text(f'shift; cd "{home}" && exec sh -c "$*"')
    monkeypatch.setenv("RSYNC_RSH", f"sh {home}/ssh")
    return Folder("rsync", "localhost:www", home / "www")
