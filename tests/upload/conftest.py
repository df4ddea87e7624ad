"""Each kind of destination, on the real tool. The S3 server is rclone's own, on loopback."""

import os
import re
import subprocess
import uuid

import pytest

from tests.helpers import need, snapshot

KEY, SECRET = "zzaccess", "zzsecretkey"


def git(*args, cwd):
    identity = ["-c", "user.name=Editor", "-c", "user.email=editor@example.org"]
    return subprocess.run(
        ["git", *identity, *args], cwd=cwd, capture_output=True, check=True
    ).stdout


def files_in(folder):
    return {name: data for name, data in snapshot(folder).items() if data is not None}


class Folder:
    """Also a bucket, which the server keeps as a folder."""

    def __init__(self, tool, to, path):
        self.tool, self.to, self.path = tool, to, path

    def files(self):
        return files_in(self.path)

    def reachable(self):
        return b"".join(self.files().values())

    def put(self, name, text):
        if self.tool == "rclone":
            target = f"{self.to.removeprefix('rclone:')}/{name}"
            subprocess.run(["rclone", "rcat", target], input=text.encode(), check=True)
        else:
            self.path.mkdir(parents=True, exist_ok=True)
            (self.path / name).write_text(text)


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
        """Every object that a clone gets."""
        return git("cat-file", "--batch-all-objects", "--batch", cwd=self._checkout())

    def put(self, name, text):
        folder = self._checkout()
        (folder / name).write_text(text)
        git("add", name, cwd=folder)
        git("commit", "--message", "By hand", cwd=folder)
        git("push", "origin", "gh-pages", cwd=folder)


@pytest.fixture(scope="session")
def s3(tmp_path_factory):
    """The server's address, and the folder that holds its buckets."""
    root = tmp_path_factory.mktemp("s3")
    log = root.with_suffix(".log")
    command = [need("rclone"), "serve", "s3", "--addr", "127.0.0.1:0", "--config", os.devnull]
    command += ["--auth-key", f"{KEY},{SECRET}", "--cache-dir", f"{root}-cache", root]
    with log.open("w") as file, subprocess.Popen(command, stderr=file) as server:
        try:
            while not (address := re.search(r"http://127\.0\.0\.1:\d+", log.read_text())):
                with pytest.raises(subprocess.TimeoutExpired):
                    server.wait(0.05)
            yield address[0], root
        finally:
            server.terminate()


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
