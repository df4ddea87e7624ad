import re

import pytest

from tests.helpers import broken_links, record


def claims(page):
    return [int(number) for number in re.findall(r"Claim number (\d+)", page.text)]


def papers(page):
    return [int(number) for number in re.findall(r"arXiv:2501\.(\d+)", page.text)]


def test_pages_count_from_the_oldest_and_the_newest_is_never_nearly_empty(site):
    site.settings(page_size=3).add(
        record(99, created_at=None), *map(record, range(1, 10))
    ).build_for_host()
    assert claims(site.page("papers/")) == [9, 8, 7, 6]
    assert claims(site.page("papers/page/2/")) == [5, 4, 3]
    assert claims(site.page("papers/page/1/")) == [2, 1, 99]
    assert broken_links(site.out) == []


def test_a_headline_always_has_its_verdict_objection_and_title(site):
    site.lines("papers.jsonl", [{"id": "2501.00001", "title": "On Moss", "categories": "cs.CV"}])
    changes = {"desk_editor__headline": None, "skeptic_critique__headline": "A flaw."}
    site.settings(topic_min_papers=1, topic_feed_min_papers=1)
    site.add(record(pith_extraction__keywords=["moss"], **changes))
    site.markdown("issues/2026-W33.md", picks=["2501.00001"])
    site.build_for_host()
    holders = site.files_with("Claim number 1")
    lists = ["papers/", "verdicts/reject/", "categories/cs.cv/", "topics/moss/"]
    pages = [*lists, "", "falsifiers/", "issues/2026-w33/", "papers/2501.00001/"]
    feeds = ["", "issues/", *lists[1:]]
    assert set(holders) == {
        *(f"{address}index.html" for address in pages),
        *(f"{address}feed.xml" for address in feeds),
        *(f"issues/2026-w33/newsletter/{name}" for name in ("issue.md", "email.html")),
        *("data/reviews.csv", "data/reviews.jsonl", "search/0/results0.js"),
        "data/days/2026-08-12.jsonl.gz",
    }
    for words in ("A flaw.", "On Moss", "reject", "machine"):
        assert set(holders) <= set(site.files_with(words))


def test_a_week_is_an_iso_week_in_utc(site):
    site.add(record(1, created_at="2027-01-01"), record(2, created_at="2026-08-10T01:00+02:00"))
    site.build()
    assert papers(site.page("issues/2026-w53/")) == [1]
    assert papers(site.page("issues/2026-w32/")) == [2]
    assert "28 December 2026 to 3 January 2027" in site.page("issues/").text


def test_spellings_of_a_topic_merge_and_distinct_topics_never(site):
    first = ["Self-Attention", "Schrödinger’s cat", "C++", "C", "A*", "量子", "rare one"]
    second = ["self attention", "schrodinger's Cat", "C#", "C++", "A", "光子"]
    site.add(
        record(1, pith_extraction__keywords=first), record(2, pith_extraction__keywords=second)
    )
    site.build_for_host()
    topics = sorted(path.name.partition("~")[0] for path in (site.out / "topics").glob("*/"))
    assert topics == ["c", "schrodingers-cat", "self-attention"]
    assert "C++" in site.page("topics/").text
    assert claims(site.page("topics/self-attention/")) == [2, 1]
    assert "../../search/?q=rare+one" in site.page().links


def test_many_topics_are_indexed_by_letter(site):
    keywords = [f"{letter}topic {n}" for letter in "ab7" for n in range(50)]
    site.settings(topic_min_papers=1).add(
        record(pith_extraction__keywords=keywords)
    ).build_for_host()
    assert site.page("topics/index/b/").text.count("btopic") == 50
    assert broken_links(site.out) == []


def test_a_large_week_links_to_a_list_for_each_large_verdict(site):
    site.settings(page_size=4).add(
        *map(record, range(1, 12)), record(12, verdict="ACCEPT")
    ).build_for_host()
    week = site.page("issues/2026-w33/")
    assert papers(week) == list(range(12, 0, -1))
    assert [link for link in week.links if "w33/verdicts" in link] == [
        "../../issues/2026-w33/verdicts/reject/"
    ]
    assert claims(site.page("issues/2026-w33/verdicts/reject/page/1/")) == [4, 3, 2, 1]


def test_the_catalogue_pairs_each_falsifier_with_the_skeptics_test(site):
    whole = record()
    site.add(whole, {"arxiv_id": "2501.00002", "verdict": "ACCEPT"}).build()
    text = site.page("falsifiers/").text
    assert whole["falsifier"] in text
    assert whole["skeptic_critique"]["concrete_test"] in text
    assert "2501.00002" not in text


@pytest.mark.parametrize(("count", "has_shares"), [(4, False), (40, True)])
def test_statistics_count_and_give_shares_only_of_many(site, count, has_shares):
    dissent = {"verdict": "ACCEPT", "skeptic_critique__verdict_should_be": "REJECT"}
    site.add(*(record(n, **(dissent if n % 4 == 0 else {})) for n in range(count))).build()
    page = site.page("stats/")
    rejected, accepted = count * 3 // 4, count // 4
    assert f"2026-W33</th><td>{rejected}</td><td>0</td><td>{accepted}</td>" in page.html
    assert f"Was harsher</th><td>{accepted}</td>" in page.html
    assert ("25.0%" in page.text) == has_shares
    assert page.tags.count("table") == 5
    assert page.html.count('class="chart"') == 1  # each of the others would have a single bar


def test_without_a_base_url_the_site_is_for_reading_from_disk(site):
    result = site.add(record()).build()
    assert "reading from disk" in result.out
    assert result.out.splitlines()[-1] == f"Open {(site.out / 'index.html').resolve().as_uri()}"
    assert not {"feed.xml", "sitemap.xml"} & site.files().keys()
    assert site.files_with('<link rel="canonical"') == []


def test_search_can_be_off(site):
    site.settings(search="off").add(record()).build_for_host()
    assert not (site.out / "search").exists()
    assert broken_links(site.out) == []


def test_a_list_says_how_many_it_holds_and_a_new_review_leaves_older_pages_alone(site):
    site.settings(page_size=3).add(*map(record, range(1, 10)), record(10, verdict="ACCEPT"))
    site.build_for_host()
    before = site.files()
    assert "10 papers, newest first" in site.page("papers/").text
    site.add(record(11, verdict="ACCEPT")).build_for_host()
    assert "11 papers, newest first" in site.page("papers/").text
    assert "2 papers, newest first" in site.page("verdicts/accept/").text
    for name in ("papers/page/1/index.html", "papers/page/2/index.html"):
        assert site.files()[name] == before[name]


def test_the_archive_counts_reviews_and_the_front_page_papers(site):
    site.add(record(1), record(2, arxiv_id="2501.00001", review_version=2)).build_for_host()
    assert "Wed 12 2 reviews" in site.page("issues/").text
    assert "1 paper so far" in site.page("").text


def test_styles_and_scripts_change_their_address_with_their_content(site):
    def linked(address):
        links = (link.lstrip("./") for link in site.page(address).links)
        return {link for link in links if link.endswith((".css", ".js"))}

    site.add(record()).write("theme/static/custom.css", "p { color: red }")
    site.build_for_host()
    before = linked("papers/2501.00001/") | linked("search/")
    for link in before:
        plain, count = re.subn(r"\.[0-9a-f]{8}\.", ".", link)
        assert (count, site.read(plain)) == (1, site.read(link))
    site.write("theme/static/custom.css", "p { color: blue }")
    site.build_for_host()
    after = linked("papers/2501.00001/") | linked("search/")
    [old], [new] = before - after, after - before
    assert site.read(new) == site.read("static/custom.css") == "p { color: blue }"
    assert not (site.out / old).exists()
