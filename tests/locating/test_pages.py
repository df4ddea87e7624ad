"""Which page `papers locate` gives to a place or a quotation, in papers that pdfLaTeX set."""

import pytest

from tests import pdfs
from tests.helpers import record, with_comments

FIRST = "2501.00001v1"
QUOTED = "can have at most 3 sensors, which is not enough for a gain of -0.5 points"


@pytest.mark.parametrize("hyperref", [False, True])
@pytest.mark.parametrize("style", pdfs.STYLES)
def test_each_place_gets_the_page_that_tex_gave_it(site, style, hyperref):
    paper = pdfs.paper(style, hyperref)
    site.add(with_comments(1, f'It says "{QUOTED}."')).locate({FIRST: paper.data})
    line = site.places()[FIRST]
    sure = {
        label.replace(" A1", " A.1"): page
        for label, (page, *others) in paper.pages.items()
        if not others
    }
    assert list(line["quotations"].values()) == [sure.pop("claim")]
    assert line["places"].items() <= sure.items()
    # hyperref may leave a theorem's destination at the foot of the page before it.
    lost = sure.keys() - line["places"].keys()
    assert all(hyperref and label.startswith("theorem") for label in lost)
    assert len(lost) <= 1
    assert ("table 1" in line["places"]) == (style not in ("ieee", "restart"))


def test_a_destination_on_another_page_overrules_the_text(site):
    paper = pdfs.short(
        r"\section{Roofs}\refstepcounter{table}Text.\newpage Table 1: Rain.\par Table 2: Sun.",
        r"\usepackage{hyperref}",
    )
    site.add(record()).locate({FIRST: paper})
    assert site.places()[FIRST]["places"] == {"table 2": 2}


def test_a_restated_theorem_counts_where_it_is_first_stated(site):
    body = r"""\textbf{Theorem 1.} All roofs are wet.\par\textbf{Lemma 1.} Moss grows.\newpage
        \textbf{Theorem 1.} All roofs are wet.\par\textbf{Lemma 1.} Another thing holds."""
    site.add(record()).locate({FIRST: pdfs.short(body)})
    assert site.places()[FIRST]["places"] == {"theorem 1": 1}


def test_a_quotation_is_found_word_for_word_or_not_at_all(site):
    same = [QUOTED.upper(), QUOTED.replace("-", "−"), "**at most** 3 sensors"]
    changes = [("most", "least"), ("3", "4"), ("3", "30"), (" not", ""), ("can", "cannot")]
    changes += [("-0.5", "0.5"), ("-", "+"), ("0.5", "0.55"), ("enough", "…")]
    changed = [QUOTED.replace(*change) for change in changes]
    changed += ["0.5 points. Roofs in", "for a gain of -0", "most 3 sensors"]
    site.add(with_comments(1, *(f"It says “{text}”." for text in same + changed)))
    paper = pdfs.paper()
    site.locate({FIRST: paper.data})
    site.build()
    assert site.place_links() == [("", *paper.pages["claim"])] * len(same)
    assert "sensors" not in (site.content / "places.jsonl").read_text()


def test_a_quotation_on_two_pages_gets_neither(site):
    body = r"The office is effi-\\cient in rain. We note it twice.\newpage We note it twice."
    site.add(with_comments(1, "'office is efficient in rain' and 'we note it twice'"))
    site.locate({FIRST: pdfs.short(body)})
    site.build()
    assert site.place_links() == [("", 1)]
