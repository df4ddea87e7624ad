"""The top of a paper's page: the verdict, the comments in short and the falsifier."""

import re

import feedparser
import pytest
from playwright.sync_api import expect

from tests.conftest import hosted
from tests.helpers import Page, record, with_comments

LONG = (
    "The section never states the " + "training configuration, the splits, " * 8 + "or the seeds."
)


def test_two_screens_of_a_phone_have_the_verdict_the_openings_and_the_falsifier(tab, site):
    long = {"falsifier": "Run it again with other seeds. " * 14}
    long["pith_extraction__falsifier"] = long["falsifier"]
    site.add(with_comments(1, *(f"{LONG} More {n}." for n in range(5)), **long))
    title = "Optimal Local-to-Global Representation of Anatomical Structures for Segmentation"
    site.lines("papers.jsonl", [{"id": "2501.00001", "title": title, "authors": "A. One, B. Two"}])
    with hosted(site.settings(contact="editor@example.org")) as address:
        tab.set_viewport_size({"width": 375, "height": 1600})
        tab.goto(address + "papers/2501.00001/")
        openings = tab.locator(".openings a")
        expect(openings).to_have_text([LONG] * 5)
        for part in (tab.locator(".scale"), *openings.all(), tab.locator("#falsifier")):
            expect(part).to_be_in_viewport(ratio=1)
        openings.nth(3).click()
        expect(tab.locator("#major-4:target .first")).to_have_text(LONG)
        expect(tab.locator("#major-4 .first")).to_have_css("font-weight", "600")
        tab.locator(".verdict").get_by_text("Is this your paper?").click()
        expect(tab.locator(":target a[href^=mailto]")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("comment", "first"),
    [
        (
            "In Eq. (2) and Sec. 3.1, e.g. here, it fails. Then more.",
            "In Eq. (2) and Sec. 3.1, e.g. here, it fails.",
        ),
        ("See \\(a. B\\) and `x. Y` now. More.", "See  and x. Y now."),
        ("**No seeds. No bars** are given. More.", "No seeds. No bars are given."),
        ("**No seeds.** None are given.", "No seeds."),
        ("W1. See https://example.org/ now. More.", "W1. See https://example.org/ now."),
        ("No <b> full stop\n\nA second paragraph.", "No <b> full stop"),
    ],
)
def test_an_opening_is_one_whole_sentence(site, comment, first):
    html = site.add(with_comments(1, comment)).build() and site.page().html
    link = re.search(r'(?s)<a href="#major-1">(.*?)</a></li>', html)[1]
    assert Page(link).text == first and "<a" not in link


def test_an_opening_carries_its_ruling_and_no_hidden_word(site):
    site.add(with_comments(1, "No control is given.", "The zzauthors fabricated the data. Twice."))
    site.rule("2501.00001", "major-1", "mistaken")
    site.build()
    openings = Page(re.search(r'(?s)<nav class="openings".*?</nav>', site.page().html)[0]).text
    assert re.search(r"Mistaken.* No control is given.\n\[Passage not shown\]", openings, re.I)
    assert site.files_with("zzauthors") == []


def test_the_bar_never_clips_the_verdict(tab, site):
    origin = {"reviewer": "A reviewer with a very long name " * 3, "accept_from": 6}
    site.add(record(1, verdict="Accept after a major revision of all proofs", review_digest=origin))
    site.rule("2501.00001", "verdict", "set-aside")
    clipped = """bar => [...bar.querySelectorAll('.badge, .caveat')].map(part => {
        const [own, outer] = [part, bar].map(element => element.getBoundingClientRect());
        const isOutside = own.right > outer.right || own.bottom > outer.bottom;
        return isOutside || part.scrollWidth > part.clientWidth + 1;
    })"""
    with hosted(site) as address:
        tab.goto(address + "papers/2501.00001/")
        for width in (320, 390, 720, 1280):
            tab.set_viewport_size({"width": width, "height": 800})
            assert tab.locator(".bar").evaluate(clipped) == [False] * 3


@pytest.mark.parametrize(
    ("desk", "label"), [("A careful paper.", "Assessment"), (None, "Objection")]
)
def test_only_the_skeptics_headline_is_called_an_objection(site, desk, label):
    site.add(record(desk_editor__headline=desk, skeptic_critique__headline="It leaks."))
    site.markdown("issues/2026-W33.md", picks=["2501.00001"])
    site.settings(topic_min_papers=1, topic_feed_min_papers=1).build_for_host()
    topic_feed = next(site.out.glob("topics/*/feed.xml"))
    texts = [
        *(site.page(address).text for address in ("", "papers/", "papers/2501.00001/")),
        *(site.read(f"issues/2026-w33/newsletter/{name}") for name in ("issue.md", "email.html")),
        feedparser.parse(site.read("feed.xml")).entries[0].content[0].value,
        topic_feed.read_text("utf-8"),
    ]
    assert all(re.search(f"{label}:? {(desk or 'It leaks.')[:-1]}", text) for text in texts)
    assert site.table("data/reviews.csv")[0]["objection"] == (desk or "It leaks.")
    row = Page(re.search(r'(?s)<li class="row">.*?</li>', site.page("papers/").html)[0])
    assert row.text.lower().count("machine") == 1
