import gzip
import json
import sys

import pytest

from tests.helpers import record

GOOD = json.dumps(record(2))


def spoiled(**changes):
    return json.dumps(record(**changes)).encode()


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (spoiled(arxiv_id=2501.1), "arxiv_id: the id arrived as a number"),
        (spoiled(arxiv_id="../.."), 'arxiv_id: "../.." is not an id'),
        (spoiled(arxiv_id="2501.00001v3"), "paper_version: it is 1, but arxiv_id ends in v3"),
        (spoiled(verdict=" "), "verdict: missing"),
        (spoiled(created_at="01/02/2026"), "created_at: expected a date, year first"),
        (spoiled(created_at="0001-01-01T00:00:00+05:00"), "created_at: "),
        (spoiled(novelty_score="6,5"), 'novelty_score: expected a number, found "6,5"'),
        (
            spoiled(referee_report__major_comments=[{}, {"comment": [1]}]),
            "major_comments[1].comment",
        ),
        (spoiled(desk_editor="a letter"), "desk_editor: expected an object, found text"),
        (b'{"verdict": "ACCEPT", ' + spoiled()[1:], "verdict: the key is there twice"),
        ('{"arxiv_id": "a/b",\n"verdict": "é"}'.encode("cp1252"), ":2: byte 0xE9 is not UTF-8"),
        (b'{"arxiv_id": "a/b",\n"lead": "\\alpha"}', "write each backslash twice"),
        (spoiled()[:500], "cut short"),
        (b"[" + spoiled(), "the array is never closed"),
        (gzip.compress(spoiled())[:200], "gzip data is damaged"),
        (b"Dear editor", "this is not a record"),
        (b'{"a":' * 65 + b"1" + b"}" * 65, "deeper than 64 levels"),
        (b'{"a": ' + b"9" * 5000 + b"}", "thousands of digits"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_record_names_its_file_and_cause_and_changes_nothing(site, data, words):
    site.write("reviews/good.json", GOOD)
    site.write("reviews/bad.json", data)
    result = site.build(status=1)
    [line] = [line for line in result.err.splitlines() if "warning" not in line]
    assert line.startswith("content/reviews/bad.json")
    assert words in line
    assert not site.out.exists()


def test_one_run_reports_all_and_keep_going_builds_the_rest(site):
    site.add(record(3)).build()
    before = site.files()
    lines = [GOOD[:90], GOOD, spoiled(verdict=None, novelty_score=[]).decode()]
    site.write("reviews/a.jsonl", "\n".join(lines))
    errors = [(p["line"], p["field"]) for p in site.problems() if p["severity"] == "error"]
    assert errors == [(1, None), (3, "novelty_score"), (3, "verdict")]
    assert "a.jsonl:3 (record 3): verdict" in site.build(status=1).err
    assert site.files() == before
    for _ in range(2):
        assert "a.jsonl:1" in site.build("--keep-going", status=3).err
    assert "Claim number 2" in site.page("papers/").text


def test_thousands_of_problems_are_grouped(site):
    site.lines("reviews/a.jsonl", ({"arxiv_id": f"a/{n}"} for n in range(2000)))
    lines = site.build(status=1).err.splitlines()
    assert len(lines) < 60
    assert any("1,950 more like this" in line for line in lines)
    assert len(site.problems("identity")) == 2000


def test_two_different_records_with_one_id_name_both_files(site):
    site.write("reviews/a.json", spoiled())
    site.write("reviews/b.json", spoiled(lead="Other words."))
    [line] = [line for line in site.build(status=1).err.splitlines() if "also the id" in line]
    assert "a.json" in line
    assert "b.json" in line


def test_no_records_is_an_error_and_the_site_stays(site):
    path = site.write("reviews/a.json", GOOD)
    site.build()
    before = site.files()
    path.unlink()
    assert "found no record" in site.build("--keep-going", status=1).err
    assert site.files() == before


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('\nbase-url = "x"', 'site.toml:2: "base-url": unknown key; did you mean "base_url"?'),
        ('charges = "withold"', 'did you mean "withhold"?'),
        ('base_url = "example.org"', "write the whole address"),
        ("page_size = 0", "from 1 up"),
        ('contact = "javascript:x"', "write an e-mail address"),
        ("title = “Mine”", "site.toml:1: not valid TOML"),
    ],
)
def test_a_bad_setting_always_stops_the_build(site, text, words):
    site.write("site.toml", text)
    assert words in site.add(record()).build("--keep-going", status=1).err


@pytest.mark.parametrize(
    "args",
    [(), ("build", "--jobs", "0"), ("build", "--base-url", "x"), ("issue", "new", "2025-W53")],
)
def test_a_wrong_call_exits_with_2(site, args):
    assert site.run(*args).status == 2


def test_a_missing_folder_is_named(site):
    assert site.run("build", "nowhere").err.startswith("nowhere: there is no such folder")
    assert list(site.root.iterdir()) == []


def test_check_writes_nothing_and_strict_fails_on_warnings(site):
    site.add(record(lead=r"$\nosuch$"))
    before = list(site.root.rglob("*"))
    assert site.run("check").status == 0
    result = site.run("check", "--strict")
    assert result.status == 1
    assert r'lead: warning: the formula "$\nosuch$"' in result.err
    assert "2501.00001 has no title" in result.err
    assert list(site.root.rglob("*")) == before


def capped(site, *args):
    """Runs the command with 1 GB of memory and a minute of processor time."""
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    process = site.start("build", "--jobs", "1", *args, preexec_fn=cap)
    return process.communicate()[1], process.returncode


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")
@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: spoiled(lead="x" * 6_000_000), "larger than 5 MB"),
        (lambda: b"[" * 5_000_000, "deeper than 64"),
        (lambda: b'{"a":' * 1_000_000, "deeper than 64"),
        (lambda: gzip.compress(b" " * 10**7) * 500, "expands to more than"),
        (lambda: gzip.compress(b'{"a": "') + gzip.compress(b"x" * 10**7) * 500, "larger than 5 MB"),
    ],
)
def test_past_a_limit_the_refusal_is_cheap(site, make, words):
    site.write("reviews/a.json", make())
    errors, status = capped(site)
    assert status == 1
    assert words in errors


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")
@pytest.mark.parametrize("piece", ["$", "[", "*", "\\(", "`", "$a ", "reviewer ", "a- "])
def test_a_megabyte_of_one_sign_builds(site, piece):
    text = piece * (1_000_000 // len(piece))
    works = [{"cited_title": text[:100_000]}]
    site.add(record(falsifier=text, supporting_citations=works))
    assert capped(site)[1] == 0
    assert len(site.read("papers/2501.00001/index.html")) > 900_000
