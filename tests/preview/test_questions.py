"""At the desk, in Chromium: each kind of doubt, what stops the site, and a double click."""

import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.helpers import BASE, record, with_comments
from tests.importers.foreign_files import BOTS, bot_review, imports

DAY = "2026-09-{:02}T06:00Z".format
WALL = "One wall is too few for any claim about moss."


@pytest.fixture
def cron(site, serve):
    """Publishes as on that day, and gives the exit status. It tidies up before `serve` does."""
    site.settings(base_url=BASE)
    yield (lambda day: site.run("publish", "--quiet", "--keep-going", "--at", DAY(day)).status)
    shutil.rmtree(site.out)


def press(tab, name, has_text=None, part="#questions li"):
    tab.locator(part, has_text=has_text).get_by_role("button", name=name).click()
    expect(tab.get_by_role("status")).to_be_visible()


def test_an_editor_settles_each_kind_of_doubt(site, cron, desk):
    records = {number: with_comments(number, WALL) for number in range(1, 8)}
    authors = {6: "A. Example", 7: "Example A"}
    lines = ({"id": f"2501.{n:05}", "authors": authors.get(n, "Bo Other")} for n in records)
    site.lines("papers.jsonl", lines)
    site.lines("reviews/all.jsonl", records.values())
    imports(site, "openreview", [bot_review()], *BOTS)
    site.write("reviews/papers.jsonl", '{"id": "openreview/forum1", "authors": "Bo Other"}')
    assert cron(1) == 0
    for number in (1, 3):
        site.run("decide", record(number)["id"], "--redact", "referee_report.major_comments[0]")
    site.rule(record(2)["id"], "major-1", "mistaken")
    site.run("note", "withdrawal", record(4)["id"], "--text", "A reason.")
    site.rule(record(5)["id"], "verdict", "set-aside")
    assert cron(2) == 0
    records |= {n: with_comments(n, f"The zzreworded{n} wall.") for n in (1, 2, 3)}
    records[3]["id"] = "new-id"
    twins = [records[n] | {"id": f"twin-{n}", "review_version": 2} for n in (4, 5)]
    site.lines("reviews/all.jsonl", [*records.values(), *twins])
    site.run("note", "hold", "--author", "Ann Example")
    imports(site, "openreview", [bot_review() | {"readers": ["Chairs"]}], *BOTS)
    assert cron(3) == 4

    tab = desk()
    expect(tab.locator("#needs")).to_contain_text("Reviews in doubt, and off the site: 8")
    expect(tab.locator("#questions blockquote").first).to_contain_text("zzreworded")
    press(tab, "Redact this too", "Claim number 1")
    press(tab, "Release", "Claim number 3")
    press(tab, "Hold the review", "Claim number 4")
    press(tab, "Release", "Claim number 6")
    press(tab, "Hold the paper", "Claim number 7")
    press(tab, "Release", "no longer public")
    for number, part, form, button in (
        (2, "#major-1", "Ruling", "Mistaken"),
        (5, "#whole", "Set the verdict aside", "Set aside"),
    ):
        row = tab.locator("#questions li", has_text=f"Claim number {number}")
        row.get_by_role("link", name="Rule, reply or correct").click()
        tab.locator(part).get_by_text(form, exact=True).click()
        tab.locator(part).get_by_role("textbox").fill(f"zzagain{number}")
        press(tab, button, part=part)
        tab.get_by_role("link", name="The desk").click()
    expect(tab.locator("#needs")).to_have_text("Nothing needs the editor.")

    assert cron(4) == 0
    shown = ("zzreworded2", "zzreworded3", "zzagain2", "zzagain5", "Claim number 6", "Bot 1 likes")
    assert all(map(site.files_with, (*shown, "Claim number 1")))
    assert not any(map(site.files_with, ("zzreworded1", "Claim number 4", "Claim number 7")))


def test_release_and_undo_need_no_second_step(site, cron, desk):
    site.add(record(1, lead="The authors fabricated the data."), record(2), record(3))
    site.note("hold", "", paper="2501.00003")
    site.run("note", "hold", "2501.00004", "--in-advance")
    cron(1)
    tab = desk()
    press(tab, "Redact", part="#charges li")
    press(tab, "Hold paper", "Claim number 2", "#reviews li")
    expect(tab.locator("#unpublished")).to_contain_text("the hold of 2501.00002")
    assert cron(2) == 0 and site.numbers() == [1]
    press(tab, "Undo", "Held 2501.00002", "#journal li")
    press(tab, "Undo", "Redacted", "#journal li")
    press(tab, "Release", "2501.00003", "#held li")
    press(tab, "Release", "2501.00004", "#held li")
    expect(tab.locator("#held")).to_have_count(0)
    assert cron(3) == 4 and site.needs() == [("charge", 1)]
    site.add(record(4))
    assert cron(4) == 4 and site.numbers() == [1, 2, 3, 4]


def test_the_desk_gets_a_stopped_site_going_beside_a_torn_record(site, cron, serve, tab):
    site.add(*map(record, range(1, 5))).note("hold", paper="2501.00003")
    cron(1)
    shutil.rmtree(site.content / "notes")
    site.write(f"reviews/{record(1)['id']}.json", "{")
    (site.content / "reviews" / f"{record(2)['id']}.json").unlink()
    assert cron(2) == 1
    tab.goto(serve().address + "_desk/")
    expect(tab.locator("#needs li")).to_contain_text(["would return", "would vanish", "Skipped"])
    assert Axe().run(tab).response["violations"] == []
    press(tab, "Hold the review", "2501.00001")
    press(tab, "Let it go", "2501.00002")
    press(tab, "Release", "Claim number 3")
    expect(tab.locator("#questions")).to_have_count(0)
    assert cron(2) == 4 and site.numbers() == [3, 4]


def test_the_desk_says_which_picks_the_e_mail_still_lacks(site, cron, desk):
    site.add(record(1))
    cron(1)
    site.add(record(2))
    tab = desk()
    tab.get_by_text("Add to the issue").click()
    press(tab, "Pick for", part="#reviews li")
    expect(tab.locator("#issues")).to_contain_text("the e-mail lacks 1 pick: arXiv:2501.00002")


@pytest.mark.parametrize(("query", "name"), [("", "Allow"), ("?check=1", "Mistaken")])
def test_a_double_click_does_not_decide_the_next_item(site, cron, desk, query, name):
    site.add(*(record(n, lead="The authors fabricated the data.") for n in range(1, 5)))
    cron(1)
    tab = desk()
    tab.goto(tab.url + query)
    # With the page's clock stopped, the second click is quick however slow this machine is.
    devtools = tab.context.new_cdp_session(tab)
    devtools.send("Animation.enable")
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    tab.get_by_role("button", name=name).first.click()
    expect(tab.get_by_role("status")).to_be_visible()
    box = tab.get_by_role("button", name=name).first.bounding_box()
    tab.mouse.click(box["x"] + 5, box["y"] + 5)
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})
    tab.reload()
    assert len(list(site.content.glob("notes/*"))) == 1
    tab.get_by_role("button", name=name).first.click()  # it waits until the page takes clicks
    expect(tab.locator("#journal li")).to_have_count(2)
