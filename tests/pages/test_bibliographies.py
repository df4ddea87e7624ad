"""Bibliographies on /mine/, in each form and with each exporter's way of citing a preprint."""

import json

import pytest
from playwright.sync_api import expect

from tests.conftest import hosted
from tests.helpers import Site, record
from tests.pages.test_own_digest import claims, paste, settled

PAPERS = {
    1: {"id": "2501.00001", "title": "Moss as a Sensor"},
    2: {"id": "2501.00002", "title": r"Poincar\'e Maps for $\beta$-VAE on \emph{Gaia} 3.1"},
    3: {"id": "2501.00003", "title": "Tides", "doi": "10.1000/Tide_(3)"},
    4: {"id": "quant-ph/0112019", "title": "Quiet Qubits"},
    5: {"id": "openreview/aB-1", "title": "Ferns Unfold in the Dark"},
    6: {"id": "lab/six"},
    7: {"id": "2501.00007", "title": "Is Moss Alive? A Study of Bogs, Fens and Mires"},
    8: {"id": "2501.00008", "title": "Do Ferns Sleep at Night?"},
}
ZOTERO_CSV = (
    '\ufeff"Key","Item Type","Title","DOI","Url","Abstract Note","Extra"\r\n'
    '"A","preprint","Renamed","10.48550/arXiv.2501.00001","","Two\r\nlines, ""quoted""",""\r\n'
    '"B","preprint","Other","","","We extend arXiv:2501.00003.","arXiv:2501.00002 [cs]"\r\n'
)
CASES = {
    "Zotero": (
        """@misc{a_moss_2025,\n\ttitle = {Renamed},\n\turl = {http://arxiv.org/abs/2501.00001},
        doi = {10.48550/arXiv.2501.00001}, month = jan, note = {arXiv:2501.00001 [cs]},
        abstract = {We extend arXiv:2501.00003, at a@b.org {nested, "x}}}""",
        [1],
    ),
    "Zotero's escaped TeX": (
        r"@book{a, title={Poincaré {Maps} for \${\textbackslash}beta\$-{VAE} "
        r"on \textit{{Gaia}} 3.1}}",
        [2],
    ),
    "Google Scholar": (
        r"""@article{a, title={Renamed}, journal={arXiv preprint arXiv:2501.00001}}
        @article{b, title={Q}, journal={arXiv preprint quant-ph/0112019}}
        @inproceedings{c, title={Poincar{\'e} maps for $$\backslash$beta $-vae on gaia 3.1}}""",
        [1, 2, 4],
    ),
    "DBLP": (
        r"""@article{DBLP:journals/corr/abs-2501-00001, title = {Renamed}, journal = {CoRR},
          volume = {abs/2501.00001}}
        @inproceedings{DBLP:conf/a/B25, title = {Poincar{\'{e}} Maps for {\(\beta\)}-VAE
                  on Gaia 3.1}}
        @article{DBLP:journals/a/C25, title = {T}, doi = {10.1000/TIDE\_(3)}}
        @inproceedings{DBLP:conf/iclr/D25, url = {https://openreview.net/forum?id=aB-1}}""",
        [1, 2, 3, 5],
    ),
    "typed BibTeX": (
        """@STRING{x = "arXiv"}\n% @misc{old, eprint = {2501.00003}}
        @Misc(a, TITLE = "Moss as " # "a {S}ensor" YEAR = 2025)\nand see 2501.00002""",
        [1, 2],
    ),
    "RIS": (
        "TY  - JOUR\r\nT1  - Renamed\r\nJO  - arXiv preprint arXiv:2501.00001\r\nER  - \r\n\r\n"
        "TY  - GEN\r\nTI  - Ferns unfold\r\n in the dark\r\nAB  - On arXiv:2501.00002\r\nER  -\r\n"
        "TY  - JOUR\r\nDO  - https://doi.org/10.1000/tide_(3)\r\nN1  - Like 2501.00002\r\nER  -",
        [1, 3, 5],
    ),
    "CSL JSON": (
        json.dumps(
            [
                {"title": "Renamed", "number": "arXiv:2501.00001", "abstract": "arXiv:2501.00003"},
                {"title": "Poincaré Maps for β-VAE on <i>Gaia</i> 3.1"},
                {"URL": "https://arxiv.org/pdf/quant-ph/0112019v2.pdf"},
            ]
        ),
        [1, 2, 4],
    ),
    "Zotero's CSV": (ZOTERO_CSV, [1, 2]),
    "a spreadsheet's CSV": (
        "My papers\n\nTITLE;doi\nMoss as a sensor;\n;\nT;10.1000/tide_(3)",
        [1, 3],
    ),
    "text": (
        "2501.00001v2, 2501.00002;\n(see doi:10.1000/tide_(3)).\nlab/six\n"
        "[4] A. One. Ferns unfold in the dark. In Proc. of Moss, 2025.",
        [1, 2, 3, 5, 6],
    ),
    "Google Scholar's CSV": (
        "\ufeffAuthors,Title,Publication,Volume,Number,Pages,Year,Publisher\n"
        '"Doe, Jane; Roe, Al; ",Renamed,arXiv preprint arXiv:2501.00001,,,,2025,\n'
        '"Doe, Jane; ","Is moss alive? A study of bogs, fens and mires",Bogs,1,2,3-4,2025,\n',
        [1, 7],
    ),
    "Google Scholar's .enw": (
        "%0 Journal Article\n%T Renamed\n%A Doe, Jane\n%J arXiv preprint arXiv:2501.00001\n\n"
        "%0 Conference Proceedings\n%T Ferns unfold\nin the dark\n%X After arXiv:2501.00002.\n",
        [1, 5],
    ),
    "EndNote's BibTeX": (
        "@article{\n   author = {Doe, Jane},\n   title = {Moss as a Sensor}\n}\n\n"
        "@book{\n   title = {Quiet Qubits},\n   abstract = {See arXiv:2501.00002 by @al (2025)}\n}",
        [1, 4],
    ),
    "Mendeley": (
        "@article{Doe2025,\n title = {Tides},\n}\n@book_section{,\n title = {Moss as a Sensor},\n}"
        "\n@web_page{Van Roe2025,\n url = {https://arxiv.org/abs/2501.00002},\n}",
        [1, 2, 3],
    ),
    "a reference in a note": (
        r"""@preamble{"\let\old\bibitem"}
        @misc{a, note = {J. Doe, Moss as a sensor, Phys. Rev. Moss 3, 1 (2025)}}""",
        [1],
    ),
    "PubMed": (
        "\nPMID- 1\nOWN - NLM\nTI  - Ferns unfold in the \n      dark.\n"
        "AB  - We extend arXiv:2501.00002 and\n      doi:10.1000/tide_(3).\n"
        "CIN - Bogs. 2025;1:2. doi: 10.1000/tide_(3). PMID: 3\nAID - 10.1000/fern [doi]\n\n"
        "PMID- 2\nTI  - Renamed.\nLID - arXiv:2501.00001v2\nSO  - ArXiv [Preprint]. 2025 Jan 2.\n",
        [1, 5],
    ),
    "Web of Science": (
        "FN Clarivate\nVR 1.0\nPT J\nAU Doe, J\nTI Moss as a\n   sensor\n"
        "CR Roe A, 2025, arXiv:2501.00002\nER\n\nPT J\nAU Roe, A\nDI 10.1000/tide_(3)\nER\n\nEF",
        [1, 3],
    ),
    "a .bbl": (
        r"""\begin{thebibliography}{9}
        \providecommand{\url}[1]{\texttt{#1}}
        \bibitem[Doe et~al.(2025)Doe, Roe, and
          Poe]{a}
        Jane Doe, Al~Roe, and Ed~Poe.
        \newblock Poincar{\'e} maps for $\beta$-{VAE} on
          \emph{Gaia} 3.1.
        \newblock In \emph{Bogs}, pages 1--9, 2025.
        \bibitem{b} J.~Doe and A.~Roe, ``Moss as a sensor,'' \emph{Bogs}, vol.~1, 2025.
        \bibitem{c} Jane Doe, \emph{Ferns unfold in the dark}, Bogs \textbf{1} (2025), 1--9.
        \harvarditem[Doe]{Doe \harvardand\ Roe}{2025}{g} Doe, J. \harvardand\ Roe, A.
          \harvardyearleft 2025\harvardyearright , `Is moss alive? A study of bogs, fens and
          mires', {\em Bogs} {\bf 1},~2.
        \bibitem{d} Jane Doe. \newblock Do ferns sleep at night? \newblock {\em Bogs}, 2025.
        \bibitem{e} Doe, J.: Renamed. Bogs (2025). \doi{10.1000/tide\_(3)}
        \bibitem [{\citenamefont {Doe}(2001)}]{f}%
          \BibitemOpen \bibfield {title} {\bibinfo {title} {Quiet
          qubits},\ }\href@noop {} {\bibinfo {journal} {Bogs}}\BibitemShut {NoStop}%
        \end{thebibliography}""",
        [1, 2, 3, 4, 5, 7, 8],
    ),
    "biblatex's .bbl": (
        r"""\refsection{0} \entry{a}{article}{}
          \field{abstract}{After arXiv:2501.00002.}
          \field{title}{Is {M}oss Alive?} \field{subtitle}{A Study of Bogs, Fens and Mires}
        \endentry \entry{b}{misc}{}
          \field{title}{Renamed}
          \verb{eprint}
          \verb 2501.00001
          \endverb
        \endentry \endrefsection""",
        [1, 7],
    ),
    "references from a PDF": (
        "1. Doe, J., Roe, A.: Ferns un-\nfold in the dark. In: MOSS\n(2025)\n"
        "2. Doe, J.: Is moss alive? A study of bogs,\nfens and mires. Bogs 1, 2 (2025)",
        [5, 7],
    ),
    "near misses": (
        """@misc{a, title={Moss as a Sensor}, eprint={2501.00009}} @misc{b, title={Moss as a}}
        @misc{c, title={Quiet Qubits II}, doi={10.1109/MOSS.2501.00002}}
        @misc{d, title={T}, url={https://doi.org/10.1145/2501.00003}}""",
        [],
    ),
}


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("bibliographies"))
    site.lines("papers.jsonl", PAPERS.values())
    site.add(*(record(number, arxiv_id=paper["id"]) for number, paper in PAPERS.items()))
    with hosted(site) as address:
        yield address + "mine/"


def choose(tab, data):
    file = {"name": "refs", "mimeType": "text/plain", "buffer": data}
    tab.get_by_label("Choose a bibliography").set_input_files(file)
    settled(tab)
    return tab.inner_text("#bibliography-status")


@pytest.mark.parametrize("name", CASES)
def test_it_lists_the_reviewed_entries_and_no_other(tab, address, name):
    text, expected = CASES[name]
    tab.goto(address)
    assert f": {len(expected)} reviewed" in choose(tab, text.encode())
    assert sorted(claims(tab, "cited")) == expected
    expect(tab.locator("#cited .row:has(.badge):has(.objection)")).to_have_count(len(expected))
    expect(tab.locator("#unread")).to_be_hidden()
    assert tab.errors == []


# Each line, and the paper whose title it holds.
LINES = {
    "Doe, J., Roe, A.: Moss as a sensor. In: MICCAI (2025)": 1,
    "Doe, J., et al.: Moss as a sensor (2025)": 1,
    "Doe, J., & Roe, A. (2025). Moss as a sensor. Bogs, 1(2), 3. https://doi.org/10.1000/z": 1,
    "Doe J, Roe A (2025) Moss as a sensor. Bogs 1:2": 1,
    "Doe J, Roe A. Moss as a sensor. Bogs. 2025;1(2):3.": 1,
    'Doe, Jane, and Al Roe. "Moss as a sensor." Bogs 1.2 (2025): 3.': 1,
    "[3] J. Doe and A. van Roe, “Moss as a sensor,” in Bogs, 2025.": 1,
    "Doe, J. (2025) 'Moss as a sensor', Bogs, 1(2).": 1,
    "J. Doe, A. Roe, Moss as a sensor, Bog Science 12 (2025) 3.": 1,
    "Jane Doe, Al Roe: Moss as a Sensor. MOSS 2025: 1-9": 1,
    "- [Moss as a Sensor](https://example.org/a) is worth a look": 1,
    "Doe\tMoss as a sensor\t2025": 1,
    "Moss as a Sensor | OpenReview": 1,
    "Moss as a sensor 10.1000/z": 1,
    "A. Author, " * 80 + "and J. Doe. Moss as a sensor. Bogs, 2025.": 1,
    "Doe, J.: Is moss alive? A study of bogs, fens and mires. In: MOSS (2025)": 7,
    "Doe, J.: Do ferns sleep at night? In: MOSS (2025)": 8,
    "Doe, J. (2025). Do ferns sleep at night? Nature, 521(7), 436.": 8,
    "Doe, J.: Poincaré maps for β-VAE on Gaia 3.1. In: MOSS (2025)": 2,
    "Tides": 3,
    "Doe, J.: Moss as a sensor: a survey. In: MOSS (2025)": None,
    "Doe, J.: Moss as a sensor of rain. In: MOSS (2025)": None,
    "Doe, J.: Using moss as a sensor. In: MOSS (2025)": None,
    "Doe, J.: Beyond Ferns: Moss as a Sensor. In: MOSS (2025)": None,
    "Doe, J. & Roe, A. Bogs: moss as a sensor. Nature 1, 2 (2025).": None,
    "Doe J, Roe A. Bogs: moss as a sensor. Nature. 2025;1:2.": None,
    "Beyond Ferns: Moss as a Sensor": None,
    "J. Doe. Ferns, lichen, moss as a sensor. Bogs, 2025.": None,
    "J. Doe. Ferns vs. moss as a sensor. Bogs, 2025.": None,
    "J. Doe. Is it wet? Moss as a sensor. Bogs, 2025.": None,
    "J. Doe. Moss as a sensor, revisited. Bogs, 2025.": None,
    "J. Doe. Moss as a Sensor, Revisited. Nature 521, 436 (2025).": None,
    "J. Doe. Moss as a sensor (and as a bed). Bogs, 2025.": None,
    "J. Doe. Moss as a sensor - a reply. Bogs, 2025.": None,
    "J. Doe. Moss as a sensor. II. Results. Bogs, 2025.": None,
    "J. Doe. The bog survey. IV. Moss as a sensor. Bogs, 2025.": None,
    "J. Doe. Comment on “Moss as a sensor”. Bogs, 2025.": None,
    "J. Doe. “Moss as a sensor” revisited. Bogs, 2025.": None,
    "J. Doe. Do ferns sleep at night? Evidence from 30 bogs. Bogs, 2025.": None,
    "J. Doe. On the moon and the sea. Tides, 2025.": None,
    "J. Doe. Quiet qubits. Bogs, 2025.": None,
    "J. Doe. Moss as a sensor. arXiv:2501.00009, 2025.": None,
}


def test_a_title_is_found_in_a_line_only_where_it_stands_whole(tab, address):
    tab.goto(address)
    found = {}
    for line in LINES:
        tab.evaluate("localStorage.clear()")
        choose(tab, line.encode())
        found[line] = next(iter(claims(tab, "cited")), None)
    assert found == LINES


def test_remove_takes_every_entry_of_a_paper(tab, address):
    tab.goto(address)
    paste(tab, "2501.00001\nMoss as a sensor\nJ. Doe. Moss as a sensor. Bogs, 2025.\n2501.00002")
    assert claims(tab, "cited") == [2, 1]
    tab.locator("#cited .row").last.get_by_role("button", name="Remove").click()
    expect(tab.locator("#cited-count")).to_have_text("1 of 1 entry")


@pytest.mark.parametrize(
    ("start", "repeated"),
    [
        ("", "\n "),
        ("", "a, "),
        ("", "10.1000/" + ")" * 290 + "\n"),
        ("@misc{a, title=", "{"),
        ("@misc{a, title=", "a,b="),
        ("", "\\bibitem["),
        ("\\entry{a}", "\\verb{doi}"),
        ("TY  - JOUR\n", "UR  - a\n"),
        ("Title,DOI\n", '"a\n'),
        ("1. a\n", "b. c\n"),
    ],
)
def test_a_hostile_file_is_answered(tab, address, start, repeated):
    tab.goto(address)
    status = choose(tab, (start + repeated * (1_000_000 // len(repeated))).encode())
    assert status.startswith(("Read ", "No entry"))


def test_it_says_how_an_entry_matched_and_keeps_its_words_as_text(tab, address):
    tab.goto(address)
    paste(tab, "@misc{a, title={<img src=x>}, eprint={2501.00001}} @misc{b, title={Tides}}")
    expect(tab.locator("#cited .remark")).to_contain_text(["title alone", "is “<img src=x>”"])


def test_it_says_what_it_could_not_read_and_reads_the_rest(tab, address):
    tab.goto(address)
    for data, count, fault in (
        (b"\n@misc{a, title={Open\n@misc{b, eprint={2501.00001}}", 1, "Line 2, a: a brace"),
        (b"@misc{a, year=2020}", 0, "Line 1, a: it has no id and no title"),
        ("@misc{a, title={Poincaré}}".encode("latin-1"), 0, "export the file as UTF-8"),
        ("Dear all,\n2501.00001".encode("utf-16"), 1, "Line 1, “Dear all,”: it has no id"),
        (b'[{"DOI": "10.1000/tide_(3)"}, {"abstract": "2501.00001", "tit', 1, "cut off"),
        (b'Title,DOI\n"Open,\nTides,', 1, "Line 2: a quotation mark"),
        (b"words\n" * 20_001, 0, "The limit is 20,000"),
        (b"@misc{a, eprint={2501.00001}},\nnote = {2501.00002}}", 1, "outside any entry"),
        (b"TY  - GEN\nTI  - A\nER  - \nJ. Doe. On bogs. 2025.", 1, "Line 4, “J. Doe"),
        (b"\\bibitem{a} Ibid.", 0, "Line 1, a: it has no id"),
        (b"A. Author, " * 200 + b"On bogs.", 1, "its middle was not searched"),
        (b'<?xml version="1.0"?><abstract>2501.00001', 0, "XML, HTML and RTF cannot"),
        (b"%PDF-1.7 2501.00001", 0, "no text file"),
    ):
        assert (f"Read {count} entry" if count else "No entry") in choose(tab, data)
        expect(tab.locator("#unread li:visible")).to_contain_text([fault])


def test_a_library_past_the_limit_is_refused_whole(tab, address):
    tab.goto(address)
    ids = " ".join(f"2501.{number:05}" for number in range(10_001))
    assert "the limit is 10,000" in choose(tab, ids.encode())
    assert tab.evaluate("localStorage.length") == 0
