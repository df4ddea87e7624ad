"""Search, in Chromium."""

import random
import re
import unicodedata

import pytest
from playwright.sync_api import expect

from site_builder.pages import search, search_index
from tests.conftest import hosted
from tests.helpers import Site, record

NASTY = "=1+1 Q&A: 100% {x} </script>"


def found(tab):
    """The numbers of all results, in order."""
    tab.wait_for_selector("#results[aria-busy=false]", state="attached")
    lines = tab.evaluate("""async () => {
        const [results, more] = ["results", "more"].map((id) => document.getElementById(id));
        while (results.ariaBusy !== "false" || !more.hidden) {
            if (results.ariaBusy === "false") more.click();
            await new Promise((done) => setTimeout(done));
        }
        return [...results.querySelectorAll(".meta")].map((line) => line.textContent);
    }""")
    return [int(n) for n in re.findall(r"arXiv:2501\.(\d+)", " ".join(lines))]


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
    expect(tab.locator(".excerpt").first).to_have_text("Keywords zebras · C++")
    assert tab.errors == []


def test_it_matches_as_one_types_and_finds_odd_names(tab, address):
    tab.goto(address + "search/")
    queries = {"ze": [], "ZEB": [1, 2, 3], "c++": [2], "spleen-xy": [3], "k9net": [4]}
    queries |= {"orlean": [4], "ØRLÉAN": [4], "strasse": [4], "計算": [4], "constructor": []}
    assert {query: ask(tab, query) for query in queries} == queries
    assert ask(tab, NASTY) == [5]
    expect(tab.locator("#results h3")).to_have_text(NASTY)
    assert tab.errors == []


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
        ("contested=true", [2]),
        ("contested=false&verdict=reject", [5, 3, 1, 4]),
        ("verdict=ACCEPT", [2]),
        ("verdict=nonsense", []),
        ("risk=Low", [5]),
        ("category=cs.CV", [4]),
        ("date=2025", [4]),
        ("date=2026-08&q=zebra&order=date", [3, 2, 1]),
    ],
)
def test_each_filter(tab, address, state, expected):
    tab.goto(f"{address}search/?{state}")
    assert found(tab) == expected


def test_on_a_phone_the_first_result_is_in_sight_and_the_filters_unfold(tab, address):
    tab.set_viewport_size({"width": 375, "height": 600})
    tab.goto(address + "search/?q=zebra&verdict=reject")
    assert found(tab) == [1, 3]
    expect(tab.locator("#results h3").first).to_be_in_viewport(ratio=1)
    tab.get_by_text("Filters and order (1 in use)").click()
    tab.select_option("#verdict", "Accept")
    assert found(tab) == [2]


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


def test_a_shard_that_does_not_load_is_reported_and_tried_again(tab, address):
    tab.route("**/terms*.js*", lambda route: route.abort())
    tab.goto(address + "search/?q=zebra")
    expect(tab.get_by_role("status")).to_contain_text("did not load")
    tab.unroute("**/terms*.js*")
    assert ask(tab, "zebras") == [1, 2, 3]


def test_it_filters_by_reviewer_and_leaves_superseded_reviews_out(tab, site):
    def by(number, reviewer):
        origin = {"reviewer": reviewer, "imported_from": "a tool", "summary": f"Of lichen{number}."}
        return record(number, arxiv_id="2501.00001", review_digest=origin)

    site.add(record(1), by(2, "gpt-4o"), by(3, "gpt-4o"), by(4, "other")).build()
    tab.goto((site.out / "search" / "index.html").as_uri() + "?reviewer=GPT-4o")
    expect(tab.locator("#results h3")).to_have_text(["Claim number 3"])
    options = ["Any", "example-model-1 (1)", "gpt-4o (1)", "other (1)"]
    assert tab.locator("#reviewer option").all_inner_texts() == options
    tab.select_option("#reviewer", "")
    tab.fill("#q", "lichen")
    expect(tab.locator("#results h3")).to_have_text(["Claim number 4", "Claim number 3"])


def test_show_more_is_remembered_on_back_and_a_double_click_repeats_nothing(tab, site):
    with hosted(site.add(*map(record, range(1, 46)))) as address:
        tab.goto(address + "search/?q=claim")
        tab.dblclick("#more")
        expect(tab.locator("#results")).to_have_attribute("aria-busy", "false")
        shown = tab.locator("#results h3").all_inner_texts()
        assert shown[:20] == [f"Claim number {number}" for number in range(45, 25, -1)]
        assert len(shown) == len(set(shown))
        tab.get_by_role("link", name="Claim number 27").click()
        expect(tab.locator("h1")).to_have_text("Claim number 27")
        tab.go_back()
        expect(tab.locator("#results h3")).to_have_text(shown)
        expect(tab.get_by_role("link", name="Claim number 27")).to_be_in_viewport()


@pytest.mark.parametrize("from_disk", [False, True])
@pytest.mark.parametrize("change", ["an older review", "a withdrawal"])
def test_a_tab_left_open_across_a_publish_shows_the_right_paper(tab, site, from_disk, change):
    site.add(*(record(number, lead=f"Of okapi{number}x.") for number in range(10, 60)))
    with hosted(site) as address:
        build = [] if from_disk else ["--base-url", address]
        site.build(*build)
        page = (site.out / "search" / "index.html").as_uri() if from_disk else f"{address}search/"
        tab.goto(page + "?q=okapi59x")
        assert found(tab) == [59]
        if change == "a withdrawal":
            site.note("withdrawal", paper="2501.00010")
        else:
            site.add(record(1))
        site.build(*build)
        assert ask(tab, "okapi20x") == [20]
        assert ask(tab, "okapi58x") == [58]


def test_a_tab_left_open_finds_what_was_published_since(tab, site):
    with hosted(site.add(record(1))) as address:
        tab.goto(address + "search/")
        assert (ask(tab, "claim"), ask(tab, "2501.00003")) == ([1], [])
        for number, query, expected in ((2, "claim", [2, 1]), (3, "2501.00003", [3])):
            site.add(record(number)).build("--base-url", address)
            assert ask(tab, query) == expected


def test_a_pasted_title_lists_the_leading_review_first(tab, site):
    others = (record(n, arxiv_id="2501.00001", review_digest={"reviewer": f"r{n}"}) for n in (2, 3))
    site.lines("papers.jsonl", [{"id": "2501.00001", "title": "On Okapis"}])
    site.add(record(1), *others).build()
    tab.goto((site.out / "search" / "index.html").as_uri() + "?q=On+Okapis")
    expect(tab.locator("#results h3")).to_have_text([f"Claim number {n}" for n in (1, 3, 2)])


def test_a_change_to_the_row_template_reaches_a_browser_that_keeps_files(tab, site):
    def files_asked_for():
        asked = set()
        tab.on("request", lambda request: asked.add(request.url))
        tab.goto(address + "search/?q=claim")
        found(tab)
        return {url for url in asked if "/results" in url or "/contents" in url}

    with hosted(site.add(record())) as address:
        before = files_asked_for()
        site.write("theme/templates/row.html", "<li>Machine review {{ entry.card.paper }}</li>")
        site.build("--base-url", address)
        assert (len(before), before & files_asked_for()) == (2, set())
        expect(tab.locator("#results > li")).to_contain_text("Machine review 2501.00001")


def test_new_reviews_leave_the_words_of_older_segments_alone(site, monkeypatch):
    def changed_by(*records):
        before = site.files()
        site.add(*records).build_for_host()
        names = (name for name, data in site.files().items() if before.get(name) != data)
        return {match[1] for name in names if (match := re.match(r"search/(\d)/words/", name))}

    monkeypatch.setitem(search.SEGMENT_SIZES, "full", (16,))
    site.add(*map(record, range(1, 37))).build_for_host()
    assert changed_by(record(40), record(41)) == {"2"}
    assert changed_by(record(42, arxiv_id="2501.00002", review_version=2)) == {"2"}
    assert changed_by(record(3, lead="Edited.")) == {"0"}
    incremental = site.files()
    site.build_for_host("--clean")
    assert site.files() == incremental


def test_a_word_past_the_last_place_of_a_long_review_is_found(tab, site):
    site.add(record(1, lead="so on " * 35_000 + "okapi"), record(2)).build()
    tab.goto((site.out / "search" / "index.html").as_uri())
    assert ask(tab, "okapi") == ask(tab, '"on so on"') == [1]


def test_it_finds_what_a_plain_scan_finds(tab, site, monkeypatch):
    monkeypatch.setitem(search.SEGMENT_SIZES, "full", (48, 16))
    monkeypatch.setattr(search_index, "_TERM_SHARD", 400)
    monkeypatch.setattr(search_index, "_PLACE_SHARD", 100)
    rng = random.Random(5)
    syllables = ["ka", "lo", "mü", "nu", "Ri", "zó", "tu7", "жи"]
    # Each ends as no syllable does, so that no two of them spell a third.
    words = ["".join(rng.choices(syllables, k=rng.randint(1, 3))) + "q" for _ in range(90)]

    def text(count):
        gaps = [" ", " ", "-", ", ", "—"]
        return "".join(word + rng.choice(gaps) for word in rng.choices(words, k=count))

    def plain(value):
        letters = unicodedata.normalize("NFD", value.lower())
        return re.findall(r"\w+", "".join(c for c in letters if not unicodedata.combining(c)))

    def piece(own):
        """Part of a query, and what a review's text must hold for it."""
        at = rng.randrange(len(run := plain(" ".join(own))) - 2)  # it may span two fields
        word, phrase = run[at], " ".join(run[at : at + rng.randint(2, 3)])
        start = word[: rng.randint(3, 6)]
        return rng.choice([(start, f" {start}"), (f'"{phrase}"', f" {phrase} ")])

    def exclusion():
        own = plain(rng.choice(texts)[2])
        word, phrase = own[0], " ".join(own[:2])
        return rng.choice([(f"-{word}", f" {word} "), (f'-"{phrase}"', f" {phrase} ")])

    texts = [(text(2), text(1), text(12), text(12)) for _ in range(150)]
    held = [" | ".join(f" {' '.join(plain(field))} " for field in own) for own in texts]
    records = [
        {
            "arxiv_id": f"2501.{number:05}",
            "verdict": "ACCEPT",
            "pith_extraction": {"feed_headline": headline, "keywords": [keyword]},
            "desk_editor": {"letter": letter},
            "referee_report": {"major_comments": [{"comment": comment}]},
        }
        for number, (headline, keyword, letter, comment) in enumerate(texts)
    ]
    site.lines("reviews/a.jsonl", records)
    with hosted(site) as address:
        assert len(list((site.out / "search").glob("*/"))) == 4
        tab.goto(address + "search/")
        for _ in range(60):
            own = rng.choice(texts)
            wanted = [piece(own) for _ in range(rng.randint(1, 2))]
            unwanted = [exclusion() for _ in range(rng.randint(0, 2))]
            expected = [
                number
                for number, whole in enumerate(held)
                if all(part in whole for _, part in wanted)
                and not any(part in whole for _, part in unwanted)
            ]
            query = " ".join(typed for typed, _ in wanted + unwanted)
            assert sorted(ask(tab, query)) == expected, query
