import json
import re

import feedparser
import pytest
from markdown_it import MarkdownIt

from tests.conftest import hosted
from tests.helpers import BASE, Page, broken_links, record

INTRODUCTION = "See [the first](/papers/2501.00001/), with $x^2$.\n\n![A plot](plot.png)"


def test_issue_new_drafts_a_shortlist_that_can_be_picked_from(site):
    site.add(*(record(n, verdict=("ACCEPT", "REJECT")[n % 2]) for n in range(40)))
    assert site.run("issue", "new", "2026-w33").status == 0
    path = site.content / "issues" / "2026-W33.md"
    text = path.read_text(encoding="utf-8")
    assert len(re.findall(r'# {paper = "2501', text)) == 30
    site.build()
    assert "picks" not in site.page("issues/2026-w33/").text
    path.write_text(text.replace("# {paper", "{paper", 1), encoding="utf-8")
    site.build("--drafts", "-o", site.out)
    assert "The editor’s picks" in site.page("issues/2026-w33/").text
    assert "A draft" in site.page("issues/2026-w33/").text


def test_issue_new_never_overwrites(site):
    path = site.write("issues/2026-w33.md", "Mine.")
    assert site.add(record()).run("issue", "new", "2026-W33").status == 1
    assert list(path.parent.iterdir()) == [path]
    assert path.read_text() == "Mine."


def test_a_draft_leaves_no_trace(site):
    site.markdown("issues/2026-W33.md", "zzdraft ![a](a.png)", title="zzdraft", draft=True)
    site.write("issues/a.png", b"zzdraft")
    assert "Publish " not in site.add(record()).build_for_host("--drafts").out
    assert "zzdraft" in (site.root / "public-drafts/issues/2026-w33/index.html").read_text("utf-8")
    assert not site.out.exists()
    assert "Publish " not in site.build_for_host("--drafts", "-o", site.out).out
    site.build_for_host()
    assert site.files_with("zzdraft") == []


def forms_of(site, week="2026-w33"):
    """The issue as its page, its two newsletters and its entry in the feed."""
    return [
        site.page(f"issues/{week}/"),
        Page(site.read(f"issues/{week}/newsletter/email.html")),
        Page(MarkdownIt().render(site.read(f"issues/{week}/newsletter/issue.md"))),
        Page(feedparser.parse(site.read("issues/feed.xml")).entries[0].content[0].value),
    ]


def titled(site, categories):
    lines = (
        {"id": f"2501.{number:05}", "title": f"Title {number} *<b>", "categories": category}
        for number, category in categories.items()
    )
    site.lines("papers.jsonl", lines)


def test_each_form_has_the_picks_then_what_changed_then_the_fields(site):
    site.add(record(1), record(2, verdict="CONDITIONAL"), record(3, verdict="ACCEPT"), record(4))
    site.add(*(record(n, created_at="2026-08-01") for n in (5, 6, 7, 8)))
    site.add(record(9, arxiv_id="2501.00005", verdict="ACCEPT", paper_version=2))
    site.add(record(10, created_at="2026-09-01"))
    titled(site, {1: "", 2: "cs.CV", 3: "cs.CV cs.LG", 4: "hep-th", 5: "cs.CV", 6: "", 7: ""})
    dated = {"date": "2026-08-13"}
    site.note("reply", name="a", paper="2501.00006", comment="major-2", **dated)
    site.note("ruling", name="b", paper="2501.00007", finding="set-aside", **dated)
    site.note("withdrawal", name="c", paper="2501.00008", **dated)
    site.markdown("issues/2026-W33.md", "Hello.", title="Moss week", picks=["arXiv:2501.00001"])
    site.build_for_host()
    expected = [
        *("Hello", "Claim number 1", "What changed", "Verdicts that moved", "Title 5 *<b>"),
        *("Was Reject. The paper is now at version 2.", "Title 6", "reply, on major comment 2"),
        *("Title 7", "Set aside by the editor", "review of arXiv:2501.00008 was withdrawn"),
        *("week by field", "cs.CV", "Title 5", "Accept", "Title 3", "Title 2", "hep-th", "Title 4"),
    ]
    for form in forms_of(site):
        assert re.search(".*".join(map(re.escape, expected)), form.text, re.S), form.text
        assert re.findall(r"Claim number \d", form.text) == ["Claim number 1"]
        assert "not human peer review" in form.text
    top = site.page("issues/2026-w33/").html.partition("<h1")[0]
    assert 'href="../../issues/2026-w31/"' in top and 'href="../../issues/2026-w36/"' in top
    assert "Moss week" in site.page("").text
    assert broken_links(site.out) == []


def test_a_change_in_a_week_without_a_page_is_in_the_next_issue_and_a_held_one_in_none(site):
    site.add(record(1), record(2), record(3, created_at="2026-09-10"))
    site.note("reply", name="a", date="2026-08-20")
    site.note("reply", name="b", date="2026-08-20", paper="2501.00002")
    site.note("hold", name="c", paper="2501.00002")
    site.build_for_host()
    assert "What changed" not in site.page("issues/2026-w33/").text
    assert site.page("issues/2026-w37/").text.count("Author’s reply") == 1
    assert site.files_with("2501.00002") == []


def test_papers_without_a_category_go_by_the_topic_that_they_share(site):
    keywords = {1: ["ferns", "moss"], 2: ["Moss"], 3: ["tides"]}
    site.add(*(record(n, pith_extraction__keywords=own) for n, own in keywords.items())).build()
    names = re.findall(r"(?:<h3>|>arXiv:)(.*?)<", site.page("issues/2026-w33/").html)
    assert names == [
        *("moss", "2501.00002 · Moss", "2501.00001 · ferns, moss"),
        *("Other fields", "2501.00003 · tides"),
    ]


def test_a_week_of_300_is_short_on_a_phone_and_loses_no_paper(tab, site):
    site.lines("reviews/week.jsonl", map(record, range(1, 301)))
    titled(site, {number: f"cs.A{number % 100}" for number in range(1, 301)})
    picks = ",".join(f'{{paper = "2501.0000{n}", why = "{"Read it. " * 15}"}}' for n in (1, 2, 3))
    site.write("issues/2026-W33.md", f"+++\npicks = [{picks}]\n+++\n" + "Some words. " * 80)
    with hosted(site.settings(search="off")) as address:
        tab.set_viewport_size({"width": 390, "height": 844})
        tab.goto(address + "issues/2026-w33/")
        assert tab.evaluate("document.documentElement.scrollHeight") < 8000
        assert tab.locator(".lines li").count() == 300
        [link] = [link for link in forms_of(site)[1].links if link.endswith("#categories-cs.a99")]
        tab.goto(link)
        assert tab.locator(".lines li:visible").count() == 3


def test_subscribe_and_license_are_stated_only_once_they_are_set(site):
    site.markdown("issues/2026-W33.md", "Hello.")
    site.add(record()).build_for_host()
    assert site.files_with("Subscribe to") == site.files_with("are published under") == []
    assert "feed reader" in site.page("").text
    site.settings(
        subscribe="https://example.org/join?a=1&b=2", license="CC <BY> *4.0*"
    ).build_for_host()
    for address in ("", "issues/2026-w33/"):
        assert "https://example.org/join?a=1&b=2" in site.page(address).links
    pages = [*map(site.page, ("", "data/", "papers/2501.00001/")), *forms_of(site)[:3]]
    assert all("published under CC <BY> *4.0*" in page.text for page in pages)
    for path in site.out.rglob("feed.xml"):
        assert "CC <BY> *4.0*" in feedparser.parse(path.read_text("utf-8")).feed.rights


@pytest.mark.parametrize("address", ["javascript:alert(1)", "example.org/join"])
def test_subscribe_must_be_an_address(site, address):
    assert "subscribe: " in site.add(record()).settings(subscribe=address).build(status=1).err


def test_an_issue_comes_as_markdown_and_as_email_with_absolute_links(site):
    site.markdown("issues/2026-W33.md", INTRODUCTION, picks=["2501.00001"])
    site.write("issues/plot.png", b"picture")
    site.add(record()).build_for_host()
    email = Page(site.read("issues/2026-w33/newsletter/email.html"))
    markdown = Page(MarkdownIt().render(site.read("issues/2026-w33/newsletter/issue.md")))
    for letter in (email, markdown):
        assert len(letter.links) == 5
        assert all(link.startswith(BASE) for link in letter.links)
        assert "Claim number 1" in letter.text
    assert not {"script", "link", "style", "math", "svg"} & set(email.tags)
    assert broken_links(site.out) == []


def test_an_email_stays_under_100_kb(site):
    site.add(*(record(n, desk_editor__headline="Long. " * 900) for n in range(30)))
    site.markdown("issues/2026-W33.md", "Hello.", picks=[f"2501.{n:05}" for n in range(30)])
    site.build_for_host()
    email = site.files()["issues/2026-w33/newsletter/email.html"]
    assert 90_000 < len(email) < 100_000
    assert b"Hello." in email


@pytest.mark.parametrize(
    "typed",
    [
        "<script>alert(1)</script> and <img src=x onerror=alert(1)>",
        "<div\nonclick=alert(1)>",
        "[a](javascript:alert(1)), ![b](<JAVA&#115;cript:alert(1)>) and <javascript:alert(1)>",
        "[a]\n\n[a]: javascript:alert(1)",
        "> [a](\n> javascript:alert(1))",
        "$<b onclick=alert(1)>$ and \\\\<b onclick=alert(1)>",
        "`a\nb` <b onclick=alert(1)> `",
    ],
)
def test_raw_html_and_script_links_stay_text_in_the_newsletters_markdown(site, typed):
    pick = f'{{paper = "2501.00001", why = {json.dumps(typed)}}}'
    site.add(record()).write("issues/2026-W33.md", f"+++\npicks = [{pick}]\n+++\n{typed}")
    site.build_for_host()
    trusting = MarkdownIt()
    trusting.validateLink = lambda _: True
    page = Page(trusting.render(site.read("issues/2026-w33/newsletter/issue.md")))
    assert not {"script", "img", "div", "b"} & set(page.tags)
    assert all(link.startswith("https://") for link in page.links)
    assert page.text.count("alert(1)") == 2 * typed.count("alert(1)")


def test_code_and_sound_links_stay_as_typed_in_the_newsletters_markdown(site):
    kept = "`<b>`, a < b, <https://example.org/> and [c](https://example.org/)\n\n```\n<i>\n```"
    site.add(record()).write("issues/2026-W33.md", f"<u>Hello.\n\n{kept}")
    site.build_for_host()
    assert f"&lt;u>Hello.\n\n{kept}" in site.read("issues/2026-w33/newsletter/issue.md")
