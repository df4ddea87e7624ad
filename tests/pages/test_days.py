"""A digest that nobody edits: its days, its front page and its weeks."""

import random
import re

import feedparser
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from site_builder.model.categories import NAMES
from tests.conftest import hosted
from tests.helpers import BASE, Page, Site, accepted, broken_links, highlights, record

PHONE = {"width": 390, "height": 800}
LONG = "A plausible method, which unverified baselines and inconsistent numbers undermine. " * 3


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    """Seven days of 200. Gives the site's address, and by day each field's papers."""
    site, rng = Site(tmp_path_factory.mktemp("week")), random.Random(1)
    codes = ["cs.LG", "cs.AI", "cs.CL", "stat.ML", *sorted(NAMES)[::3]]
    weights = [1 / rank for rank in range(1, len(codes) + 1)]
    records, papers, fields = [], [], {day: {} for day in range(10, 17)}
    for number in range(1400):
        paper, day = f"2501.{number:05}", 10 + number // 200
        own = list(dict.fromkeys(rng.choices(codes, weights, k=rng.randint(1, 4))))
        for code in own:
            fields[day].setdefault(code, set()).add(paper)
        title = f"A Transferable Framework for Semi-Supervised Segmentation, Part {number}"
        authors = "A. One, B. Two"
        papers.append({"id": paper, "title": title, "authors": authors, "categories": own})
        papers[-1]["categories"] = " ".join(own)
        records.append(
            {
                "arxiv_id": paper,
                "created_at": f"2026-08-{day}T06:00Z",
                "verdict": rng.choice(["ACCEPT", "CONDITIONAL", "CONDITIONAL", "REJECT"]),
                "pith_extraction": {
                    "feed_headline": "Optimal transport powers a sharper segmenter"
                },
                "desk_editor": {"headline": LONG, "reading_group": rng.choice(["yes", "no"])},
            }
        )
    site.lines("reviews/week.jsonl", records)
    site.lines("papers.jsonl", papers)
    with hosted(site.settings(search="summaries")) as address:
        yield address, fields


@pytest.fixture(scope="module")
def five(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("five"))
    for number, day in enumerate(("06", "07", "08", "10", "15"), 1):
        site.add(accepted(number, created_at=f"2026-08-{day}", desk_editor__headline=LONG))
    with hosted(site) as address:
        yield address


def papers_in_sight(tab):
    links = tab.locator("#fields li a:visible").evaluate_all("all => all.map(a => a.href)")
    return {link.split("/")[-2] for link in links}


@pytest.mark.parametrize("size", ["week", "five"])
def test_the_first_highlight_is_whole_on_a_phones_first_screen(tab, size, week, five):
    tab.set_viewport_size(PHONE)
    tab.goto(week[0] if size == "week" else five)
    expect(tab.locator("h1")).to_contain_text("16 August" if size == "week" else "15 August")
    expect(tab.locator("#highlights .row")).to_have_count(5 if size == "week" else 1)
    expect(tab.locator("#highlights .row").first).to_be_in_viewport(ratio=1)


def test_without_scripts_two_taps_reach_any_field_of_the_day(browser, week):
    address, fields = week
    with browser.new_context(java_script_enabled=False, viewport=PHONE) as window:
        tab = window.new_page()
        tab.goto(address)
        assert tab.locator(".rail a:has(.code-name)").count() == len(fields[16]) > 40
        rarest = min(fields[16], key=lambda code: len(fields[16][code]))
        for code in ("cs.LG", "stat.ML", rarest):
            for way in ("rail", "count"):
                tab.goto(address)
                if way == "rail":
                    tab.get_by_role("link", name=f"{NAMES[code]} {code}", exact=True).click()
                else:
                    tab.get_by_role("link", name="200 reviews", exact=True).click()
                    tab.get_by_label("Fields").get_by_text(code, exact=True).click()
                expect(tab.locator(":target li").first).to_be_in_viewport()
                assert papers_in_sight(tab) == fields[16][code]


def test_a_week_has_every_field_whole_and_no_long_fold(tab, week):
    address, fields = week
    tab.goto(address + "issues/2026-w33/")
    expect(tab.locator("#highlights .row")).to_have_count(5)
    in_folds = "all => all.map(fold => fold.querySelectorAll('li').length)"
    assert max(tab.locator("details").evaluate_all(in_folds)) <= 150
    found = tab.locator(".jumps a").evaluate_all(
        """all => all.map(jump => [jump.text, [...document.getElementById(jump.hash.slice(1))
            .closest('.lines').querySelectorAll('li a')].map(a => a.href.split('/').at(-2))])"""
    )
    expected = {}
    for code, papers in (field for own in fields.values() for field in own.items()):
        expected.setdefault(code, []).extend(papers)
    assert len(expected["cs.LG"]) > 500
    assert {c: sorted(own) for c, own in found} == {c: sorted(own) for c, own in expected.items()}


@pytest.mark.parametrize("path", ["", "issues/2026-08-15/", "issues/2026-w33/"])
@pytest.mark.parametrize("size", ["week", "five"])
def test_axe_finds_nothing(tab, size, week, five, path, is_long):
    tab.goto((week[0] if size == "week" else five) + path)
    tab.evaluate("document.querySelector('#fields details')?.setAttribute('open', '')")
    looks = [(320, "light"), (1280, "dark"), (320, "dark"), (1280, "light")]
    for width, scheme in looks[: 4 if is_long else 1]:
        tab.set_viewport_size({"width": width, "height": 800})
        tab.emulate_media(color_scheme=scheme)
        assert tab.evaluate("document.documentElement.scrollWidth") <= width
        violations = Axe().run(tab).response["violations"]
        assert [(v["id"], v["nodes"][0]["html"]) for v in violations] == []


def test_five_reviews_are_all_on_the_front_page_and_no_link_leads_to_nothing(tab, five):
    tab.goto(five)
    expect(tab.get_by_label("Site").locator("a")).to_have_text(["Reviews", "Issues", "About"])
    assert tab.locator(".front > .text > section > .rows > .row").count() == 5
    for path in ("", "papers/", "papers/2501.00001/", "about/", "stats/", "data/"):
        tab.goto(five + path)
        for empty in ("track-record/", "contested/", "corrections/", "verdicts/reject/"):
            expect(tab.locator(f"a[href$='{empty}'], a[href*='{empty}#']")).to_have_count(0)


def test_a_section_gets_its_link_once_it_has_something_to_show(site):
    site.add(
        *(accepted(n) for n in range(40)), record(40, skeptic_critique__verdict_should_be="ACCEPT")
    )
    decided = ({"id": f"2501.{n:05}", "decision": ("Accept", "Reject")[n % 2]} for n in range(40))
    site.lines("papers.jsonl", decided)
    site.note("correction")
    site.build()
    wanted = ("stats/track-record/", "contested/", "corrections/", "topics/", "mine/")
    assert {f"./{address}index.html" for address in wanted} <= set(site.page("").links)
    assert "How often is the machine right?" in site.page().text


def test_a_day_links_to_the_days_that_exist_and_folds_repeats_apart(site):
    site.add(accepted(1), record(2), record(3, created_at="2026-08-16T23:30-02:00"))
    later = {"created_at": "2026-08-14"}
    site.add(
        accepted(4, arxiv_id="2501.00001", **later), accepted(5, arxiv_id="2501.00002", **later)
    )
    site.note("reply", date="2026-08-13")
    site.build_for_host()
    page = site.page("issues/2026-08-14/")
    for neighbour in ("2026-08-12", "2026-08-17", "2026-w33"):
        assert f"../../issues/{neighbour}/" in page.links
    changes, fields, repeats = re.split("The day by field|Reviewed before", page.text)
    assert "Was Reject" in changes and "Author’s reply" in changes
    assert [re.findall(r"2501\.\d+", part) for part in (fields, repeats)] == [
        ["2501.00002"],
        ["2501.00001"],
    ]
    assert highlights(site, "issues/2026-08-14/") == [5]
    assert "Claim number 3" in site.page("").text.partition("Earlier reviews")[0]
    assert broken_links(site.out) == []


def test_a_day_whose_review_is_withdrawn_keeps_its_page_and_a_held_one_leaves_none(site):
    site.add(record(1), record(2, created_at="2026-08-13"), record(3, created_at="2026-08-11"))
    site.note("withdrawal", date="2026-08-12")
    site.note("hold", name="held", paper="2501.00002")
    site.build_for_host()
    assert "The review of arXiv:2501.00001 was withdrawn" in site.page("issues/2026-08-12/").text
    assert "Tuesday 11 August" in site.page("").text
    assert site.files_with("2026-08-13") == [] == broken_links(site.out)


def test_the_daily_feed_has_one_entry_a_day(site):
    site.add(accepted(1), accepted(2), record(3, created_at="2026-08-14T09:00Z")).build_for_host()
    feed = feedparser.parse(site.read("issues/daily.xml"))
    newer, older = feed.entries
    assert not feed.bozo and newer.link == f"{BASE}issues/2026-08-14/"
    assert older.title == "12 August 2026: 2 machine reviews"
    letter = Page(older.content[0].value)
    assert letter.text.count("Machine verdict: Accept. Assessment: Photographs") == 2
    assert all(link.startswith(BASE) for link in letter.links)
    site.add(record(4, created_at="2026-08-14T10:00Z")).build_for_host()
    again = feedparser.parse(site.read("issues/daily.xml")).entries
    assert [entry.id for entry in again] == [newer.id, older.id]
    assert again[0].updated > newer.updated and again[1] == older


def test_an_unwritten_week_gets_its_letter_once_a_later_one_has_begun(site):
    def entries():
        return feedparser.parse(site.read("issues/feed.xml")).entries

    site.settings(wait_days={"reject": 3}, editor="The Editor").add(accepted(1), accepted(2))
    site.edition("2026-08-12T06:00Z")
    site.add(record(3)).edition("2026-08-17T06:00Z")
    assert entries() == [] and not (site.out / "issues/2026-w33/newsletter").exists()
    site.edition("2026-08-20T06:00Z")
    [unwritten] = entries()
    assert "The Editor" not in unwritten.author
    for name in ("issue.md", "email.html"):
        letter = site.read(f"issues/2026-w33/newsletter/{name}")
        assert "Chosen by a rule" in letter and "Claim number 1" in letter
    fields = site.page("issues/2026-w33/").html.partition('id="fields"')[2]

    site.markdown("issues/2026-W33.md", "Hello.", picks=["2501.00002"])
    site.edition("2026-08-21T06:00Z")
    [written] = entries()
    assert written.id == unwritten.id and written.updated > unwritten.updated
    page = site.page("issues/2026-w33/")
    assert "highlights" not in page.ids and "Chosen by a rule" not in written.content[0].value
    assert page.html.partition('id="fields"')[2] == fields
    front = site.page("").text
    assert front.index("20 August") < front.index("Hello.") and "newest issue" not in front
