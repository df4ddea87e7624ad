"""Installing, starting a site and publishing it, as a new user would."""

import os
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile

import pytest

from tests.helpers import BASE, EXAMPLES, PROJECT, Site, broken_links, need, record, snapshot


def shell(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    """An sdist of a checkout that holds a real record, and the wheel made from that sdist."""
    checkout = tmp_path_factory.mktemp("checkout")
    for name in ("site_builder", "templates", "static", "content"):
        shutil.copytree(PROJECT / name, checkout / name)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(PROJECT / name, checkout)
    Site(checkout).add(record())
    shell(sys.executable, "-m", "build", cwd=checkout)
    return checkout / "dist"


def installed(wheel, folder):
    """Runs the command from this wheel alone, away from the checkout."""
    shell(sys.executable, "-m", "pip", "install", "--no-deps", "--target", folder, wheel)
    environment = os.environ | {"PYTHONPATH": str(folder)}
    program = [sys.executable, "-m", "site_builder"]
    return lambda *args, cwd: shell(*program, *args, cwd=cwd, env=environment)


def test_a_new_editors_week(dist, tmp_path):
    [wheel], [sdist] = dist.glob("*.whl"), dist.glob("*.tar.gz")
    with tarfile.open(sdist) as archive:
        assert not [name for name in archive.getnames() if name.split("/")[1] == "content"]
    assert "site_builder/_theme/static/fonts/OFL.txt" in zipfile.ZipFile(wheel).namelist()
    digest = installed(wheel, tmp_path / "program")
    assert "private" in digest("init", "mine", cwd=tmp_path)
    site = Site(tmp_path / "mine")
    shutil.copytree(EXAMPLES / "reviews", site.content / "reviews", dirs_exist_ok=True)
    shutil.copy(EXAMPLES / "papers.jsonl", site.content)
    site.add(record(lead="The zzcharge results were faked.", arxiv_id="example/charged"))

    digest("issue", "new", "2026-W33", cwd=site.root)
    issue = site.content / "issues" / "2026-W33.md"
    text = issue.read_text(encoding="utf-8").replace("draft = true", "draft = false")
    site.write("issues/2026-W33.md", re.sub('# (.*"example/short)', r"\1", text) + "Hello.")
    digest(*site.advice(), cwd=site.root)
    site.note("reply", "We disagree.", name="reply", paper="example/dust-ring")
    site.note("withdrawal", "The wrong file was read.", paper="example/quiet-qubits")
    masthead = '{% extends "builtin/base.html" %}{% block masthead %}Our Club{% endblock %}'
    site.write("theme/templates/base.html", masthead)
    digest("build", "--base-url", BASE, cwd=site.root)

    assert re.search(
        r"(?s)Our Club.*Hello.*picks.*two-page proof", site.page("issues/2026-w33/").text
    )
    assert "Removed by the editor" in site.page("papers/example/charged/").text
    assert "We disagree." in site.page("papers/example/dust-ring/").text
    assert "withdrawn" in site.page("papers/example/quiet-qubits/").text
    assert site.files_with("zzcharge") == site.files_with("qubits coherent") == []
    assert site.files()["static/fonts/maths.woff2"].startswith(b"wOF2")
    assert broken_links(site.out) == []

    # What the workflow installs builds the same site.
    [vendored] = (site.root / "vendor").iterdir()
    again = installed(vendored, tmp_path / "vendored")
    again("build", "--base-url", BASE, "-o", "again", cwd=site.root)
    assert snapshot(site.root / "again") == site.files()


def test_init_overwrites_nothing(site):
    site.write("site.toml", 'title = "Mine"')
    assert "kept  content/site.toml" in site.run("init", ".").out
    before = snapshot(site.root)
    assert "wrote" not in site.run("init", ".").out
    assert snapshot(site.root) == before
    assert before["content/site.toml"] == b'title = "Mine"'


def test_git_stages_none_of_a_users_own_content_in_a_checkout(site):
    shutil.copy(PROJECT / ".gitignore", site.root)
    for tracked in ("examples/site.toml", "reviews/.gitkeep"):
        site.write(tracked, "")
    site.settings(title="Mine").add(record(1)).edition("2026-09-07")
    site.add(record(2)).run("save", record(2)["id"])
    site.run("note", "hold", "--author", "Ann Example", "--in-advance")
    site.run("issue", "new", "2026-W33")
    site.lines("papers.jsonl", [{"id": "2501.00001", "title": "Moss"}])
    assert list(site.root.glob("*.html")) and list(site.content.glob("notes/*"))
    shell(need("git"), "init", cwd=site.root)
    shell("git", "add", "--all", cwd=site.root)
    staged = shell("git", "ls-files", cwd=site.root).split()
    assert staged == [".gitignore", "content/examples/site.toml", "content/reviews/.gitkeep"]


def test_the_workflow_passes_actionlint(site):
    site.run("init", ".")
    assert shell(need("actionlint"), ".github/workflows/pages.yml", cwd=site.root) == ""
