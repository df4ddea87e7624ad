"""The links from a review's words to the pages that places.jsonl gives."""

import re

import orjson
import pytest
from axe_playwright_python.sync_playwright import Axe
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from site_builder.model.review import Review
from site_builder.render.places import Pages
from site_builder.text import prose, quoted
from tests.conftest import hosted
from tests.helpers import broken_links, record, with_comments

PDF = "https://arxiv.org/pdf/2501.00001v1"
QUOTATION = "each roof has at most three sensors"
PLACES = {
    **{"section 1": 1, "section 3.2": 3, "section 4": 4, "section III-B": 5},
    **{"table 1": 5, "table 2": 5, "table 3": 6, "table 4": 7, "table 5": 12, "table A.1": 13},
    **{"figure I": 2, "figure IV": 6, "algorithm 1": 4, "theorem 2": 8, "lemma 1": 8},
    **{"equation 3": 3, "equation 4": 3, "equation 5": 3, "equation 9a": 4},
    **{"appendix A": 11, "appendix A.3": 12, "appendix I": 20},
}
LINE = {"id": "2501.00001", "version": 1, "places": PLACES}
LINE["quotations"] = {quoted.whole(QUOTATION).key: 9}
LINKED = {
    "Section III-B: Eqs. (3)-(5), (9)": [("Section III-B", 5), ("Eqs. (3)-(5)", 3), ("(9)", 4)],
    "Sec. III.B and sec 4": [("Sec. III.B", 5)],
    "Between §3.2 and § 4.": [("§3.2", 3), ("§ 4", 4)],
    "Tables 1–4, 3 of which": [("Tables 1", 5), ("4", 7)],
    "Tables 1, 2, 3, and 9": [("Tables 1, 2", 5), ("3", 6)],
    "Table 3 and 4 baselines": [("Table 3", 6)],
    "Table II vs. Fig. 4(c–d)": [("Table II", 5), ("Fig. 4(c–d)", 6)],
    "table 3b; Algorithm 1 lines 2–4": [("table 3b", 6), ("Algorithm 1", 4)],
    "Section A.3, Appendix A.3; Table A1": [
        ("Section A.3", 12),
        ("Appendix A.3", 12),
        ("Table A1", 13),
    ],
    "Table 5 in the appendix": [("Table 5", 12)],
    "Lemma 1 in Section 4 of the paper": [("Lemma 1", 8), ("Section 4", 4)],
    f"**Table 3** says ‘{QUOTATION},’ yet": [("Table 3", 6), ("", 9)],
}
NOT_LINKED = [
    *("Abstract", "References [3] and [4]", "Table 30", "Section 3.21", "Section 4.1", "Table 1.5"),
    *("Theorem 2 of [7]", "Lemma 1 and Theorem 2 in Moss et al.", "[7, Theorem 2]", "Table 3 [7]"),
    *("Table 3 of the original paper", "Moss's Table 3", "Moss (2020) gives it in their Table 3"),
    *("Section 4 of the Data Act", "Table 3 from (Moss, 2020)", "Table 3 in version 2 of [7]"),
    *("Supplementary Table 1", "Table 1 in the supplement", "Extended Data Table 1"),
    *("run the algorithm 1 time", "in the Appendix I found", "vegetable 3", "`Table 3`"),
]


def test_a_place_of_this_paper_is_linked_and_no_other(site):
    texts = [*LINKED, *NOT_LINKED]
    site.lines("reviews/all.jsonl", (with_comments(n, text) for n, text in enumerate(texts, 1)))
    site.lines("places.jsonl", (LINE | {"id": f"2501.{n + 1:05}"} for n in range(len(texts))))
    site.build()
    for number, text in enumerate(texts, 1):
        assert site.place_links(f"papers/2501.{number:05}/") == LINKED.get(text, []), text


PIECES = ["Table 3", "Eqs. (3)-(5)", QUOTATION, *"\"'*`$&< ", "**", "\n\n", "x_i", "https://a.b/"]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_links_add_nothing_but_themselves(text):
    html = prose.blocks(text, {})
    linked = Pages(Review(), orjson.dumps(LINE)).linked(html)
    assert re.sub(r'<a class="place"[^>]*>([^<]*)</a>', r"\1", linked) == html


@pytest.fixture
def located(site):
    text = f'See Table 3 and Table 9. It says "{QUOTATION}", and "nothing of this kind".'
    comments = [{"section": "Section 4, Table 1", "comment": text}, {"comment": "No place."}]
    site.add(record(referee_report__major_comments=comments))
    site.add(with_comments(2, "Table 9.", referee_report__minor_comments=[]))
    site.lines("places.jsonl", [LINE, LINE | {"id": "2501.00002"}])
    return text


def test_only_the_papers_page_and_row_change_and_none_says_what_was_not_found(site, located):
    site.build_for_host()
    with_places, page = site.files(), site.page()
    assert page.html.count("They show where to look") == 1
    assert (
        "  - In the paper: Section 4, p. 4; Table 1, p. 5; Table 3, p. 6; “each roof" in page.text
    )
    assert f"The pages are those of <{PDF}>" in page.text
    assert page.text.count("nothing of this kind") == 2  # in the comment, and in the checklist
    assert broken_links(site.out) == []
    assert [item["pages"] for item in site.day_rows()[0]["major_comments"]] == [[4, 5, 6, 9], []]
    (site.content / "places.jsonl").unlink()
    site.build_for_host()
    changed = [name for name, data in site.files().items() if data != with_places[name]]
    data = ["data/days/2026-08-12.jsonl.gz", "data/days/index.json"]
    assert sorted(changed) == [*data, "papers/2501.00001/index.html"]
    assert "located" not in site.page().html


def test_an_imported_review_is_linked_in_its_passages_and_quotes(site):
    origin = {"imported_from": "OpenReview", "quotes": [{"text": f"{QUOTATION}."}]}
    origin["passages"] = [{"section": "Questions", "text": "- Why is *Table 3* so?"}]
    site.add(with_comments(1, "Wrong.", review_digest=origin, referee_report__minor_comments=[]))
    site.lines("places.jsonl", [LINE])
    site.build()
    assert site.place_links() == [("", 9), ("Table 3", 6)]
    assert "</a></p></blockquote>" in site.page().html


def test_without_an_address_the_page_is_given_and_not_linked(site):
    site.add(with_comments(1, "See Table 3.", arxiv_id="mdpi/x"))
    site.lines("places.jsonl", [LINE | {"id": "mdpi/x"}])
    site.build()
    html = site.page("papers/mdpi/x/").html
    assert '<span class="place" data-page="p. 6">Table 3</span>' in html
    assert "#page" not in html


def test_a_reader_sees_the_page_copies_the_words_alone_and_shares_both(site, located, tab):
    with hosted(site) as address:
        tab.goto(f"{address}papers/2501.00001/")
        comment = tab.locator("#major-1")
        link = comment.get_by_role("link", name="Table 3 [p. 6]")
        expect(link).to_have_attribute("href", f"{PDF}#page=6")
        expect(comment.get_by_role("link", name="Table 1 [p. 5]")).to_be_visible()
        expect(comment.get_by_role("link", name="Quoted from p. 9")).to_be_visible()
        comment.locator(".words p").select_text()
        tab.keyboard.press("Control+C")
        assert tab.evaluate("navigator.clipboard.readText()").strip() == located
        comment.locator(".share").click()
        expect(comment.locator(".share")).to_contain_text("Copied")
        shared = tab.evaluate("navigator.clipboard.readText()")
        assert shared.startswith(f"Section 4, Table 1: “{located}”")
        assert "located automatically: Section 4, p. 4; Table 1, p. 5; Table 3, p. 6; “" in shared
        assert f"p. 9 <{PDF}#page=4>" in shared
        assert Axe().run(tab).response["violations"] == tab.errors == []
