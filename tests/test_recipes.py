"""Follows each recipe of docs/architecture.md to the letter, in a copy of the program."""

import csv
import json
import re

import pytest

from tests.helpers import BASE, PROJECT, broken_links, record

_, _TEXT = (PROJECT / "docs/architecture.md").read_text(encoding="utf-8").split("\n## Recipes\n")
RECIPES = dict(re.findall(r"^### ([^\n]+)\n.*?^```diff\n(.*?)^```", _TEXT, re.M | re.S))


def follow(title, site):
    program = site.install()
    for part in RECIPES[title].split("--- ")[1:]:
        name, *lines = part.splitlines(keepends=True)
        old = "".join(line[1:] for line in lines if line[0] != "+")
        new = "".join(line[1:] for line in lines if line[0] != "-")
        if old:
            program.edit(name.strip(), old, new)
        else:
            (program.program / name.strip()).write_text(new, encoding="utf-8")
    return program


def publish_again(site):
    """An incremental build, which must change something and equal a clean build."""
    before = site.files()
    site.build_for_host()
    after = site.files()
    assert after != before
    site.build_for_host("--clean")
    assert site.files() == after


@pytest.mark.parametrize("title", RECIPES)
def test_each_recipe_has_its_test(title):
    assert f"test_{title.lower().replace(' ', '_')}" in globals()


def test_a_kind_of_page(site):
    site = follow("A kind of page", site.add(record()))
    site.build_for_host()
    site.add(record(2, pith_extraction__feed_headline="A headline that is longer than any other"))
    publish_again(site)
    text = site.page("longest/").text
    assert text.index("longer than any other") < text.index("Claim number 1")
    assert site.files_with(f"<loc>{BASE}longest/</loc>")
    assert broken_links(site.out) == []
    site.markdown("pages/longest.md", "Mine.", title="Mine")
    assert "longest.md" in site.build(status=1).err


def test_a_published_field(site):
    def with_severity(value):
        comment = {"section": "Method", "comment": "The okapi is miscounted.", "severity": value}
        return record(referee_report__major_comments=[comment], lead="Its okapi is a zebra.")

    decided = site.add(with_severity(3)).run(
        "decide", record()["id"], "--redact", "lead", "--allow", "referee_report"
    )
    assert decided.status == 0
    site = follow("A published field", site)
    site.build_for_host()
    assert "Comment 1 has severity 3." in site.page().text
    site.add(with_severity("5"))
    publish_again(site)
    assert "Comment 1 has severity 5." in site.page().text
    assert not site.files_with("zebra")
    site.add(with_severity("grave"))
    assert "major_comments[0].severity" in site.build(status=1).err


def test_a_search_filter(site, tab):
    site = follow("A search filter", site.add(record(1), record(2)))
    paper = {"id": "2501.00002", "title": "Moss", "venue": "A venue"}
    site.lines("papers.jsonl", [paper | {"decision": "reject"}])
    site.build_for_host()
    site.lines("papers.jsonl", [paper | {"decision": "accept"}])
    publish_again(site)
    site.build()
    tab.goto((site.out / "search/index.html").as_uri() + "?outcome=accepted")
    tab.get_by_text("Claim number 2").wait_for()
    assert tab.get_by_text("Claim number 1").count() == 0


def test_a_kind_of_note(site):
    site = follow("A kind of note", site.add(record()))
    site.build_for_host()
    site.note("Update", "The result has been replicated.")
    publish_again(site)
    assert re.search(r"Later events\s+Written by a person: the editor", site.page().text)
    assert "The result has been replicated." in site.page().text
    assert "Later events" in site.page("").text
    assert any(name.endswith(".xml") for name in site.files_with("Later events"))
    table = site.read("data/reviews.csv")
    [row] = csv.DictReader(table.splitlines())
    assert row["notes"] == "update"
    site.note("rumour")
    assert "update" in json.dumps(site.problems())


def test_a_command(site):
    site = follow("A command", site.add(record(1), record(2)))
    assert site.run("count") == (0, "2\n", "")
    assert "count the files of records" in site.run("--help").out
    assert site.run("count", "nowhere").status == 1
