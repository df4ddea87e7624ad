"""A complaint and a spot check, handled at the desk in Chromium."""

from urllib.parse import quote

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.helpers import BASE, record, with_comments

PAPER = "2501.00001"
AUTHORS = "Ann Example, Bo Example, Zoë Müller-Sample"


def write(part, form, words, button):
    """Opens a folded form, types in it and presses its button."""
    part.locator("summary", has_text=form).click()
    part.locator("details[open] textarea").fill(words)
    part.get_by_role("button", name=button, exact=True).click()


def assert_accessible(tab):
    tab.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
    tab.set_viewport_size({"width": 320, "height": 800})
    assert tab.evaluate("document.documentElement.scrollWidth") <= 320
    assert [(v["id"], v["nodes"][0]["html"]) for v in Axe().run(tab).response["violations"]] == []


def test_an_editor_takes_a_complaint_from_the_desk_to_the_built_site(site, serve, tab):
    site.add(with_comments(1, "No control.", "No error bars."), record(2))
    site.lines("papers.jsonl", [{"id": PAPER, "title": "On Moss", "authors": AUTHORS}])
    tab.goto(serve().address + "_desk/")
    tab.get_by_role("searchbox").fill("zoe muller")
    tab.get_by_role("searchbox").press("Enter")
    expect(tab.locator("#reviews li")).to_have_count(1)
    tab.get_by_role("link", name="Rule, reply or correct").click()
    status, second, whole = (
        tab.get_by_role("status"),
        tab.locator("#major-2"),
        tab.locator("#whole"),
    )

    second.get_by_text("Reply", exact=True).click()
    second.get_by_label("The authors’ reply").fill('Figure 2 has "error bars".')
    second.get_by_label("Signed by").fill("Ann Example")
    second.get_by_label("Signed by").press("Enter")  # which must write nothing, and lose nothing
    second.get_by_role("button", name="Add the reply").click()
    expect(status).to_contain_text(f"Added a reply to major-2 of {PAPER}")
    write(second, "Ruling", "They are in Figure 2.", "Mistaken")
    expect(second).to_contain_text("Editor’s ruling: Mistaken")
    write(tab.locator("#major-1"), "Correction", "There is a control.", "Add the correction")
    write(whole, "Withdrawal", "Too hasty.", "Withdraw the review")
    expect(tab.locator("main")).to_contain_text("This review is withdrawn.")
    status.get_by_role("button", name="Undo").click()
    whole.locator("summary", has_text="Withdrawal").click()
    write(whole, "Set the verdict aside", "Both objections fail.", "Set aside")
    expect(whole).to_contain_text("Set aside by the editor")
    assert_accessible(tab)
    assert tab.errors == []

    assert site.build("-o", "built", "--base-url", BASE).err.count("notes/") == 0
    tab.goto((site.root / "built/papers" / PAPER / "index.html").as_uri())
    expect(tab.locator(".verdict")).to_contain_text("Set aside by the editor")
    expect(tab.locator("#major-2 > :is(.note, .words)")).to_contain_text(
        ["They are in Figure 2.", "No error bars.", 'Figure 2 has "error bars".']
    )
    expect(tab.locator("#major-2")).to_contain_text("Written by a person: Ann Example")
    tab.goto((site.root / "built/corrections/index.html").as_uri())
    expect(tab.locator("main li")).to_have_count(3)
    expect(tab.locator("main")).not_to_contain_text("Too hasty.")


def test_a_ruling_follows_the_words_that_were_shown_and_is_refused_if_they_changed(
    site, serve, tab
):
    site.add(with_comments(1, "One.", "Two.", "Three."))
    address = f"{serve().address}_desk/?review={record()['id']}"
    tab.goto(address)
    site.add(with_comments(1, "Two.", "One.", "Three."))
    write(tab.locator("#major-2"), "Ruling", "On two.", "Upheld")
    expect(tab.locator("#major-1")).to_contain_text("On two.")
    site.add(with_comments(1, "Two.", "One.", "Other words."))
    write(tab.locator("#major-3"), "Ruling", "On three.", "Upheld")
    expect(tab.get_by_role("alert")).to_contain_text("that text has changed")
    expect(tab.get_by_role("alert")).to_contain_text("On three.")
    write(tab.locator("#major-2"), "Ruling", "", "Upheld")
    expect(tab.get_by_role("alert")).to_contain_text("the ruling has no reason")
    assert len(list((site.content / "notes").iterdir())) == 1


def test_the_desk_deals_comments_and_records_a_pass_as_unclear(site, serve, tab):
    site.add(with_comments(1, "One.", "Two.", "Three.", paper_version=2))
    site.rule(PAPER, "major-3", "mistaken", "After a complaint.")
    tab.goto(serve().address + "_desk/")
    tab.get_by_role("link", name="Spot check").click()
    assert_accessible(tab)
    buttons = {"One.": "Upheld", "Two.": "Pass: unclear", "Three.": "Keep the ruling"}
    while buttons:
        link = tab.get_by_role("link", name="Read the paper")
        expect(link).to_have_attribute("href", f"https://arxiv.org/abs/{PAPER}v2")
        words = tab.locator(".words").inner_text().strip()
        tab.get_by_role("button", name=buttons.pop(words)).click()
        expect(tab.locator("#journal li")).to_have_count(3 - len(buttons))
        expect(tab.locator("main .work")).not_to_contain_text(words)
    expect(tab.locator("main")).to_contain_text("2 of the 20 needed, 1 unclear")
    expect(tab.locator("main")).to_contain_text("No published major comment is left")
    site.build("-o", "built")
    assert (site.root / "built/data/reviewers.csv").read_text().strip().endswith('"2","1"')


@pytest.mark.parametrize(
    "form", ["{id}", "Re: Review {id:.8} of arXiv:2501.00001", "/#major-1-{id:.8}"]
)
def test_the_desk_finds_a_superseded_review_by_its_id(site, serve, form):
    site.add(record(1), record(2, arxiv_id=PAPER))
    _, page = serve().get("/_desk/?find=" + quote(form.format(id=record(1)["id"])))
    assert "Claim number 1" in page
    assert "Claim number 2" not in page
