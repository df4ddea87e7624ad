import json
import re
import subprocess

import pytest

from site_builder.content.papers import marked_as_fetched, read_papers
from site_builder.render.bibtex import bibtex
from site_builder.text import tex
from tests.helpers import need, record


@pytest.fixture
def paper(tmp_path):
    def read(**keys):
        file = tmp_path / "papers.jsonl"
        file.write_text(json.dumps({"id": "2501.00001"} | keys), encoding="utf-8")
        return read_papers(str(file)).by_id["2501.00001"]

    return read


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (r"\emph{Ab initio} \textit{a \textbf{b}} \texttt{c\_d}", "Ab initio a b c_d"),
        (r"{\it In situ} and {\em more}", "In situ and more"),
        ("Fast {GPU} {M}onte {Carlo} {k}-means", "Fast GPU Monte Carlo k-means"),
        ("{A whole title, in its braces}", "A whole title, in its braces"),
        (r"M{\o}ller, Gau{\ss}, Stra\ss e, \L{}ukasz, \AA", "Møller, Gauß, Straße, Łukasz, Å"),
        (r"Erd\H{o}s {\"O}z Mart\'{\i}n \v Cech \c{c}a", "Erdős Öz Martín Čech ça"),
        (r"\LaTeX\ tips\\ and \emph{$x$-rays}", "LaTeX tips and $x$-rays"),
        (r"Only $\mathbf{A}_{B}$ and \(\textit{C}\)", None),
        (r"Sets {0,1}, {A, B}, {x} and L_{ABC}", None),
        (r"\unknown{A}{B} \omega \emph{open", None),
    ],
)
def test_tex_in_a_title_reads_as_printed(paper, typed, shown):
    assert paper(title=typed).title == (shown or typed)


def test_tex_in_a_name_reads_as_printed(paper):
    names = paper(authors=r"J.~M{\o}ller, {van der Berg}, C. F. Gau\ss, A. \textsc{One}").authors
    assert names == ("J. Møller", "van der Berg", "C. F. Gauß", "A. One")


@pytest.mark.parametrize(
    "keys",
    [
        {"authors": "ABCD Collaboration: A. One, B. Two"},
        {"authors": "ABCD Collaboration, :, A. One, B. Two"},
        {"authors": ["ABCD Collaboration", " :", "A. One", "B. Two"]},
        {"authors_parsed": [["Collaboration", "ABCD"], [":"], ["One", "A."], ["Two", "B."]]},
    ],
)
def test_a_collaboration_signs_for_its_members(paper, keys):
    found = paper(title="T", **keys)
    assert found.authors == ("ABCD Collaboration", "A. One", "B. Two")
    assert found.byline == "ABCD Collaboration"
    assert "author = {{ABCD Collaboration} and " in bibtex(found)


def test_a_persons_title_wins_over_one_fetched_into_a_later_file(site):
    line = {"id": "2501.00001", "title": "Mended"}
    own = site.lines("reviews/papers.jsonl", [line])
    fetched = site.lines("papers.jsonl", [marked_as_fetched(line | {"title": "T", "authors": "A"})])
    papers = read_papers(str(own), str(fetched))
    [found] = papers.by_id.values()
    assert (found.title, found.authors, papers.problems) == ("Mended", ("A",), [])


def test_a_page_and_its_row_show_no_raw_tex(site):
    line = {"id": "2501.00001", "title": r"\emph{On} {GPU}s", "authors": "X Team: A. One, B. Two"}
    site.lines("papers.jsonl", [line])
    site.add(record()).build()
    assert "On GPUs" in site.page().text
    assert "On GPUs, X Team" in site.page("papers/").text
    assert "A. One" not in site.page("papers/").text


def test_bibtex_spells_other_letters_in_ascii(paper):
    entry = bibtex(paper(title="$Λ$CDM and $αx$ in β decay", authors="É. Øne, Иван Два"))
    assert r"{{$\Lambda$CDM and $\alpha x$ in {\ensuremath{\beta}} decay}}" in entry
    assert r"{{\'E}. {\O}ne and Ivan Dva}" in entry


@pytest.mark.parametrize(
    ("keys", "year", "venue"),
    [
        ({"venue": "Moss 2024", "decision": "Accept (Oral)"}, "2024", "Moss 2024"),
        ({"venue": "Moss 2024", "decision": "Reject"}, "2024", "Submitted to Moss 2024"),
        ({"venue": "Moss & Fern", "journal-ref": "M. 12, 2041 (2019)"}, "2019", r"Moss \& Fern"),
    ],
)
def test_bibtex_outside_arxiv_has_an_address_a_year_and_a_venue(site, keys, year, venue):
    doi, url = "10.1002/(SICI)1097<693::AID>3.0.CO;2-#", "https://moss.example/forum?id=a_b"
    site.lines("papers.jsonl", [{"id": "lab/a", "title": "T", "doi": doi, "url": url} | keys])
    site.add(record(arxiv_id="lab/a")).build()
    for name, value in {"year": year, "howpublished": venue, "doi": doi, "url": url}.items():
        assert f"  {name} = {{{value}}},\n" in site.page("papers/lab/a/").text


def test_bibtex_with_any_letter_compiles(paper, tmp_path):
    signs = " ".join(map(chr, [*range(0xA1, 0x530), *range(0x2000, 0x2300), 0x738B, 0x1F600]))
    entry = bibtex(paper(title="$x_α^é$ $ℝ ≤ Ω$ 5% é", authors="Élan Wałęsa, 王 二"))
    (tmp_path / "a.bib").write_text(entry, encoding="ascii")
    key = re.search(r"\{(.*),", entry)[1]
    body = rf"\cite{{{key}}} \bibliographystyle{{abbrv}}\bibliography{{a}} {tex.for_bibtex(signs)}"
    document = rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}"
    (tmp_path / "a.tex").write_text(document, encoding="ascii")
    latex = [need("pdflatex"), "-draftmode", "-halt-on-error", "a"]
    for command in (latex, ["bibtex", "a"], latex):
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert result.returncode == 0, result.stdout[-600:]
    assert r"\bibitem" in (tmp_path / "a.bbl").read_text(encoding="ascii")
