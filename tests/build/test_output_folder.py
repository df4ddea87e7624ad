import json
import os
import random
import signal
import subprocess
import sys

import pytest

from site_builder.content.folder import MANIFEST
from tests.helpers import BASE, Site, record, snapshot

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and links")


def put(path, text="mine"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def test_a_removed_review_goes_and_the_editors_files_stay(site):
    site.add(record(1), record(2), record(3)).build()
    own = ["CNAME", ".git/HEAD", "papers/2501.00002/slides.pdf"]
    for name in own:
        put(site.out / name)
    for number in (2, 3):
        (site.content / "reviews" / f"{record(number)['id']}.json").unlink()
    site.build("--clean")
    assert not (site.out / "papers/2501.00003").exists()
    assert site.files_with("Claim number 2") == []
    assert site.run("clean").status == 0
    assert sorted(name for name, data in site.files().items() if data is not None) == sorted(own)
    assert not (site.root / ".review-digest-cache").exists()


@pytest.mark.parametrize("name", ["index.html", "papers", "about/index.html/x"])
def test_a_file_in_the_way_is_an_error(site, name):
    put(site.out / name)
    before = site.files()
    assert "is in the way" in site.add(record()).build(status=1).err
    assert site.files() == before


@posix
def test_a_link_in_the_output_is_never_followed(site):
    site.add(record(1), record(2)).build()
    away = site.root / "away"
    (site.out / "papers/2501.00002").rename(away)
    (site.out / "papers/2501.00002").symlink_to(away)
    before = snapshot(away)
    site.add(record(2, lead="New."))
    assert "is in the way" in site.build(status=1).err
    site.run("clean")
    assert snapshot(away) == before


def test_a_tampered_list_deletes_nothing_outside(site):
    site.add(record()).build()
    put(site.root / "precious")
    put(site.out / ".git/HEAD")
    with (site.out / MANIFEST).open("a") as file:
        file.write(f"../precious\nstatic/../../precious\n{site.root / 'precious'}\n.git/HEAD\n")
    site.build()
    site.run("clean")
    assert (site.root / "precious").exists()
    assert (site.out / ".git/HEAD").exists()


@pytest.mark.parametrize("out", [".", "content", "content/reviews", "content/pages/x"])
def test_an_output_folder_with_the_sources_is_refused(site, out):
    before = snapshot(site.add(record()).root)
    assert "sources" in site.build("-o", out, status=1).err
    assert snapshot(site.root) == before


def test_the_cache_is_never_in_the_output_and_git_ignores_it(site, monkeypatch):
    site.add(record()).build()
    [ignore] = (site.root / ".review-digest-cache").glob("*/.gitignore")
    assert ignore.read_text() == "*\n"
    before = site.files()
    monkeypatch.setenv("XDG_CACHE_HOME", str(site.root / "elsewhere"))
    assert Site(site.out).run("build", "../content", "-o", ".").status == 0
    assert site.files() == before


@pytest.mark.parametrize("folder", ["", "papers/2501.00001"])
def test_a_command_inside_the_output_leaves_no_cache_there(site, monkeypatch, folder):
    monkeypatch.setenv("XDG_CACHE_HOME", str(site.root / "elsewhere"))
    site.settings(charges="withhold").add(record(lead="The data were fabricated.")).build()
    before = site.files()
    for command in (["status"], ["issue", "new", "2026-W33"], ["build", "-o", site.root / "b"]):
        assert Site(site.out / folder).run(*command, site.content).status == 0
    assert site.files() == before


def test_a_cache_from_before_the_first_build_is_not_published(site):
    site.settings(charges="withhold").add(record(lead="The zzcharge data were fabricated."))
    site.out.mkdir()
    Site(site.out).run("status", site.content)
    assert b"zzcharge" in Site(site.out).cache_file.read_bytes()
    site.build()
    assert site.files_with("zzcharge") == []


def test_the_same_content_gives_the_same_bytes(site, tmp_path_factory):
    site.use_examples().write("pages/café.md", "Text.")
    site.build_for_host()
    other = Site(tmp_path_factory.mktemp("other")).use_examples()
    other.write("pages/cafe\u0301.md", "Text.")
    for number, path in enumerate(sorted((other.content / "reviews").iterdir(), reverse=True)):
        path.rename(path.with_name(f"é{number}.json"))
    odd = {"TZ": "Pacific/Kiritimati", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    process = other.start(
        "build", "--base-url", BASE, env=os.environ | odd | {"PYTHONHASHSEED": "1"}
    )
    assert process.communicate()[1] == ""
    assert other.files() == site.files()


@posix
def test_a_full_disk_changes_nothing_and_the_next_build_heals(site):
    import resource

    def small_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    site.add(record()).build()
    before = site.files()
    site.add(record(lead="New.")).write("theme/static/big.bin", bytes(300_000))
    process = site.start("build", preexec_fn=small_disk)
    errors = process.communicate()[1]
    assert process.returncode == 1
    assert "free disk space" in errors
    assert site.files() == before
    site.build()
    assert "New." in site.page().text


def edition(site, number):
    """Two editions that differ in every page, and in which pages there are."""
    site.settings(title=f"Edition {number}", page_size=5)
    site.lines("reviews/a.jsonl", map(record, range(number * 10, 30 + number * 10)))


@pytest.fixture(scope="module")
def editions(tmp_path_factory):
    built = []
    for number in (0, 1):
        site = Site(tmp_path_factory.mktemp("edition"))
        edition(site, number)
        site.build()
        built.append(site.files())
    return built


# A kill at a random time would nearly always miss the moment in which files move.
DIE_AT_STEP = """
import os, sys
from site_builder.cli import main
left = int(sys.argv[1])
def count(event, args):
    global left
    if event in ("os.rename", "os.remove", "os.rmdir", "os.mkdir") and (left := left - 1) == 0:
        os.kill(os.getpid(), 9)
sys.addaudithook(count)
main(["build"])
"""


@posix
def test_killed_builds_leave_whole_pages_and_each_is_healed(site, editions, is_long):
    rng, mixed, kills = random.Random(3), 0, 30 if is_long else 6
    edition(site, 0)
    site.build()
    current = 0
    for _ in range(kills):
        edition(site, 1 - current)
        step = str(rng.randint(1, 260))
        killed = subprocess.run([sys.executable, "-c", DIE_AT_STEP, step], cwd=site.root)
        assert killed.returncode == -9
        left = {name: data for name, data in site.files().items() if not name.startswith(".")}
        assert all(data in (e.get(name) for e in editions) for name, data in left.items())
        mixed += all(any(e.get(name) != data for name, data in left.items()) for e in editions)
        current = rng.choice((0, 1))
        edition(site, current)
        site.build()
        assert site.files() == editions[current]
    assert mixed >= kills // 6


def test_two_builds_at_once_do_not_mix(site, editions):
    rivals = [Site(site.root / name) for name in "ab"]
    for number, rival in enumerate(rivals):
        edition(rival, number)
    processes = [rival.start("build", "-o", str(site.out)) for rival in rivals]
    for process in processes:
        process.communicate()
        assert process.returncode == 0
    assert site.files() in editions


def test_a_file_system_without_folder_locks_still_builds(site, no_folder_locks):
    site.add(record()).build("--clean")
    assert list((site.root / ".review-digest-cache").glob("*/lock"))


def test_awkward_ids_each_get_a_page(site):
    awkward = ["page/1", "mdpi/A", "mdpi/a", "aux/con.txt", "x/end.", "math/0112019"]
    site.settings(page_size=1).add(*(record(n, arxiv_id=i) for n, i in enumerate(awkward))).build()
    rows = [json.loads(line) for line in site.read("data/reviews.jsonl").splitlines()]
    assert len({row["url"].lower() for row in rows}) == len(awkward)
    assert all(row["headline"] in site.page(row["url"]).text for row in rows)
