"""Imports into a folder that already holds something."""

import json

import pytest

from tests.helpers import record, snapshot
from tests.importers.foreign_files import (
    BOTS,
    MODEL,
    bot_review,
    imports,
    records,
    scientist_review,
    scientist_table,
    submission,
    table,
)

PAGE = "papers/openreview/p1/"


def test_importing_twice_changes_nothing(site):
    imports(site, "openreview", [submission(), bot_review(1), bot_review(2)], *BOTS)
    before = snapshot(site.content)
    again = imports(site, "openreview", [bot_review(2), bot_review(1), submission()], *BOTS)
    assert "2 there already" in again.out
    assert snapshot(site.content) == before


def test_a_grown_file_adds_only_what_is_new(site):
    imports(site, "ai-scientist", scientist_table("p1"), *MODEL, "--date", "2026-08-12")
    before = records(site)
    imports(site, "ai-scientist", scientist_table("p0", "p1"), *MODEL, "--date", "2026-08-13")
    old, new = records(site)
    assert [old] == before
    assert (new["arxiv_id"], new["created_at"][:10]) == ("openreview/p0", "2026-08-13")


def test_a_changed_review_supersedes_and_a_change_back_restores_the_first(site):
    for summary in ("First words.", "Second words.", "Third words.", "First words."):
        imports(site, "ai-scientist", scientist_table("p1", Summary=summary), *MODEL)
    assert len(records(site)) == 3
    site.build()
    assert ">First words.</h1>" in site.page(PAGE).html


def test_a_file_with_two_reviews_by_one_model_settles_on_its_last(site):
    rows = [{"paper_id": "p1"} | scientist_review(Summary=s) for s in ("One word.", "Two words.")]
    imports(site, "ai-scientist", table(rows), *MODEL)
    before = snapshot(site.content)
    assert ": 2 there already\n" in imports(site, "ai-scientist", table(rows), *MODEL).out
    assert snapshot(site.content) == before


@pytest.mark.parametrize(
    ("imported", "order"),
    [
        ("A15 B01 C01", "BCA"),
        ("A15 B01 C01 D15 E09", "BCEAD"),
        ("A01 B02 A03", "BA"),
        ("A01 B02 A01", "AB"),
        ("A01 B02 A03 B04", "AB"),
        ("A15 B C01", "CAB"),
        ("A B15 C01", "ACB"),
    ],
)
def test_dates_order_reviews_and_else_the_imports_do(site, imported, order):
    """Each import is a review's letter, and the day of August on which it is dated, if any."""
    for name, *day in imported.split():
        date = ("--date", f"2026-08-{''.join(day)}") if day else ()
        imports(site, "ai-scientist", scientist_table("p1", Summary=f"Words {name}"), *MODEL, *date)
    by_age = sorted(records(site), key=lambda r: (r.get("review_version", 1), r.get("created_at")))
    assert "".join(r["review_digest"]["summary"][-1] for r in by_age) == order
    site.build()
    assert f">Words {order[-1]}</h1>" in site.page(PAGE).html


def test_an_earlier_dated_review_does_not_supersede_a_later_one(site):
    for summary, day in (("Later words.", "2026-08-12"), ("Earlier words.", "2026-08-01")):
        imports(site, "ai-scientist", scientist_table("p1", Summary=summary), *MODEL, "--date", day)
    site.build()
    assert ">Later words.</h1>" in site.page(PAGE).html


def test_another_threshold_keeps_the_review_and_its_redaction(site):
    imports(site, "ai-scientist", scientist_table("p1"), *MODEL)
    start, field = records(site)[0]["id"][:8], "referee_report.major_comments[0]"
    site.note("note", "", paper="openreview/p1", review=start, redact=[field])
    imports(site, "ai-scientist", scientist_table("p1"), *MODEL, "--accept-from", "6")
    assert [record["verdict"] for record in records(site)] == ["ACCEPT"]
    site.build_for_host()
    assert site.files_with("one kind of moss") == []


def test_a_new_review_in_place_of_a_held_one_is_pointed_out(site):
    imports(site, "ai-scientist", scientist_table("p1"), *MODEL)
    start = records(site)[0]["id"][:8]
    site.note("hold", "", name="held", paper="openreview/p1", review=start, scope="review")
    changed = imports(site, "ai-scientist", scientist_table("p1", Overall=7), *MODEL)
    assert "held.md: warning: openreview/p1 has a new review" in changed.err


def test_the_editors_line_stays_as_typed_and_wins(site):
    line = '{"id": "openreview/forum1",   "title": "The Editor\'s Title"}\n'
    path = site.write("papers.jsonl", line)
    imports(site, "openreview", [submission(), bot_review()], *BOTS)
    imports(site, "decisions", "id,decision\nforum1,Accept\n")
    assert line in path.read_text(encoding="utf-8")
    site.build()
    text = site.page("papers/openreview/forum1/").text
    assert all(words in text for words in ("The Editor's Title", "A. Author", "Accepted by"))


def test_a_plain_folder_of_records_keeps_them(site):
    site.write("one.json", json.dumps(record()))
    imports(site, "ai-scientist", scientist_table("p1"), *MODEL)
    assert site.build().out.startswith("2 reviews")


def test_a_list_shows_a_paper_once_and_says_that_its_reviewers_disagree(site):
    imports(site, "ai-scientist", scientist_table("p1", "p2"), "--model", "alpha")
    imports(site, "ai-scientist", scientist_table("p1", Decision="Accept"), "--model", "beta")
    imports(site, "ai-scientist", scientist_table("p2"), "--model", "beta")
    site.build()
    page = site.page("papers/")
    assert page.html.count('<li class="row"') == 2
    assert page.text.count("Reviewers disagree: beta says Accept") == 1
    assert page.text.count("1 other reviewer") == 1
    stats = site.page("stats/").text
    assert "each of 2 papers counts once" in stats
    assert "4 reviews in all" in stats
    assert not any(word in stats for word in ("skeptic", "role", "Novelty"))
