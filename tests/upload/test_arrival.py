"""The site arrives whole and readable, whatever the tools' settings and the host's ways."""

import http.client
import os
import shutil
import stat
import subprocess
from http.server import BaseHTTPRequestHandler
from urllib.parse import urlsplit

import pytest

from site_builder.upload.rsync import as_rsync_spells
from tests.conftest import serving
from tests.helpers import BASE, need, record
from tests.upload.conftest import (
    MONDAY,
    TUESDAY,
    Branch,
    Folder,
    git,
    is_equal,
    rclone_serving,
)


@pytest.fixture
def local_rclone(tmp_path_factory):
    need("rclone")
    path = tmp_path_factory.mktemp("www") / "site"
    return Folder("rclone", f"rclone::local:{path}", path)


@pytest.fixture
def strict_umask():
    before = os.umask(0o077)
    yield
    os.umask(before)


def is_readable(path):
    wanted = stat.S_IROTH | (stat.S_IXOTH if path.is_dir() else 0)
    return path.stat().st_mode & (wanted | stat.S_IWOTH) == wanted


@pytest.mark.parametrize("kind", ["folder", "web_server", "local_rclone"])
def test_the_web_server_can_read_the_site_under_any_umask(site, kind, host, strict_umask):
    if kind == "web_server":
        ssh = host.path.with_name("ssh")
        ssh.write_text(f"umask 077; {ssh.read_text()}")
    site.add(record(1)).edition(MONDAY, "--to", host.to)
    assert is_readable(host.path) and (kind != "folder" or is_readable(host.path.parent))
    host.path.chmod(0o2750)
    site.add(record(2)).note("hold")
    site.edition(TUESDAY, "--to", host.to)
    assert [path for path in host.path.rglob("*") if not is_readable(path)] == []
    assert stat.S_IMODE(host.path.stat().st_mode) == 0o2750
    assert not is_readable(site.editions_file) and not (host.path / "papers/2501.00001").exists()


def test_a_correction_of_the_same_size_reaches_webdav(site, tmp_path_factory):
    root = tmp_path_factory.mktemp("dav")
    with rclone_serving("webdav", root) as address:
        host = Folder("rclone", f"rclone::webdav,url='{address}':site", root / "site")
        site.add(record(1, lead="It gets 91% right."), record(2)).edition(MONDAY, "--to", host.to)
        site.add(record(1, lead="It gets 19% right.")).note("hold", paper="2501.00002")
        site.edition(TUESDAY, "--to", host.to)
    assert is_equal(site, host) and b"It gets 91%" not in host.reachable()
    assert not (host.path / "papers/2501.00002").exists()


@pytest.mark.parametrize(
    "missing",
    [
        'rsync: link_stat "/home/web/www/." failed: No such file or directory (2)',
        "rsync(712): error: www/: (l)stat: No such file or directory",
    ],
)
def test_a_listing_in_the_words_of_macos_is_understood(site, web_server, missing, monkeypatch):
    """The real rsync does the work, behind a script that answers as those of macOS do."""
    wrapper = site.root / "bin" / "rsync"
    wrapper.parent.mkdir()
    real = shutil.which("rsync")
    wrapper.write_text(f"""#!/bin/sh
[ "$1" = --list-only ] || exec {real} "$@"
[ -d "{web_server.path}" ] || {{ echo '{missing}' >&2; exit 23; }}
{real} "$@" | sed 's/ 0 \\(....\\/\\)/   \\1/'
""")
    wrapper.chmod(0o755)
    monkeypatch.setenv("PATH", str(wrapper.parent), prepend=os.pathsep)
    site.add(record()).edition(MONDAY, "--to", web_server.to)
    assert is_equal(site, web_server)
    shutil.rmtree(web_server.path)
    web_server.put("empty file", "")
    assert '"empty file"' in site.edition(MONDAY, "--to", web_server.to, status=1).err


def test_a_host_that_is_down_stops_only_the_upload(site, web_server, monkeypatch):
    with monkeypatch.context() as outage:
        outage.setenv("RSYNC_RSH", str(site.root / "no-such-program"))
        assert (
            "did not finish"
            in site.add(record()).edition(MONDAY, "--to", web_server.to, status=1).err
        )
    site.edition(TUESDAY, "--to", web_server.to)
    assert is_equal(site, web_server) and len(site.editions()) == 1


@pytest.mark.skipif(os.name == "nt", reason="there it is a folder")
def test_a_drive_is_no_host(site):
    result = site.add(record()).edition(MONDAY, "--to", r"C:\site", status=2)
    assert "a path on Windows" in result.err
    assert as_rsync_spells(r"C:\my site\www") == "/proc/cygdrive/c/my site/www"


@pytest.mark.parametrize(("ours", "theirs"), [("sha256", "sha1"), ("sha1", "sha256")])
def test_git_uploads_whatever_its_hooks_signing_and_hash(
    site, branch, tmp_path_factory, monkeypatch, ours, theirs
):
    site.add(record(1)).edition(MONDAY, "--to", branch.to)  # the cache now has a SHA-1 repository
    monkeypatch.setenv("GIT_DEFAULT_HASH", theirs)
    host = Branch(tmp_path_factory.mktemp("git") / "site.git")
    git("config", "core.hooksPath", "hooks", cwd=host.path)
    for name in ("pre-push", "reference-transaction"):
        hook = site.write(f".hooks/{name}", "#!/bin/sh\nexit 1\n")
        hook.chmod(0o755)
    settings = site.root / "gitconfig"
    signing = "[push]\ngpgSign = true\n[commit]\ngpgSign = true\n"
    settings.write_text(f"[core]\nhooksPath = {hook.parent}\n{signing}")
    with monkeypatch.context() as editor:
        editor.setenv("GIT_CONFIG_GLOBAL", str(settings))
        editor.setenv("GIT_DEFAULT_HASH", ours)
        site.edition(MONDAY, "--to", host.to)
        site.add(record(2)).edition(TUESDAY, "--to", host.to)
    assert is_equal(site, host)


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_the_password_of_rclones_settings_is_asked_for_once(site, local_rclone, monkeypatch):
    settings = site.root / "rclone.conf"
    settings.write_text("[disk]\ntype = local\n")
    monkeypatch.setenv("RCLONE_CONFIG", str(settings))
    encrypt = ["rclone", "config", "encryption", "set", "--password-command", "echo zzpassword"]
    subprocess.run(encrypt, check=True, capture_output=True)
    publish = ("publish", "--base-url", BASE, "--to", f"rclone:disk:{local_rclone.path}")

    unattended = site.add(record()).start(*publish, stdin=subprocess.DEVNULL)
    assert "RCLONE_CONFIG_PASS" in unattended.communicate()[1] and unattended.returncode == 1
    assert not site.editions_file.exists()

    keyboard, terminal = os.openpty()
    with site.start(*publish, stdin=terminal, start_new_session=True) as process:
        said = ""
        while not said.endswith("configuration: "):
            said += (letter := process.stderr.read(1))
            assert letter, said
        os.write(keyboard, b"zzpassword\n")
        assert "zzpassword" not in "".join(process.communicate(timeout=60))
    os.close(keyboard)
    os.close(terminal)
    assert process.returncode == 0 and is_equal(site, local_rclone)

    monkeypatch.setenv("RCLONE_PASSWORD_COMMAND", "echo zzpassword")
    assert site.run(*publish).status == 0


@pytest.mark.parametrize("below", ["", "/digest"])
def test_a_key_that_may_not_create_buckets_will_do(site, bucket, s3, below, monkeypatch):
    class NoNewBuckets(BaseHTTPRequestHandler):
        def forward(self):
            if self.command == "PUT" and "/" not in urlsplit(self.path).path.strip("/"):
                return self.send_error(403)
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            server = http.client.HTTPConnection(urlsplit(s3[0]).netloc)
            server.request(self.command, self.path, body, dict(self.headers))
            answer = server.getresponse()
            self.send_response_only(answer.status)
            for name, value in answer.getheaders():
                if name.lower() != "transfer-encoding":
                    self.send_header(name, value)
            self.end_headers()
            return self.wfile.write(answer.read())

        do_GET = do_HEAD = do_PUT = do_POST = do_DELETE = forward

        def log_message(self, *args):
            pass

    subprocess.run(["rclone", "mkdir", bucket.to.removeprefix("rclone:")], check=True)
    host = Folder("rclone", bucket.to + below, bucket.path / below.strip("/"))
    with serving(NoNewBuckets) as origin:
        monkeypatch.setenv("RCLONE_CONFIG_HOST_ENDPOINT", origin)
        site.add(record(1), record(2)).edition(MONDAY, "--to", host.to)
        site.note("hold")
        site.edition(TUESDAY, "--to", host.to)
    assert is_equal(site, host)


def test_a_file_renamed_in_case_stays_on_storage_that_ignores_case(site, tmp_path_factory):
    root = tmp_path_factory.mktemp("dav")
    with rclone_serving("webdav", root, "--vfs-case-insensitive") as address:
        host = Folder("rclone", f"rclone::webdav,url='{address}':site", root / "site")
        logo = site.write("theme/static/Logo.svg", "<svg>zzlogo</svg>")
        site.add(record()).edition(MONDAY, "--to", host.to)
        logo.rename(logo.with_name("logo.svg"))
        site.edition(TUESDAY, "--to", host.to)
    assert b"zzlogo" in host.reachable() and is_equal(site, host)
