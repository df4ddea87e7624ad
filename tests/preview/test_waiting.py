"""The preview and the desk of a site with editions."""

from datetime import UTC, datetime, timedelta

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.helpers import BASE, record

UNSEEN = "Nobody outside has read these words of the waiting review."


def test_waiting_reviews_are_shown_marked_and_stay_out_of_the_e_mail(site, serve, tab):
    site.settings(base_url=BASE, wait_days={"reject": 7}).add(record(1), record(4))
    site.edition("2026-09-01", "-o", "built")
    site.add(record(2, verdict="REJECT", lead=UNSEEN), record(3, verdict="ACCEPT"))
    site.add(record(4, lead="Reworded."))
    site.markdown("issues/2026-W33.md", UNSEEN, picks=["2501.00001", "2501.00002"])
    authors = ("Bo Other", "Bo Other", "Bo Other", "Bo Other", "Ann Example")
    lines = ({"id": f"2501.0000{n}", "authors": name} for n, name in enumerate(authors, 1))
    site.add(record(5, verdict="ACCEPT")).lines("papers.jsonl", lines)
    opt_out = site.markdown("notes/opt-out.md", kind="hold", author="Ann Example")
    due = datetime.now(UTC) + timedelta(7)
    server = serve()

    tab.goto(f"{server.address}papers/")
    expect(tab.locator(".row", has_text="Not yet published")).to_have_count(2)
    tab.get_by_role("link", name="Claim number 2").click()
    expect(tab.locator(".opening .notice")).to_contain_text(f"is due on {due.day} {due:%B}")
    site.build("-o", "built")
    letter = "issues/2026-w33/newsletter/email.html"
    assert server.get(f"/sub/{letter}")[1] == (site.root / "built" / letter).read_text("utf-8")
    assert UNSEEN not in server.get(f"/sub/{letter}")[1]

    tab.get_by_role("link", name="Desk", exact=True).click()
    assert Axe().run(tab).violations_count == 0
    for name, number in (("going out next", 3), ("record changed", 4), ("waiting", 2)):
        tab.get_by_role("link", name=f"1 {name}").click()
        expect(tab.locator("#reviews h3")).to_have_text([f"Claim number {number}"])
    expect(tab.locator("#reviews .row")).to_contain_text(f"review-digest save {record(2)['id']}")
    expect(tab.locator("#held")).to_contain_text("arXiv:2501.00005")
    tab.get_by_role("button", name="Release Ann Example").click()
    expect(tab.get_by_role("link", name="2 going out next")).to_be_visible()
    assert not opt_out.exists()
