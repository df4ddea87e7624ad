import gzip
import hashlib
import json
import re
import subprocess
import sys
from datetime import date, timedelta
from html import unescape

import duckdb
import pytest
import yaml
from markdown_it import MarkdownIt

from site_builder.pages import exports
from tests.helpers import BASE, Page, record, with_comments

ADDED = ["paper_ref", "lead", "falsifier", "keywords", "major_comments", "minor_comments"]
DAY = "2026-08-12"
NEXT_DAY = "2026-08-13T06:00:00Z"


def index(site):
    return json.loads(site.read("data/days/index.json"))


def assert_index_is_true(site):
    listed = index(site)
    files = {path.name: path.read_bytes() for path in site.out.glob("data/days/*.gz")}
    assert {f["name"]: (f["rows"], f["size"], f["sha256"]) for f in listed["files"]} == {
        name: (gzip.decompress(data).count(b"\n"), len(data), hashlib.sha256(data).hexdigest())
        for name, data in files.items()
    }
    assert listed["rows"] == len(site.day_rows())


def line_for(site, loader):
    return unescape(re.search(f">{loader}</dt><dd><pre><code>(.*?)<", site.page("data/").html)[1])


def imported(number):
    """Undated, under an id that is neither a UUID nor text to a loader."""
    origin = {"reviewer": "second", "imported_from": "a tool", "summary": "Moss, in short."}
    comments = {"major_comments": [{"comment": "The sample is small."}]}
    ids = {"id": str(number), "arxiv_id": f"tool/{number}"}
    return ids | {"verdict": "REJECT", "referee_report": comments, "review_digest": origin}


def test_a_row_has_the_summary_and_what_the_page_shows(site):
    texts = ("Is $x_i < 1$ in “Table 2”?\u2028No.", "", "Second.")
    review = with_comments(10, *texts)
    site.add(review, imported(7)).rule("2501.00010", "major-3", "mistaken")
    site.build_for_host()
    own, other = site.day_rows()
    summary = json.loads(site.read("data/reviews.jsonl").splitlines()[-1])
    assert list(own) == list(other) == [*summary, *ADDED]
    assert {name: own[name] for name in summary} == summary
    assert (own["paper_ref"], own["lead"]) == ("arXiv:2501.00010", review["lead"])
    assert own["falsifier"] == review["falsifier"]
    assert own["keywords"] == review["pith_extraction"]["keywords"]
    rulings = [(item["comment"], item["ruling"]) for item in own["major_comments"]]
    assert rulings == [(texts[0], ""), ("Second.", "mistaken")]
    minors = [{key: item[key] for key in ("section", "comment")} for item in own["minor_comments"]]
    assert minors == review["referee_report"]["minor_comments"] != []
    for item in own["major_comments"] + own["minor_comments"]:
        assert list(item) == ["section", "comment", "url", "ruling", "pages"]
    assert site.day_rows("undated") == [other]
    assert (other["paper_ref"], other["lead"]) == ("tool/7", "Moss, in short.")
    assert other["created_at"] is other["published_at"] is None


def test_a_superseded_review_stays_in_its_day_and_its_comments_keep_their_addresses(site):
    site.add(record(1)).build_for_host()
    [first] = site.day_rows()
    site.add(record(2, arxiv_id="2501.00001", created_at=NEXT_DAY)).build_for_host()
    old, new = site.day_rows()
    assert [(row["superseded"], row["leads"]) for row in (old, new)] == [
        (True, False),
        (False, True),
    ]
    for row in (first, old, new):
        for comment in row["major_comments"] + row["minor_comments"]:
            address, anchor = comment["url"].removeprefix(BASE).split("#")
            assert anchor in site.page(address).ids
            assert row["review_id"][:8] in anchor


def test_a_morning_writes_one_file_under_the_day_of_its_edition(site):
    site.add(record(1)).edition("2026-08-20T07:00Z")
    [older] = site.out.glob("data/days/*.gz")
    written = older.stat().st_mtime_ns
    site.add(record(2)).edition("2026-08-21T07:00Z")
    assert older.stat().st_mtime_ns == written
    assert [row["paper"] for row in site.day_rows("2026-08-21")] == ["2501.00002"]
    assert index(site)["files"][-1]["url"] == f"{BASE}data/days/2026-08-21.jsonl.gz"
    assert_index_is_true(site)


def test_a_redaction_a_hold_and_a_withdrawal_reach_the_rows_and_the_index(site):
    charge = "The authors fabricated the zzcharge data."
    site.add(with_comments(1, "Take zzredacted out.", charge, "Keep this."))
    site.add(
        record(2, lead="A zzheld lead."), record(3, lead="A zzgone lead.", created_at=NEXT_DAY)
    )
    site.build_for_host()
    assert f"data/days/{DAY}.jsonl.gz" in site.files_with("zzredacted")
    site.run("decide", record(1)["id"], "--redact", "referee_report.major_comments[0]")
    site.note("hold", name="hold", paper="2501.00002")
    site.note("withdrawal", name="withdrawal", paper="2501.00003")
    site.build_for_host()
    for word in ("zzredacted", "zzcharge", "zzheld", "zzgone"):
        assert site.files_with(word) == []
    [row] = site.day_rows()
    shown = site.page().text
    assert [item["comment"] in shown for item in row["major_comments"]] == [True] * 3
    assert [file["day"] for file in index(site)["files"]] == [DAY]
    assert_index_is_true(site)
    incremental = site.files()
    site.forget()
    site.build_for_host()
    assert site.files() == incremental


def test_a_full_day_continues_in_further_files(site, monkeypatch):
    monkeypatch.setattr(exports, "FILE_LIMIT", 8000)
    site.add(*map(record, range(9))).build_for_host()
    names = [file["name"].removesuffix(".jsonl.gz") for file in index(site)["files"]]
    assert names[:3] == [DAY, f"{DAY}-2", f"{DAY}-3"]
    papers = [row["paper"] for name in names for row in site.day_rows(name)]
    assert papers == [record(number)["arxiv_id"] for number in range(9)]
    assert_index_is_true(site)


@pytest.fixture
def varied(site):
    """DuckDB guesses types from the first 32 files, which here have no novelty and no ruling."""
    days = [date(2026, 1, 1) + timedelta(number) for number in range(34)]
    plain = {"novelty_score": None, "pith_extraction__keywords": []}
    site.add(
        *(record(10 * n, created_at=f"{day}T06:00:00Z", **plain) for n, day in enumerate(days))
    )
    site.add(record(1, novelty_score=7.3), imported(7)).rule("2501.00001", "major-1", "upheld")
    site.run("decide", record(1)["id"], "--redact", "lead")
    site.settings(title='The "Moss" <b>Digest</b>: [all](x)', license="CC BY 4.0").build_for_host()
    return site


def test_the_line_for_duckdb_gives_every_row_with_its_id_whole(varied, monkeypatch):
    monkeypatch.chdir(varied.out / "data")
    names = {}
    exec(line_for(varied, "DuckDB"), names)
    wanted = ["review_id", "paper", "novelty_score", *ADDED]
    loaded = names["rows"].select(*map(duckdb.ColumnExpression, wanted)).fetchall()
    rows = [tuple(row[name] for name in wanted) for row in varied.day_rows()]
    assert len(rows) == 36 and sorted(loaded) == sorted(rows)


@pytest.mark.parametrize("loader", ["pandas", "datasets"])
def test_the_other_lines_do_so_where_their_library_is_installed(request, loader, monkeypatch):
    if subprocess.run([sys.executable, "-c", f"import {loader}"], capture_output=True).returncode:
        pytest.skip(f"{loader} is not installed")
    site = request.getfixturevalue("varied")
    monkeypatch.setenv("HF_HOME", str(site.root / "hub"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    code = f"{line_for(site, loader)}; print(*rows['paper'])"
    printed = subprocess.check_output(
        [sys.executable, "-c", code], cwd=site.out / "data", text=True
    )
    assert sorted(printed.split()) == sorted(row["paper"] for row in site.day_rows())


def test_the_card_gives_the_type_of_every_field(varied):
    _, front, body = varied.read("data/days/README.md").split("---\n", 2)
    card = yaml.safe_load(front)
    assert card["configs"] == [{"config_name": "default", "data_files": "*.jsonl.gz"}]
    types = {"string": str, "int64": int, "float64": float, "bool": bool}

    def check(values, features):
        assert list(values) == [feature["name"] for feature in features]
        for value, feature in zip(values.values(), features, strict=True):
            if "list" in feature:
                for item in value:
                    check(item, feature["list"])
            elif "sequence" in feature:
                assert {type(item) for item in value} <= {types[feature["sequence"]]}
            elif value is not None:
                assert type(value) is types.get(feature["dtype"], str), feature

    for row in varied.day_rows():
        check(row, card["dataset_info"]["features"])
    text = Page(MarkdownIt().render(body)).text
    assert 'The "Moss" <b>Digest</b>: [all](x)' in text and "under CC BY 4.0" in text
    assert "corrected or removed later" in varied.page("data/").text


def test_llms_txt_needs_a_base_url_and_leads_to_files_that_exist(site):
    site.add(record()).build()
    assert "llms.txt" not in site.files()
    site.build_for_host()
    text = site.read("llms.txt")
    assert re.match(r"# Review Digest\n\n> .*Every verdict is a machine’s", text)
    links = re.findall(rf"^- \[.*\]\({BASE}(.*)\): ", text, re.MULTILINE)
    assert "data/days/index.json" in links
    assert all((site.out / link).exists() for link in links)


def test_an_editors_own_llms_txt_stays(site):
    site.out.mkdir()
    (site.out / "llms.txt").write_text("Ours.")
    site.add(record()).build_for_host()
    assert site.read("llms.txt") == "Ours."


def test_zotero_is_told_the_reviewer_and_the_date_and_nothing_of_the_paper(site):
    site.lines("papers.jsonl", [{"id": "2501.00001", "title": "On Moss", "authors": "A. Fern"}])
    site.add(record(review_digest={"reviewer": 'Moss, "large"'}), imported(7)).build_for_host()
    head = site.page().html.partition("</head>")[0]
    tags = re.findall(r'<meta (?:name|property)="(.*?)".* content="(.*)">', head)
    tags = {name: unescape(value) for name, value in tags}
    assert tags["so:author"] == 'Moss "large", machine reviewer'
    assert tags["so:datePublished"] == DAY
    assert tags["og:title"].startswith("On Moss (machine review")
    assert not [name for name in tags if re.match("citation_|dc|prism", name, re.IGNORECASE)]
    assert "so:datePublished" not in site.page("papers/tool/7/").html
