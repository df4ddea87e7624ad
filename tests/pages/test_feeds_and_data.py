import csv
import json
import random
import re
import uuid
from collections import Counter
from datetime import datetime, timedelta
from xml.etree import ElementTree

import bibtexparser
import feedparser
import pytest
from markdown_it import MarkdownIt
from pylatexenc.latex2text import LatexNodes2Text

from site_builder.build.run import host_limits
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
    site.use_examples().build_for_host()
    feeds = [name for name in site.files() if name.endswith("feed.xml")]
    assert {"feed.xml", "issues/feed.xml", "categories/cs.lg/feed.xml"} <= set(feeds)
    for name in feeds:
        address = name.removesuffix("feed.xml")
        assert [link.href for link in feed(site, name).feed.links] == [BASE + name, BASE + address]
        html = site.page(address).html
        assert re.search(rf'rel="alternate"[^>]*href="[./]*{name}"', html)
    for path in (site.out / "papers" / "example").glob("*/index.html"):
        assert bibtex_of(Page(path.read_text(encoding="utf-8"))).key.endswith(path.parent.name)


def test_an_entry_keeps_its_id_and_date_until_a_correction_updates_it(site, monkeypatch):
    monkeypatch.setattr(feeds, "FEED_LENGTH", 2)
    site.add(record(1)).build_for_host()
    [first] = feed(site).entries
    assert first.id == f"urn:uuid:{record(1)['id']}"
    assert record()["falsifier"] in first.content[0].value
    site.build("--base-url", "https://moved.example/")
    assert [(e.id, e.updated) for e in feed(site).entries] == [(first.id, first.updated)]
    site.add(record(2), record(3)).note("correction", "It was wrong.", date="2026-08-12")
    site.note("correction", "Twice.", name="second", date="2026-08-13")
    site.build_for_host()
    corrected = feed(site).entries[0]
    assert (corrected.id, corrected.published) == (first.id, first.published)
    assert corrected.updated > first.updated
    assert "It was wrong." in corrected.content[0].value


def numbers(parsed):
    return [int(re.search(r"Claim number (\d+)", entry.title)[1]) for entry in parsed.entries]


def brief(number, created, **changes):
    return {
        "id": f"review-{number}",
        "arxiv_id": f"2501.{number:05}",
        "created_at": str(created),
        "verdict": "ACCEPT",
        "pith_extraction": {"feed_headline": f"Claim number {number}", "keywords": ["moss"]},
    } | changes


def test_a_daily_poll_sees_every_review_exactly_once(site, is_long):
    rng, seen, written = random.Random(14), Counter(), 0
    known = {"feed.xml": set(), "topics/moss/feed.xml": set()}
    site.settings(search="off", topic_feed_min_papers=2)
    for day in range(30 if is_long else 14):
        count = {0: 60, 9: 300, 10: 300, 12: 0}.get(day, rng.choice([1, 4, 55]))
        batch = []
        for number in range(written, written := written + count):
            created = datetime(2026, 8, 1) + timedelta(days=day, seconds=rng.randrange(86_400))
            # Some supersede a review before anyone has polled, and some are another reviewer's.
            paper = number - (number % 7 == 6) - (number % 11 == 10)
            origin = {"reviewer": "second" if number % 11 == 10 else ""}
            batch.append(brief(number, created, arxiv_id=f"2501.{paper:05}", review_digest=origin))
        if batch:
            site.lines(f"reviews/{day}.jsonl", batch)
        if day == 9:  # dated by hand, and so days ahead of the reviews
            site.note("correction", paper="2501.00002", date="2026-08-28")
        site.build_for_host()
        for path, ids in known.items():
            parsed = feed(site, path)
            pairs = zip(numbers(parsed), parsed.entries, strict=True)
            seen.update([(path, number) for number, entry in pairs if entry.id not in ids])
            ids.update(entry.id for entry in parsed.entries)
    assert seen == {(path, number): 1 for path in known for number in range(written)}


@pytest.mark.parametrize(("hours_apart", "length"), [(5, 50), (0.5, 97), (0.01, 100)])
def test_a_feed_holds_the_newest_and_the_last_two_days_up_to_a_limit(
    site, monkeypatch, hours_apart, length
):
    monkeypatch.setattr(feeds, "LONGEST_FEED", 100)
    times = (datetime(2026, 8, 1) + timedelta(hours=n * hours_apart) for n in range(120))
    site.lines("reviews/a.jsonl", [brief(n, time) for n, time in enumerate(times)])
    site.build_for_host()
    assert numbers(feed(site)) == list(range(119, 119 - length, -1))


def test_large_topics_and_contested_reviews_have_feeds_that_their_lists_announce(site):
    site.settings(topic_feed_min_papers=3).add(
        record(1, pith_extraction__keywords=["moss", "fern"]),
        record(2, pith_extraction__keywords=["moss", "fern"]),
        record(3, pith_extraction__keywords=["moss"], verdict="ACCEPT"),
    ).build_for_host()
    expected = {"topics/moss/": [3, 2, 1], "contested/": [3], "verdicts/reject/": [2, 1]}
    for address, held in expected.items():
        assert numbers(feed(site, f"{address}feed.xml")) == held
        head, body = site.page(address).html.split("</head>")
        assert re.search(rf'rel="alternate"[^>]*href="[./]*{address}feed.xml"', head)
        assert re.search(rf'href="[./]*{address}feed.xml">Feed<', body)
    assert site.files_with("topics/fern/feed.xml") == []
    assert "topics/fern/feed.xml" not in site.files()


def test_a_redaction_without_a_body_updates_its_entry(site):
    site.add(record()).build_for_host()
    [before] = feed(site).entries
    site.note("note", "", review=record()["id"][:8], redact=["falsifier"])
    site.build_for_host()
    [after] = feed(site).entries
    assert (after.id, after.updated > before.updated) == (before.id, True)
    assert record()["falsifier"] not in after.content[0].value


def test_the_id_setting_tells_two_sites_apart_and_leaves_the_reviews_ids(site):
    def ids(**settings):
        site.settings(**settings).add(record()).build_for_host()
        return feed(site).feed.id, feed(site).entries[0].id

    review = f"urn:uuid:{record()['id']}"
    released = uuid.uuid5(uuid.NAMESPACE_OID, "Review Digest feed.xml").urn
    assert ids() == (released, review)
    one, other, renamed = ids(id="a"), ids(id="b"), ids(id="a", title="New")
    assert len({released, one[0], other[0]}) == 3
    assert renamed == one == (one[0], review)


def test_the_exports_have_each_reviewers_newest_review_and_new_columns_at_the_end(site):
    other = {"arxiv_id": "2501.00001", "review_digest": {"reviewer": "second"}}
    site.lines("papers.jsonl", [{"id": "2501.00001", "decision": "Accept (Poster)"}])
    site.add(record(1), record(2, **other), record(3, **other), record(4)).build_for_host()
    rows = [json.loads(line) for line in site.read("data/reviews.jsonl").splitlines()]
    last = ["url", "reviewer", "score", "verdict_derived", "leads", "outcome", "published_at"]
    assert list(rows[0])[17:] == [*last, "set_aside", "superseded"]
    assert [(r["headline"][-1], r["reviewer"], r["leads"], r["outcome"]) for r in rows] == [
        ("1", "", True, "accepted"),
        ("3", "second", False, "accepted"),
        ("4", "", True, "unknown"),
    ]
    assert [row["review_id"] for row in spreadsheet(site)] == [row["review_id"] for row in rows]
    assert "reviewer’s newest machine review of a paper, oldest first: 3" in site.page("data/").text


def test_the_exports_follow_an_edit_a_new_title_and_a_move(site):
    site.add(record(1), record(2), record(3)).build_for_host()
    site.add(record(1, verdict="ACCEPT"))
    site.lines("papers.jsonl", [{"id": "2501.00002", "title": "On Moss"}])
    site.build_for_host()
    edited = [(row["verdict"], row["title"]) for row in spreadsheet(site)]
    assert edited == [("ACCEPT", ""), ("REJECT", "On Moss"), ("REJECT", "")]
    site.build("--base-url", "https://moved.example/")
    assert site.files_with(BASE) == []


def test_nasty_text_stays_text_in_every_format(site):
    changes = {"pith_extraction__feed_headline": NASTY, "pith_extraction__keywords": [NASTY]}
    site.lines("papers.jsonl", [{"id": "2501.00001", "title": NASTY, "authors": "A } and B"}])
    site.markdown("issues/2026-W33.md", title=NASTY, picks=["2501.00001"])
    site.settings(topic_min_papers=1, title=NASTY).add(record(**changes)).build_for_host()
    assert [
        name for name in site.files_with("{x} </script>") if name.endswith(("html", "xml"))
    ] == []
    page = site.page()
    assert Page(re.search(r"<h1.*</h1>", page.html)[0]).text == NASTY
    assert Page(re.search(r"<cite>.*?</cite>", page.html)[0]).text == NASTY
    data = json.loads(re.search(r'ld\+json">(.*?)</script>', page.html)[1])
    assert (data["@type"], data["itemReviewed"]["name"]) == ("Review", NASTY)
    assert "reviewRating" not in data
    assert feed(site).entries[0].title.startswith(NASTY)
    assert NASTY in Page(feed(site, "issues/feed.xml").entries[0].content[0].value).text
    assert json.loads(site.read("data/reviews.jsonl"))["headline"] == NASTY
    [row] = spreadsheet(site)
    assert (row["headline"], row["paper"]) == (f"'{NASTY}", "arXiv:2501.00001")
    letter = Page(MarkdownIt().render(site.read("issues/2026-w33/newsletter/issue.md")))
    assert letter.text.count(NASTY) == 5
    title = bibtex_of(page)["title"].replace(r"\textbraceleft{}", r"\{")
    assert LatexNodes2Text().latex_to_text(title.replace(r"\textbraceright{}", r"\}")) == NASTY
    assert broken_links(site.out) == []


def test_bibtex_keeps_maths_and_tells_names_apart(site):
    names = [["van der Moos", "A.", "Jr"], ["Research and Co", "", ""]]
    line = {"id": "hep-th/9901001", "title": r"On $\alpha_s$ & more", "authors_parsed": names}
    site.lines("papers.jsonl", [line])
    site.add(record(arxiv_id="hep-th/9901001")).build()
    entry = bibtex_of(site.page("papers/hep-th/9901001/"))
    assert entry["title"] == r"{On $\alpha_s$ \& more}"
    assert entry["author"] == "van der Moos, Jr, A. and {Research and Co}"
    assert entry["year"] == "1999"


def test_the_sitemap_lists_real_pages_and_splits_at_the_limit(site, monkeypatch):
    def locations(name):
        return [e.text for e in ElementTree.parse(site.out / name).iterfind(".//{*}loc")]

    site.use_examples().build_for_host()
    whole = locations("sitemap.xml")
    assert f"{BASE}papers/example/dust-ring/" in whole
    assert all((site.out / url.removeprefix(BASE) / "index.html").exists() for url in whole)
    assert f"Sitemap: {BASE}sitemap.xml" in site.read("robots.txt")
    monkeypatch.setattr(sitemap, "SITEMAP_LENGTH", 10)
    site.build_for_host("--clean")
    parts = [locations(url.removeprefix(BASE)) for url in locations("sitemap.xml")]
    assert max(map(len, parts)) == 10
    assert [url for part in parts for url in part] == whole


def test_exports_split_at_a_hosts_file_limit(site, monkeypatch):
    monkeypatch.setattr(exports, "FILE_LIMIT", 2000)
    site.add(*map(record, range(12))).build_for_host()
    parts = list((site.out / "data").glob("reviews*"))
    assert max(path.stat().st_size for path in parts) <= 2000
    assert sum(len(spreadsheet(site, p.name)) for p in parts if p.suffix == ".csv") == 12
    assert sum(len(p.read_text().splitlines()) for p in parts if p.suffix == ".jsonl") == 12
    assert all(path.name in site.page("data/").text for path in parts)
    full = site.read("data/reviews.jsonl"), site.read("data/reviews.csv")
    site.add(record(13)).build_for_host()
    assert (site.read("data/reviews.jsonl"), site.read("data/reviews.csv")) == full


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
