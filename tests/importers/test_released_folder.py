"""A folder that format version 2 imported. `released/` is what that program wrote for `FILES`."""

import json
import shutil
from pathlib import Path

import pytest

from tests.helpers import snapshot
from tests.importers.foreign_files import (
    BOTS,
    MODEL,
    bot_review,
    imports,
    note,
    records,
    scientist_review,
    scientist_table,
)

ARR = {"summary_of_weaknesses": "- One language.", "overall_assessment": 3.5, "fit": "-1: Poor"}
NOTES = [
    bot_review(
        1, strengths_and_weaknesses="Cheap.\n\nWeaknesses:\n- It rusts in the rain.\n\nFine."
    ),
    note("n2", "Official_Review", "Reviewer_Bot2", ARR, "aclweb.org/ACL/ARR/2025/May"),
]
COMMENTS = [{"title": "A typo", "severity": "minor"}, {"title": "Rust", "explanation": "Much."}]
METHODS = {
    f"{name}__m": {"model": "m", "overall_feedback": name, "comments": COMMENTS}
    for name in ("progressive_original", "zero_shot", "progressive")
}
FILES = [
    ("ai-scientist", scientist_review(Summary="On moss."), "moss/ai_reviews/review.txt", MODEL),
    ("ai-scientist", scientist_review(Summary="On ferns."), "fern/ai_reviews/review.txt", MODEL),
    ("ai-scientist", scientist_review(Summary="On peat."), "peat/review.txt", MODEL),
    ("ai-scientist", scientist_table("moss_weighing"), "ratings.csv", MODEL),
    ("openreview", NOTES, "forum.json", BOTS),
    (
        "openaireview",
        {"slug": "250100001v1_skill", "title": "Moss [PDF]", "methods": METHODS},
        "r.json",
        (),
    ),
]


def import_all(site, files=FILES):
    runs = [imports(site, kind, data, *options, name=name) for kind, data, name, options in files]
    return "".join(run.out + run.err for run in runs)


@pytest.fixture
def released(site):
    shutil.copytree(Path(__file__).parent / "released", site.content)
    return site


def named(site):
    return [(r["id"], r["arxiv_id"], r["review_digest"]["reviewer"]) for r in records(site)]


def test_importing_again_keeps_every_id_and_address(released):
    released.build_for_host()
    before, addresses = named(released), set(released.files())
    said = import_all(released)
    assert named(released) == before
    released.build_for_host()
    assert {a for a in addresses ^ set(released.files()) if not a.startswith("search/")} == set()
    for words in ("under ai-scientist/ai_reviews", "took the draft", "earlier arrangement"):
        assert words in said
    assert "openreview.net" not in released.page("papers/openreview/moss_weighing/").html
    assert ">Moss</h1>" in released.page("papers/openaireview/250100001v1_skill/").html
    assert {"major-1"} <= set(released.page("papers/openreview/forum1/").ids)
    once = snapshot(released.content)
    import_all(released)
    assert snapshot(released.content) == once


def test_a_fresh_import_gives_the_same_ids_where_the_paper_was_right(released):
    wanted = [each for each in named(released) if each[1].endswith(("/peat", "/forum1"))]
    shutil.rmtree(released.content)
    import_all(released)
    assert len(wanted) == 3
    assert set(wanted) <= set(named(released))


@pytest.mark.parametrize("is_corrected", [False, True])
def test_a_review_that_was_decided_on_or_corrected_is_not_rearranged(released, is_corrected):
    path = released.content / "reviews/imported.jsonl"
    first = next(r for r in records(released) if r["arxiv_id"] == "openreview/forum1")
    if is_corrected:
        path.write_bytes(path.read_bytes().replace(b"rusts in the rain", b"is wet"))
    else:
        field = "review_digest.passages[2]"
        released.note("note", "", paper="openreview/forum1", review=first["id"], redact=[field])
    import_all(released, FILES[4:5])
    released.build_for_host()
    assert released.files_with("rusts in the rain") == []
    assert "referee_report" not in next(r for r in records(released) if r["id"] == first["id"])


def test_a_changed_review_of_a_folder_still_supersedes_but_not_in_silence(released):
    review = scientist_review(Summary="On peat again.")
    said = imports(released, "ai-scientist", review, *MODEL, name="peat/review.txt")
    assert "taken for a review of ai-scientist/peat" in said.err
    assert "in place of an earlier review" in said.out


def test_decisions_reach_a_paper_under_its_earlier_id(released):
    imports(released, "decisions", "id,decision\nmoss_weighing,Accept\n")
    lines = map(json.loads, (released.content / "papers.jsonl").read_bytes().splitlines())
    assert [line["id"] for line in lines if "decision" in line] == ["openreview/moss_weighing"]
