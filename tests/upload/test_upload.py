import os
import random
import re
import shutil
import signal
import subprocess
import sys
from http.server import BaseHTTPRequestHandler

import pytest

from tests.conftest import serving
from tests.helpers import BASE, record
from tests.upload.conftest import KEY, SECRET, files_in, git

MONDAY, TUESDAY = "2026-09-07T06:00Z", "2026-09-08T06:00Z"
OURS = (".review-digest-files", ".review-digest-site", ".nojekyll")
each_tool = pytest.mark.parametrize("kind", ["branch", "folder", "bucket"])


@pytest.fixture
def host(kind, request):
    return request.getfixturevalue(kind)


def is_equal(site, host):
    built, served = (
        {name: data for name, data in files.items() if name not in OURS}
        for files in (files_in(site.out), host.files())
    )
    return built == served


def counts(result):
    return tuple(
        map(int, re.search(r"Uploaded: (\d+) files sent, (\d+) deleted", result.out).groups())
    )


@pytest.mark.parametrize("kind", ["branch", "folder", "web_server", "bucket"])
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
    assert counts(result) == (0, 1) and "loses its CNAME" in result.err


@each_tool
def test_a_place_that_is_not_ours_is_refused_before_any_edition(site, host):
    host.put("thesis.tex", "Years of work")
    result = site.add(record()).edition(MONDAY, "--to", host.to, status=1)
    assert '"thesis.tex"' in result.err and "--take-over" in result.err
    assert host.files() == {"thesis.tex": b"Years of work"} and not site.editions_file.exists()
    site.edition(MONDAY, "--to", host.to, "--take-over")
    assert is_equal(site, host) and b"Years of work" not in host.reachable()


@each_tool
def test_a_copy_of_the_output_made_by_hand_is_ours(site, host):
    host.put(".review-digest-files", "papers/zzheld/index.html")
    site.add(record()).edition(MONDAY, "--to", host.to)
    assert is_equal(site, host) and b"zzheld" not in host.reachable()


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


@pytest.mark.parametrize("to", [".", "content/www", "public", "public/www"])
def test_the_sites_own_folders_are_no_destination(site, folder, to):
    assert "overlaps" in site.add(record()).edition(MONDAY, "--to", to, "--take-over", status=1).err


def test_a_copy_for_the_authors_is_never_uploaded(site, folder):
    site.add(record(1)).edition(MONDAY)
    site.add(record(2)).run("save", record(2)["id"], "-o", "copy.html")
    shutil.move(site.root / "copy.html", site.out / "papers")
    assert "would be uploaded" in site.edition(TUESDAY, "--to", folder.to, status=1).err
    assert not folder.path.exists()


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


# Counts each change to a file and each start of a tool. At the given count it kills its whole
# process group: at once, or while that tool runs. With 0 it prints the steps.
DIE_AT_STEP = """
import os, sys, threading
from site_builder.cli import main
at, delay, steps = int(sys.argv[1]), float(sys.argv[2]), []
def count(event, args):
    if event in ("os.rename", "os.remove", "os.rmdir", "os.mkdir", "subprocess.Popen"):
        steps.append("edition" if "editions.jsonl" in str(args) else event)
        if len(steps) == at and event == "subprocess.Popen":
            threading.Timer(delay, os.killpg, (0, 9)).start()
        elif len(steps) == at:
            os.killpg(0, 9)
sys.addaudithook(count)
main(sys.argv[3:])
print(*steps, sep="\\n", file=open("steps", "w"))
"""


@pytest.mark.skipif(os.name != "posix", reason="kills a process group")
@each_tool
def test_a_kill_at_any_moment_is_healed_by_the_next_publish(site, host, is_long):
    rng, number = random.Random(1), 0

    def morning(step, delay=0.0):
        """One review arrives, and the one before is taken back."""
        nonlocal number
        site.add(record(number := number + 1)).note("hold", paper=f"2501.{number - 1:05}")
        (site.content / "reviews" / f"{record(number - 2)['id']}.json").unlink(missing_ok=True)
        publish = ["publish", "--base-url", BASE, "--at", MONDAY, "--to", host.to]
        command = [sys.executable, "-c", DIE_AT_STEP, str(step), str(delay), *publish]
        died = subprocess.run(command, cwd=site.root, start_new_session=True, capture_output=True)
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
    site.publish("-o", "clean", "--clean")
    assert files_in(site.out) == files_in(site.root / "clean")
