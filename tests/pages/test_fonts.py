"""What a first visit loads, and that no character is lost for it."""

import pytest

from tests.conftest import hosted
from tests.helpers import record

USUAL = (
    r"The *naïve* bound “θ ≤ 1” is $\hat{\theta}_i' \le \sqrt{\frac{\|\Phi\|_1}{n}}$, and"
    r" $$\mathcal{L} = \left(\sum_{i} \mathbb{E}[\boldsymbol{\mu}^\top \mathbf{x}]\right)$$"
)
# Each with the whole font that it needs.
RARE = [("Łukasz", "serif"), ("Пётр", "serif"), (r"$a \boxtimes \looparrowright \Subset$", "maths")]


def visit(tab, site, lead):
    """The bytes of each file that the page loaded, by its name."""
    responses = []
    tab.on("response", lambda response: responses.append(response))
    with hosted(site.add(record(lead=lead))) as address:
        tab.goto(address + "papers/2501.00001/", wait_until="networkidle")
        return {r.url.rpartition("/")[2]: len(r.body()) for r in responses}


def fonts_of_lead(tab):
    """The fonts that drew it, each with whether it came from the site."""
    session = tab.context.new_cdp_session(tab)
    session.send("DOM.enable")
    session.send("CSS.enable")
    root = session.send("DOM.getDocument")["root"]["nodeId"]
    parts = {"nodeId": root, "selector": ".lead > :last-child, .lead math *"}
    nodes = session.send("DOM.querySelectorAll", parts)["nodeIds"]
    used = (session.send("CSS.getPlatformFontsForNode", {"nodeId": n})["fonts"] for n in nodes)
    return {(font["familyName"], font["isCustomFont"]) for fonts in used for font in fonts}


def test_a_page_with_usual_formulas_is_under_300_kb_even_uncompressed(tab, site):
    loaded = visit(tab, site, USUAL)
    assert "maths-common.woff2" in loaded
    assert sum(loaded.values()) < 300_000
    assert fonts_of_lead(tab) == {("Source Serif Pro", True), ("STIX Two Math", True)}


@pytest.mark.parametrize(("lead", "font"), RARE)
def test_a_rare_character_is_drawn_from_the_whole_font(tab, site, lead, font):
    assert f"{font}.woff2" in visit(tab, site, lead)
    assert {is_ours for _, is_ours in fonts_of_lead(tab)} == {True}


def test_brackets_still_stretch(tab, site):
    tall = r"\frac{\frac{\frac{a}{b}}{c}}{\frac{d}{e}}"
    pairs = [("(", ")"), (r"\llbracket", r"\rrbracket"), (r"\lmoustache", r"\rmoustache")]
    visit(tab, site, " ".join(rf"$$\left{a} {tall} \right{b}$$" for a, b in pairs))
    heights = [part.bounding_box()["height"] for part in tab.locator(".lead mo").all()]
    assert len(heights) == 6 and min(heights) > 45
