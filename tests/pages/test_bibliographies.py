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
        (b'[{"DOI": "10.1000/tide_(3)"}, {"tit', 1, "cut off"),
        (b'Title,DOI\n"Open,\nTides,', 1, "Line 2: a quotation mark"),
        (b"words\n" * 20_001, 0, "The limit is 20,000"),
        (b"%PDF-1.7 2501.00001", 0, "no text file"),
    ):
        assert (f"Read {count} entry" if count else "No entry") in choose(tab, data)
        expect(tab.locator("#unread li:visible")).to_contain_text([fault])


def test_a_library_past_the_limit_is_refused_whole(tab, address):
    tab.goto(address)
    ids = " ".join(f"2501.{number:05}" for number in range(10_001))
    assert "the limit is 10,000" in choose(tab, ids.encode())
    assert tab.evaluate("localStorage.length") == 0
