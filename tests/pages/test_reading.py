"""Reading, linking to and sharing a paper's page, in Chromium."""

import io
from urllib.parse import quote

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from tests.conftest import hosted
from tests.helpers import Site, record

PAPER = "papers/2501.00001/"
PHONE = {"width": 375, "height": 812}
FORMULA = "The bound ||w_i - w_j||_2^2 <= c_{ij}^{k+1} is loose."
TEX = r"Why is it $\frac{1}{2}x$ here?"


def with_comments(*texts, number=1):
    comments = [{"section": "§2", "comment": text} for text in texts]
    changes = {"arxiv_id": "2501.00001", "referee_report__major_comments": comments}
    return record(number, own_words=True, **changes)


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("reading"))
    site.lines("papers.jsonl", [{"id": "2501.00001", "title": "On Moss"}])
    site.add(with_comments("An old one.", number=0), with_comments(FORMULA, TEX, "Third."))
    with hosted(site) as address:
        yield address


def clipboard(tab):
    return tab.evaluate("navigator.clipboard.readText()")


def shared(tab, number):
    button = tab.locator(f"#major-{number}").get_by_role("button")
    button.click()
    expect(button).to_contain_text("Copied")
    return clipboard(tab)


def fresh(tab, link):
    """Another tab at the link, without the browser's cache."""
    other = tab.context.new_page()
    other.route("**", lambda route: route.continue_())
    other.goto(link)
    return other


def test_a_formula_is_set_and_is_copied_and_found_as_typed(tab, address):
    tab.goto(address + PAPER)
    expect(tab.locator("#major-1 sup").first).to_be_visible()
    widths = "marks => marks.map(mark => mark.getBoundingClientRect().width)"
    assert set(tab.locator("#major-1 .typed").evaluate_all(widths)) == {0}
    assert tab.evaluate("find('c_{ij}^{k+1} is')")
    tab.locator("#major-1 p").select_text()
    tab.keyboard.press("ControlOrMeta+c")
    assert clipboard(tab).strip() == FORMULA


def test_tex_is_copied_as_typed_from_any_selection(tab, address):
    def copied():
        tab.keyboard.press("ControlOrMeta+c")
        return clipboard(tab).strip()

    tab.goto(address + PAPER)
    for selector, expected in (("p", TEX), ("mfrac", r"$\frac{1}{2}x$")):
        tab.locator(f"#major-2 {selector}").select_text()
        assert copied() == copied() == expected
        expect(tab.locator("#major-2 math")).to_be_visible()
    tab.get_by_label("Show maths as typed").check()
    assert tab.inner_text("#major-2 p") == TEX
    tab.locator("#major-2 p").select_text()
    assert copied() == TEX


def test_only_a_formula_that_scrolls_is_shaded(tab, site):
    def is_shaded(formula):
        plain = formula.screenshot(style=".formula { background: none !important }")
        pictures = (Image.open(io.BytesIO(data)) for data in (plain, formula.screenshot()))
        difference = ImageChops.difference(*(picture.convert("L") for picture in pictures))
        return difference.crop((difference.width - 4, 0, *difference.size)).getextrema()[1] > 40

    site.add(with_comments("$$x$$", f"$${'x + ' * 40}x$$")).build()
    tab.set_viewport_size(PHONE)
    tab.goto((site.out / PAPER / "index.html").as_uri())
    tab.evaluate("document.fonts.ready")
    assert list(map(is_shaded, tab.locator(".words .formula").all())) == [False, True]


def test_the_tab_the_bar_and_shared_text_name_the_paper_and_one_of_several_reviewers(tab, site):
    site.lines("papers.jsonl", [{"id": "2501.00001", "title": "On Moss"}])
    site.add(record(1), record(2, arxiv_id="2501.00001", review_digest={"reviewer": "r2"}))
    with hosted(site.add(record(3, desk_editor__headline="No $x$."))) as address:
        for path, name in (("", "example-model-1"), (f"{record(2)['id'][:8]}/", "r2")):
            tab.goto(address + PAPER + path)
            title = f"On Moss (machine review by {name}: Reject)"
            assert tab.title() == f"{title} · Review Digest"
            expect(tab.locator("[property='og:title']")).to_have_attribute("content", title)
            expect(tab.locator(".bar")).to_have_text(f"On Moss Machine verdict by {name} Reject")
            assert f"From a machine review by {name} of “On Moss”" in shared(tab, 1)
        tab.goto(address + "papers/2501.00003/")
        assert tab.title().startswith("Claim number 3 · arXiv:2501.00003 (machine review: ")
        expect(tab.locator(".bar > a")).to_have_text("arXiv:2501.00003 · Claim number 3")
        assert "words: “Claim number 3”\nAssessment: No $x$.\n" in shared(tab, 1)


def test_a_comment_on_a_quotation_is_shared_with_it_and_opens_at_its_heading(tab, site):
    heading, quotation = r"Is $\frac{a}{b}$ small?", r"We set $\eta^2$ to one. " * 30
    origin = {"imported_from": "OpenAIReview", "quotes": [{"text": quotation}] * 3}
    comments = [{"section": heading, "comment": f"Not in case {n}."} for n in range(3)]
    site.add(record(referee_report__major_comments=comments, review_digest=origin))
    with hosted(site) as address:
        tab.goto(address + PAPER)
        text = shared(tab, 2)
        assert text.startswith(f"{heading}: “Not in case 1.”\n")
        assert f"“{quotation.strip()}”" in text
        other = tab.context.new_page()
        other.set_viewport_size(PHONE)
        other.goto(text.split()[-1])
        top = other.locator("#major-2 .permalink").bounding_box()["y"]
        assert other.locator(".bar").bounding_box()["height"] <= top < 200


def test_the_choice_of_maths_as_typed_is_remembered(tab, address):
    tab.goto(address + PAPER)
    tab.get_by_label("Show maths as typed").check()
    later = fresh(tab, address + PAPER)
    expect(later.locator("#major-1 .typed").first).to_be_visible()
    expect(later.locator("#major-1 sub").first).to_have_css("vertical-align", "baseline")
    later.get_by_label("Show maths as typed").uncheck()
    later.reload()
    expect(later.locator("#major-1 .typed").first).to_be_hidden()


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("size", [PHONE, {"width": 1280, "height": 800}])
def test_a_link_opens_its_fold_and_lands_below_the_bar(browser, address, size, scripts):
    with browser.new_context(java_script_enabled=scripts, viewport=size) as window:
        # A font that arrives after the jump can move the text by a line, at no set moment.
        window.route("**/*.woff2", lambda route: route.abort())
        for anchor in ("major-2", "minor-2", "skeptic", "test", "cite-1", "falsifier", "paper"):
            tab = window.new_page()
            tab.goto(f"{address}{PAPER}#{anchor}")
            bar, target = tab.locator(".bar"), tab.locator(":target")
            expect(target).to_be_visible()
            expect(target).to_be_in_viewport()
            expect(bar).to_be_in_viewport(ratio=0.99)
            expect(bar).to_have_text("On Moss Machine verdict Reject")
            assert target.bounding_box()["y"] >= bar.bounding_box()["height"]


def test_a_search_of_the_page_opens_the_fold_that_has_the_words(tab, address):
    tab.goto(address + PAPER)
    expect(tab.get_by_text("light up on mortar")).to_be_hidden()
    # A text fragment takes the browser's own way of find-in-page, which no test can press.
    found = fresh(tab, f"{address}{PAPER}#:~:text=light%20up%20on%20mortar")
    expect(found.get_by_text("light up on mortar")).to_be_visible()


def test_one_button_unfolds_all(tab, address):
    tab.goto(address + PAPER)
    tab.get_by_role("button", name="Unfold all").click()
    expect(tab.locator(".fold[open]")).to_have_count(5)
    tab.get_by_role("button", name="Fold all", exact=True).click()
    expect(tab.locator(".fold[open]")).to_have_count(0)


def test_the_bar_says_superseded_to_the_end_of_the_page_but_not_in_print(tab, address):
    tab.set_viewport_size({"width": 320, "height": 568})
    tab.goto(f"{address}{PAPER}{record(0)['id'][:8]}/")
    tab.locator("footer p").last.scroll_into_view_if_needed()
    for words in ("Superseded", "Machine verdict", "Reject"):
        expect(tab.locator(".bar").get_by_text(words)).to_be_in_viewport(ratio=0.99)
    assert "From a superseded machine review" in shared(tab, 1)
    tab.emulate_media(media="print")
    expect(tab.locator(".bar")).to_be_hidden()


@pytest.mark.parametrize(("number", "words"), [(1, FORMULA), (2, TEX)])
def test_a_comment_is_shared_with_its_paper_and_its_label(tab, address, number, words):
    tab.goto(address + PAPER)
    *lines, link = shared(tab, number).splitlines()
    assert lines == [
        f"§2: “{words}”",
        "",
        "From a machine review of “On Moss” (arXiv:2501.00001). Machine verdict: Reject.",
        "Written by a language model; not human peer review.",
    ]
    assert link.startswith(f"{address}{PAPER}#major-{number}-{record()['id'][:8]}-")
    expect(fresh(tab, link).locator(f"#major-{number} :target")).to_be_in_viewport()


def test_without_a_clipboard_the_text_to_share_is_selected(tab, address):
    tab.add_init_script("delete Navigator.prototype.clipboard")
    tab.goto(address + PAPER)
    tab.locator("#major-3").get_by_role("button").click()
    expect(tab.locator("#major-3 button")).to_contain_text("Selected")
    assert "“Third.”\n\nFrom a machine review" in tab.evaluate("String(getSelection())")


@pytest.mark.parametrize("reviewed_again", [False, True])
def test_a_shared_link_follows_its_words(tab, site, reviewed_again):
    with hosted(site.add(with_comments("One.", "Two.", "Three."))) as address:
        tab.goto(address + PAPER)
        moved, changed = (shared(tab, number).split()[-1] for number in (1, 3))
        site.add(with_comments("Two.", "One.", "Other words."))
        if reviewed_again:
            site.add(with_comments("New.", number=2))
        site.build("--base-url", address)
        expect(fresh(tab, moved).locator("#major-2 :target")).to_have_text("One.")
        notice = fresh(tab, changed).locator("#major-3 .notice")
        expect(notice).to_contain_text("has since been changed or removed")


def test_a_removed_comment_cannot_be_shared(tab, site):
    site.add(record()).note(
        "note", review=record()["id"], redact=["referee_report.major_comments[0]"]
    )
    with hosted(site) as address:
        tab.goto(address + PAPER)
        expect(tab.locator("#major-2 button")).to_have_count(1)
        expect(tab.locator("#major-1 button")).to_have_count(0)


def test_a_link_that_left_the_site_reaches_its_review_or_says_that_it_is_gone(tab, site):
    site.settings(contact="editor@example.org").add(with_comments("The first one."))
    site.markdown("issues/2026-W33.md", picks=["2501.00001"])
    with hosted(site) as address:
        link = f"{address}{PAPER}#review-{record()['id'][:8]}"
        assert link in site.page().text  # the checklist
        assert any(quote(link, safe="") in own for own in site.page().links)  # the reply link
        for name in ("2026-w33/newsletter/email.html", "2026-w33/newsletter/issue.md", "feed.xml"):
            assert link in site.read(f"issues/{name}")
        site.add(with_comments("The second one.", number=2)).build("--base-url", address)
        expect(fresh(tab, link).locator("#major-1")).to_contain_text("The first one.")
        for kind, words in (
            ("withdrawal", "This review was withdrawn"),
            ("hold", "no longer here"),
        ):
            site.note(kind, review=record()["id"], scope="review")
            site.build("--base-url", address)
            expect(fresh(tab, link).get_by_text(words)).to_be_in_viewport()
