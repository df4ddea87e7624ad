"""The Makefile, with stand-ins for the interpreters, so that nothing is installed."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.helpers import PROJECT, need, record

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")
PYTHON = """#!/bin/sh
case "$1 $2" in
-c*) echo {name} ;;
"-m venv") mkdir -p .venv/bin; cp "$0" .venv/bin/python; touch .venv/bin/pip
  echo "venv by {name}"; test ! -e venv-fails ;;
"-m pip") test ! -e pip-fails && ln -sf "$(which echo)" .venv/bin/review-digest ;;
esac
"""


@pytest.fixture
def make(site):
    shutil.copy(PROJECT / "Makefile", site.root)
    (site.root / "pyproject.toml").touch()
    for name in ("python3", "newer", "old"):
        (site.root / name).write_text(PYTHON.format(name=name))
        (site.root / name).chmod(0o755)
    program = need("make")
    environment = {"PATH": f"{site.root}{os.pathsep}{os.environ['PATH']}"}  # and no MAKEFLAGS

    def run(*args, status=0):
        options = {"cwd": site.root, "env": environment, "capture_output": True, "text": True}
        result = subprocess.run([program, *args], **options)
        assert result.returncode == status, result.stderr
        return result.stdout + result.stderr

    return run


def test_it_builds_the_examples_until_there_is_a_record(site, make):
    site.write("reviews/.gitkeep", "")
    site.write("reviews/._litter.json", "")
    assert "build content/examples\n" in make()
    site.write("reviews/deep/a b.JSONL.gz", "")
    assert make() == "build content\n"
    assert make("OUT=my site", "ARGS=--drafts") == "build content -o my site --drafts\n"


def test_it_writes_nothing_among_your_own_records(site, make):
    site.add(record())
    make("build", "publish", "serve", "status")
    assert os.listdir(site.content) == ["reviews"]


@pytest.mark.parametrize("failure", ["venv-fails", "pip-fails"])
def test_a_failed_setup_does_not_stick(site, make, failure):
    (site.root / failure).touch()
    make(status=2)
    (site.root / failure).unlink()
    assert "venv by python3" in make()
    assert "venv" not in make()


def test_python_takes_effect_and_then_stays(make):
    make()
    assert make("build", "check", "PYTHON=newer").count("venv by newer") == 1
    assert "venv" not in make("PYTHON=newer") + make()


def test_a_venv_whose_interpreter_is_gone_is_made_again(site, make):
    make()
    (site.root / ".venv" / "bin" / "python").unlink()
    assert "venv by python3" in make()


@pytest.mark.parametrize("python", ["old", "no-such-python"])
def test_an_unfit_python_gets_one_line_and_spoils_nothing(make, python):
    make()
    [line] = make(f"PYTHON={python}", status=2).splitlines()
    assert f'"{python}" is missing or older than Python 3.11' in line
    assert "venv" not in make()


def test_the_editors_targets(make):
    make()
    assert make("import", "FORMAT=f", "FILES=a b") == "import f a b --into content\n"
    assert make("decide", "REVIEW=d7", "CONTENT=c", "ARGS=--allow x") == "decide d7 c --allow x\n"
    assert make("issue", "WEEK=2026-W33", "CONTENT=c") == "issue new 2026-W33 c\n"
    assert make("status", "CONTENT=c") == "status c\n"
    assert "needs REVIEW=" in make("decide", status=2)
