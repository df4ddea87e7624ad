"""The desk. Foreign names occur only as header values, sent to the test's own server."""

import json
import re
from html import unescape
from urllib.parse import urlencode, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.helpers import record, snapshot

CHARGE = "The authors fabricated the data in Table 2."
LETTER = f"The moss is <b>well</b> described. {CHARGE} The rest reads well."
PAGE = "/papers/2501.00001/"


def charged(number=1, letter=LETTER, **changes):
    return record(number, desk_editor__letter=letter, **changes)


def form_of(server, action):
    """The fields of the first form on the desk that has this button."""
    forms = re.findall(r"<form.*?</form>", server.get("/_desk/")[1], re.DOTALL)
    form = next(form for form in forms if f'name="action" value="{action}"' in form)
    fields = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', form)
    return {name: unescape(value) for name, value in fields} | {"action": action}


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
        tab.get_by_role("button", name="Redact").click()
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
    site.add(charged(), record(2)).markdown("issues/2026-W33.md", "Mine.", title="Moss")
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
    post(server, form_of(server, "redact") | {"words": "Not shown by the paper."})
    written = snapshot(site.content)
    post(server, form_of(server, "undo"))
    reason = ("--reason", "Not shown by the paper.")
    site.run("decide", record()["id"], "--redact", "desk_editor.letter", *reason)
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
    form = form_of(server, "pick") | {"words": "Words to keep."}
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
