"""Files as people and their tools save them give the same site as clean ones."""

import gzip
import json

import pytest

from tests.helpers import Site, record

RECORDS = [record(1, lead="Café 🌿", paper_version=2), record(2)]
LINES = "".join(json.dumps(item, ensure_ascii=False) + "\n" for item in RECORDS)
FORMS = {
    "array": json.dumps(RECORDS).encode(),
    "indented array": json.dumps(RECORDS, indent=2).encode(),
    "indented objects": "".join(json.dumps(item, indent=4) for item in RECORDS).encode(),
    "gzip": gzip.compress(LINES.encode()),
    "gzip of utf-16": gzip.compress(LINES.encode("utf-16")),
    "bom": LINES.encode("utf-8-sig"),
    "two files joined": b"".join(line.encode("utf-8-sig") for line in LINES.splitlines(True)),
    "utf-16": LINES.encode("utf-16"),
    "utf-16 without a mark": LINES.encode("utf-16-be"),
    "crlf and blank lines": LINES.replace("\n", "\r\n \r\n").encode(),
    "cr": LINES.replace("\n", "\r").encode(),
    "code fence": f"```json\n{LINES}```\n".encode(),
    "twice": (LINES * 2).encode(),
    "decomposed accent": LINES.replace("é", "e\u0301").encode(),
    "nan and half a pair": LINES.replace('{"id"', '{"x": NaN, "y": "\\ud83d", "id"').encode(),
    "a key twice alike": LINES.replace('{"id"', '{"verdict": "REJECT", "id"').encode(),
}
SPELLINGS = [
    {"verdict": " reject ", "confidence": "High.", "discovery_kind": "New Application"},
    {"novelty_score": "4.0", "paper_version": "2", "parameter_count": 11.0},
    {"desk_editor__would_cite": "FALSE", "desk_editor__would_accept_peer_review": 0},
    {"arxiv_id": "arXiv:2501.00001v2", "paper_version": None},
    {"arxiv_id": "https://arxiv.org/pdf/2501.00001v2.pdf"},
    {"arxiv_id": "https://doi.org/10.48550/arXiv.2501.00001"},
    {"id": RECORDS[0]["id"].upper()},
    {"created_at": "2026-08-12 00:00:01+00"},
    {"created_at": "2026-08-12 00:00:01.000 UTC"},
    {"created_at": "2026/8/12 05:30:01 +0530"},
    {"created_at": "2026-08-12T00:00:01"},
    {"created_at": "Wed, 12 Aug 2026 00:00:01 GMT"},
    {"created_at": 1786492801000},
    {"created_at": {"$date": "2026-08-12T00:00:01Z"}},
    {"referee_report": json.dumps(RECORDS[0]["referee_report"])},
    {"pith_extraction__msc": None, "author_rebuttal": None, "review_version": None},
]


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("clean"))
    site.add(*RECORDS).build_for_host()
    return site.files()


@pytest.mark.parametrize("form", FORMS)
def test_any_form_of_file(site, clean, form):
    site.write("reviews/deep/Export (2).JSON", FORMS[form])
    site.build_for_host()
    assert site.files() == clean


@pytest.mark.parametrize("changes", SPELLINGS, ids=lambda changes: str(changes)[:50])
def test_any_spelling_of_a_value(site, clean, changes):
    site.add(
        record(1, **{"lead": "Café 🌿", "paper_version": 2} | changes), RECORDS[1]
    ).build_for_host()
    assert site.files() == clean


def test_a_copy_without_its_id_is_the_same_review(site, clean):
    site.add(*RECORDS, RECORDS[0] | {"id": None}).build_for_host()
    assert site.files() == clean


def test_litter_is_passed_over_and_other_files_are_named(site):
    for name in ("._a.json", ".DS_Store", "Thumbs.db", "a.json~", "__MACOSX/a.json", "~$a.txt"):
        site.write(f"reviews/{name}", b"\x00\x05\x16")
    site.write("reviews/export.csv", "a,b")
    site.write("reviews/.away.json.icloud", "")
    site.write("reviews/empty.json", "")
    site.add(record())
    skipped = sorted(problem["file"].split("/")[-1] for problem in site.problems("skipped"))
    assert skipped == [".away.json.icloud", "empty.json", "export.csv"]
    assert "export.csv" in site.build().err


def test_a_folder_without_reviews_is_a_folder_of_records(site):
    site.lines("a.txt", [record()])
    site.lines("papers.jsonl", [{"id": "2501.00001", "title": "On Moss"}])
    site.write("examples/site.toml", "")
    site.lines("examples/reviews/b.json", [record(2)])
    for _ in range(2):  # the second time, the first's output lies among the records
        assert site.build("-o", "content/out").out.startswith("1 review:")
    assert site.build().out.startswith("1 review:")
    assert "On Moss" in site.page().text


def test_a_papers_file_among_the_records_is_told_from_records(site):
    site.lines("reviews/papers.jsonl", [record()])
    assert site.build().out.startswith("1 review:")
    site.add(record()).lines("reviews/papers.jsonl", [{"id": "2501.00001", "title": "On Moss"}])
    site.build()
    assert "On Moss" in site.page().text


def test_what_no_page_can_show_is_a_warning(site):
    line = json.dumps(record(lead="LEAD", falsifier="half \ud83d, \x07 bell"))
    site.write("reviews/a.json", line.replace("LEAD", r"Take $\beta + \frac12$."))
    result = site.build_for_host()
    assert "lead: warning: JSON ate the backslash" in result.err
    assert "falsifier: warning: it holds a control character" in result.err
    assert "half \ufffd, ␇ bell" in site.page().text
    pages = (data for name, data in site.files().items() if name.endswith((".html", ".xml")))
    assert not any(byte in data for data in pages for byte in b"\x00\x07\x08\x0c")


def test_settings_and_papers_get_the_same_care(site):
    site.write(
        "site.toml", 'title\xa0= "Mine"\r\npage_size = "5"\r\nsearch = "Off"'.encode("utf-16")
    )
    papers = [{"id": "arXiv:2501.00001v1", "title": "On Moss", "authors": ["Group A", "Group B"]}]
    site.write("Papers.JSONL", json.dumps(papers, indent=1).encode("utf-8-sig"))
    site.add(record()).build()
    text = site.page().text
    assert all(words in text for words in ("Mine", "On Moss", "Group A, Group B"))


def test_a_file_of_many_lines_is_streamed(site, monkeypatch):
    from site_builder.decode import file_bytes, json_stream

    path = site.write("reviews/a.jsonl", (json.dumps({"pad": "x" * 1000}) + "\n") * 50_000)
    read, blocks = [], file_bytes.blocks
    monkeypatch.setattr(
        file_bytes, "blocks", lambda p: (read.append(len(b)) or b for b in blocks(p))
    )
    pieces = json_stream.split_file(str(path))
    next(pieces)
    assert sum(read) < path.stat().st_size / 3
    assert [piece.line for piece in pieces] == list(range(2, 50_001))
