"""Follows docs/walkthrough.md as a reader would, so that the page cannot drift from the program.

A `console` block holds commands and what they print. Any other block is a file's text, and the
sentence before it names the file. The one exception is the `sh` block that installs the program.
"""

import os
import re
import subprocess

from tests.helpers import PROJECT, Page, broken_links, need, snapshot

BLOCK = re.compile(r"(?P<prose>.*?)^```(?P<language>\w*)\n(?P<text>.*?)^```$", re.M | re.S)
COMMAND = re.compile(r"^\$ (?P<line>(?:.*\\\n)*.*)\n(?P<output>(?:(?!\$ ).*\n)*)", re.M)
FILE = re.compile(r"(?P<verb>Save this as|Add this to the end of) `(?P<path>[^`]+)`:$")
WHAT_VARIES = {
    r"in [\d.]+ s$": "in SECONDS",
    r"file:///\S*/my-digest/": "file:///FOLDER/my-digest/",
    r"\b[1-9]\d* (?=files written|files sent|unchanged)": "SOME ",
    r"^date = \d{4}-\d\d-\d\d$": "date = TODAY",
}


def masked(output):
    for pattern, mask in WHAT_VARIES.items():
        output = re.sub(pattern, mask, output, flags=re.M)
    return output


def run_commands(block, folder):
    """Gives the folder in which the reader then stands."""
    assert block.startswith("$ ")
    for line, shown in COMMAND.findall(block):
        if line.startswith("cd "):
            folder, printed = folder / line.removeprefix("cd "), ""
        else:
            printed = run_in_shell(line, folder)
        assert masked(printed) == masked(shown), line
    return folder


def run_in_shell(line, folder):
    """Both streams, in the order in which a terminal would show them."""
    environment = os.environ | {"PYTHONUNBUFFERED": "1"}
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    result = subprocess.run(line, shell=True, cwd=folder, env=environment, **streams)
    assert result.returncode == 0, f"{line}\n{result.stdout}"
    return result.stdout


def save_file(prose, text, folder):
    instruction = FILE.search(" ".join(prose.split()))
    assert instruction, f"the page does not say where this goes:\n{text}"
    mode = "w" if instruction["verb"] == "Save this as" else "a"
    with open(folder / instruction["path"], mode, encoding="utf-8") as file:
        file.write(text)


def test_the_walkthrough_ends_in_a_published_site(tmp_path):
    need("rsync")
    (tmp_path / "review-digest").symlink_to(PROJECT)
    manual = (PROJECT / "docs" / "walkthrough.md").read_text(encoding="utf-8")
    (_, _, install), *steps = BLOCK.findall(manual)
    assert "pip install" in install
    folder = tmp_path
    for prose, language, text in steps:
        if language == "console":
            folder = run_commands(text, folder)
        else:
            save_file(prose, text, folder)

    live = tmp_path / "live"
    files = {name: data for name, data in snapshot(live).items() if data}
    assert b"fabricated" in (folder / "content" / "reviews" / "night-bees.json").read_bytes()
    assert [name for name, data in files.items() if b"fabricat" in data.lower()] == []
    paper = Page(files["papers/example/night-bees/index.html"].decode()).text
    assert "[Removed by the editor]" in paper
    assert "We removed a remark that we could not verify." in paper
    assert "No count was made on a moonless night." in paper
    assert "mailto:editor@example.org" in files["papers/example/night-bees/index.html"].decode()

    issue = Page(files["issues/2026-w33/index.html"].decode()).text
    assert "the model accepts only the one without an experiment" in issue
    assert "Two pages, and every line checks." in issue
    assert "See where the data stop." in issue
    assert (
        "published 25 August 2026"
        in Page(files["papers/example/dust-ring/index.html"].decode()).text
    )
    for name in ("index.html", "issues/feed.xml", "issues/2026-w33/newsletter/email.html"):
        assert b"One proof and one long extrapolation" in files[name]
    assert broken_links(live, "https://example.org/digest/") == []
