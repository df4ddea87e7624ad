"""OpenReview as venues use it: their forms, their invitations and their decisions."""

import json
import re
import sys
from types import SimpleNamespace

import pytest

from tests.helpers import PROJECT
from tests.importers.foreign_files import (
    BOTS,
    FORUM,
    bot_review,
    imports,
    note,
    records,
    submission,
)


def review(form, venue, kind="Official_Review"):
    return note("n1", kind, "Reviewer_Bot1", form, venue)


def in_old_api(item, invitation):
    content = {key: value["value"] for key, value in item["content"].items()}
    kept = {key: value for key, value in item.items() if key != "invitations"}
    return kept | {"invitation": invitation, "content": content}


def page_of(site, notes, *options):
    imports(site, "openreview", notes, *BOTS, *options)
    site.build()
    return site.page(FORUM).text


def paper(site):
    return json.loads((site.content / "papers.jsonl").read_bytes())


@pytest.mark.parametrize("overall", [3.5, "3.5 ", "3.5 = Nearly there"])
def test_acl_rolling_reviews_form(site, overall):
    form = {
        "paper_summary": "Moss is parsed.",
        "summary_of_strengths": "It is green.",
        "summary_of_weaknesses": "1. One language.\n2. No baseline.",
        "comments_suggestions_and_typos": "Line 7 has a typo.",
        "soundness": 4.5,
        "overall_assessment": overall,
    }
    notes = [review(form, "aclweb.org/ACL/ARR/2025/May")]
    text = page_of(site, notes, "--accept-from", "3.5")
    for words in ("Score 3.5 of 5", "4.5 of 5", "It is green.", "Line 7 has a typo."):
        assert words in text
    [record] = records(site)
    assert record["verdict"] == "ACCEPT"
    assert record["referee_report"]["major_comments"][1] == {"comment": "No baseline."}
    assert paper(site)["venue"] == "ACL ARR 2025 May"


def test_tmlrs_form(site):
    form = {
        "summary_of_contributions": "Moss is weighed.",
        "strengths_and_weaknesses": "**Strengths**\n- Cheap\n\n**Weaknesses**\n- It rusts.",
        "requested_changes": "Oil it.",
        "claims_and_evidence": "Yes",
    }
    item = review(form, "TMLR") | {"invitations": ["TMLR/Paper7/-/Review"]}
    submitted = submission(venueid="TMLR", venue="Accepted by TMLR")
    text = page_of(site, [item, submitted | {"invitations": ["TMLR/-/Submission"]}])
    assert all(words in text for words in ("Accepted by TMLR.", "Oil it.", "Claims and evidence"))
    assert records(site)[0]["review_digest"]["summary"] == "Moss is weighed."
    assert records(site)[0]["referee_report"]["major_comments"] == [{"comment": "It rusts."}]


def test_midl_2019s_form_and_invitation(site):
    form = {"review": "Pros:\n- Cheap\nCons:\n- It rusts.", "rating": "3: accept"}
    form |= {"confidence": "2: Fairly sure", "special_issue": ["Worth a special issue"]}
    item = in_old_api(review(form, "V"), "MIDL.io/2019/Conference/-/Paper7/Official_Review")
    text = page_of(site, [item], "--out-of", "4")
    assert all(words in text for words in ("3 of 4", "Fairly sure", "Worth a special issue"))
    assert records(site)[0]["referee_report"]["major_comments"] == [{"comment": "It rusts."}]
    assert paper(site)["venue"] == "MIDL.io 2019"


@pytest.mark.parametrize(
    ("rating", "score", "verdict"),
    [
        ("-2: Reject", "-2", "REJECT"),
        (-2, "-2", "REJECT"),
        ("−1: Weak reject", "-1", "ACCEPT"),
        ("0: Borderline", "0", "ACCEPT"),
        ("+2: Accept", "2", "ACCEPT"),
    ],
)
def test_a_scale_may_run_below_zero(site, rating, score, verdict):
    notes = [review({"review": "It rusts.", "rating": rating}, "Moss/2026/Workshop")]
    assert f"Score {score}" in page_of(site, notes, "--accept-from", "-1")
    assert records(site)[0]["verdict"] == verdict


@pytest.mark.parametrize(
    ("kind", "key"), [("LLM_PDF_Feedback", "feedback"), ("AI_Review", "ai_review")]
)
def test_openreviews_own_machine_review_if_the_venue_opens_it(site, kind, key):
    item = note("n1", kind, "Automated_Administrator", {key: "Tidy.\n\n# Weaknesses\n* It rusts."})
    options = ("--reviewers", "Automated_Administrator")
    refused = imports(site, "openreview", [item | {"readers": ["Chairs"]}], *options, status=1)
    assert "notes that not everyone may read (1)" in refused.err
    imports(site, "openreview", [item], *options)
    assert records(site)[0]["referee_report"]["major_comments"] == [{"comment": "It rusts."}]


def test_an_author_that_is_an_object_gives_only_a_name(site):
    author = {"fullname": "A. Author", "username": "~A_Author1", "institutions": [{"name": "Bog"}]}
    imports(site, "openreview", [submission(authors=[author, "B. Author"]), bot_review()], *BOTS)
    assert paper(site)["authors"] == ["A. Author", "B. Author"]


@pytest.mark.parametrize(
    ("venue_id", "words", "decision"),
    [
        ("", "ICML 2024 Poster", "Accept (Poster)"),
        ("", "ICML 2024", "Accept"),
        ("", "Submitted to ICML 2024", None),
        ("", "ICML 2024 Submitted", None),
        ("/Submission", "ICML 2024 Conference Submission", None),
        ("/Rejected_Submission", "Submitted to ICML 2024", "Reject"),
        ("/Desk_Rejected_Submission", "Desk rejected", "Desk-rejected"),
    ],
)
def test_a_decision_that_is_only_in_the_venue_id(site, venue_id, words, decision):
    venue = "ICML.cc/2024/Conference"
    submitted = submission(venueid=venue + venue_id, venue=words)
    notes = [submitted | {"invitations": [f"{venue}/-/Submission"]}, bot_review(venue=venue)]
    imports(site, "openreview", notes, *BOTS)
    assert paper(site).get("decision") == decision


def test_a_sub_score_off_its_scale_is_kept_and_an_overall_one_is_not(site):
    assert "quality: 5 is off" in imports(site, "openreview", [bot_review(quality=5)], *BOTS).err
    assert records(site)[0]["review_digest"]["scores"] == [
        {"section": "Quality", "score": "5 of 4"}
    ]
    assert "7 is off" in imports(site, "openreview", [bot_review(overall=7)], *BOTS, status=1).err


def test_an_export_without_replies_fails_and_says_why(site):
    refused = imports(site, "openreview", [submission()], *BOTS, status=1)
    assert "none of their replies" in refused.err
    assert not site.content.exists()


def test_a_decision_may_come_later_than_its_reviews(site):
    decision = [note("n2", "Decision", "Chairs", {"decision": "Accept"})]
    imports(site, "openreview", decision, *BOTS, status=1)
    imports(site, "openreview", [bot_review()], *BOTS)
    assert "Accepted by" in page_of(site, decision)


def test_the_manuals_export_signs_in_and_its_private_notes_stay_out(site, monkeypatch):
    """With a stand-in for openreview-py, whose server refuses anonymous callers."""
    private = bot_review(2) | {"readers": ["Program_Chairs"]}

    def client(baseurl, username=None, password=None):
        assert (username, password) == ("editor", "secret")
        paper = SimpleNamespace(to_json=submission, details={"replies": [bot_review(), private]})
        return SimpleNamespace(get_all_notes=lambda invitation, details: [paper])

    monkeypatch.setitem(sys.modules, "openreview.api", SimpleNamespace(OpenReviewClient=client))
    monkeypatch.setenv("OPENREVIEW_USERNAME", "editor")
    monkeypatch.setenv("OPENREVIEW_PASSWORD", "secret")
    monkeypatch.chdir(site.root)
    manual = (PROJECT / "docs/importing.md").read_text("utf-8")
    exec(re.search(r"```python\n(import json.*?)```", manual, re.S)[1], {})
    assert site.run("import", "openreview", "venue.jsonl", *BOTS).status == 0
    site.build()
    assert site.files_with("Bot 1 likes") and not site.files_with("Bot 2 likes")
