import os
import random
import re
import shutil
import signal
from http.server import BaseHTTPRequestHandler

import pytest

from tests.conftest import serving
from tests.helpers import record
from tests.upload.conftest import (
    KEY,
    MONDAY,
    OURS,
    SECRET,
    TUESDAY,
    each_tool,
    each_way,
    files_in,
    git,
    is_equal,
    publish_and_die,
)


def counts(result):
    return tuple(
        map(int, re.search(r"Uploaded: (\d+) files sent, (\d+) deleted", result.out).groups())
    )


@each_way
def test_the_destination_equals_the_site_and_loses_what_was_redacted(site, host):
    site.add(record(1, lead="A zzredacted remark."), record(2), record(3))
    site.out.mkdir()
    (site.out / "CNAME").write_text("digest.example")
    site.edition(MONDAY, "--to", host.to)
    served = host.files()
    assert is_equal(site, host) and served["CNAME"] and b"zzredacted" in host.reachable()
    assert ".review-digest-files" not in served and (".nojekyll" in served) == (host.tool == "git")

    site.run("decide", record(1)["id"], "--redact", "lead")
    site.note("hold", paper="2501.00002")
    status = (site.out / "CNAME").stat()
    (site.out / "CNAME").write_text("DIGEST.example")
    os.utime(site.out / "CNAME", ns=(status.st_atime_ns, status.st_mtime_ns))
    result = site.edition(TUESDAY, "--to", host.to)
    after = host.files()
    assert is_equal(site, host)
    changed = [name for name, data in after.items() if served.get(name) != data]
    assert counts(result) == (len(changed), len(served.keys() - after.keys()))
    assert not re.search(b"zzredacted|2501.00002", host.reachable())

    site.forget()
    result = site.edition(TUESDAY, "--to", host.to)
    assert counts(result) == (0, 0) and host.files() == after


@each_tool
def test_only_the_site_and_the_hosts_files_are_sent(site, host, tmp_path_factory):
    private = tmp_path_factory.mktemp("private")
    (private / "notes.txt").write_text("zzprivate")
    site.add(record(1)).edition(MONDAY, "--to", host.to)
    site.add(record(2)).run("save", record(2)["id"], "-o", "copy.html")
    site.note("hold", paper="2501.00002")
    copy = "papers/2501.00001/index (conflicted copy).html"
    strays = [copy, "status.txt", "papers/*", "data/[r]eviews.csv", "data/a\\b\nc", "old/a.json"]
    hosts = ["CNAME", ".htaccess", "_headers", "_redirects", ".well-known/a/security.txt"]
    for name in strays + hosts:
        (site.out / name).parent.mkdir(parents=True, exist_ok=True)
        (site.out / name).write_text("zzprivate" if name in strays else "For the host")
    for link in ("linked", "papers/linked", ".well-known/linked"):
        (site.out / link).symlink_to(private)
    (site.out / ".nojekyll").symlink_to(private / "notes.txt")
    shutil.copy(site.root / "copy.html", site.out / "papers")
    shutil.copy(site.root / "copy.html", site.out / ".well-known")
    host.put(copy, "zzprivate")  # as an earlier release sent it

    warnings = site.edition(TUESDAY, "--to", host.to).err
    built = site.read(".review-digest-files").splitlines()[1:]
    assert host.files().keys() - OURS == {*built, *hosts}
    assert not re.search(b"zzprivate|Claim number 2", host.reachable())
    for name in (copy, "status.txt", "old", "linked", "papers/copy.html"):
        assert f'"{name}"' in warnings


def test_a_folder_of_the_site_that_has_become_a_link_empties_nothing(site, folder):
    site.add(record()).edition(MONDAY, "--to", folder.to)
    before = folder.files()
    (site.out / "papers").rename(site.root / "elsewhere")
    (site.out / "papers").symlink_to(site.root / "elsewhere")
    assert "symbolic link" in site.edition(MONDAY, "--to", folder.to, status=1).err
    assert folder.files() == before


def test_an_upload_needs_a_base_url(site, folder):
    site.add(record(1)).edition(MONDAY, "--to", folder.to)
    before = folder.files(), site.files(), site.editions()
    result = site.add(record(2)).run("publish", "--to", folder.to, "--take-over")
    assert result.status == 1 and "set base_url" in result.err
    assert (folder.files(), site.files(), site.editions()) == before


@each_tool
def test_an_upload_shows_its_progress(site, host, monkeypatch):
    monkeypatch.setattr("site_builder.upload.progress.SECONDS_BETWEEN_LINES", 0)
    progress = site.add(record()).edition(MONDAY, "--to", host.to).err
    assert re.search(r"\d files sent|Writing objects: +\d+%", progress)


@each_tool
def test_a_missing_tool_is_named_with_how_to_get_it(site, host, monkeypatch):
    monkeypatch.setenv("PATH", str(site.root))
    result = site.add(record()).edition(MONDAY, "--to", host.to, status=1)
    assert re.search(f"needs {host.tool}, which is not on the PATH; (get|install) it", result.err)
    assert not site.editions_file.exists()


@pytest.mark.parametrize(
    "to",
    ["", "git+", "git+a#", "git+a#b..c", "rclone:bucket", "rclone:r2:", "s3://b", "git@h:me/x.git"],
)
def test_a_destination_in_no_known_form_is_a_wrong_call(site, to):
    assert site.add(record()).run("publish", "--to", to).status == 2


def test_git_sends_only_what_changed_to_one_branch_whatever_the_settings(site, branch, monkeypatch):
    settings = site.root / "gitconfig"
    (site.root / "ignored").write_text("*.html\n")
    settings.write_text(f"[core]\nautocrlf = input\nexcludesFile = {site.root}/ignored\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(settings))
    git("config", "receive.unpackLimit", "1", cwd=branch.path)  # each push stays one pack
    branch.put("README", "Another branch")
    site.add(record(1)).edition(MONDAY, "--to", f"{branch.to}#site/www")
    site.forget()
    before = set(branch.path.glob("objects/pack/*.pack"))
    site.add(record(2)).edition(TUESDAY, "--to", f"{branch.to}#site/www")
    [pack] = set(branch.path.glob("objects/pack/*.pack")) - before
    assert pack.stat().st_size < (site.out / "static/fonts/maths.woff2").stat().st_size / 2
    assert git("rev-list", "--count", "site/www", cwd=branch.path) == b"1\n"
    for name in ("index.html", "data/reviews.csv"):
        assert git("show", f"site/www:{name}", cwd=branch.path) == (site.out / name).read_bytes()
    assert branch.files() == {"README": b"Another branch"}


def test_a_failed_upload_is_finished_by_the_next_publish(site, branch):
    site.add(record(1)).edition(MONDAY, "--to", branch.to)
    hook = branch.path / "hooks" / "pre-receive"
    hook.write_text("#!/bin/sh\necho Over quota\nexit 1\n")
    hook.chmod(0o755)
    result = site.add(record(2)).edition(TUESDAY, "--to", branch.to, status=1)
    assert "Over quota" in result.err and "run the same `publish` again" in result.err
    hook.unlink()
    site.edition("2026-09-09", "--to", branch.to)
    assert is_equal(site, branch) and site.numbers() == [1, 2] and len(site.editions()) == 2


@pytest.mark.parametrize("kind", ["folder", "bucket"])
def test_new_files_are_in_place_before_old_ones_go(site, host, monkeypatch):
    site.add(record(1), record(2)).edition(MONDAY, "--to", host.to)
    site.add(record(3)).note("hold")
    log = site.root / "log"
    wrapper = site.root / "bin" / host.tool
    wrapper.parent.mkdir()
    logging = f"--log-file={log}" + (" -v" if host.tool == "rclone" else "")
    wrapper.write_text(f'#!/bin/sh\nexec {shutil.which(host.tool)} {logging} "$@"\n')
    wrapper.chmod(0o755)
    monkeypatch.setenv("PATH", str(wrapper.parent), prepend=os.pathsep)
    site.edition(TUESDAY, "--to", host.to)
    steps = re.findall(r"(>f|Copied)|(deleting|Deleted)", log.read_text())
    assert re.fullmatch("s+d+", "".join("s" if sent else "d" for sent, _ in steps))


def test_no_credential_is_printed_or_stored(site, branch, s3, monkeypatch):
    class Refusing(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(403)

        def log_message(self, *args):
            pass

    settings = site.root.with_suffix(".gitconfig")
    settings.write_text(f'[url "{branch.path}"]\ninsteadOf = https://me:{SECRET}@127.0.0.1/x\n')
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(settings))
    remote = f"rclone::s3,provider=Rclone,endpoint='{s3[0]}',access_key_id={KEY},secret_access_key="
    site.add(record())
    with serving(Refusing) as origin:
        statuses = {
            f"git+https://me:{SECRET}@127.0.0.1/x": 0,
            f"git+{origin.replace('//', f'//me:{SECRET}@')}/x": 1,
            f"git+{origin.replace('//', f'//{SECRET}@')}/x": 1,
            f"git+{origin.replace('//', f'//me:{SECRET}#1@')}/x": 2,
            f"git+{origin}/x?token={SECRET}": 1,
            f"{remote}{SECRET}:credentials": 0,
            f"{remote}{SECRET}wrong:credentials": 1,
        }
        for to, status in statuses.items():
            for _ in range(2 - bool(status)):
                result = site.edition(MONDAY, "--to", to, "--verbose", status=status)
                assert SECRET not in result.out + result.err and KEY not in result.out + result.err
                assert [n for n, d in files_in(site.root).items() if SECRET.encode() in d] == []


@pytest.mark.skipif(os.name != "posix", reason="kills a process group")
@each_tool
def test_a_kill_at_any_moment_is_healed_by_the_next_publish(site, host, is_long):
    rng, number = random.Random(1), 0

    def morning(step, delay=0.0):
        """One review arrives, and the one before is taken back."""
        nonlocal number
        site.add(record(number := number + 1))
        site.note("hold", paper=f"2501.{number - 1:05}", in_advance=number == 1)
        (site.content / "reviews" / f"{record(number - 2)['id']}.json").unlink(missing_ok=True)
        died = publish_and_die(site, host, step, delay)
        assert died.returncode == (-signal.SIGKILL if step else 0), died.stderr
        site.edition(MONDAY, "--to", host.to)
        assert site.numbers() == [number] and is_equal(site, host)
        entered = [item["paper"] for line in site.editions() for item in line.get("published", ())]
        assert entered == [f"2501.{n:05}" for n in range(1, number + 1)]
        assert sorted(os.listdir(site.content)) == ["editions.jsonl", "notes", "reviews"]

    morning(step=12)
    morning(step=0)
    morning(step=0)
    steps = (site.root / "steps").read_text().split()
    tools = [at for at, name in enumerate(steps, 1) if name == "subprocess.Popen"]
    edition = steps.index("edition") + 1
    chosen = [edition, edition + 1, rng.randint(edition, tools[-1]), tools[-1]]
    for step in range(1, tools[-1] + 1) if is_long else chosen:
        morning(step, rng.random() * 0.1)
    site.build_for_host("-o", "clean", "--clean")
    assert files_in(site.out) == files_in(site.root / "clean")
