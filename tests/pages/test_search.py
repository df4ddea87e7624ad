"""Search, in Chromium."""

import json
import random
import re
import unicodedata
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from site_builder.pages import search
from tests.conftest import hosted
from tests.helpers import Site, record

NASTY = "=1+1 Q&A: 100% {x} </script>"


def found(tab):
    """The numbers of all results, in order."""
    expect(tab.locator("#results")).to_have_attribute("aria-busy", "false")
    while tab.is_visible("#more"):
        shown = tab.locator("#results > li").count()
        tab.click("#more")
        tab.wait_for_selector(f"#results > li:nth-child({shown + 1})")
    return [int(n) for n in re.findall(r"arXiv:2501\.(\d+)", tab.inner_text("#results"))]


def ask(tab, query):
    tab.fill("#q", query)
    return found(tab)


def fill(site):
    site.add(
        record(1, pith_extraction__feed_headline="Zebra crossings", novelty_score=2),
        record(2, pith_extraction__keywords=["zebras", "C++"], verdict="ACCEPT", novelty_score=9),
        record(3, referee_report__minor_comments=[{"comment": "A zebra in C, on Spleen-XY."}]),
        record(4, lead="Uses K9Net, 量子計算 and Straße.", created_at="2025-01-05"),
        record(5, pith_extraction__feed_headline=NASTY, correctness_risk="low"),
    )
    site.lines(
        "papers.jsonl", [{"id": "2501.00004", "authors": "Group Ørléan", "categories": "cs.CV"}]
    )
    return site


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with hosted(fill(Site(tmp_path_factory.mktemp("search")))) as address:
        yield address


def test_a_headline_ranks_above_a_keyword_and_that_above_a_comment(tab, address):
    tab.goto(address + "about/")
    tab.get_by_role("searchbox").fill("zebra")
    tab.keyboard.press("Enter")
    assert found(tab) == [1, 2, 3]
    assert tab.errors == []


def test_it_matches_as_one_types_and_finds_odd_names(tab, address):
    tab.goto(address + "search/")
    queries = {"ze": [], "ZEB": [1, 2, 3], "c++": [2], "spleen-xy": [3], "k9net": [4]}
    queries |= {"orlean": [4], "ØRLÉAN": [4], "strasse": [4], "計算": [4], "constructor": []}
    assert {query: ask(tab, query) for query in queries} == queries
    assert ask(tab, NASTY) == [5]
    expect(tab.locator("#results h3")).to_have_text(NASTY)
    assert tab.errors == []


@pytest.mark.parametrize(
    "query", ["2501.00003", "arXiv:2501.00003v2", "arxiv.org/pdf/2501.00003.pdf"]
)
def test_an_id_goes_straight_to_its_paper(tab, address, query):
    tab.goto(f"{address}search/?q={quote(query)}")
    tab.wait_for_url(f"{address}papers/2501.00003/")


def test_filters_count_live_in_the_url_and_back_works(tab, address):
    tab.goto(address + "search/")
    assert ask(tab, "zebra") == [1, 2, 3]
    assert tab.locator("#verdict option").all_inner_texts() == ["Any", "Accept (1)", "Reject (2)"]
    tab.select_option("#order", "novelty")
    assert found(tab) == [2, 3, 1]
    tab.select_option("#verdict", "Reject")
    assert found(tab) == [3, 1]
    tab.reload()
    assert found(tab) == [3, 1]
    expect(tab.locator("#verdict")).to_have_value("Reject")
    expect(tab.get_by_role("status")).to_have_text("2 machine reviews")
    tab.go_back()
    expect(tab.locator("#verdict")).to_have_value("")
    assert found(tab) == [2, 3, 1]


@pytest.mark.parametrize(
    ("state", "expected"),
    [
        ("contested=Yes", [2]),
        ("risk=Low", [5]),
        ("category=cs.CV", [4]),
        ("date=2025", [4]),
        ("date=2026-08&q=zebra&order=date", [3, 2, 1]),
    ],
)
def test_each_filter(tab, address, state, expected):
    tab.goto(f"{address}search/?{state}")
    assert found(tab) == expected


def test_without_scripts_it_points_to_the_lists(browser, address):
    with browser.new_context(java_script_enabled=False) as window:
        tab = window.new_page()
        tab.goto(address + "search/")
        expect(tab.get_by_role("link", name="all reviews")).to_be_visible()


def test_summaries_leave_out_comments_and_it_works_from_disk(tab, site):
    fill(site).settings(search="summaries").build()
    tab.goto((site.out / "search" / "index.html").as_uri())
    assert ask(tab, "zebra") == [1, 2]
    tab.click("#results a")
    expect(tab.locator("h1")).to_have_text("Zebra crossings")


def test_a_shard_that_does_not_load_is_reported(tab, address):
    tab.route("**/t*.js*", lambda route: route.abort())
    tab.goto(address + "search/?q=zebra")
    expect(tab.get_by_role("status")).to_contain_text("did not load")


def test_it_finds_what_a_plain_scan_finds(tab, site, monkeypatch):
    monkeypatch.setitem(search._LAYOUT, "full", (40, 16))
    rng = random.Random(5)
    syllables = ["ka", "lo", "mü", "ne", "Ri", "zé", "tu7", "жи"]
    words = ["".join(rng.choices(syllables, k=rng.randint(2, 4))) for _ in range(500)]

    def text(count):
        return "".join(
            word + rng.choice([" ", "-", ", ", "—"]) for word in rng.sample(words, count)
        )

    def plain(value):
        letters = unicodedata.normalize("NFD", value.lower())
        return re.findall(r"\w+", "".join(c for c in letters if not unicodedata.combining(c)))

    records = [
        {
            "arxiv_id": f"2501.{number:05}",
            "verdict": "ACCEPT",
            "pith_extraction": {"feed_headline": text(2), "keywords": [text(1)]},
            "desk_editor": {"letter": text(8)},
            "referee_report": {"major_comments": [{"comment": text(8)}]},
        }
        for number in range(150)
    ]
    held = [plain(json.dumps(item, ensure_ascii=False)) for item in records]
    site.lines("reviews/a.jsonl", records)
    with hosted(site) as address:
        assert len(list((site.out / "search").glob("*/"))) == 4
        tab.goto(address + "search/")
        for _ in range(40):
            chosen = rng.sample(rng.choice(held)[-8:], rng.randint(1, 2))
            query = [word[: rng.randint(4, 9)] for word in chosen if word in plain(" ".join(words))]
            expected = [
                number
                for number, own in enumerate(held)
                if all(any(word.startswith(part) for word in own) for part in query)
            ]
            assert sorted(ask(tab, " ".join(query))) == expected
