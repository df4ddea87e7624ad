"""The paper's pages beside a comment at the desk, in Chromium."""

import shutil

from playwright.sync_api import expect

from tests import pdfs
from tests.arxiv_server import pdf_stand_in
from tests.conftest import serving
from tests.helpers import record, with_comments
from tests.preview.test_complaints import assert_accessible, write

FIRST = "2501.00001v1"
COMMENT = 'Table 2 and Table 9 contradict "a claim that is elsewhere".'


def assert_in_view(part, label):
    [page] = pdfs.paper().pages[label]
    picture = part.get_by_role("img", name=f"Page {page} of the paper")
    expect(picture).to_be_in_viewport()
    expect(picture).to_have_js_property("complete", True, timeout=30_000)
    assert picture.evaluate("image => image.naturalWidth") > 800
    return picture


def test_an_editor_rules_on_a_comment_with_its_page_in_view(site, serve, tab):
    site.add(with_comments(1, COMMENT)).locate({FIRST: pdfs.paper().data})
    shutil.rmtree(site.root / "pdfs")
    server = serve()
    tab.goto(f"{server.address}_desk/?check=1")
    picture = assert_in_view(tab, "table 2")
    words = tab.locator(".words").bounding_box()
    assert picture.bounding_box()["x"] > words["x"] + words["width"]
    expect(tab.locator(".unlocated")).to_contain_text("Table 9, “a claim that is elsewhere”")
    address = picture.get_attribute("src")
    assert server.get(address, Host="stranger.example")[0] == 403
    assert server.get(address.replace("page=", "page=9"))[0] == 404
    assert server.get(address.replace("pdf=", "pdf=0"))[0] == 404
    tab.get_by_role("button", name="Mistaken").click()
    expect(tab.get_by_role("status")).to_contain_text("major-1")

    tab.goto(f"{server.address}_desk/?review={record()['id']}#major-1")
    assert_in_view(tab.locator("#major-1"), "table 2")
    write(tab.locator("#major-1"), "Ruling", "The table does say so.", "Upheld")
    expect(tab.locator("#major-1")).to_contain_text("Editor’s ruling: Upheld")
    assert_accessible(tab)
    assert tab.errors == []


def test_a_charge_shows_first_the_page_that_its_sentence_cites(site, serve, tab):
    comment = {"section": "Section 1", "comment": "See Table 1. Figure 4 was fabricated."}
    site.add(record(referee_report__major_comments=[comment])).locate({FIRST: pdfs.paper().data})
    tab.goto(f"{serve().address}_desk/#charged-1")
    assert_in_view(tab.locator(".charge"), "figure 4")
    expect(tab.locator(".charge figcaption").first).to_contain_text("Figure 4")
    expect(tab.locator(".charge .cited")).to_contain_text("Section 1")
    assert_accessible(tab)


def test_a_pdf_that_the_cache_lacks_is_fetched_only_on_request(site, serve, tab, no_proxy):
    site.add(with_comments(1, COMMENT))
    stand_in = pdf_stand_in({FIRST: pdfs.paper().data})
    stand_in.script += ["html", 404]
    with serving(stand_in) as origin:
        site.run("papers", "locate", "--pdf-url", f"{origin}/pdf")
        tab.goto(f"{serve().address}_desk/?check=1")
        expect(tab.locator(".cited")).to_contain_text("has not been read yet")
        assert len(stand_in.asked) == 1
        tab.get_by_role("textbox").fill("Half a reason")
        tab.get_by_role("button", name=f"Get the PDF from {origin}").click()
        expect(tab.get_by_role("alert")).to_contain_text("the server has no PDF of it")
        tab.get_by_role("button", name="Get the PDF").click()
        assert_in_view(tab, "table 2")
    expect(tab.get_by_role("textbox")).to_have_value("Half a reason")
    assert list(site.places()) == [FIRST]


def test_the_editor_chooses_whose_comments_are_drawn(site, serve, tab):
    for number, name in enumerate(("", "Fern", "Moss"), 1):
        texts = (f"{name or 'Own'} point {n}." for n in range(2))
        site.add(with_comments(number, *texts, review_digest={"reviewer": name}))
    tab.goto(f"{serve().address}_desk/?check=1")
    for reviewer, words in (("Fern", "Fern point"), ("example-model-1", "Own point")):
        tab.get_by_role("link", name=reviewer).click()
        for done in (1, 2):
            expect(tab.locator(".words")).to_contain_text(words)
            tab.get_by_role("button", name="Upheld").click()
            progress = f"{reviewer} {done} of the 20 needed"
            expect(tab.locator(".draw [aria-current]")).to_have_text(progress)
        expect(tab.locator("main")).to_contain_text("No published major comment of this reviewer")
    tab.get_by_role("link", name="Any reviewer").click()
    expect(tab.locator(".words")).to_contain_text("Moss point")
