"""The starter workflow and the recipes of the manual, run as they are written."""

import os
import re
import subprocess
import sys
import textwrap

import pytest

from tests.arxiv_server import stand_in
from tests.conftest import serving
from tests.helpers import BASE, PROJECT, Site, record
from tests.upload.conftest import KEY, MONDAY, SECRET, Folder, git, is_equal

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the recipes are shell scripts")


def recipe(words):
    """The block of code that has these words."""
    pages = (PROJECT / "docs" / name for name in ("publishing.md", "recipes.md"))
    blocks = [block for page in pages for block in page.read_text("utf-8").split("```")[1::2]]
    [block] = [block for block in blocks if words in block]
    return block.partition("\n")[2]


@pytest.fixture
def clone(site, branch, tmp_path_factory):
    """Makes `site` a new digest in git, and gives a function that clones it."""
    site.run("init", ".")
    site.settings(base_url=BASE).add(record(1))
    git("init", "--initial-branch=main", cwd=site.root)
    git("remote", "add", "origin", branch.path, cwd=site.root)
    git("add", "--all", cwd=site.root)
    git("commit", "--message", "Start", cwd=site.root)
    git("push", "--set-upstream", "origin", "main", cwd=site.root)

    def clone():
        root = tmp_path_factory.mktemp("clone")
        identity = ("--config", "user.name=Cron", "--config", "user.email=cron@example.org")
        git("clone", *identity, "--branch=main", branch.path, root, cwd=root)
        return Site(root)

    return clone


def push(site):
    git("add", "--all", cwd=site.root)
    git("commit", "--message", "Edit", cwd=site.root)
    git("pull", "--no-rebase", "--no-edit", cwd=site.root)
    git("push", cwd=site.root)


def test_the_workflow_keeps_the_titles_and_the_completed_notes(site, clone):
    workflow = (site.root / ".github/workflows/pages.yml").read_text()
    step = re.search(r"name: Commit.*\n +run: \|\n((?: {10}.*\n)+)", workflow)[1]

    def run_workflow(*, api=None):
        runner = clone()
        assert api is None or runner.run("papers", "fetch", "--api-url", api).status == 0
        runner.edition(MONDAY)
        subprocess.run(["bash", "-e", "-c", textwrap.dedent(step)], cwd=runner.root, check=True)
        return runner.page().text

    assert "Title of 2501.00001" not in run_workflow()
    with serving(stand_in()) as origin:
        run_workflow(api=origin)
    assert "Title of 2501.00001" in run_workflow()

    site.lines("papers.jsonl", [{"id": "2501.00002", "title": "Moss"}])
    site.note("note", "", review=record(1)["id"][:8], redact=["lead"])
    push(site.add(record(2)))  # both sides have made that file
    assert "Title of 2501.00001" in run_workflow()
    assert "pins" in (clone().content / "notes/note.md").read_text()


@pytest.mark.parametrize("case", ["all is well", "a charge", "a charge again", "a stop"])
def test_the_workflow_tells_the_editor_and_still_deploys(site, tmp_path_factory, case):
    site.run("init", ".")
    site.add(record(1, lead="The authors fabricated the data." if "charge" in case else "Sound."))
    if case == "a stop":
        site.note("hold", paper="2501.00002")
    temporary, issue = tmp_path_factory.mktemp("runner"), "" if case == "a charge" else "7"
    answers = f'case "$1 $2" in api*) echo {BASE};; "issue list") echo {issue};; esac'
    (temporary / "gh").write_text(f'#!/bin/sh\necho "$@" >> "$RUNNER_TEMP/calls"\n{answers}\n')
    (temporary / "gh").chmod(0o755)
    summary, workflow = temporary / "summary", site.root / ".github/workflows/pages.yml"
    environment = os.environ | {
        "PATH": f"{temporary}{os.pathsep}{os.environ['PATH']}",
        "RUNNER_TEMP": str(temporary),
        "GITHUB_STEP_SUMMARY": str(summary),
    }

    def run_step(name):
        step = re.search(
            rf"(?s)name: {name}.*?run: \|\n((?: {{10}}[^\n]*\n)+)", workflow.read_text()
        )
        command = ["bash", "-e", "-c", textwrap.dedent(step[1])]
        return subprocess.run(command, cwd=site.root, env=environment).returncode

    assert run_step("Make the edition") == int(case == "a stop")
    if case == "a stop":
        assert "in_advance" in summary.read_text()
        return
    assert ("undecided charges: 1" in summary.read_text()) == ("charge" in case)
    assert run_step("Tell the editor") == 0 and site.numbers() == [1]
    verb = {"all is well": "close 7", "a charge": "create", "a charge again": "comment 7"}[case]
    assert (temporary / "calls").read_text().splitlines()[-1].startswith(f"issue {verb}")


def test_cron_and_a_laptop_take_turns(site, clone, folder, tmp_path_factory, monkeypatch):
    server, programs = clone(), tmp_path_factory.mktemp("bin")
    script = server.root / "morning.sh"
    script.write_text(
        recipe("git merge --abort").replace("web@example.org:/srv/digest", f'"{folder.to}"')
    )
    (programs / "review-digest").write_text(
        f'#!/bin/sh\n[ "$1" = papers ] && exit 1\nexec "{sys.executable}" -m site_builder "$@"\n'
    )  # as on a morning when arXiv is down
    (programs / "review-digest").chmod(0o755)
    monkeypatch.setenv("PATH", str(programs), prepend=os.pathsep)

    def morning():
        return subprocess.run(["sh", script], cwd=programs, capture_output=True).returncode

    server.add(record(2))
    assert morning() == 0
    site.note("hold")
    assert "git pull" in site.run("publish", "--to", folder.to).err
    push(site)
    assert site.run("publish", "--to", folder.to).status == 0
    server.add(record(3))
    assert morning() == 1  # the laptop has not pushed its edition
    push(site)
    assert morning() == 0
    assert server.numbers() == [2, 3] and is_equal(server, folder)

    before = folder.files()
    push(site.add(record(2, lead="One side.")))
    server.add(record(2, lead="The other side."))
    assert [morning(), morning()] == [1, 1] and folder.files() == before
    assert b"<<<<" not in git("log", "--patch", cwd=server.root)


def test_the_settings_for_r2_reach_a_bucket(site, s3, monkeypatch):
    endpoint, root = s3
    settings = re.sub(r"https://\S+", endpoint, recipe("[r2]"))
    settings = settings.replace("KEY_ID", KEY).replace("SECRET", SECRET)
    (site.root / "rclone.conf").write_text(settings)
    monkeypatch.setenv("RCLONE_CONFIG", str(site.root / "rclone.conf"))
    site.settings(base_url=BASE).add(record())
    assert site.run(*recipe("rclone:r2:").split()[1:]).status == 0
    assert is_equal(site, Folder("rclone", "", root / "my-digest"))
