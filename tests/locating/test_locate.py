"""What `papers locate` reads, from a folder or a server, and what it does when that goes wrong."""

import io
import json
import os
import signal
import threading
from pathlib import Path

import pypdfium2
import pytest

from site_builder.content import arxiv
from site_builder.locating import kept_pdfs, locator, pdf
from tests import pdfs
from tests.arxiv_server import pdf_stand_in
from tests.conftest import serving
from tests.helpers import record, with_comments


def name(number, version=1):
    return f"2501.{number:05}v{version}"


def table_on(page):
    return pdfs.short("Text.\\newpage " * (page - 1) + "Table 1: Rain on each of the roofs.")


@pytest.fixture
def server(site, waits):
    """It has the PDFs of the first twenty papers."""
    stand_in = pdf_stand_in({name(number): table_on(2) for number in range(1, 21)})
    with serving(stand_in) as origin:
        stand_in.command = ("papers", "locate", "--pdf-url", f"{origin}/pdf/")
        stand_in.locate = lambda *args: site.run(*stand_in.command, *args)
        yield stand_in


def kept(site):
    return [path.read_bytes() for path in site.root.glob(".review-digest-cache/*/pdfs/*")]


def test_it_asks_for_the_newest_first_at_arxivs_pace_and_only_once(site, server, waits):
    site.add(*map(record, range(1, 7)), record(7, arxiv_id="mdpi/x"))
    site.note("hold", paper="2501.00005")
    site.write(
        "site.toml",
        '[[select]]\npapers = ["2501.00001", "2501.00002", '
        '"2501.00003", "2501.00005", "2501.00006", "mdpi/x"]',
    )
    result = server.locate("--limit", "3")
    assert server.asked == [name(6), name(3), name(2)]
    assert waits == [0, 3, 3]
    assert "Located 3 of 3" in result.out
    assert "1 left" in result.out
    assert "arXiv does not have mdpi/x" in result.err
    assert server.locate("--quiet") == (0, "", "")
    assert server.locate().out == "Nothing to locate.\n"
    assert server.asked[3:] == [name(1)]
    site.build()
    assert site.files_with("%PDF-1") == list(site.content.rglob("*.pdf")) == []


def test_a_new_reviews_quotations_are_sought_in_the_cached_pdf(site, server):
    site.add(with_comments(1, 'It has no "words of this kind".'))
    server.locate()
    assert server.locate().out == "Nothing to locate.\n"
    site.add(with_comments(2, 'See "rain on each of the roofs".', arxiv_id="2501.00001"))
    assert "Located 1 of 1" in server.locate().out
    assert server.asked == [name(1)]
    assert len((site.content / "places.jsonl").read_text().splitlines()) == 1
    site.build()
    assert site.place_links() == [("", 2)]


def test_the_cached_pdf_also_serves_once_its_folder_is_emptied(site):
    site.add(record(1)).locate({name(1): table_on(2)})
    (site.root / "pdfs" / f"{name(1)}.pdf").unlink()
    site.add(with_comments(1, 'See "rain on each of the roofs".')).locate({})
    assert list(site.places()[name(1)]["quotations"].values()) == [2]


def test_it_backs_off_and_keeps_what_it_has_when_arxiv_refuses(site, server, waits):
    site.add(*map(record, range(1, 5)))
    server.script += [429, 503, "cut", None, 403]
    result = server.locate("--quiet")
    assert (result.status, waits[:4]) == (1, [0, 40, 12, 24])
    assert "it answered 403" in result.err
    assert server.asked[4:] == [name(3)]
    assert list(site.places()) == [name(4)]
    site.edition("2026-08-13T06:00Z")
    assert server.locate().status == 0
    assert server.asked[5:] == [name(3), name(2), name(1)]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_loses_nothing(site, server, stop):
    site.add(record(1), record(2))
    is_asked, is_over = threading.Event(), threading.Event()
    server.script += [None, lambda: is_asked.set() or is_over.wait(60)]
    process = site.start(*server.command)
    assert is_asked.wait(60)
    process.send_signal(stop)
    assert "Traceback" not in process.communicate()[1]
    is_over.set()
    assert list(site.places()) == [name(2)]
    server.locate()
    assert server.asked == [name(2), name(1), name(1)]
    assert len(site.places()) == 2


def test_a_paper_that_the_server_lacks_blocks_no_other(site, server):
    site.add(record(1), record(2), record(3), record(99))
    server.script += [None, "html", 500, 500, 500, 500]
    result = server.locate()
    assert result.status == 1
    assert "arXiv:2501.00099v1: warning: passed over, because the server has no PDF" in result.err
    assert "arXiv:2501.00003v1: warning: passed over, because the server sent" in result.err
    assert (list(site.places()), kept(site)) == ([name(1)], [table_on(2)])
    site.add(record(4))
    server.asked.clear()
    server.locate("--limit", "1")
    for _ in range(4):
        server.locate()
    assert server.asked == [name(4), name(99), name(3), name(2), name(99)]
    server.locate("--pdf-url", server.command[-1].removesuffix("/"))  # as if another server
    assert server.asked[5:] == [name(99)]


@pytest.mark.parametrize(("answer", "requests"), [("html", 10), (500, 8)])
def test_a_server_that_fails_at_every_paper_ends_the_run(site, server, answer, requests):
    site.add(*map(record, range(1, 15)))
    server.script += [answer] * 50
    result = server.locate("--quiet")
    assert (result.status, len(server.asked)) == (1, requests)
    assert "gave up" in result.err


def test_the_cache_keeps_the_newest_pdfs_that_fit(site, server, monkeypatch):
    monkeypatch.setattr(kept_pdfs, "MOST_BYTES", 2.5 * len(table_on(2)))
    site.add(*map(record, range(1, 6)))
    server.locate()
    assert (len(site.places()), len(kept(site))) == (5, 2)
    site.add(with_comments(5, 'See "rain on each of the roofs".'))
    assert "Located 1 of 1" in server.locate().out
    assert len(server.asked) == 5


def blank(pages):
    document, path = pypdfium2.PdfDocument.new(), io.BytesIO()
    for _ in range(pages):
        document.new_page(600, 800)
    document.save(path)
    return path.getvalue()


ENCRYPTED = b"""%%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[]/Count 0>> endobj
3 0 obj <</Filter/Standard/V 1/R 2/P -4/O(%b)/U(%b)>> endobj
trailer <</Root 1 0 R/Encrypt 3 0 R/ID[(a)(a)]>>
%%%%EOF""" % (b"o" * 32, b"u" * 32)


def test_a_pdf_that_cannot_be_used_is_named_and_passed_over_until_it_changes(site, monkeypatch):
    monkeypatch.setattr(arxiv, "MOST_BYTES", 1_000_000)
    faults = {
        "it is damaged": table_on(1)[:900],
        "it is encrypted": ENCRYPTED,
        "it has no text": blank(3),
        "it has more than 500 pages": blank(501),
        "it is larger than 1 MB": table_on(1) + bytes(1_000_000),
        "its margin says that it is arXiv:2501.00007v2": pdfs.short(
            "arXiv:2501.00007v2 [cs.CV] 3 Feb 2025"
        ),
    }
    site.add(*map(record, range(1, 8)))
    result = site.locate(
        {name(n): data for n, data in enumerate([table_on(1), *faults.values()], 1)}
    )
    for number, cause in enumerate(faults, 2):
        assert f"arXiv:{name(number)}: warning: passed over, because {cause}" in result.err
    assert (list(site.places()), kept(site)) == ([name(1)], [table_on(1)])
    assert site.locate({}) == (0, "Nothing to locate.\n", "")
    site.locate({name(1): table_on(2), name(2): table_on(1)})
    assert [line["places"]["table 1"] for line in site.places().values()] == [1, 2]


def read_badly(path, quotations):
    """Stands in for PDFium in the worker, which dies or stalls as the file tells it to."""
    order = Path(path).read_bytes()
    if order in (b"die", b"stall"):
        os.kill(os.getpid(), signal.SIGKILL if order == b"die" else signal.SIGSTOP)
    return pdf.read(path, quotations)


@pytest.mark.parametrize(("order", "cause"), [(b"die", "killed a worker"), (b"stall", "took more")])
def test_a_pdf_that_kills_or_stalls_its_worker_costs_only_itself(site, monkeypatch, order, cause):
    monkeypatch.setattr(pdf, "read", read_badly)
    apart = locator.Pool.apart

    def impatiently(pool, work, path, seconds):
        return apart(pool, work, path, 0.5 if Path(path).read_bytes() == b"stall" else seconds)

    monkeypatch.setattr(locator.Pool, "apart", impatiently)
    site.add(record(1), record(2))
    result = site.locate({name(1): table_on(1), name(2): order})
    assert f"{name(2)}: warning: passed over, because reading it {cause}" in result.err
    assert list(site.places()) == [name(1)]


def test_no_review_gets_the_pages_of_another_version(site):
    site.add(with_comments(1, "See Table 1."), with_comments(3, "See Table 1.", paper_version=None))
    files = {name(1): table_on(1), "2501.00001": table_on(3), name(3): table_on(1)}
    assert "which version it read of 2501.00003" in site.locate(files).err
    site.add(with_comments(2, "See Table 1.", arxiv_id="2501.00001", paper_version=2))
    assert "it lacks 2501.00001v2.pdf" in site.locate({}).err
    site.build()
    assert site.place_links() == site.place_links("papers/2501.00003/") == []
    site.lines("papers.jsonl", [{"id": "2501.00003", "versions": ["v1"]}])
    site.locate({name(1, 2): table_on(2)})
    site.build()
    assert "arxiv.org/pdf/2501.00001v2#page=2" in site.page().html
    assert len(site.files_with("2501.00001v1#page=1")) == 1
    assert site.place_links("papers/2501.00003/") == [("Table 1", 1)]


def test_a_file_without_a_version_serves_only_where_it_can_mean_no_other(site):
    paper = {"id": "mdpi/x", "pdf": "https://journal.example/x-1.pdf"}
    site.add(with_comments(1, "See Table 1.", arxiv_id="mdpi/x")).lines("papers.jsonl", [paper])
    site.locate({"x": table_on(2)})
    site.lines("papers.jsonl", [paper | {"pdf": "https://journal.example/x-2.pdf"}])
    site.add(with_comments(1, 'See Table 1, "rain on each of".', arxiv_id="mdpi/x")).locate({})
    site.build()
    assert 'href="https://journal.example/x-1.pdf#page=2"' in site.page("papers/mdpi/x/").html
    site.add(with_comments(2, "See Table 1.", arxiv_id="mdpi/x", paper_version=2))
    assert "it lacks xv2.pdf" in site.locate({}).err
    (site.content / "reviews" / f"{record(1)['id']}.json").unlink()
    assert "the file that was read for another version" in site.locate({}).err
    assert list(site.places()) == ["mdpi/xv1"]


def test_a_bad_line_costs_only_its_links_and_is_kept(site):
    site.add(with_comments(1, "See Table 1."), with_comments(2, "See Table 1."))
    site.locate({name(1): table_on(2)})
    bad = json.dumps({"id": "2501.00002", "version": 1, "url": "javascript:alert(1)"})
    path = site.content / "places.jsonl"
    path.write_bytes(f"\ufeff<<<<<<< HEAD\r\n{bad}\r\n".encode() + path.read_bytes())
    assert [problem["line"] for problem in site.problems("places")] == [1, 2]
    site.locate({name(2): table_on(1)})
    site.edition("2026-08-13T06:00Z")
    assert site.place_links() + site.place_links("papers/2501.00002/") == [
        ("Table 1", 2),
        ("Table 1", 1),
    ]
    assert bad in path.read_text(encoding="utf-8")


def test_a_file_of_records_with_that_name_stays_one(site):
    site.lines("places.jsonl", [record()])
    site.build()
    result = site.run("papers", "locate", "--pdfs", ".")
    assert (site.numbers(), result.status) == ([1], 1)
    assert "this file holds records" in result.err
