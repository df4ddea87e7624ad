"""The pages in Chromium."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.conftest import hosted
from tests.helpers import Site, record

PAGES = [
    *("", "papers/", "verdicts/accept/", "topics/", "topics/error-bars/", "categories/cs.lg/"),
    *("issues/", "issues/2026-w33/", "issues/2026-w32/", "contested/", "falsifiers/", "stats/"),
    *(
        "search/?q=the",
        "search/?q=2501.99999",
        "mine/",
        "about/",
        "method/",
        "data/",
        "404.html",
        "papers/example/tidal-steps/",
    ),
    *("papers/example/quiet-qubits/", "papers/example/unreadable-scan/", "papers/2501.00001/"),
    *(
        "papers/example/sleepy-agents/",
        "papers/2501.00002/",
        "papers/2501.00003/",
        *("corrections/", "stats/track-record/", "stats/track-record/reviewer-a/"),
        "issues/2026-w33/newsletter/email.html",
    ),
]
COLOURFUL = ("", "stats/", "method/", "papers/2501.00003/", "corrections/")
WIDE = "$" + " + ".join(f"x_{{{n}}}" for n in range(40)) + "$"


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("browser")).use_examples()
    awkward = {"lead": f"{WIDE} and ${WIDE}$ and {'long' * 60}", "verdict": "A_VERDICT_" * 5}
    site.add(record(1, pith_extraction__feed_headline="Unbroken" * 9, **awkward))
    for number in (3, 4, 5, 6):
        origin = {
            "reviewer": "reviewer" * (3 if number == 6 else number),
            "imported_from": "A tool",
            "score": "6",
        }
        site.add(record(number, arxiv_id="2501.00003", review_digest=origin, lead="So x_i^2."))
    site.note("reply", name="reply", paper="2501.00003", comment="major-1")
    site.note("note", name="apart", paper="2501.00003", review=record(5)["id"])
    site.note("withdrawal", paper="2501.00002")
    ruled = {"paper": "2501.00003", "review": record(3)["id"]}
    site.note("ruling", name="aside", finding="set-aside", **ruled)
    site.note("ruling", name="wrong", comment="major-1", finding="mistaken", sampled=True, **ruled)
    papers = [f"moss/{number}" for number in range(30)]
    scored = (
        {
            "id": f"{name}{n}",
            "arxiv_id": paper,
            "verdict": "REJECT",
            "review_digest": {"reviewer": name, "score": str(n % 4)},
        }
        for n, paper in enumerate(papers)
        for name in "ab"
    )
    site.lines("reviews/scored.jsonl", scored)
    decisions = zip(papers, ["Accept", "Reject"] * 15, strict=True)
    site.lines(
        "reviews/papers.jsonl", ({"id": p, "decision": d, "venue": "Moss"} for p, d in decisions)
    )
    with hosted(site) as address:
        yield address


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("path", PAGES)
def test_a_page_is_accessible_quiet_and_fits_a_phone(tab, address, path, scheme, is_long):
    # The dark scheme changes only colours, and these pages have them all between them.
    scanned = (1280, 320) if is_long else (320,) if scheme == "light" else ()
    scanned = scanned or ((1280,) if path in COLOURFUL else ())
    requests = []
    tab.on("request", lambda request: requests.append(request.url))
    tab.route("**/favicon.ico", lambda route: route.fulfill())
    tab.emulate_media(color_scheme=scheme)
    tab.goto(address + path)
    if path.startswith("search"):
        tab.wait_for_selector("#results[aria-busy=false]", state="attached")
    tab.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
    tab.evaluate("document.fonts.ready")
    for width in (1280, 320):
        tab.set_viewport_size({"width": width, "height": 800})
        assert tab.evaluate("document.documentElement.scrollWidth") <= width
        if width in scanned:
            violations = Axe().run(tab).response["violations"]
            assert [(v["id"], v["nodes"][0]["html"]) for v in violations] == []
    assert tab.errors == []
    assert all(url.startswith(address) for url in requests)
    assert tab.locator("script:not([src], [type='application/ld+json'])").count() == 0


@pytest.mark.parametrize(
    ("size", "parts"),
    [
        ((1280, 800), ["h1", ".scale", ".objection"]),
        ((375, 667), ["h1", ".scale"]),
        ((375, 812), [".objection"]),
    ],
)
def test_the_first_screen_has_the_claim_and_the_verdict(tab, address, size, parts):
    tab.set_viewport_size({"width": size[0], "height": size[1]})
    tab.goto(address + "papers/example/tidal-steps/")
    for part in parts:
        expect(tab.locator(part)).to_be_in_viewport(ratio=1)


def test_a_percent_sign_has_its_whole_width(tab, address):
    tab.goto(address + "about/")
    tab.evaluate("document.fonts.ready")
    tab.evaluate("document.querySelector('h1').innerHTML = '<span>%</span><span>0</span>'")
    percent, zero = (span.bounding_box()["width"] for span in tab.locator("h1 span").all())
    assert percent > zero


def test_maths_has_its_font(tab, address):
    tab.goto(address + "papers/example/tidal-steps/")
    loaded = "document.fonts.ready.then(all => [...all].filter(f => f.status == 'loaded'))"
    assert "Digest Maths" in tab.evaluate(f"{loaded}.then(all => all.map(f => f.family))")


@pytest.mark.parametrize(
    ("name", "start"), [("checklist", "# Machine review"), ("BibTeX", "@misc")]
)
def test_a_button_copies(tab, address, name, start):
    tab.goto(address + "papers/example/tidal-steps/")
    part = tab.locator("details.copyable", has_text=name)
    part.locator("summary").click()
    part.get_by_role("button").click()
    expect(part.get_by_role("button")).to_have_text("Copied")
    assert tab.evaluate("navigator.clipboard.readText()").startswith(start)


def test_print_opens_folded_parts_and_drops_navigation(tab, address):
    tab.goto(address + "papers/example/tidal-steps/")
    expect(tab.get_by_text("This is a tidy idea")).to_be_hidden()
    tab.emulate_media(media="print")
    assert "This is a tidy idea" in tab.inner_text("main")
    expect(tab.get_by_label("Site")).to_be_hidden()


@pytest.mark.parametrize("scripts", [True, False])
def test_a_copied_link_reaches_its_comment_after_a_new_review(browser, site, scripts):
    old = record(referee_report__major_comments=[{"comment": "One."}, {"comment": "The old one."}])
    with (
        hosted(site.add(old)) as address,
        browser.new_context(java_script_enabled=scripts) as window,
    ):
        tab = window.new_page()
        tab.goto(address + "papers/2501.00001/")
        tab.click("#major-2 .permalink")
        link = tab.url
        site.add(record(2, arxiv_id="2501.00001")).build("--base-url", address)
        tab = window.new_page()
        tab.route("**", lambda route: route.continue_())  # turns the browser's cache off
        tab.goto(link)
        if not scripts:
            tab.locator(".moved:target").click()
        expect(tab.locator(":target")).to_contain_text("The old one.")
