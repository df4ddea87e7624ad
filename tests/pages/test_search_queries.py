"""What people type into the search, in Chromium: on a host under a sub-path, and from disk."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.conftest import hosted
from tests.helpers import Site
from tests.pages.test_search import ask

TITLES = {
    1: r"Understanding $\beta$-VAE",
    2: r"Tensions of $\Lambda$CDM",
    3: "Monolayer MoS$_2$ at rest",
    4: r"$\pi_0$: a flow model",
    5: "One transformer for a guidewire",
    6: "Transformers for guidewires: two studies",
    7: "U-Net-based maps",
    8: "A UNet study",
    9: "Flow Is All You Need",
    10: "Need all flow? Is it you",
    11: r'Is "More" Less -Really? The $\ell_1$ case',
    12: "Ελληνική μελέτη",
    15: r"\texttt{GWFAST} for \emph{Gaia} and Poincar\'e's {B}ayesian M{\o}ller",
    16: "Neutron skin of $^{208}$Pb in H$_2$O",
    17: "Llama 3.1 in the wild",
    18: "Llama 2 on 3 tasks, Table 1",
}
COMMENTS = {
    1: "The moss grows slowly on cold stone.",
    2: "Slowly the moss grows. Stone, cold and wet, holds no $x^2$ lichen <b>at all</b>.",
    3: "The mossy stone is cold.",
    4: "As in 2501.00017.",
}
QUERIES = {
    **dict.fromkeys(["β-VAE", "beta-VAE", "betaVAE", "beta VAE", r"$\beta$-VAE"], (1,)),
    **dict.fromkeys(["ΛCDM", "LambdaCDM", "Lambda-CDM", r"$\Lambda$CDM", "CDM"], (2,)),
    **dict.fromkeys(["MoS2", "MoS₂", "MoS$_2$"], (3,)),
    **dict.fromkeys(["π0", "π₀", "pi0", "pi_0", r"$\pi_0$"], (4,)),
    **dict.fromkeys(["transformer", "transformers", "guidewire", "guidewires"], (5, 6)),
    **dict.fromkeys(["study", "studies"], (6, 8)),
    **dict.fromkeys(["UNet", "U-Net", "U‑Nets"], (7, 8)),
    **dict.fromkeys(["OBrien", "O'Brien", "O’Brien"], (7, 8)),
    **dict.fromkeys(["???", "-", '""', "🙂"], ()),
    **dict.fromkeys([r"\texttt{GWFAST}", r"\emph{Gaia}", r"{\it Gaia}", r"Poincar\'e"], (15,)),
    **dict.fromkeys([r"Poincar{\'{e}}", r"M\o ller", "{B}ayesian", "C. Reed et al."], (15,)),
    **dict.fromkeys(["208Pb", "²⁰⁸Pb", "$^{208}$Pb", "Pb-208", "H2O"], (16,)),
    **dict.fromkeys(["Llama 3.1", "00017"], (17,)),
    "2501.00017": (4, 17),
    '"Reed et al."': (15,),
    **dict.fromkeys(["Reed et al. (2025)", "(Reed et al., 2025a)", "Reed et al 2026"], (15,)),
    **dict.fromkeys(["Reed (2025)", "Reed 2025", "Reed & Two, 2025", "Reed+2025"], (15,)),
    **dict.fromkeys(["O’Brien (2025)", "OBrien et al. [2025]"], (7, 8)),
    **dict.fromkeys(["Reed et al. (2019)", "Reed and Nobody (2025)", "Lichen (2025)"], ()),
    "Doe, J., Roe, A.: Flow is all you need. In: MOSS (2025)": (9,),
    "Doe, J. (2025). Flow is all you need. Bogs, 1, 2. https://doi.org/10.1000/z": (9,),
    'J. Doe, “Is "More" less -really? The ℓ1 case,” in Proc. MOSS, 2025.': (11,),
    "J. Doe, Phys. Rev. Moss 1, 2 (2025), doi:10.1000/ab_c(1)": (3,),
    "Doe, J.: Flow is all you need: a reply. In: MOSS (2025)": (),
    "J. Doe. Flow is all you need. arXiv:2501.09999, 2025.": (),
    "[2501.00009v2] Flow Is All You Need": (9,),
    "Llama 3": (17, 18),
    "ℓ1": (11,),
    "ΜΕΛΕΤΗ": (12,),
    "cold stone": (1, 2, 3),
    '"cold stone"': (1,),
    "“moss grows”": (1, 2),
    '"grows moss"': (),
    '"cold stone': (1, 2, 3),
    "stone -moss": (3,),
    "stone -lichens": (1, 3),
    'stone -"grows slowly"': (2, 3),
    "-stone -flow -transformer -U-Net": (11, 12, 15, 16, 17, 18),
    "2501.00014": (),
    "quagga": (),
}


def review(number):
    return {
        "arxiv_id": f"2501.{number:05}",
        "created_at": f"2026-08-{number:02}",
        "verdict": "REJECT",
        "one_line_summary": "Ferns unfold." if number == 4 else "",
        "lead": "A quagga." if number in (13, 14) else "In short.",
        "pith_extraction": {"feed_headline": f"Claim number {number}"},
        "referee_report": {"minor_comments": [{"comment": COMMENTS.get(number, "Fine.")}]},
    }


@pytest.fixture(scope="module", params=["hosted", "from disk"])
def page(request, tmp_path_factory):
    """Gives the URL of an address."""
    site = Site(tmp_path_factory.mktemp("queries"))
    authors = {7: ["A. OBrien"], 8: ["B. O'Brien"], 15: ["C. Reed", "D. Two", "E. Three"]}
    papers = [
        {"id": f"2501.{number:05}", "title": title, "authors": authors.get(number, [])}
        for number, title in TITLES.items()
    ]
    other_ids = {"doi": "10.1000/Ab_C(1)", "url": "https://openreview.net/forum?id=a-B_1"}
    site.lines("papers.jsonl", [*papers, {"id": "2501.00003"} | other_ids])
    site.add(*map(review, range(1, 19)))
    site.note("withdrawal", paper="2501.00013")
    site.note("hold", name="hold", paper="2501.00014")
    if request.param == "hosted":
        with hosted(site) as root:
            yield lambda address: root + address
    else:
        site.build()
        yield lambda address: (site.out / address / "index.html").as_uri()


def test_each_query_finds_its_papers(tab, page):
    tab.goto(page("search/"))
    assert {query: tuple(sorted(ask(tab, query))) for query in QUERIES} == QUERIES
    assert tab.errors == []


def test_a_whole_title_puts_its_paper_first(tab, page):
    tab.goto(page("search/"))
    assert ask(tab, "flow you need") == [10, 9]
    assert ask(tab, "flow is all you need.") == [9, 10]
    assert {number: ask(tab, title)[0] for number, title in TITLES.items()} == {
        number: number for number in TITLES
    }
    assert ask(tab, 'Is "More" Less -Really? The ℓ1 case') == [11]


def test_an_id_as_people_copy_it_goes_straight_to_its_paper(tab, page):
    for query in (
        "2501.00003",
        "2501.00003.",
        "(2501.00003v2)",
        "arXiv:2501.00003v2 [cs.CV]",
        "arXiv:2501.00003v2 [cs.CV] 29 Jan 2025",
        "arXiv preprint arXiv:2501.00003 (2025).",
        "arxiv.org/pdf/2501.00003.pdf",
        "https://doi.org/10.48550/arXiv.2501.00003",
        "https://www.alphaxiv.org/overview/2501.00003v1?tab=chat",
        "https://doi.org/10.1000%2Fab_c(1).",
        "https://openreview.net/forum?noteId=x&id=a-B_1",
        "https://huggingface.co/papers/2501.00003",
        "[2501.00003v2] An earlier title",
        "https://ui.adsabs.harvard.edu/abs/2025arXiv250100003D/abstract",
        "https://ui.adsabs.harvard.edu/abs/arXiv%3A2501.00003",
        "2025arXiv250100003D",
    ):
        tab.goto(f"{page('search/')}?q={quote(query)}", wait_until="commit")
        tab.wait_for_url(page("papers/2501.00003/"))


def test_an_address_at_ads_without_a_review_is_explained(tab, page):
    tab.goto(page("search/"))
    for bibcode, words in {
        "2012arXiv1207.0001D": "no review of arXiv:1207.0001.",
        "1999hep.th....1003D": "no review of arXiv:hep-th/9901003.",
        "2001quant.ph.12019D": "no review of arXiv:quant-ph/0112019.",
        "2025ApJ...900....1D": "holds no arXiv id",
    }.items():
        ask(tab, f"https://ui.adsabs.harvard.edu/abs/{bibcode}/abstract")
        expect(tab.get_by_role("status")).to_contain_text(words)


def test_a_withdrawn_papers_id_leads_to_its_tombstone(tab, page):
    tab.goto(page("search/"))
    assert ask(tab, "arXiv:2501.00013") == []
    expect(tab.get_by_role("status").get_by_role("link")).to_contain_text("withdrawn")
    tab.keyboard.press("Enter")
    tab.wait_for_url(page("papers/2501.00013/"))


def test_filters_take_the_spellings_of_the_data_files(tab, page):
    tab.goto(page("search/") + "?q=stone&verdict=reject&contested=false")
    expect(tab.get_by_role("status")).to_have_text("3 machine reviews")
    expect(tab.locator("#verdict")).to_have_value("Reject")
    tab.goto(page("search/") + "?q=stone&contested=true")
    expect(tab.get_by_role("status")).to_contain_text("No review matches")
    expect(tab.locator("#contested")).to_have_value("Yes")


def test_a_result_shows_where_it_matched(tab, page):
    marks, excerpt = tab.locator("#results mark"), tab.locator("#results .excerpt")
    tab.goto(page("search/"))
    ask(tab, "UNet maps")
    expect(marks).to_have_text(["U-Net", "maps"])
    ask(tab, "MoS2")
    expect(marks).to_have_text(["MoS", "2"])
    ask(tab, "fern")
    expect(excerpt).to_have_text("In brief Ferns unfold.")
    ask(tab, '"cold and wet" lichens')
    expect(marks).to_have_text(["cold and wet", "lichen"])
    expect(excerpt).to_contain_text("Minor comment 1 Slowly the moss grows.")
    expect(excerpt).to_contain_text("<b>at all</b>")
    expect(excerpt.locator("math")).to_have_count(1)
    excerpt.get_by_role("link").click()
    tab.wait_for_url(page("papers/2501.00002/") + "#minor-1")
    assert tab.errors == []
