"""Files as spreadsheets save them, and files that are wrong."""

import pytest

from tests.helpers import snapshot
from tests.importers.foreign_files import (
    MODEL,
    bot_review,
    imports,
    records,
    result,
    scientist_review,
    scientist_table,
)

CLEAN = scientist_table("-p1", "p2")


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + scientist_table("-p1", "p2", separator=";"),
        scientist_table("-p1", "p2", separator="\t").encode("utf-16"),
        "sep=;\r\n" + scientist_table("-p1", "p2", separator=";", Soundness="3,0"),
        "My reviews\n\n" + CLEAN.replace("\r\n", "\r\n,,,\r\n\r\n"),
        CLEAN.replace("False", "FALSE").replace("-p1", "'-p1").replace("paper_id", "Paper ID"),
    ],
    ids=range(5),
)
def test_a_spreadsheets_file_gives_the_same_reviews(site, saved):
    imports(site, "ai-scientist", CLEAN, *MODEL)
    assert "imported.jsonl: 2 there already\n" in imports(site, "ai-scientist", saved, *MODEL).out


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (scientist_table("p3", Overall="high"), 'overall: expected a score, found "high"'),
        (scientist_table("p3", Overall=11), "11 is off its scale"),
        (scientist_table("#NAME?"), '"#NAME?" is not an id'),
        (scientist_table("2501.1699"), '"2501.1699" is not an id'),
        (scientist_table("p3", Strengths="[open('ran', 'w')]"), "not a plain list"),
        (scientist_table("p3", Strengths="['cut short"), "not a plain list"),
        (scientist_table("p3", Strengths="[" * 100 + "]" * 100), "nests deeper"),
        (scientist_table("p3", Strengths="[" * 100_000), "not a plain list"),
        (scientist_table("p3", Summary="x" * 600_000), "limit"),
        (scientist_table("p3", Strengths=f"[0x{'f' * 5000}]"), "not a plain list"),
        (scientist_table("p3", Strengths=f"[{{0x{'f' * 5000}: 'a'}}]"), "not a plain list"),
        ("\np3,Only a summary", "the row has 2 cells"),
        ('\np3,"Never closed', "quotation mark"),
    ],
    ids=range(13),
)
def test_a_bad_row_is_named_and_nothing_is_written(site, row, cause):
    refused = imports(site, "ai-scientist", CLEAN + row.partition("\n")[2], *MODEL, status=1)
    assert "file.txt:4: " in refused.err
    assert cause in refused.err
    assert sorted(path.name for path in site.root.iterdir()) == ["input"]


def test_decomposed_accents_make_no_second_review(site):
    for summary in ("Caf\u00e9.", "Cafe\u0301."):
        imports(site, "ai-scientist", scientist_table("p1", Summary=summary), *MODEL)
    assert len(records(site)) == 1


def test_prose_that_starts_with_a_citation_is_no_list(site):
    imports(site, "ai-scientist", scientist_table("p1", Limitations="[3] does more [4]"), *MODEL)
    assert {"text": "[3] does more [4]"} in records(site)[0]["review_digest"]["passages"]


@pytest.mark.parametrize(
    ("kind", "data", "options", "cause"),
    [
        ("ai-scientist", result(), MODEL, "no review of the AI Scientist"),
        ("ai-scientist", "", MODEL, "found nothing"),
        ("ai-scientist", "Rate limit reached.", MODEL, "not one review as JSON"),
        ("ai-scientist", "paper_id,Summary\np1,\n", MODEL, "p1 is empty"),
        ("openaireview", result() | {"methods": {}}, (), "hold no review"),
        ("decisions", "id,decision\np1,\n", (), "rows without a decision (1)"),
        ("ai-scientist", CLEAN, (*MODEL, "--title", "One"), "name one paper"),
        ("ai-scientist", CLEAN, (*MODEL, "--accept-from", "60"), "out of 10"),
        ("openaireview", scientist_review(), (), "no result of OpenAIReview"),
        ("openaireview", result(other={"comments": "none"}), (), "expected a list"),
        ("openreview", result(), ("--reviewers", "*"), "no note of OpenReview"),
        ("openreview", [bot_review() | {"cdate": "soon"}], ("--reviewers", "*"), "cdate"),
        ("decisions", "paper,result\np1,Accept\n", (), "columns decision and paper_id"),
        ("decisions", "id,decision\np1,Accept\np1,Reject\n", (), "two decisions"),
    ],
)
def test_a_wrong_file_gets_its_cause(site, kind, data, options, cause):
    assert cause in imports(site, kind, data, *options, status=1).err
    assert not site.content.exists()


@pytest.mark.parametrize(
    ("kind", "options", "cause"),
    [
        ("ai-scientist", (), "needs --model"),
        ("openreview", (), "needs --reviewers"),
        ("decisions", MODEL, "--model does not apply"),
    ],
)
def test_a_wrong_call_is_refused(site, kind, options, cause):
    assert cause in imports(site, kind, CLEAN, *options, status=2).err


def test_papers_are_not_kept_when_the_records_cannot_be_written(site):
    site.write("reviews", "a file in the folder's place")
    site.write("papers.jsonl", '{"id": "lab/one"}\n')
    before = snapshot(site.content)
    imports(site, "ai-scientist", CLEAN, *MODEL, status=1)
    assert snapshot(site.content) == before


@pytest.mark.parametrize(("given", "kept"), [(5, "5 of 4"), ("high", "high"), (-1, "-1")])
def test_an_odd_sub_score_is_kept_with_a_warning(site, given, kept):
    said = imports(site, "ai-scientist", scientist_table("p1", Soundness=given), *MODEL).err
    assert "file.txt:2: warning: soundness: " in said
    assert {"section": "Soundness", "score": kept} in records(site)[0]["review_digest"]["scores"]


def test_a_failed_runs_file_is_named_and_stops_no_other(site):
    refused = imports(site, "ai-scientist", "null\n", *MODEL, name="a/review.txt", status=1)
    assert "only null, as after a failed run" in refused.err
    assert "CSV" not in refused.err
    both = imports(site, "ai-scientist", scientist_review(), "a/review.txt", *MODEL)
    assert "a/review.txt: warning: " in both.err
    assert len(records(site)) == 1


def test_a_refused_import_lists_all_its_errors_itself(site):
    rows = scientist_table(*(f"p{n}" for n in range(60)), Overall=600)
    refused = imports(site, "ai-scientist", rows, *MODEL, status=1)
    assert refused.err.count("off its scale") == 60
    assert "check" not in refused.err


@pytest.mark.parametrize(("columns", "status"), [(20_000, 0), (100_000, 1)])
def test_a_wide_header_is_read_up_to_its_limit(site, columns, status):
    rows = scientist_table("p1", **{f"extra{n}": "" for n in range(columns)})
    said = imports(site, "ai-scientist", rows, *MODEL, status=status).err
    assert ("more than 500,000 characters" if status else 'left out "extra0"') in said
