"""What each format's reviews come to on the site."""

import pytest

from tests.helpers import broken_links, snapshot
from tests.importers.foreign_files import (
    BOTS,
    FORUM,
    MODEL,
    bot_review,
    imports,
    note,
    records,
    result,
    scientist_review,
    scientist_table,
    submission,
    table,
)


def kept(site):
    return b"".join(filter(None, snapshot(site.content).values())).decode()


def test_every_word_and_score_of_the_ai_scientist_reaches_the_page(site):
    review = scientist_review()
    imports(site, "ai-scientist", review, *MODEL, name="moss/review.txt")
    site.build_for_host()
    page = site.page("papers/ai-scientist/moss/")
    lists = (*review["Strengths"], *review["Weaknesses"], *review["Questions"])
    for words in (review["Summary"], review["Limitations"], *lists, "6 of 10", "3 of 4", "4 of 5"):
        assert words in page.text
    assert ">The paper weighs moss with a spring.</h1>" in page.html
    assert {"major-1", "major-2"} <= set(page.ids)
    main = page.html.partition("<main")[2].partition("</main>")[0].lower()
    assert not any(word in main for word in ("falsifier", "skeptic", "novelty"))
    assert broken_links(site.out) == []


def test_a_row_and_a_single_file_give_the_same_review(site):
    imports(site, "ai-scientist", scientist_table("-p1"), *MODEL)
    again = imports(site, "ai-scientist", scientist_review(), *MODEL, "--paper", "openreview/-p1")
    assert "1 there already" in again.out


@pytest.mark.parametrize(("threshold", "verdict"), [("6", "ACCEPT"), ("6.5", "REJECT")])
def test_a_derived_verdict_says_how(site, threshold, verdict):
    imports(site, "ai-scientist", scientist_table("p1"), *MODEL, "--accept-from", threshold)
    site.build()
    assert records(site)[0]["verdict"] == verdict
    text = site.page("papers/openreview/p1/").text
    assert f"Accept at {threshold} or more" in text
    assert "Its own decisionReject" in text
    assert "Derived from the score" in site.page("papers/").text


def test_options_name_and_date_a_single_review(site):
    options = ("--paper", "arXiv:2501.00001v2", "--title", "On Moss", "--date", "2026-08-12")
    imports(site, "ai-scientist", scientist_review(), *MODEL, *options)
    site.build()
    page = site.page()
    assert ">On Moss</h1>" in page.html
    assert "2501.00001v2" in page.text
    assert "12 August 2026" in page.text


def test_nested_points_keep_their_words(site):
    points = [{"point": "Too small", "details": ["Three samples"]}]
    imports(site, "ai-scientist", scientist_table("p1", Weaknesses=points), *MODEL)
    comments = records(site)[0]["referee_report"]["major_comments"]
    assert comments == [{"comment": "point: Too small\n\ndetails: Three samples"}]


def test_openreview_gives_only_the_public_words_of_machines(site):
    secret = {"value": "Secret remark", "readers": ["Chairs"]}
    notes = [
        submission(abstract={"value": "Secret abstract", "readers": ["Chairs"]}),
        bot_review(1, remarks=secret),
        bot_review(2, strengths_and_weaknesses="Secret review") | {"readers": ["Chairs"]},
        bot_review(3, strengths_and_weaknesses="Secret too") | {"nonreaders": ["Authors"]},
        note("n1", "Official_Review", "Reviewer_x7Kq", {"summary": "Secret of a person"}),
        note("n2", "Decision", "Chairs", {"decision": "Accept", "comment": "Secret of chairs"}),
    ]
    out = imports(site, "openreview", {"notes": notes}, *BOTS).out
    assert "does not match: 1" in out
    assert "notes that not everyone may read: 2" in out
    assert "values that not everyone may read: 2" in out
    assert "Secret" not in kept(site)
    assert "moss.example" not in kept(site)
    site.build()
    page = site.page(FORUM)
    for words in ("No verdict", "2 of 6", "Accepted by Agents4Science 2025", "CC BY 4.0"):
        assert words in page.text
    assert "<h3>Faults</h3>" in page.html
    assert "<li>Two</li>" in page.html
    assert not any(words in page.text for words in ("N/A", "Summary by", "Quality"))


def test_a_review_signed_by_a_machine_and_a_person_is_left_out(site):
    both = bot_review(2) | {"signatures": ["V/Reviewer_Bot2", "~A_Person1"]}
    imports(site, "openreview", [bot_review(1), both], *BOTS)
    assert [r["review_digest"]["reviewer"] for r in records(site)] == ["Reviewer_Bot1"]


def test_a_pattern_that_matches_nobody_names_the_signatures(site):
    refused = imports(site, "openreview", [bot_review()], "--reviewers", "Bot*", status=1)
    assert '"Reviewer_Bot1"' in refused.err
    assert not site.content.exists()


@pytest.mark.parametrize(
    ("kind", "word"), [("Withdrawal", "withdrawn"), ("Desk_Rejection", "desk-rejected")]
)
def test_a_submission_that_ended_early_is_said_to_have(site, kind, word):
    notes = [submission(), bot_review(), note("n1", kind, "Chairs", {})]
    assert f"forum1 was {word}" in imports(site, "openreview", notes, *BOTS).err
    site.build()
    assert word in site.page(FORUM).text.lower()


def test_another_venues_form_keeps_its_fields_and_its_scale(site):
    form = {
        "weaknesses": "1. The spring rusts.\n   - Even indoors.\n2. No baseline.",
        "advice_for_authors": "Oil it.",
        "rating": "6: marginally above the threshold",
    }
    review = note("n1", "Official_Review", "Reviewer_Bot1", form, "ICLR.cc/2024/Conference")
    imports(site, "openreview", [review], *BOTS)
    comments = [item["comment"] for item in records(site)[0]["referee_report"]["major_comments"]]
    assert comments == ["The spring rusts.\n- Even indoors.", "No baseline."]
    site.build()
    text = site.page(FORUM).text
    assert all(w in text for w in ("6 of 10", "marginally above", "Advice for authors", "Oil it."))


def test_no_scale_is_invented_for_an_unknown_venue(site):
    notes = [bot_review(venue="Moss/2026/Workshop")]
    imports(site, "openreview", notes, *BOTS)
    assert records(site)[0]["review_digest"]["score"] == "2"
    imports(site, "openreview", notes, *BOTS, "--out-of", "5")
    assert [record["review_digest"]["score"] for record in records(site)] == ["2 of 5"]


def test_a_charge_withholds_its_paragraph_and_not_the_review(site):
    text = "The spring is cheap.\n\nThe authors fabricated their data.\n\nThe moss is green."
    imports(site, "openreview", [bot_review(strengths_and_weaknesses=text)], *BOTS)
    site.settings(charges="withhold").build_for_host()
    assert site.files_with("fabricated their") == []
    page = site.page(FORUM).text
    assert all(w in page for w in ("Strengths and weaknesses", "is cheap.", "is green."))


def test_openaireview_keeps_comments_and_quotes_but_not_the_paper(site):
    imports(site, "openaireview", result())
    assert not any(w in kept(site) for w in ("whole text", "7.6543", "moss.example"))
    site.build()
    page = site.page()
    assert ">Weighing Moss</h1>" in page.html
    assert "<blockquote><p>Write to [e-mail address] if" in page.html
    for words in ("2501.00001v2", "No verdict", "A tidy study.", "A sign is lost", "be negative."):
        assert words in page.text


def test_two_methods_of_one_model_both_stand(site):
    imports(site, "openaireview", result("moss-pdf", second__x={"overall_feedback": "Untidy."}))
    found = [(r["arxiv_id"], r["review_digest"]["reviewer"]) for r in records(site)]
    paper = "openaireview/moss-pdf"
    assert found == [(paper, "lab/model-1"), (paper, "lab/model-1 (second)")]


def test_decisions_reach_arxivs_papers_and_openreviews(site):
    imports(site, "ai-scientist", scientist_table("p1", "2501.00001"), *MODEL)
    rows = [
        {"ID": "p1", "Decision": "Accept (Poster)", "Venue": ""},
        {"ID": "arXiv:2501.00001v3", "Decision": "rejected", "Venue": "MossConf"},
    ]
    imports(site, "decisions", table(rows, "\t"), "--venue", "ICLR 2022")
    site.build()
    assert "Accepted by ICLR 2022: Accept (Poster)" in site.page("papers/openreview/p1/").text
    assert "Rejected by MossConf" in site.page().text


def test_a_minor_comment_is_minor_and_keeps_its_quote_and_suggestion(site):
    data = result()
    minor = {"title": "A typo", "quote": "Mos is gren.", "explanation": "Two letters are lost."}
    minor |= {"severity": "Minor", "suggestion": "Add them."}
    data["methods"]["first__model-1"]["comments"].insert(0, minor)
    imports(site, "openaireview", data)
    site.build_for_host()
    assert site.table("data/reviews.csv")[0]["objection"] == "A sign is lost"
    page = site.page()
    assert "**Minor 1.** Two letters are lost." in page.text
    assert "**Major 1.** The weight" in page.text
    section = page.html.partition('<section id="minor">')[2].partition("</section>")[0]
    assert all(words in section for words in ("Mos is gren.", "Suggestion: Add them."))
    site.run("decide", records(site)[0]["id"], "--redact", "referee_report.minor_comments[0]")
    site.build_for_host()
    assert site.files_with("Mos is gren") == []
