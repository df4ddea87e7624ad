import pytest

from tests.helpers import BASE, record


def link_warnings(site):
    return [problem["cause"] for problem in site.problems("link")]


def test_a_link_from_a_published_text_to_a_draft_is_named(site):
    site.add(record()).markdown("pages/soon.md", "[Also a draft](later.md)", draft=True)
    site.markdown("pages/later.md", "Text.", draft=True)
    site.markdown("pages/now.md", "[a](soon.md) and [b](/later/)")
    assert link_warnings(site) == [
        f'the link to "/{name}/" leads to a draft, which is not published'
        for name in ("soon", "later")
    ]


def test_a_link_to_no_anchor_is_named(site):
    site.add(record()).markdown("pages/method.md", "## Steps\n\n[a](#steps) [b](#stpes)")
    good = "[a](/method/#steps) [b](/papers/2501.00001/#falsifier) [c](/papers/2501.00001/#major-1)"
    site.markdown("pages/b.md", f"{good} [d](method.md#nope) [e](/papers/2501.00001/#major-9)")
    site.note("reply", "[a](#minor-1) [b](#nothing)")
    assert sorted(cause.split('"')[1] for cause in link_warnings(site)) == [
        *("/method/#nope", "/method/#stpes"),
        *("/papers/2501.00001/#major-9", "/papers/2501.00001/#nothing"),
    ]
    assert sorted(path.name for path in site.root.iterdir()) == ["content"]


@pytest.mark.parametrize("settings", [{}, {"base_url": BASE}])
def test_a_link_to_a_newsletter_or_a_feed_is_sound(site, settings):
    site.settings(**settings).add(record()).markdown("issues/2026-W33.md", "Text.")
    links = "[a](/issues/2026-w33/newsletter/email.html) [b](/feed.xml)"
    links += " [c](/issues/2026-w34/newsletter/issue.md)"
    site.markdown("pages/a.md", links)
    assert [cause.split('"')[1] for cause in link_warnings(site)] == [
        "/issues/2026-w34/newsletter/issue.md"
    ]


def test_every_papers_file_is_read_and_the_folders_own_wins(site):
    site.lines(
        "reviews/papers.jsonl", [{"id": "2501.00001", "title": "Copied", "authors": "Group A"}]
    )
    site.lines("reviews/more/papers.jsonl", [{"id": "2501.00002", "title": "Second"}])
    site.lines("papers.jsonl", [{"id": "2501.00001", "title": "Mine"}])
    site.add(record(), record(2)).build()
    assert "Mine, Group A" in site.page("papers/").text
    assert "Second" in site.page("papers/").text


def test_a_table_of_papers_is_mentioned(site):
    site.write("papers.csv", "id,title\n2501.00001,On Moss\n")
    assert (
        "papers.csv: warning: this name has no meaning; titles go in"
        in site.add(record()).build().err
    )


def test_a_keyword_may_be_a_files_name(site):
    keywords = ["index.html", "Index.HTML", "feed.xml", "index", "page"]
    site.settings(topic_min_papers=1).add(
        record(pith_extraction__keywords=keywords)
    ).build_for_host()
    [address] = [link for link in site.page("topics/").links if "index-html~" in link]
    assert "Claim number 1" in site.page(f"topics/{address}").text


def test_a_page_that_nests_too_deep_is_left_out_with_keep_going(site):
    site.add(record()).write("pages/deep.md", "> " * 30 + "zzdeep")
    site.markdown("issues/2026-W33.md", "> " * 30 + "zzdeep")
    assert site.build("--keep-going", status=3).err.count("nest so deep") == 2
    assert not (site.out / "deep").exists()
    assert site.files_with("From the editor") == []


def test_a_key_given_twice_is_an_error_however_it_is_spaced(site):
    site.write(
        "reviews/a.json", '{"arxiv_id" : "2501.00001", "arxiv_id": "2501.00002", "verdict": "x"}'
    )
    assert "arxiv_id: the key is there twice" in site.build(status=1).err


def test_a_record_without_text_is_warned_of(site):
    site.add(
        {"id": "a", "arxiv_id": "2501.00001", "verdict": "ACCEPT", "confidence": "LOW"}, record(2)
    )
    assert [problem["file"] for problem in site.problems("textless")] == ["content/reviews/a.json"]
