import random
import re

import pytest

from tests.helpers import Page, record

WORK = "A long treatise on the colour of lichens"


def review(number, *keywords, cites=(), **changes):
    works = [
        {"cited_arxiv_id" if name[0].isdigit() else "cited_title": name, "evidence_quote": name[:9]}
        for name in cites
    ]
    changes |= {"pith_extraction__keywords": keywords, "supporting_citations": works}
    return record(number, **changes)


def related(site, number):
    """The words of each row, by the number of its paper."""
    html = site.page(f"papers/2501.{number:05}/").html.partition('id="related"')[2]
    rows = html.partition("</section>")[0].split("<li>")[1:]
    return {int(re.search(r"papers/2501\.(\d+)", row)[1]): Page(row).text for row in rows}


@pytest.mark.parametrize(
    ("earlier", "later", "why"),
    [
        (["Graph colouring"], ["graph-colouring"], "Also on graph-colouring."),
        (["graph colouring"], ["online Graph Colouring"], "Also on Graph Colouring."),
        (["online graph colouring games"], ["graph colouring"], "Also on graph colouring."),
        (["moss"], ["peat moss"], "Also on moss."),
        (["peat moss", "moss"], ["peat moss", "moss"], "Also on peat moss."),
        (["graph colouring"], ["graph drawing"], None),
        (["convex losses"], ["non-convex losses"], None),
        (["graph colouring"], ["paragraph colouring"], None),
        (["C++"], ["C#"], None),
    ],
)
def test_a_keyword_counts_whole_or_inside_another(site, earlier, later, why):
    site.add(review(1, *earlier, verdict="ACCEPT"), review(2, *later)).build()
    assert related(site, 1) == {}
    if why:
        assert why in related(site, 2)[1]
        assert "Machine verdict Accept" in related(site, 2)[1]
    else:
        assert "related" not in site.page("papers/2501.00002/").ids


def test_a_word_that_two_keywords_merely_hold_is_no_match(site):
    site.add(review(1, "agents"), review(2, "chemical agents"), review(3, "software agents"))
    site.build()
    assert list(related(site, 3)) == [1]


def test_citations_relate_papers_and_outrank_topics(site):
    site.lines("papers.jsonl", [{"id": "2501.00004", "title": "Counting the rings of old trees"}])
    site.add(
        review(1, cites=[WORK]),
        review(2, cites=["2501.00006v2"]),
        review(3),
        review(4),
        review(5, "moss"),
        review(6, "moss", cites=[WORK, "2501.00003", "Count- ing the Rings of Old Trees,"]),
    ).build()
    rows = related(site, 6)
    assert list(rows)[3:] == [5, 1]
    assert f"Both cite “{WORK}”." in rows[1]
    assert "It cites this paper." in rows[2]
    assert "This paper cites it." in rows[3]
    assert "This paper cites it." in rows[4]


def test_a_rare_topic_comes_first_and_a_common_one_is_not_enough(site):
    site.add(review(1, "lichen"), *(review(n, "deep learning") for n in range(2, 40)))
    site.add(review(40, "deep learning", "lichen")).build()
    assert list(related(site, 10)) == [9, 8, 7, 6, 5]
    assert list(related(site, 40)) == [1]


@pytest.mark.parametrize("kind", ["hold", "withdrawal"])
def test_a_paper_that_is_off_the_site_is_not_listed(site, kind):
    site.add(review(1, "moss"), review(2, "moss"), review(3, "moss")).note(kind)
    site.build()
    assert list(related(site, 3)) == [2]


def test_a_new_review_changes_no_old_page(site):
    site.settings(topic_min_papers=99)
    site.add(review(1, "online graph colouring"), review(2, "greedy graph colouring")).build()
    before = site.files()
    site.add(review(3, "graph colouring", cites=["2501.00001"])).build()
    for name in ("papers/2501.00001/index.html", "papers/2501.00002/index.html"):
        assert site.files()[name] == before[name]
    assert list(related(site, 3)) == [1, 2]


def test_results_that_were_kept_in_blocks_equal_those_of_one_comparison(site, monkeypatch):
    rng, words = random.Random(5), ["graph", "colouring", "online", "moss"]

    def some_review(number):
        keywords = [" ".join(rng.sample(words, rng.randint(1, 3))) for _ in range(2)]
        paper, cited = (f"2501.{rng.randint(1, 15):05}" for _ in range(2))
        return review(number, *keywords, cites=[cited], arxiv_id=paper)

    with monkeypatch.context() as patch:
        patch.setattr("site_builder.reading.related._BLOCK", 3)
        for numbers in (range(1, 11), range(11, 18), [8], range(18, 21)):
            site.add(*map(some_review, numbers)).build("--allow-shrink")
    in_blocks = site.files()
    site.forget()
    site.build()
    assert site.files() == in_blocks and site.files_with('id="related"')


def test_a_paper_that_is_reviewed_again_is_listed_once_with_its_new_verdict(site):
    again = review(3, "moss", arxiv_id="2501.00001", verdict="ACCEPT")
    site.add(review(1, "moss"), review(2, "moss"), again, review(4, "moss")).build()
    assert "Accept" in related(site, 2)[1]
    assert list(related(site, 1)) == [2]
    assert list(related(site, 4)) == [2, 1]
