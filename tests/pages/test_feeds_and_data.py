import csv
import json
import re
from xml.etree import ElementTree

import bibtexparser
import feedparser
import pytest
from markdown_it import MarkdownIt
from pylatexenc.latex2text import LatexNodes2Text

from site_builder.commands.build import host_limits
from site_builder.pages import exports, feeds, sitemap
from tests.helpers import BASE, Page, broken_links, record

NASTY = "=1+1 Q&A: 100% {x} </script>"


def feed(site, path="feed.xml"):
    parsed = feedparser.parse((site.out / path).read_bytes())
    assert not parsed.bozo
    assert parsed.version == "atom10"
    return parsed


def bibtex_of(page):
    library = bibtexparser.parse_string(re.search(r"(?s)@misc.*?\n}", page.text)[0])
    assert not library.failed_blocks
    [entry] = library.entries
    return entry


def spreadsheet(site, name="reviews.csv"):
    with (site.out / "data" / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_every_feed_parses_and_is_discoverable(site):
    site.use_examples().publish()
    feeds = [name for name in site.files() if name.endswith("feed.xml")]
    assert {"feed.xml", "issues/feed.xml", "categories/cs.lg/feed.xml"} <= set(feeds)
    for name in feeds:
        assert feed(site, name).entries
        html = site.page(name.removesuffix("feed.xml")).html
        assert re.search(rf'rel="alternate"[^>]*href="[./]*{name}"', html)
    for path in (site.out / "papers" / "example").glob("*/index.html"):
        assert bibtex_of(Page(path.read_text(encoding="utf-8")))["title"]


def test_an_entry_keeps_its_id_and_date_until_a_correction_updates_it(site, monkeypatch):
    monkeypatch.setattr(feeds, "FEED_LENGTH", 2)
    site.add(record(1)).publish()
    [first] = feed(site).entries
    assert first.id == f"urn:uuid:{record(1)['id']}"
    assert record()["falsifier"] in first.content[0].value
    site.build("--base-url", "https://moved.example/")
    assert [(e.id, e.updated) for e in feed(site).entries] == [(first.id, first.updated)]
    site.add(record(2), record(3)).note("correction", "It was wrong.", date="2026-08-12")
    site.note("correction", "Twice.", name="second", date="2026-08-13")
    site.publish()
    corrected = feed(site).entries[0]
    assert (corrected.id, corrected.published) == (first.id, first.published)
    assert corrected.updated > first.updated
    assert "It was wrong." in corrected.content[0].value


def test_nasty_text_stays_text_in_every_format(site):
    changes = {"pith_extraction__feed_headline": NASTY, "pith_extraction__keywords": [NASTY]}
    site.lines("papers.jsonl", [{"id": "2501.00001", "title": NASTY, "authors": "A } and B"}])
    site.markdown("issues/2026-W33.md", title=NASTY, picks=["2501.00001"])
    site.settings(topic_min_papers=1, title=NASTY).add(record(**changes)).publish()
    assert site.files_with(NASTY) != []
    assert [
        name for name in site.files_with("{x} </script>") if name.endswith(("html", "xml"))
    ] == []
    page = site.page()
    assert page.text.count(NASTY) == 4
    data = json.loads(re.search(r'ld\+json">(.*?)</script>', page.html)[1])
    assert (data["@type"], data["itemReviewed"]["name"]) == ("Review", NASTY)
    assert "reviewRating" not in data
    assert feed(site).entries[0].title.startswith(NASTY)
    assert NASTY in Page(feed(site, "issues/feed.xml").entries[0].content[0].value).text
    assert json.loads(site.read("data/reviews.jsonl"))["headline"] == NASTY
    [row] = spreadsheet(site)
    assert (row["headline"], row["paper"]) == (f"'{NASTY}", "arXiv:2501.00001")
    letter = Page(MarkdownIt().render(site.read("issues/2026-w33/newsletter/issue.md")))
    assert letter.text.count(NASTY) == 4
    title = bibtex_of(page)["title"].replace(r"\textbraceleft{}", r"\{")
    assert LatexNodes2Text().latex_to_text(title.replace(r"\textbraceright{}", r"\}")) == NASTY
    assert broken_links(site.out) == []


def test_bibtex_keeps_maths_and_tells_names_apart(site):
    names = [["van der Group", "A.", "Jr"], ["Research and Co", "", ""]]
    line = {"id": "hep-th/9901001", "title": r"On $\alpha_s$ & more", "authors_parsed": names}
    site.lines("papers.jsonl", [line])
    site.add(record(arxiv_id="hep-th/9901001")).build()
    entry = bibtex_of(site.page("papers/hep-th/9901001/"))
    assert entry["title"] == r"{On $\alpha_s$ \& more}"
    assert entry["author"] == "van der Group, Jr, A. and {Research and Co}"
    assert entry["year"] == "1999"


def test_the_sitemap_lists_real_pages_and_splits_at_the_limit(site, monkeypatch):
    def locations(name):
        return [e.text for e in ElementTree.parse(site.out / name).iterfind(".//{*}loc")]

    site.use_examples().publish()
    whole = locations("sitemap.xml")
    assert f"{BASE}papers/example/dust-ring/" in whole
    assert all((site.out / url.removeprefix(BASE) / "index.html").exists() for url in whole)
    assert f"Sitemap: {BASE}sitemap.xml" in site.read("robots.txt")
    monkeypatch.setattr(sitemap, "SITEMAP_LENGTH", 10)
    site.publish("--clean")
    parts = [locations(url.removeprefix(BASE)) for url in locations("sitemap.xml")]
    assert max(map(len, parts)) == 10
    assert [url for part in parts for url in part] == whole


def test_exports_split_at_a_hosts_file_limit(site, monkeypatch):
    monkeypatch.setattr(exports, "FILE_LIMIT", 2000)
    site.add(*map(record, range(12))).publish()
    parts = list((site.out / "data").glob("reviews*"))
    assert max(path.stat().st_size for path in parts) <= 2000
    assert sum(len(spreadsheet(site, p.name)) for p in parts if p.suffix == ".csv") == 12
    assert sum(len(p.read_text().splitlines()) for p in parts if p.suffix == ".jsonl") == 12
    assert all(path.name in site.page("data/").text for path in parts)


@pytest.mark.parametrize(
    ("sizes", "words"),
    [
        (dict.fromkeys(map(str, range(18_500)), 1), "18,500 files (Cloudflare"),
        (dict.fromkeys(map(str, range(95)), 10**7), "950 MB (GitHub"),
        ({f"papers/{n}/index.html": 1 for n in range(50_000)}, "(Netlify"),
    ],
)
def test_nearing_a_hosts_limit_takes_one_line(sizes, words):
    [line] = host_limits(sizes).splitlines()
    assert words in line


def test_a_build_warns_of_a_file_too_large_for_a_host(site):
    assert "limit" not in site.add(record()).build().err
    site.write("theme/static/film.mp4", bytes(26 * 2**20))
    assert "a file of 26 MiB" in site.build().err
