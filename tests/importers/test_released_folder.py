"""Folders of format versions 2 and 3. `released/` has what those programs wrote for `FILES`."""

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


def as_released(site, version):
    shutil.copytree(Path(__file__).parent / "released" / str(version), site.content)
    return site


@pytest.fixture(params=[2, 3])
def released(site, request):
    return as_released(site, request.param)


def named(site):
    return [(r["id"], r["arxiv_id"], r["review_digest"]["reviewer"]) for r in records(site)]


def test_importing_again_keeps_every_id_and_address(released):
    released.build_for_host()
    before, addresses = named(released), set(released.files())
    assert "words differ" not in import_all(released)
    assert named(released) == before
    released.build_for_host()
    assert {a for a in addresses ^ set(released.files()) if not a.startswith("search/")} == set()
    once = snapshot(released.content)
    import_all(released)
    assert snapshot(released.content) == once


def test_a_review_under_a_wrong_paper_stays_there(site):
    assert "under ai-scientist/ai_reviews" in import_all(as_released(site, 2))
    site.build()
    assert "openreview.net" not in site.page("papers/openreview/moss_weighing/").html
    assert ">Moss</h1>" in site.page("papers/openaireview/250100001v1_skill/").html


def changed(old, new):
    kind, data, name, options = FILES[4]
    assert old in json.dumps(data)
    return [(kind, json.dumps(data).replace(old, new), name, options)]


def test_a_review_that_was_corrected_gets_no_twin(released):
    path, before = released.content / "reviews/imported.jsonl", named(released)
    path.write_bytes(path.read_bytes().replace(b"rusts in the rain", b"is wet"))
    assert "though its words differ" in import_all(released, FILES[4:5])
    assert "words differ" not in import_all(released, FILES[4:5])
    released.build_for_host()
    assert (released.files_with("rusts in the rain"), named(released)) == ([], before)


def test_once_it_has_its_digest_a_changed_review_supersedes(released):
    import_all(released)
    assert "1 new in place of an earlier" in import_all(released, changed("rain", "snow"))


@pytest.mark.parametrize(
    ("version", "old", "new"),
    [
        (2, "in the rain", "in snow"),
        (2, "Fine.", "Fine, mostly."),
        (3, '"overall": {"value": 2}', '"overall": {"value": 4}'),
    ],
)
def test_a_source_that_has_changed_meanwhile_is_a_new_review(site, version, old, new):
    said = import_all(as_released(site, version), changed(old, new))
    assert "1 new in place of an earlier review" in said


def test_a_changed_review_of_a_folder_still_supersedes_but_not_in_silence(site):
    released = as_released(site, 2)
    review = scientist_review(Summary="On peat again.")
    said = imports(released, "ai-scientist", review, *MODEL, name="peat/review.txt")
    assert "taken for a review of ai-scientist/peat" in said.err
    assert "in place of an earlier review" in said.out


def test_decisions_reach_a_paper_under_its_earlier_id(site):
    released = as_released(site, 2)
    imports(released, "decisions", "id,decision\nmoss_weighing,Accept\n")
    lines = map(json.loads, (released.content / "papers.jsonl").read_bytes().splitlines())
    assert [line["id"] for line in lines if "decision" in line] == ["openreview/moss_weighing"]
