import json
import time

import pytest

from site_builder.content import arxiv
from site_builder.editing.papers_file import LineOrigin, PapersFile
from site_builder.editing.writer import writing
from tests.arxiv_server import socks_proxy, stand_in
from tests.conftest import serving
from tests.helpers import record


@pytest.fixture
def api(site, monkeypatch, waits):
    server = stand_in()
    server.waits = waits
    monkeypatch.setattr(arxiv, "BATCH", 12)
    with serving(server) as origin:
        server.fetch = lambda *args: site.run("papers", "fetch", "--api-url", origin, *args)
        yield server


def lines(site):
    return (site.content / "papers.jsonl").read_text(encoding="utf-8").splitlines()


def test_it_fetches_what_is_missing_in_batches_at_arxivs_rate(site, api):
    site.add(*map(record, range(1, 27)), record(99, arxiv_id="mdpi/x"))
    site.lines("papers.jsonl", [{"id": "2501.00026", "title": "Mine"}])
    result = api.fetch()
    assert [len(ids) for ids in api.asked] == [12, 12, 1]
    assert api.waits == [0, 3, 3]
    assert "24 of 25" in result.err
    assert api.fetch().out == "Nothing to fetch.\n"
    site.build()
    text = site.page().text
    assert "Title of 2501.00001: A -fold & Schrödinger view" in text
    assert all(words in text for words in ("Group Müller, Group B", "What we did.", "version 3"))
    assert sorted(path.name for path in (site.out / "categories").glob("*/")) == [
        "cs.lg",
        "stat.ml",
    ]


def test_the_editors_lines_survive_a_refresh(site, api):
    own = ["// mine", '{ "id": "2501.00001",  "title": "My title", "shelf": 3 }']
    site.add(record(1), record(2), record(3)).write("papers.jsonl", "\n".join(own))
    api.fetch()
    site.write("papers.jsonl", "\n".join(lines(site)).replace("Title of 2501.00002", "Mended"))
    api.title = "Newer"
    for _ in range(2):
        assert api.fetch("--refresh").status == 0
    assert set(own) <= set(lines(site))
    assert len(lines(site)) == 6
    assert "title" not in site.build().err
    assert "My title" in site.page().text
    assert "What we did." in site.page().text
    assert "Mended" in site.page("papers/2501.00002/").text
    assert "Newer of" in site.page("papers/2501.00003/").text


def test_an_indented_array_keeps_its_papers(site, api):
    own = {"id": "2501.00001", "title": "Mine"}
    site.add(record(1), record(2)).write(
        "papers.jsonl", json.dumps([own], indent=2).encode("utf-16")
    )
    api.fetch()
    assert json.loads(lines(site)[0]) == own
    assert len(lines(site)) == 2


def test_unknown_and_malformed_ids_are_named_and_cost_no_other(site, api):
    api.unknown, api.malformed = ["2501.00002"], ["2501.00004"]
    site.add(*map(record, range(1, 6)))
    result = api.fetch()
    assert result.status == 0
    assert "does not know 2501.00002" in result.err
    assert "does not know 2501.00004" in result.err
    assert len(lines(site)) == 3


def test_it_backs_off_and_retries(site, api):
    api.script += [406, 429, "html", "empty"]
    site.add(record())
    assert api.fetch().status == 0
    assert api.waits == [0, 6, 40, 24, 3]
    assert len(lines(site)) == 1


def test_an_outage_keeps_what_was_fetched(site, api):
    api.script += [None, 503, 503, 503, 503]
    site.add(*map(record, range(20)))
    result = api.fetch()
    assert (result.status, len(lines(site))) == (1, 12)
    assert "it answered 503" in result.err
    api.fetch()
    assert (len(api.asked[-1]), len(lines(site))) == (8, 20)


def test_offline_it_fails_at_once(site, api):
    with serving(stand_in()) as closed:
        pass
    result = site.add(record()).run("papers", "fetch", "--api-url", closed)
    assert result.status == 1
    assert "cannot be reached" in result.err
    assert api.waits == [0]


def test_a_damaged_file_is_left_alone(site, api):
    site.add(record()).write("papers.jsonl", '{"id": ')
    assert api.fetch().status == 1
    assert (lines(site), api.asked) == (['{"id": '], [])


def test_an_interrupted_refresh_resumes_and_the_next_starts_over(site, api):
    site.add(*map(record, range(10, 30)))
    api.fetch()
    api.title, api.script = "Newer", [None, 404]
    assert api.fetch("--refresh").status == 1
    api.asked.clear()
    site.add(record(1))
    assert "stopped after 12 papers" in api.fetch("--refresh").err
    assert api.asked == [[f"2501.{number:05}" for number in (1, *range(22, 30))]]
    assert all("Newer of" in line for line in lines(site))
    assert api.fetch("--refresh").out.startswith("Fetched 21 of 21")


def test_a_refresh_that_stopped_long_ago_starts_over(site, api, monkeypatch):
    site.add(*map(record, range(20)))
    api.script += [None, 404]
    assert api.fetch("--refresh").status == 1
    later = time.time() + 8 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert api.fetch("--refresh").out.startswith("Fetched 20 of 20")


def test_it_works_behind_a_socks_proxy(site, api, monkeypatch):
    behind = stand_in()
    with serving(socks_proxy(behind)) as proxy:
        monkeypatch.setenv("ALL_PROXY", proxy.replace("http", "socks5"))
        site.add(record())
        assert api.fetch().status == 0
    assert (behind.asked, api.asked, len(lines(site))) == ([["2501.00001"]], [], 1)


@pytest.mark.parametrize(
    ("scheme", "greeting", "words"),
    [
        ("socks4://me:secret@", b"", "SOCKS 4 is not supported"),
        ("socks5://", b"HTTP/1.1 400\r\n", "the proxy did not pass the request on"),
        ("socks5://", b"\x05\xff", "the proxy did not pass the request on"),
    ],
)
def test_a_proxy_that_will_not_do_is_named(site, api, monkeypatch, scheme, greeting, words):
    with serving(socks_proxy(stand_in(), greeting)) as proxy:
        monkeypatch.setenv("ALL_PROXY", proxy.replace("http://", scheme))
        site.add(record())
        result = api.fetch()
    assert result.status == 1
    assert words in result.err
    assert "secret" not in result.err


def test_it_never_writes_among_the_records(site, api):
    copied = site.lines("reviews/papers.jsonl", [{"id": "2501.00001", "title": "Copied"}])
    before = copied.read_bytes()
    site.add(record(1), record(2))
    api.fetch()
    assert (api.asked, len(lines(site)), copied.read_bytes()) == ([["2501.00002"]], 1, before)


def test_the_colon_after_a_collaboration_is_no_author(site, api):
    api.authors = ("MOSS Collaboration", " :", "Group A", "Group B")
    site.add(record())
    api.fetch()
    assert json.loads(lines(site)[0])["authors"] == "MOSS Collaboration: Group A, Group B"


def test_it_asks_only_for_what_a_rule_may_need(site, api):
    site.write("site.toml", '[[select]]\ncategories = ["cs.LG"]\nverdicts = ["REJECT"]\n')
    site.add(record(1, verdict="REJECT"), record(2, verdict="ACCEPT"), record(3, verdict="REJECT"))
    site.lines("papers.jsonl", [{"id": "2501.00003", "title": "Mine, without a category"}])
    assert api.fetch().status == 0
    assert api.asked == [["2501.00001", "2501.00003"]]
    assert api.fetch().out == "Nothing to fetch.\n"
    site.build()
    assert "Mine, without" in site.page("papers/2501.00003/").text


def test_a_paper_that_an_import_named_is_completed(site, api):
    site.add(record())
    with writing(str(site.content)) as writer:
        PapersFile(str(site.content)).add(
            writer, {"2501.00001": {"title": "Imported"}}, LineOrigin.IMPORT
        )
    api.fetch()
    assert api.fetch().out == "Nothing to fetch.\n"
    site.build()
    assert "What we did." in site.page().text
