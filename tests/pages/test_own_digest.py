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


def load(tab, data):
    """Loads a saved list, and gives the news."""
    file = {"name": "a.json", "mimeType": "application/json", "buffer": data}
    tab.get_by_label("Load a saved list").set_input_files(file)
    return claims(tab, "news")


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
def test_a_return_shows_what_is_new_whatever_its_date(reader, tab, site):
    site.settings(search="summaries")
    site.lines("papers.jsonl", [{"id": f"2501.0000{n}", "categories": "cs.CV"} for n in (3, 6)])
    reader.rebuild()
    reader.press(TOPIC, "Follow this topic")
    reader.press("categories/cs.cv/", "Follow this category")
    site.add(review(4, "moss", created_at="2020-01-01"), review(5, "tides"), review(6))
    site.add(review(7, "moss", arxiv_id="2501.00001"))
    reader.rebuild()
    assert reader.news() == [7, 6, 4]
    expect(tab.locator("#news .remark").first).to_have_text("You follow moss. Clear")
    tab.get_by_role("link", name="Claim number 6").click()
    expect(tab.get_by_role("button", name="Save this paper")).to_be_visible()
    tab.go_back()
    assert claims(tab, "news") == reader.news() == [7, 4]
    tab.get_by_role("button", name="Clear all 2").click()
    assert claims(tab, "news") == reader.news() == []
    tab.get_by_role("button", name="Stop following: moss").click()
    expect(tab.locator("#followed li")).to_have_text(
        ["Computer Vision and Pattern Recognition (cs.CV) · 2 papersStop following"]
    )


def clear(tab, name):
    tab.locator("#news").get_by_role("button", name=name).click()
    expect(tab.get_by_role("button", name="Undo")).to_be_visible()
    return claims(tab, "news")


def test_news_stays_until_it_is_opened_or_cleared(reader, tab, site):
    def count():
        reader.open("mine/")
        settled(tab)
        return tab.inner_text("#news-count")

    reader.press(TOPIC, "Follow this topic")
    site.add(*(review(number, "moss") for number in range(11, 36)))
    reader.rebuild()
    assert (reader.news(), count()) == (list(range(35, 25, -1)), "25 new reviews")
    tab.get_by_role("button", name="Show more").click()
    expect(tab.locator("#news-rows > li")).to_have_count(25)
    tab.get_by_role("link", name="Claim number 12").click()
    expect(tab.get_by_role("button", name="Save this paper")).to_be_visible()
    tab.get_by_role("link", name="Mine").first.click()
    expect(tab.locator("#news-count")).to_have_text("24 new reviews")
    assert clear(tab, "Clear these 10") == list(range(25, 15, -1))
    # The next morning's come first, even one with an old date.
    site.add(review(36, "moss"), review(37, "moss", created_at="2020-01-01"))
    reader.rebuild()
    assert reader.news()[:3] == [36, 37, 25]
    assert clear(tab, "Clear: arXiv:2501.00037")[:2] == [36, 25]
    tab.get_by_role("button", name="Clear all 15").click()
    expect(tab.locator("#news-count")).to_have_text("Nothing new")
    tab.get_by_role("button", name="Undo").click()
    expect(tab.locator("#news-count")).to_have_text("15 new reviews")
    clear(tab, "Clear all 15")
    tab.reload()
    assert (claims(tab, "news"), count()) == ([], "Nothing new")


def test_two_tabs_share_their_news_and_clear_only_what_they_count(reader, tab, site):
    reader.press(TOPIC, "Follow this topic")
    site.add(*(review(number, "moss") for number in (4, 5, 6)))
    reader.rebuild()
    assert reader.news() == [6, 5, 4]
    other = Reader(tab.context.new_page(), site, reader.root)
    assert other.news() == [6, 5, 4]
    other.open("papers/2501.00005/")
    expect(tab.locator("#news h3")).to_have_text(["Claim number 6", "Claim number 4"])
    site.add(review(7, "moss"))
    reader.rebuild()
    assert clear(tab, "Clear all 2") == other.news() == [7]


@pytest.mark.parametrize(("kind", "visits"), [("withdrawal", 0), ("withdrawal", 1), ("hold", 1)])
def test_an_older_review_that_comes_back_is_no_news(reader, tab, site, kind, visits):
    def again(number, paper):
        topic = "moss" if paper == 1 else "ferns"
        return review(number, topic, arxiv_id=f"2501.0000{paper}", own_words=True)

    site.add(again(4, 1), again(5, 3))
    reader.rebuild()
    reader.press(TOPIC, "Follow this topic")
    reader.press("papers/2501.00003/", "Save this paper")
    assert [reader.news() for _ in range(visits)] == [[]] * visits
    for number, paper in ((4, "2501.00001"), (5, "2501.00003")):
        site.note(kind, name=paper, paper=paper, review=record(number)["id"], scope="review")
    reader.rebuild()
    assert (reader.news(), claims(tab, "saved")) == ([], [3])
    site.add(again(6, 1))
    reader.rebuild()
    assert reader.news() == [6]


def test_news_follows_a_review_that_is_superseded_withdrawn_or_held(reader, site):
    reader.press(TOPIC, "Follow this topic")
    site.add(*(review(number, "moss") for number in (4, 5, 6)))
    reader.rebuild()
    assert reader.news() == [6, 5, 4]
    site.add(review(7, "moss", arxiv_id="2501.00004")).note("withdrawal", paper="2501.00005")
    hold = site.note("hold", name="hold", paper="2501.00006")
    reader.rebuild()
    assert reader.news() == [7]
    hold.unlink()
    reader.rebuild()
    assert reader.news() == [7, 6]


# As the release before `news` stored it and saved it to a file, after a visit to /mine/.
RELEASED_LIST = (
    '{"format":"review-digest-list","version":1,"follows":[{"address":"topics/moss/",'
    '"name":"moss","hasOlder":false,"seen":[3416210607,1851742389]}],"saved":[{"paper":"2501.00003",'
    '"verdict":"Reject","isSetAside":false,"reviewer":"","leads":true,"seen":[219692346]}],'
    '"library":[{"title":"","ids":["2501.00002"],"seen":[1851742389]},'
    '{"title":"On Tides","ids":[],"seen":[]},{"title":"","ids":["10.1000/x"],"seen":[]}]}'
)


@pytest.mark.parametrize("source", ["storage", "file"])
def test_a_list_of_the_released_site_loads_whole(reader, tab, site, source):
    site.add(review(4, "moss"), review(5))
    site.lines("papers.jsonl", [{"id": "2501.00005", "title": "On tides"}])
    reader.rebuild()
    reader.open("mine/")
    if source == "file":
        load(tab, RELEASED_LIST.encode())
    else:
        tab.evaluate("list => localStorage['review-digest:list:/public/'] = list", RELEASED_LIST)
    assert (reader.news(), claims(tab, "saved"), claims(tab, "cited")) == ([5, 4], [3], [5, 2])
    assert tab.inner_text("#cited-count") == "2 of 3 entries"
    expect(tab.locator("#followed li")).to_contain_text(["moss · 3 papers"])
    expect(tab.locator("#saved .notice")).to_have_count(0)


def test_a_saved_file_carries_its_news_and_brings_back_none_that_was_cleared(reader, tab, site):
    reader.press(TOPIC, "Follow this topic")
    site.add(review(4, "moss"))
    reader.rebuild()
    assert reader.news() == [4]
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Save the list").click()
    saved = download.value.path().read_bytes()
    clear(tab, "Clear: ")
    assert load(tab, saved) == []
    tab.evaluate("localStorage.clear()")
    assert load(tab, saved) == [4]


def test_a_pasted_reference_is_announced_by_its_title(reader, tab, site):
    references = (
        "Doe, J. (2025). Tides of the far north. Moss Letters, 3, 1-9. https://doi.org/10.1000/y\n"
        "Doe, J., Roe, A.: Ferns unfold in the dark. In: MOSS (2025)"
    )
    reader.open("mine/")
    assert paste(tab, references).endswith("0 reviewed, 2 not yet.")
    titles = {4: "Tides of the Far North", 5: "Ferns Unfold in the Dark"}
    site.lines("papers.jsonl", [{"id": f"2501.0000{n}", "title": t} for n, t in titles.items()])
    site.add(review(4), review(5))
    reader.rebuild()
    assert paste(tab, references).endswith("2 reviewed, 0 not yet.")  # in the tab that was open
    assert reader.news() == [5, 4]
    expect(tab.locator("#news .remark").first).to_contain_text("It is in your bibliography.")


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
    assert (reader.news(), reader.news(), claims(tab, "saved")) == ([7], [7], [2, 7, 5])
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
            load(other, data)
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
