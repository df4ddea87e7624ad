"""The desk. Foreign names occur only as header values, sent to the test's own server."""

import json
import re
from datetime import date
from html import unescape
from urllib.parse import urlencode, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from site_builder import ids
from tests.helpers import BASE, record, snapshot
from tests.importers.foreign_files import bot_review, imports

CHARGE = "The authors fabricated the data in Table 2."
LETTER = f"The moss is <b>well</b> described. {CHARGE} The rest reads well."
PAGE = "/papers/2501.00001/"


def charged(number=1, letter=LETTER, **changes):
    return record(number, desk_editor__letter=letter, **changes)


def form_of(server, action, words=None):
    """What the first button for this action sends, with `words` in the text box next to it."""
    page = server.get("/_desk/")[1]
    button = re.search(f'name="button" value="({{[^"]*?:&#34;{action}&#34;[^"]*)"', page)
    form = {
        "token": re.search('name="token" value="(.*?)"', page)[1],
        "button": unescape(button[1]),
    }
    if words:
        before, after = (
            re.findall(r'<textarea name="(.*?)"', own) for own in page.split(button[0])
        )
        form[before[-1] if action == "pick" else after[0]] = words
    return form


def post(server, form, **headers):
    headers = {"Origin": server.address.rstrip("/")} | headers
    headers = {name: value for name, value in headers.items() if value is not None}
    kind = "application/x-www-form-urlencoded"
    response = server.request("POST", "/_desk/", urlencode(form), Content_Type=kind, **headers)
    return response.status, response.read().decode()


def test_an_editor_settles_a_charge_and_makes_a_pick_without_javascript(site, serve, browser):
    site.settings(base_url="https://digest.example/sub/").add(charged(), record(2))
    server = serve()
    with browser.new_context(java_script_enabled=False) as context:
        tab = context.new_page()
        tab.goto(server.address)
        tab.get_by_role("link", name="Desk", exact=True).click()
        expect(tab.locator("blockquote")).to_have_text(LETTER)
        expect(tab.locator("mark")).to_have_text(CHARGE)
        tab.get_by_role("button", name="Redact the sentence").click()
        [note] = (site.content / "notes").iterdir()
        expect(tab.get_by_role("status")).to_contain_text(note.name)
        expect(tab.locator("#charges")).to_contain_text("No charge awaits you.")

        row = tab.locator("#reviews li", has_text="Claim number 2")
        row.get_by_text("Add to the issue").click()
        row.get_by_role("textbox").fill('It is "new" \\ and\n\n*short*.')
        row.get_by_role("button", name="Pick for 2026-W33").click()
        expect(tab.get_by_role("status")).to_contain_text("2026-W33.md")
        expect(row).to_contain_text("Picked for 2026-W33")
        tab.get_by_role("link", name="Issue 2026-W33", exact=True).click()
        expect(tab.locator("main em")).to_have_text("short")
    assert json.loads(site.run("status", "--format", "json").out)["charges"] == []
    site.build("-o", "built")
    assert not any(
        CHARGE.encode() in (data or b"") for data in snapshot(site.root / "built").values()
    )


@pytest.mark.parametrize("action", ["allow", "redact", "hold", "pick"])
def test_each_action_writes_one_file_once_and_can_be_undone(site, serve, action):
    site.settings(charges="warn").add(charged(), record(2))
    site.markdown("issues/2026-W33.md", "Mine.", title="Moss")
    (site.content / "notes").mkdir()
    server, before = serve(), snapshot(site.content)
    form = form_of(server, action)
    assert [post(server, form)[0] for _ in range(2)] == [303, 303]  # a double click
    [(name, _)] = snapshot(site.content).items() - before.items()
    assert name in server.get("/_desk/")[1]
    assert (server.get(PAGE)[0] == 404) == (action == "hold")
    assert (CHARGE in server.get(PAGE)[1]) == (action in ("allow", "pick"))
    assert post(server, form_of(server, "undo"))[0] == 303
    assert snapshot(site.content) == before
    assert CHARGE in server.get(PAGE)[1]


def test_it_writes_the_note_that_decide_writes(site, serve):
    site.add(charged())
    server = serve()
    post(server, form_of(server, "redact", "Not shown by the paper."))
    written = snapshot(site.content)
    post(server, form_of(server, "undo"))
    reason = ("--reason", "Not shown by the paper.")
    site.run("decide", record()["id"], "--redact", "charges", *reason)
    assert snapshot(site.content) == written


def test_an_allow_covers_only_the_text_that_was_shown(site, serve):
    site.add(charged())
    server = serve()
    form = form_of(server, "allow")
    site.add(charged(letter="The authors plagiarised Section 3."))
    status, page = post(server, form)
    assert (status, "has changed" in page) == (409, True)
    assert not (site.content / "notes").exists()


def test_an_undo_spares_what_the_editor_typed_since(site, serve):
    site.add(charged())
    server = serve()
    post(server, form_of(server, "redact"))
    [note] = (site.content / "notes").iterdir()
    note.write_text(note.read_text() + "\nMy words.\n")
    status, page = post(server, form_of(server, "undo"))
    assert (status, "changed meanwhile" in page) == (409, True)
    assert "My words." in note.read_text()


def test_it_writes_nothing_while_the_content_is_broken(site, serve):
    site.add(record())
    server = serve()
    form = form_of(server, "pick", "Words to keep.")
    site.write("reviews/bad.json", "{")
    status, page = post(server, form)
    assert (status, "bad.json:1" in page, "Words to keep." in page) == (409, True, True)
    assert not (site.content / "issues").exists()


def test_a_write_needs_the_host_the_origin_and_the_token(site, serve):
    site.add(charged())
    server, before = serve(), snapshot(site.content)
    form, port = form_of(server, "allow"), urlsplit(server.address).port
    foreign = f"foreign.example:{port}"
    for headers in (
        {"Origin": f"http://{foreign}"},
        {"Origin": f"http://127.0.0.1:{port + 1}"},
        {"Origin": "null"},
        {"Origin": None},
        {"Host": foreign},
        {"Host": foreign, "Origin": f"http://{foreign}"},
    ):
        assert post(server, form, **headers)[0] == 403
    for token in ("", "é", form["token"][:-1]):
        assert post(server, form | {"token": token})[0] == 403
    server.get("/_desk/?" + urlencode(form))
    assert snapshot(site.content) == before
    assert post(server, form)[0] == 303


def test_withheld_text_is_shown_only_here_and_a_private_field_never(site, serve):
    private = {"referee_report__confidential_remarks": f"Between us. {CHARGE}"}
    site.settings(charges="withhold").add(charged(**private))
    server = serve()
    assert CHARGE not in server.get(PAGE)[1]
    status, page = server.get("/_desk/", Host="localhost:9000")
    assert (status, CHARGE in page, "Between us" in page) == (200, True, False)
    for headers in (
        {"Host": "foreign.example"},
        {"Host": "127.0.0.1.foreign.example"},
        {"X_Forwarded_Host": "foreign.example"},
    ):
        status, page = server.get("/_desk/", **headers)
        assert (status, CHARGE in page) == (403, False)
        assert "_desk" not in server.get(PAGE, **headers)[1]


def test_neither_a_theme_nor_the_sites_scripts_reach_it(site, serve, tab):
    site.add(charged()).write("theme/templates/desk.html", "Replaced {{ token }}")
    server = serve()
    assert "Replaced" not in server.get("/_desk/")[1]
    assert server.request("GET", "/_desk/").getheader("X-Frame-Options") == "DENY"
    tab.goto(server.address)
    assert tab.evaluate("fetch('/_desk/').then(answer => answer.status)") == 403
    site.build("-o", "built")
    for name, data in snapshot(site.root / "built").items():
        assert "desk." not in name
        assert b"/_desk" not in (data or b"")


def test_there_is_none_unless_the_preview_listens_on_loopback_alone(site, serve):
    site.add(charged())
    server = serve("--host", "0.0.0.0")
    server.address = server.address.replace("0.0.0.0", "127.0.0.1")
    server.wait_for("There is no desk")
    assert server.get("/_desk/")[0] == 404
    assert "/_desk" not in server.get(PAGE)[1]


def test_a_large_morning_is_paged_sorted_and_searched(site, serve, tab):
    old = record(
        100, arxiv_id="2501.00001", created_at="2026-08-01T00:00:00Z", verdict="UNVERDICTED"
    )
    site.add(old, record(101, created_at="2026-08-02T00:00:00Z"), *map(charged, range(1, 61)))
    tab.set_viewport_size({"width": 320, "height": 700})
    tab.goto(serve().address + "_desk")
    rows = tab.locator("#reviews li")
    expect(rows).to_have_count(50)
    assert tab.evaluate("document.documentElement.scrollWidth") == 320
    tab.locator("#reviews").get_by_role("link", name="Older").click()
    expect(rows).to_have_count(10)
    rows.first.get_by_role("button", name="Hold paper").click()
    expect(rows).to_have_count(9)
    expect(rows.first).to_be_in_viewport()
    tab.get_by_role("link", name="Verdict moved 1").click()
    expect(rows).to_contain_text(["Verdict moved from No verdict"])
    tab.get_by_role("searchbox").fill("arXiv:2501.00101")
    tab.get_by_role("button", name="Show").click()
    expect(rows).to_contain_text(["Claim number 101"])
    expect(tab.locator("#charges li")).to_have_count(0)
    tab.get_by_role("link", name="59 new").click()
    rows.first.get_by_role("link", name="Has an undecided charge").click()
    expect(tab.locator("#charges li")).to_contain_text(["Claim number 60"])
    assert tab.errors == []
    assert Axe().run(tab).response["violations"] == []


def write_in(part, summary, words):
    part.get_by_text(summary).click()
    part.get_by_role("textbox").fill(words)


def test_no_button_empties_a_box_and_redact_all_takes_the_reasons(site, desk):
    site.add(charged(lead="The figures were plagiarised."), record(2), record(3))
    tab = desk()
    lead, letter = tab.locator(".charge").all()
    row = tab.locator("#reviews li", has_text="Claim number 2")
    write_in(lead, "With a note", "zzfirst </textarea>")
    write_in(letter, "With a note", "zzsecond")
    write_in(row, "Add to the issue", "zzwhy")
    tab.get_by_role("button", name="Hold paper 2501.00003").click()
    tab.get_by_role("status").get_by_role("button", name="Undo").click()
    expect(tab.get_by_role("status")).to_contain_text("Undone")
    tab.get_by_role("searchbox").fill("claim")
    tab.get_by_role("searchbox").press("Enter")
    expect(tab.get_by_text("Found among all reviews")).to_be_visible()
    assert list(site.content.glob("notes/*")) == []
    expect(lead.get_by_role("textbox")).to_have_value("zzfirst </textarea>")
    tab.get_by_role("button", name="Redact all 2").click()
    expect(tab.get_by_role("status")).to_contain_text("Redacted the charges in 2 fields")
    expect(row.get_by_role("textbox")).to_have_value("zzwhy")
    order = "About the claim in brief.*zzfirst.*About a sentence of the model’s letter.*zzsecond"
    assert re.search(order, tab.server.get(PAGE)[1], re.DOTALL)


def test_after_a_restart_a_button_says_why_and_gives_the_words_back(site, desk):
    site.add(charged())
    tab = desk()
    write_in(tab.locator(".charge"), "With a note", "zzreason")
    page = tab.content()
    old = re.search('name="token" value="(.*?)"', page)[1]

    def with_an_old_token(route):
        route.continue_(post_data=route.request.post_data.replace(old, "of-the-last-start"))

    tab.route("**/_desk/", with_an_old_token)
    tab.get_by_role("button", name="Redact the sentence").click()
    expect(tab.locator("body")).to_contain_text(re.compile("restarted.*zzreason", re.DOTALL))


def test_a_hold_is_listed_found_and_released(site, desk):
    site.lines("papers.jsonl", [{"id": "2501.00001", "title": "On Moss", "authors": "Group A"}])
    site.add(record(), record(2), record(3)).note("hold", "zzremark")
    site.note("hold", "", "both", paper="2501.00002", review=record(2)["id"], redact=["lead"])
    before, tab = snapshot(site.content), desk()
    expect(tab.locator("#held li")).to_have_count(2)
    expect(tab.locator("#held").get_by_role("button")).to_have_count(1)
    tab.get_by_role("searchbox").fill("moss group")
    tab.get_by_role("button", name="Show").click()
    expect(tab.locator("#held li")).to_contain_text(["On Moss"])
    tab.get_by_role("button", name="Release").click()
    expect(tab.get_by_role("status")).to_contain_text("Deleted")
    assert tab.server.get(PAGE)[0] == 200
    assert "zzremark" in (site.content / "notes/note.md.1.bak").read_text()
    tab.get_by_role("status").get_by_role("button", name="Undo").click()
    expect(tab.locator("#held li")).to_contain_text(["On Moss"])
    assert snapshot(site.content) == before


def test_a_pick_is_that_review_in_the_issue_on_the_desk_and_can_be_removed(site, desk):
    this_week = ids.week_of(date.today())
    new = record(2, arxiv_id="2501.00001", created_at=str(date.today()), verdict="ACCEPT")
    site.add(record(created_at="2025-03-04"), new).markdown("issues/2025-W10.md", "Sent.")
    tab = desk()
    row = tab.locator("#reviews li")
    write_in(row, "Add to the issue", "zzwhy")
    expect(row.get_by_role("combobox")).to_have_count(0)  # last week's issue is not on offer
    row.get_by_role("button", name=f"Pick for {this_week}").click()
    expect(tab.get_by_role("status")).to_contain_text(f"{this_week}.md")
    expect(tab.locator("#issues li").last).to_contain_text("Claim number 2")
    address = f"/issues/{this_week.lower()}/"
    issue = tab.server.get(address)[1]
    assert re.search("Claim number (.)", issue.split("The editor’s picks")[1])[1] == "2"
    tab.get_by_role("button", name="Remove the pick").click()
    expect(tab.get_by_role("status")).to_contain_text("Took 2501.00001 out")
    assert "zzwhy" not in tab.server.get(address)[1]
    tab.goto(f"{tab.server.address}_desk/?since=2025-01-01")
    row = row.last
    write_in(row, "Add to the issue", "zzother")
    [other] = row.get_by_role("combobox").select_option(index=1)
    row.get_by_role("button", name="Pick for this week").click()
    expect(tab.get_by_role("status")).to_contain_text(f"{other}.md")


def test_a_reason_for_one_review_does_not_pass_to_another(site, serve):
    site.add(record(created_at="2026-08-10"), record(2, arxiv_id="2501.00001"))
    pick = f'{{paper = "2501.00001", review = "{record()["id"]}", why = "A Reject."}}'
    site.write("issues/2026-W33.md", f"+++\npicks = [{pick}]\n+++\n")
    server, before = serve(), snapshot(site.content)
    status, page = post(server, form_of(server, "pick"))
    assert (status, "picks another review" in page) == (409, True)
    assert snapshot(site.content) == before
    assert post(server, form_of(server, "pick", "An Accept."))[0] == 303
    assert "A Reject." not in server.get("/issues/2026-w33/")[1]


def test_the_email_that_it_leads_to_is_the_one_to_send(site, serve):
    site.add(record()).markdown("issues/2026-W33.md", "[See](/about/).", picks=["2501.00001"])
    server = serve()
    folder = "issues/2026-w33/newsletter/"
    status, why = server.get(f"/{folder}email.html")
    assert (status, "Set base_url" in why) == (409, True)
    site.settings(base_url=BASE).build("-o", "built")
    assert server.until("/_desk/", lambda _, page: f'"/sub/{folder}email.html"' in page)
    for name in ("email.html", "issue.md"):
        built = (site.root / "built" / folder / name).read_text(encoding="utf-8")
        assert server.get(f"/sub/{folder}{name}") == (200, built)


def test_a_near_copy_waits_on_the_desk(site, serve):
    lead = "The gauge readings in Table 2 were never taken."
    near = lead.replace("never", "not")
    site.note("note", "", review=record()["id"], redact=["lead"])
    site.add(record(lead=lead), record(2, arxiv_id="2501.00001", lead=near))
    server = serve()
    assert f"<mark>{near}</mark>" in server.get("/_desk/")[1]
    assert near not in server.get(PAGE)[1]
    assert post(server, form_of(server, "allow"))[0] == 303
    assert near in server.get(PAGE)[1]


@pytest.mark.parametrize(("name", "stays"), [("sentence", True), ("whole passage", False)])
def test_an_imported_charge_goes_as_a_sentence_or_with_its_paragraph(site, serve, tab, name, stays):
    review = bot_review(strengths_and_weaknesses=f"It is cheap. {CHARGE} The rest reads well.")
    imports(site, "openreview", [review], "--reviewers", "*")
    server = serve()
    tab.goto(server.address + "_desk/")
    expect(tab.locator("mark")).to_have_text(CHARGE)
    tab.get_by_text("With a note").click()
    tab.get_by_label("Your reason").fill("We could not verify it.")
    tab.get_by_role("button", name=f"Redact the {name}").click()
    expect(tab.locator("#charges")).to_contain_text("No charge awaits you.")
    text = server.get("/papers/openreview/forum1/")[1]
    assert ("reads well" in text, CHARGE in text, "not verify it" in text) == (stays, False, True)


@pytest.mark.parametrize("name", ["Allow all 2", "Redact all 2"])
def test_one_button_settles_what_the_desk_has_shown_and_no_more(site, desk, name):
    lead = "The figures were plagiarised."
    site.add(charged(lead=lead))
    tab = desk()
    button = tab.get_by_role("button", name=name).get_attribute("value")
    form = form_of(tab.server, "allow") | {"button": button}
    site.add(charged(lead=lead, falsifier="The zznew data were faked."))
    assert post(tab.server, form)[0] == 303
    assert [charge["field"] for charge in site.status()["charges"]] == ["falsifier"]
    text = tab.server.get(PAGE)[1]
    assert ("rest reads well" in text, CHARGE in text) == (True, name.startswith("Allow"))
