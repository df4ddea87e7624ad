import json
import os
import signal
import sys
import time
from types import SimpleNamespace

import psutil
import pytest

from site_builder.build import pool
from site_builder.problems import Failure, fail
from tests.helpers import record, snapshot

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and terminals")


@pytest.fixture
def large(site, is_long):
    """Enough records that workers both read and render them."""
    padding = {"unpublished": "x" * 40_000}  # records are batched by their size
    site.count, site.is_forked = 3000 if is_long else 300, False
    site.lines(
        "reviews/a.jsonl", (record(n, **{} if is_long else padding) for n in range(site.count))
    )
    return site


@pytest.fixture(params=["on demand", "early"])
def either(large, request):
    """The workers of a site of over 20 MB start early, and on Linux they are forked."""
    if request.param == "early":
        for copy in range(40):
            large.write(f"reviews/{copy}.json", json.dumps(record(9000, unpublished="x" * 500_000)))
        large.count += 1
        large.is_forked = sys.platform == "linux"
    return large


def start_workers(site, **options):
    process = site.start("build", "--jobs", "2", **options)
    expected = 2 if site.is_forked else 3  # spawned workers come with a tracker
    while len(family := psutil.Process(process.pid).children()) < expected:
        assert process.poll() is None
        time.sleep(0.01)
    return process, family


def survivors(family):
    for _ in range(200):
        alive = [p for p in family if p.is_running() and p.status() != psutil.STATUS_ZOMBIE]
        if not alive:
            break
        time.sleep(0.05)
    return alive


@pytest.mark.every_python
def test_one_job_gives_the_same_bytes_as_many(either):
    process, _ = start_workers(either)
    errors = process.communicate()[1]
    assert either.build("--jobs", "1", "-o", "single").err == errors
    assert either.files() == snapshot(either.root / "single")


@posix
def test_ctrl_c_is_quiet_and_leaves_no_worker(either):
    process, family = start_workers(either, start_new_session=True)
    os.killpg(process.pid, signal.SIGINT)
    assert process.communicate()[1] == "Interrupted.\n"
    assert process.returncode == 130
    assert survivors(family) == []
    assert not either.out.exists()


@posix
def test_workers_leave_when_the_build_is_killed(either):
    process, family = start_workers(either)
    process.kill()
    process.communicate()
    assert survivors(family) == []


@posix
def test_a_build_outlives_a_worker_that_dies_by_chance(either):
    process, family = start_workers(either)
    family[-1].kill()
    assert process.communicate()[0].startswith(f"{either.count:,} reviews")


def test_long_work_goes_on_in_larger_batches():
    batches = list(pool.batched(range(1000), lambda _: 1, 2))
    assert [item for batch in batches for item in batch] == list(range(1000))
    assert len(batches[0]) == 2 and len(batches[-2]) == 6


def die_on_seven(batch):
    if 7 in batch:
        os._exit(9)
    return batch


def test_an_item_that_kills_its_worker_is_named():
    batches = [[n, n + 1] for n in range(0, 40, 2)]
    with pool.Pool(2) as workers, pytest.raises(Failure) as raised:
        list(workers.run(die_on_seven, batches, lambda item: fail("worker", f"item {item}", "")))
    assert raised.value.problems[0].cause == "item 7"


@posix
def test_a_terminal_shows_progress(large):
    import pty
    import termios

    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    process = large.start("build", stderr=theirs)
    os.close(theirs)
    shown = b""
    with open(ours, "rb", buffering=0) as terminal:
        while b"Writing" not in shown:  # reading fails if the build ends without it
            shown += terminal.read(1000)
        process.communicate()
    assert process.returncode == 0


@pytest.mark.parametrize(("platform", "most"), [("win32", 61), ("linux", 100)])
def test_windows_gets_no_more_workers_than_it_allows(large, monkeypatch, platform, most):
    asked = []

    def executor(workers, *_):
        asked.append(workers)
        raise KeyboardInterrupt

    monkeypatch.setattr(pool, "sys", SimpleNamespace(platform=platform, stderr=sys.stderr))
    monkeypatch.setattr("concurrent.futures.ProcessPoolExecutor", executor)
    large.build("--jobs", "100", status=130)
    assert asked == [most]


def test_closing_one_pool_leaves_the_workers_of_another():
    """The desk draws a page in one pool while the preview reads records in another."""
    with pool.Pool(1) as reading:
        worker = reading.apart(process_id, None, 60)
        with pool.Pool(1) as drawing:
            assert drawing.apart(process_id, None, 60) != worker
        assert reading.apart(process_id, None, 60) == worker


def process_id(_):
    return os.getpid()
