"""Rulings: where a finding goes, and what becomes of it on the second day."""

import json
import re

import feedparser
import pytest
from playwright.sync_api import expect

from tests.conftest import hosted
from tests.helpers import BASE, broken_links, record, with_comments

PAPER, MARK = "2501.00001", "Set aside by the editor"
FIRST, SECOND = "The gauge was never calibrated.", "No zzwall faces north."
OBJECTION = "The zzobjection is that moss grows slowly."


def comment(site, anchor, address=f"papers/{PAPER}/"):
    return re.search(f'<li id="{anchor}">(.*?)</li>', site.page(address).html, re.S)[1]


def causes(site):
    return " ".join(problem["cause"] for problem in site.problems("note"))


def test_a_verdict_that_is_set_aside_is_marked_in_every_output_that_holds_its_headline(site):
    own = {"pith_extraction__feed_headline": "The zzheadline", "desk_editor__headline": OBJECTION}
    disputed = {"skeptic_critique__verdict_should_be": "ACCEPT", "verdict": "REJECT"}
    peer = record(3, arxiv_id=PAPER, verdict="ACCEPT", review_digest={"reviewer": "other"})
    site.add(record(0, arxiv_id=PAPER), record(1, **own, **disputed), record(2), peer)
    details = {"id": PAPER, "title": "The zztitle", "categories": "cs.CV", "decision": "Accept"}
    site.lines("papers.jsonl", [details])
    site.settings(topic_feed_min_papers=2)
    site.markdown("issues/2026-W33.md", "A week.", picks=[PAPER])
    site.build_for_host()
    before = site.table("data/track-record.csv")
    assert set(site.files_with(MARK)) == {"data/index.html", "data/days/README.md"}
    site.rule(record(1)["id"], "verdict", "set-aside", "It misread the zztable.")
    site.build_for_host()

    exports = {"data/reviews.csv", "data/reviews.jsonl", "data/days/2026-08-12.jsonl.gz"}
    holding = {
        name
        for words in ("The zzheadline", OBJECTION, "The zztitle")
        for name in site.files_with(words)
    }
    kinds = ["index.html", "feed.xml", "issues/feed.xml", "search/0/results0.js", "falsifiers/"]
    kinds += ["issues/2026-w33/newsletter/issue.md", "issues/2026-w33/newsletter/email.html"]
    kinds += ["papers/2501.00002/", f"papers/{PAPER}/changes/", "stats/track-record/reviewer/"]
    kinds += ["topics/", "categories/cs.cv/feed.xml", "contested/reviewers/", "corrections/"]
    assert [kind for kind in kinds if not any(name.startswith(kind) for name in holding)] == []
    # The exports have a column, and the feed of Accept holds the other reviewer's verdict alone.
    assert holding - set(site.files_with(MARK)) == {*exports, "verdicts/accept/feed.xml"}
    assert [row["set_aside"] for row in site.table("data/reviews.csv")] == ["True", *["False"] * 2]
    assert json.loads(site.read("data/reviews.jsonl").splitlines()[0])["set_aside"] is True
    assert [row["review_id"] for row in site.day_rows() if row["set_aside"]] == [record(1)["id"]]
    # Each showing of the objection has a mark of its own, and the badge is no longer red.
    for name in set(site.files_with(OBJECTION)) - exports:
        for start in re.finditer(OBJECTION, text := site.read(name)):
            assert MARK in text[max(start.start() - 700, 0) : start.start()], name
    assert 'class="badge reject"' not in site.read("contested/index.html")
    head = site.page().html.partition("</head>")[0]
    for tag in ("<title>", '"og:title" content="', '"og:description" content="', '"reviewBody":"'):
        assert MARK in re.search(f'{tag}([^"<]*)', head)[1]
    assert f"{BASE}static/pictures/set-aside.png" in head
    assert (site.out / "static/pictures/set-aside.png").is_file()
    assert "It misread the zztable." in site.page().text
    assert site.table("data/track-record.csv") == before
    assert broken_links(site.out) == []


def test_a_finding_heads_its_comment_and_follows_its_words(site):
    site.add(with_comments(1, FIRST, SECOND))
    site.rule(PAPER, "major-2", "mistaken", "Two walls do.")
    site.add(
        with_comments(1, SECOND, FIRST), with_comments(2, "New.", FIRST, SECOND, arxiv_id=PAPER)
    )
    site.build_for_host()
    older = f"papers/{PAPER}/{record(1)['id'][:8]}/"
    for html in (comment(site, "major-3"), comment(site, "major-1", older)):
        assert re.search(
            f"ruling: Mistaken.*Written by a person.*Two walls do.*{SECOND}", html, re.S
        )
    assert "ruling" not in comment(site, "major-2")
    task = f"- **Major 3. Editor’s ruling: Mistaken.** {SECOND}\n  - Written by a person"
    assert task in site.page().text
    assert site.page(f"papers/{PAPER}/changes/").text.count("Editor’s ruling: Mistaken") == 2
    assert site.page("corrections/").text.count("Two walls do.") == 1
    assert site.problems("note") == []


def test_share_and_search_take_the_finding_along(site, tab):
    derived = {"imported_from": "A tool", "score": "7 of 10", "accept_from": 6}
    site.add(with_comments(1, FIRST, SECOND, verdict="ACCEPT", review_digest=derived))
    site.rule(PAPER, "major-2", "fixed", "Version 2 adds a zzsouth wall.")
    site.rule(PAPER, "verdict", "set-aside")
    with hosted(site) as address:
        tab.goto(f"{address}papers/{PAPER}/")
        tab.locator("#major-2 .share").click()
        expect(tab.locator("#major-2 .share")).to_contain_text("Copied")
        shared = tab.evaluate("navigator.clipboard.readText()")
        assert shared.startswith("Editor’s ruling: Fixed in a later version. Version 2 adds a zz")
        assert f"Machine verdict: Accept, derived from the score. {MARK}." in shared
        for word in ("zzwall", "zzsouth"):
            tab.goto(f"{address}search/?q={word}")
            name = "Major comment 2 · Editor’s ruling: Fixed in a later version"
            expect(tab.locator(".excerpt a")).to_have_text(name)


def test_an_objection_that_is_a_comment_carries_its_finding(site):
    site.add(with_comments(1, FIRST, SECOND, review_digest={"imported_from": "A tool"}))
    site.rule(PAPER, "major-1", "mistaken")
    site.build_for_host()
    assert f"Editor’s ruling: Mistaken {FIRST}" in site.page("papers/").text
    assert f"[Editor’s ruling: Mistaken] {FIRST}" in site.read("feed.xml")


def test_a_later_ruling_replaces_an_earlier_one_even_on_the_same_day(site):
    site.add(with_comments(1, FIRST))
    updates = []
    for finding in ("upheld", "mistaken", "upheld"):
        site.rule(PAPER, "major-1", finding, f"It is zz{finding}.")
        site.build_for_host()
        assert f"zz{finding}" in comment(site, "major-1")
        assert site.files_with("zzmistaken" if finding == "upheld" else "zzupheld") == []
        updates.append(feedparser.parse(site.read("feed.xml")).entries[0].updated)
    assert updates == sorted(set(updates))
    assert site.problems("note") == []


def test_typed_rulings_go_by_their_dates_and_a_tie_is_warned_of(site):
    site.add(with_comments(1, FIRST))
    site.note("ruling", name="a", comment="Major 1", finding="Fixed", date="2026-09-02")
    site.note("ruling", name="b", comment="major-1", finding="upheld")
    site.build()
    assert "Fixed in a later version" in comment(site, "major-1")
    assert causes(site) == ""
    site.note("ruling", name="b", comment="major-1", finding="upheld", date="2026-09-02")
    assert "a.md has the same date and another finding" in causes(site)


def test_a_ruling_on_words_that_are_gone_is_left_out_with_a_warning(site):
    site.add(with_comments(1, FIRST))
    site.rule(PAPER, "major-1", "mistaken", "The zzreason.")
    site.rule(PAPER, "verdict", "set-aside", "The zzreason.")
    site.add(with_comments(1, SECOND, verdict="ACCEPT")).build_for_host()
    assert site.files_with("zzreason") == []
    assert "are gone from the review, so the ruling is left out" in causes(site)
    assert "has another verdict now" in causes(site)


def test_rulings_outlast_an_export_under_a_new_id(site):
    site.add(with_comments(1, FIRST))
    site.rule(PAPER, "major-1", "mistaken")
    site.rule(PAPER, "verdict", "set-aside")
    site.build_for_host()
    before = [entry.id for entry in feedparser.parse(site.read("corrections/feed.xml")).entries]
    (site.content / "reviews" / f"{record(1)['id']}.json").unlink()
    site.add(with_comments(1, SECOND, FIRST, id="new-id")).build_for_host()
    assert "Mistaken" in comment(site, "major-2")
    assert MARK in site.page("papers/").text
    assert [e.id for e in feedparser.parse(site.read("corrections/feed.xml")).entries] == before
    assert causes(site) == ""


def test_a_new_review_has_a_verdict_of_its_own_and_the_editor_hears_of_a_repeat(site):
    site.add(record(1))
    site.rule(PAPER, "verdict", "set-aside")
    site.add(record(2, arxiv_id=PAPER)).run("note", "release", PAPER)
    site.build()
    assert MARK not in site.page("papers/").text
    assert f"the later review {record(2)['id']} has the same verdict and objection" in causes(site)
    site.rule(PAPER, "verdict", "set-aside")
    assert causes(site) == ""


@pytest.mark.parametrize(
    ("kind", "front", "cause"),
    [
        ("ruling", {"comment": "major-1"}, "finding: missing"),
        ("ruling", {"finding": "upheld"}, "comment: missing"),
        ("ruling", {"comment": "major-1", "finding": "mistakn"}, 'did you mean "mistaken"'),
        ("ruling", {"comment": "major-1", "finding": "set aside"}, "only a verdict can be"),
        ("ruling", {"comment": "verdict", "finding": "mistaken"}, "is said of a comment"),
        ("reply", {"comment": "major-1", "finding": "upheld"}, "only a ruling has this key"),
        ("reply", {"comment": "verdict"}, "names no comment"),
    ],
)
def test_a_ruling_in_doubt_stops_the_build(site, kind, front, cause):
    site.add(record()).note(kind, **front)
    assert cause in site.build(status=1).err


def test_a_theme_that_would_drop_the_mark_is_warned_of(site):
    site.add(record()).write("theme/templates/row.html", "<li>{{ entry.card.verdict }}</li>")
    assert causes(site) == ""
    site.note("ruling", finding="SET_ASIDE")
    assert "this template does not say so" in causes(site)
    site.write("theme/templates/row.html", "<li>{{ entry.card.verdict_in_words }}</li>")
    site.build()
    assert causes(site) == ""
    assert MARK in site.page("papers/").text
