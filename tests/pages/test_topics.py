"""Topics that join, categories with names, and the addresses that both leave behind."""

import feedparser
import pytest
from playwright.sync_api import expect

from tests.conftest import hosted
from tests.helpers import broken_links, record


def on(number, *keywords, **changes):
    return record(number, pith_extraction__keywords=list(keywords), **changes)


def topics(site):
    """By slug, how many rows each topic's own page has."""
    pages = {p.parent.name: p.read_text("utf-8") for p in site.out.glob("topics/*/index.html")}
    return {n: html.count('class="row"') for n, html in pages.items() if "refresh" not in html}


JOINED = [
    ("LLM", "LLMs"),
    ("GPs", "GP"),
    ("Neural Networks", "neural-network"),
    ("galaxy", "galaxies"),
    ("random matrices", "random matrix"),
    ("inductive bias", "inductive biases"),
    ("power spectra", "power spectrum"),
    ("mixtures of experts", "mixture of experts"),
    ("beta-VAE", "$\\beta$-VAEs", "β-VAE"),
    ("Lambda CDM", "$\\Lambda$CDM", "ΛCDM"),
    ("MoS2", "MoS$_2$", "MoS₂"),
    ("k-means", "$k$-means"),
    ("C*-algebra", "$C^*$-algebras"),
    ("Poincaré map", "Poincar\\'e maps"),
]
APART = [("GPS", "GP"), ("loss", "LOS"), ("gas", "GA"), ("A* search", "A search"), ("C++", "C")]


@pytest.mark.parametrize(("cases", "is_joined"), [(JOINED, True), (APART, False)])
def test_plurals_and_tex_spellings_join_and_other_words_do_not(site, cases, is_joined):
    keywords = [keyword for spellings in cases for keyword in spellings]
    site.add(*(on(n, keyword) for n, keyword in enumerate(keywords)))
    site.settings(topic_min_papers=1).build_for_host()
    expected = [len(spellings) for spellings in cases] if is_joined else [1] * len(keywords)
    assert sorted(topics(site).values()) == sorted(expected)
    assert broken_links(site.out) == []


def test_an_alias_joins_topics_and_their_pages_and_feeds_lead_on(tab, site):
    site.add(*(on(n, "LLMs") for n in range(1, 13)), on(13, "LLM", "LLMs"), on(14, "chatbot"))
    site.add(on(15, "Large Language Model")).settings(page_size=5).build_for_host()
    before = feedparser.parse(site.read("topics/llms/feed.xml"))
    assert topics(site) == {"llms": 8}
    aliases = '[topic_aliases]\n"large language models" = ["LLM", "chatbots"]'
    with hosted(site.write("site.toml", f"page_size = 5\n{aliases}") and site) as address:
        for former in ("llms/", "llm/", "llms/page/1/"):
            tab.goto(f"{address}topics/{former}")
            tab.wait_for_url(address + "topics/large-language-models/")
            expect(tab.locator("h1")).to_have_text("large language models")
    assert "15 papers" in site.page("topics/large-language-models/").text
    after = feedparser.parse(site.read("topics/llms/feed.xml"))
    assert (after.feed.id, len(after.entries)) == (before.feed.id, 15)
    assert "topics/llms/" not in site.read("sitemap.xml")
    page = site.page("papers/2501.00013/")
    assert page.links.count("../../topics/large-language-models/") == 2
    assert "Also on chatbot" in site.page("papers/2501.00014/").text


def test_naming_two_topics_keeps_them_apart(site):
    site.add(on(1, "Windows"), on(2, "window"))
    site.write("site.toml", "topic_min_papers = 1\n[topic_aliases]\nWindows = []\nwindow = []")
    site.build()
    assert topics(site) == {"windows": 1, "window": 1}


@pytest.mark.parametrize("loss", ["re-review", "hold", "withdrawal"])
def test_a_feed_outlasts_its_topics_tenth_paper(site, loss):
    site.add(on(1, "fern"), *(on(n, "ferns") for n in range(2, 11))).build_for_host()
    if loss == "re-review":
        site.add(on(11, "tides", arxiv_id="2501.00001"))
    else:
        site.note(loss)
    site.build_for_host()
    assert topics(site) == {"fern": 9}
    for slug in ("fern", "ferns"):
        entries = feedparser.parse(site.read(f"topics/{slug}/feed.xml")).entries
        assert len(entries) == (10 if loss == "re-review" else 9)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ('a = ["x y"]\nb = ["X-y"]', "also stands under"),
        ('a = ["b"]\nb = ["c"]', "also stands under"),
        ('a = [""]', "is empty"),
        ("a = 3", "expected a list"),
        ('a = ["b"]\ncharges = "warn"', "goes above"),
        ('a = ["b"]\nwait_days = 3', "goes above"),
    ],
)
def test_a_fault_in_the_aliases_is_named(site, typed, words):
    site.add(record()).write("site.toml", f"[topic_aliases]\n{typed}")
    error = site.build(status=1).err
    assert "topic_aliases" in error and words in error


def test_a_reader_who_followed_a_former_address_follows_the_joined_topic(tab, site):
    site.add(on(1, "LLMs"), on(2, "LLMs"))
    with hosted(site) as address:
        tab.goto(address + "topics/llms/")
        tab.get_by_role("button", name="Follow this topic").click()
        expect(tab.get_by_role("button", name="Stop following")).to_be_visible()
        site.write("site.toml", '[topic_aliases]\n"language models" = ["LLM"]')
        site.add(on(3, "language model")).build("--base-url", address)
        tab.goto(address + "mine/")
        expect(tab.locator("#news-rows h3")).to_have_text(["Claim number 3"])
        tab.goto(address + "topics/language-models/")
        tab.get_by_role("button", name="Stop following").click()
        expect(tab.get_by_role("button", name="Follow this topic")).to_be_visible()


def test_a_category_has_its_name_and_takes_in_its_aliases(site):
    typed = {1: "cs.CL", 2: "cs.cl cmp-lg", 3: "cs.IT math.IT", 4: "moss.XX"}
    site.lines("papers.jsonl", ({"id": f"2501.{n:05}", "categories": c} for n, c in typed.items()))
    site.add(*map(record, typed)).build_for_host()
    for address in ("categories/", "categories/cs.cl/", "papers/2501.00002/"):
        assert "Computation and Language cs.CL" in site.page(address).text
    assert "2 papers" in site.page("categories/cs.cl/").text
    assert site.page("categories/moss.xx/").text.count("moss.XX") == 1
    assert "../../categories/cs.it/" in site.page("categories/math.it/").links
    feed = feedparser.parse(site.read("categories/math.it/feed.xml"))
    assert "Information Theory (cs.IT)" in feed.feed.title and len(feed.entries) == 1
    assert broken_links(site.out) == []


@pytest.mark.parametrize(
    ("other", "has_topic"), [("moss", True), ("mosses", True), ("fern", False)]
)
def test_pages_link_to_the_topics_once_there_is_one(site, other, has_topic):
    site.write("site.toml", "topic_min_papers = 2")
    site.add(on(1, "moss"), on(2, other)).build()
    assert (">Topics</a>" in site.page().html) == has_topic
