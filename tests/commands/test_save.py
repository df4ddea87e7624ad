"""The copy of a waiting review that the editor sends to its authors."""

import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.helpers import PROJECT, record

REVIEW = record(3)["id"]


@pytest.fixture
def waiting(site):
    site.settings(wait_days=7, charges="withhold", contact="editor@example.org")
    site.add(record(1)).edition("2026-09-01")
    private = {"referee_report__confidential_remarks": "zzprivate"}
    charged = {"desk_editor__letter": "The zzcharge data were fabricated."}
    site.add(record(2, arxiv_id="2501.00003"), record(3, lead="So $x^2$.", **private, **charged))
    site.edition("2026-09-02")
    return site


def test_the_copy_is_whole_by_itself_and_tells_of_nothing_else(waiting, tab):
    shutil.copy(PROJECT / "static/pictures/site.png", waiting.write("notes/plot.png", b""))
    waiting.note("note", "![A plot](plot.png)", paper="2501.00003", review=REVIEW)
    before = waiting.files()
    result = waiting.run("save", REVIEW[:8], "--at", "2026-09-03")
    assert result.status == 0 and "withheld until you decide" in result.out
    waiting.build_for_host()
    assert waiting.files() == before
    copy = waiting.root / f"2501.00003-{REVIEW[:8]}.html"
    for word in ("zzprivate", "zzcharge", "Claim number 2", record(2)["id"][:8], "<script defer"):
        assert word not in copy.read_text(encoding="utf-8")

    requests = []
    tab.on("request", lambda request: requests.append(request.url))
    tab.goto(copy.as_uri())
    expect(tab.locator("h1")).to_have_text("Claim number 3")
    expect(tab.locator(".opening .notice")).to_contain_text("due on 9 September 2026")
    expect(tab.locator(".assessment")).to_contain_text("not human peer review")
    assert tab.evaluate("document.querySelector('img').decode().then(() => true)")
    fonts = "document.fonts.ready.then(set => [...set].map(font => [font.family, font.status]))"
    assert ["Digest Serif", "loaded"] in tab.evaluate(fonts)
    assert [url for url in requests if not url.startswith("data:")] == [copy.as_uri()]
    links = tab.evaluate("[...document.links].map(link => link.getAttribute('href'))")
    assert all(link.startswith(("#", "https://", "mailto:")) for link in links)
    assert tab.errors == [] and Axe().run(tab).violations_count == 0


def test_save_refuses_what_could_be_published_or_lost(waiting):
    (waiting.root / "mine.html").write_text("Mine")
    for path, message in {
        "public/copy.html": "would be published",
        "content/theme/static/copy.html": "would be published",
        "mine.html": "another file has this name",
        "nowhere/copy.html": "does not exist",
    }.items():
        result = waiting.run("save", REVIEW, "-o", path)
        assert result.status == 1 and message in result.err
    assert "is published" in waiting.run("save", record(1)["id"]).err
    for _ in range(2):
        assert waiting.run("save", REVIEW, "-o", "copy.html").status == 0
    waiting.note("hold", paper="2501.00003")
    assert "is held" in waiting.run("save", REVIEW).err
