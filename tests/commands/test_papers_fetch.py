import json
from types import SimpleNamespace

import pytest

from site_builder.content import arxiv
from tests.arxiv_server import stand_in
from tests.conftest import serving
from tests.helpers import record


@pytest.fixture
def api(site, monkeypatch):
    """The stand-in. Its `waits` are the pauses between requests, which take no real time."""
    server = stand_in()
    server.waits = []
    clock = SimpleNamespace(sleep=server.waits.append, monotonic=lambda: 0)
    monkeypatch.setattr(arxiv, "time", clock)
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
    api.script += [503, 429, "html", "empty"]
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
