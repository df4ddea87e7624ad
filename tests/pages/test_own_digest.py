"""/mine/, in Chromium: following, saving, watching, and taking the list elsewhere."""

import json
import re
from urllib.parse import unquote

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.conftest import hosted
from tests.helpers import broken_links, record

TOPIC = "topics/moss/"


def review(number, *keywords, **changes):
    return record(number, pith_extraction__keywords=list(keywords), **changes)


def settled(tab):
    tab.wait_for_selector("#mine[aria-busy=false]")


def claims(tab, section):
    settled(tab)
    texts = tab.locator(f"#{section} h3:visible").all_inner_texts()
    return [int(text.split()[-1]) for text in texts if text.startswith("Claim")]


def paste(tab, text):
    tab.get_by_label("Or paste it").fill(text)
    tab.get_by_role("button", name="Find the reviews").click()
    settled(tab)
    return tab.inner_text("#bibliography-status")


class Reader:
    """Someone with one browser, on a site that is published again and again."""

    def __init__(self, tab, site, root):
        self.tab, self.site, self.root = tab, site, root

    def rebuild(self):
        self.site.build("--base-url", self.root or "")

    def open(self, address):
        self.tab.goto("about:blank")
        from_disk = (self.site.out / address / "index.html").as_uri()
        self.tab.goto(self.root + address if self.root else from_disk)

    def press(self, address, name):
        self.open(address)
        self.tab.get_by_role("button", name=name).click()
        expect(self.tab.get_by_role("link", name="your own digest")).to_be_visible()

    def news(self):
        self.open("mine/")
        return claims(self.tab, "news")


@pytest.fixture
def reader(request, tab, site):
    """By default on a host. Checks at the end that nothing was sent anywhere."""
    requests = []
    tab.on("request", lambda request: requests.append(request))
    site.add(review(1, "moss"), review(2, "Moss"), review(3, "ferns"))
    with hosted(site) as root:
        reader = Reader(tab, site, root if getattr(request, "param", "") != "from disk" else None)
        if not reader.root:
            reader.rebuild()
        yield reader
    own = (reader.root or site.out.as_uri(), "blob:")
    assert [r.url for r in requests if not r.url.startswith(own) or r.method != "GET"] == []
    assert [r.url for r in requests if re.search(r"\?(?!v=\w+$|q=)", r.url)] == []
    assert tab.errors == []


def test_a_first_visit_says_what_to_do_and_stores_nothing(reader, tab):
    reader.open("")
    tab.get_by_role("link", name="Mine").click()
    expect(tab.get_by_role("heading", name="Nothing here yet")).to_be_visible()
    expect(tab.locator("#news")).to_be_hidden()
    assert tab.evaluate("localStorage.length") == 0


@pytest.mark.parametrize("reader", ["hosted", "from disk"], indirect=True)
def test_a_return_shows_what_is_new_once_whatever_its_date(reader, tab, site):
    site.settings(search="summaries")
    site.lines("papers.jsonl", [{"id": f"2501.0000{n}", "categories": "cs.CV"} for n in (3, 6)])
    reader.rebuild()
    reader.press(TOPIC, "Follow this topic")
    reader.press("categories/cs.cv/", "Follow this category")
    site.add(review(4, "moss", created_at="2020-01-01"), review(5, "tides"), review(6))
    site.add(review(7, "moss", arxiv_id="2501.00001"))
    reader.rebuild()
    assert reader.news() == [7, 6, 4]
    expect(tab.locator("#news .remark").first).to_have_text("You follow moss.")
    tab.get_by_role("link", name="Claim number 6").click()
    expect(tab.locator("h1")).to_have_text("Claim number 6")
    tab.go_back()
    assert claims(tab, "news") == [7, 6, 4]
    assert reader.news() == []
    tab.get_by_role("button", name="Stop following: moss").click()
    expect(tab.locator("#followed li")).to_have_text(
        ["Computer Vision and Pattern Recognition (cs.CV) · 2 papersStop following"]
    )


def test_the_older_pages_of_a_followed_list_are_not_news(reader, site):
    site.settings(page_size=2).add(*(review(n, "moss") for n in range(4, 9)))
    reader.rebuild()
    reader.press(TOPIC, "Follow this topic")
    site.add(review(9, "moss"))
    reader.rebuild()
    assert reader.news() == [9]


def test_a_saved_paper_is_marked_when_its_verdict_changes(reader, tab, site):
    site.add(review(4), review(5), review(6))
    reader.rebuild()
    for number in range(1, 7):
        reader.press(f"papers/2501.0000{number}/", "Save this paper")
    reader.open("papers/2501.00006/")
    tab.get_by_role("button", name="Remove from saved").click()
    site.add(review(7, arxiv_id="2501.00001", verdict="ACCEPT"))
    site.note("ruling", name="a", paper="2501.00002", finding="set-aside")
    site.note("withdrawal", name="b", paper="2501.00003")
    site.note("hold", name="c", paper="2501.00004")
    reader.rebuild()
    assert (reader.news(), reader.news(), claims(tab, "saved")) == ([7], [], [2, 7, 5])
    marks = ["The editor has set the verdict aside.", "The machine verdict has moved from Reject"]
    expect(tab.locator("#saved .notice")).to_contain_text(marks)
    expect(tab.locator("#saved")).to_contain_text("00003Its review was withdrawn.")
    expect(tab.locator("#saved")).to_contain_text("00004This digest has no review of it now.")
    assert "Claim" not in tab.evaluate("JSON.stringify(localStorage)")
    for scheme in ("light", "dark"):
        tab.emulate_media(color_scheme=scheme)
        assert Axe().run(tab).response["violations"] == []
    tab.get_by_role("button", name="Clear this mark: arXiv:2501.00001").click()
    expect(tab.locator("#saved .notice")).to_have_text(marks[:1])


def test_a_paper_saved_on_a_second_reviewers_page_stays_with_that_reviewer(reader, tab, site):
    second = {"arxiv_id": "2501.00001", "review_digest": {"reviewer": "r2"}, "verdict": "ACCEPT"}
    site.add(review(4, **second))
    reader.rebuild()
    reader.press(f"papers/2501.00001/{record(4)['id'][:8]}/", "Save this paper")
    assert (reader.news(), claims(tab, "saved")) == ([], [4])
    expect(tab.locator("#saved .notice")).to_have_count(0)


def test_an_entry_is_remembered_until_its_review_arrives(reader, tab, site):
    reader.open("mine/")
    text = "@misc{a, eprint={2501.00001}} @misc{b, title={On Tides}} @misc{c, doi={10.1000/X}}"
    assert paste(tab, text).endswith("1 reviewed, 2 not yet.")
    assert paste(tab, text).endswith("1 reviewed, 2 not yet.")
    assert (claims(tab, "news"), tab.inner_text("#cited-count")) == ([], "1 of 3 entries")
    papers = [{"id": "2501.00004", "title": "On tides"}, {"id": "2501.00005", "doi": "10.1000/x"}]
    site.add(review(4), review(5)).lines("papers.jsonl", papers)
    reader.rebuild()
    tab.evaluate("document.dispatchEvent(new Event('visibilitychange'))")  # the tab was left open
    assert (claims(tab, "news"), claims(tab, "cited")) == ([5, 4], [5, 4, 1])
    tab.once("dialog", lambda dialog: dialog.accept())
    tab.get_by_role("button", name="Forget all").click()
    expect(tab.locator("#welcome")).to_be_visible()


def test_the_bookmarklet_leads_to_the_review_or_to_an_offer_to_watch(tab, site):
    site.add(record(1), record(2, arxiv_id="openreview/aB-1"))
    with hosted(site) as root:
        tab.goto(root + "mine/")
        script = unquote(tab.get_attribute("#bookmarklet", "href").removeprefix("javascript:"))
        for start, end in {
            "arxiv.org/abs/2501.00001v2": "papers/2501.00001/",
            "www.alphaxiv.org/overview/2501.00001?tab=a#b": "papers/2501.00001/",
            "openreview.net/pdf?id=aB-1": "papers/openreview/ab-1~",
            "arxiv.org/pdf/hep-th/9901003": "search/",
        }.items():
            tab.goto(f"{root}../{start}")  # our own server stands in for that site
            tab.evaluate(script)
            expect(tab).to_have_url(re.compile(re.escape(root + end)))
        expect(tab.locator("#status")).to_have_text(
            "This digest has no review of arXiv:hep-th/9901003."
        )
        tab.get_by_role("button", name="Watch for its review").click()
        expect(tab.get_by_role("button", name="Stop watching")).to_be_visible()
        site.add(record(3, arxiv_id="hep-th/9901003")).build("--base-url", root)
        tab.get_by_role("link", name="your own digest").click()
        assert claims(tab, "news") == [3]


def test_a_list_is_saved_to_a_file_and_loaded_in_another_browser(reader, browser, tab, site):
    reader.press(TOPIC, "Follow this topic")
    reader.press("papers/2501.00003/", "Save this paper")
    reader.open("mine/")
    paste(tab, "2501.00002")
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Save the list").click()
    site.add(review(4, "moss"))
    reader.rebuild()
    saved = json.loads(download.value.path().read_bytes())
    saved["follows"] += [{"address": "javascript:alert(1)//", "name": "x"}, None, {"seen": 3}]
    with browser.new_context() as window:
        other = window.new_page()
        other.goto(reader.root + "mine/")
        for data, words in ((b"{", "a.json is no list"), (json.dumps(saved).encode(), "Added")):
            file = {"name": "a.json", "mimeType": "application/json", "buffer": data}
            other.get_by_label("Load a saved list").set_input_files(file)
            expect(other.locator("#list-status")).to_contain_text(words)
        assert [claims(other, part) for part in ("news", "saved", "cited")] == [[4], [3], [2]]
        expect(other.locator("#followed li")).to_have_count(1)


def test_two_digests_on_one_host_keep_their_lists_apart(tab, site):
    with hosted(site.add(record(1))) as root:
        second = root.replace("/public/", "/second/")
        site.build("-o", "second", "--base-url", second)
        Reader(tab, site, root).press("papers/2501.00001/", "Save this paper")
        tab.goto(second + "mine/")
        assert claims(tab, "saved") == []
        tab.goto(root + "mine/index.html")
        assert claims(tab, "saved") == [1]


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("Object.defineProperty(window, 'localStorage', {get() { throw Error() }})", "turned off"),
        (
            "Storage.prototype.setItem = () => { throw {name: 'QuotaExceededError'} }",
            "is full",
        ),
    ],
)
def test_without_storage_it_says_so_and_still_checks_a_bibliography(reader, tab, script, words):
    tab.add_init_script(script)
    reader.open("papers/2501.00001/")
    tab.get_by_role("button", name="Save this paper").click()
    expect(tab.locator(".keep")).to_contain_text(words)
    reader.open("mine/")
    paste(tab, "2501.00002")
    assert claims(tab, "cited") == [2]
    expect(tab.get_by_role("alert")).to_contain_text(words)


def test_an_index_that_does_not_load_loses_no_news(tab, site):
    with hosted(site.add(review(1, "moss"), review(2, "moss"))) as root:
        reader = Reader(tab, site, root)
        reader.press(TOPIC, "Follow this topic")
        site.add(review(3, "moss"))
        reader.rebuild()
        tab.route("**/results*", lambda route: route.abort())
        assert reader.news() == []
        expect(tab.get_by_role("alert")).to_contain_text("did not load")
        tab.unroute("**/results*")
        assert reader.news() == [3]


def test_without_scripts_or_search_it_says_what_it_needs(browser, site):
    site.add(record()).build()
    with browser.new_context(java_script_enabled=False) as window:
        tab = window.new_page()
        tab.goto((site.out / "mine" / "index.html").as_uri())
        assert "This page needs JavaScript" in tab.inner_text("main")
    site.settings(search="off").build_for_host()
    assert "needs the site’s search" in site.page("mine/").text
    assert site.files_with("Save this paper") == []
    assert broken_links(site.out) == []


def test_an_editors_page_keeps_the_address(tab, site):
    site.add(record())
    site.markdown("pages/mine.md", "On mining.", title="Coal")
    with hosted(site) as root:
        assert "On mining." in site.page("mine/").text
        Reader(tab, site, root).press("papers/2501.00001/", "Save this paper")
        tab.get_by_role("link", name="your own digest").click()
        assert (claims(tab, "saved"), tab.url) == ([1], root + "mine~1/")
