import json

import pytest

from tests.helpers import Site, record

CALM = {"skeptic_critique__verdict_should_be": "UNCHANGED"}
RECORDS = [
    record(
        1, pith_extraction__keywords=["Personalised Federated-Learning"], novelty_score=6, **CALM
    ),
    record(2, pith_extraction__keywords=["federated learning"], verdict="CONDITIONAL", **CALM),
    record(
        3,
        pith_extraction__keywords=["unfederated learning", "federated"],
        novelty_score=None,
        **CALM,
    ),
    record(
        4,
        arxiv_id="lab/Moss",
        created_at="2026-09-01",
        skeptic_critique__verdict_should_be="ACCEPT",
    ),
    record(5, arxiv_id="2501.00003", review_digest={"reviewer": "GPT"}, **CALM),
]


def select(site, *tables):
    site.write("site.toml", "".join(f"[[select]]\n{table}\n" for table in tables))
    site.lines("papers.jsonl", [{"id": "2501.00002", "categories": "cs.CV"}])
    return site.add(*RECORDS)


@pytest.mark.parametrize(
    ("tables", "papers"),
    [
        (['topics = ["federated learning"]'], {"2501.00001", "2501.00002"}),
        (['topics = "Federated learning"\nmin_novelty = 6'], {"2501.00001"}),
        (['verdicts = ["conditional"]', 'papers = ["lab/*"]'], {"2501.00002", "lab/Moss"}),
        (['categories = ["cs"]', "since = 2026-09-01"], {"2501.00002", "lab/Moss"}),
        (['reviewers = ["gpt"]', 'papers = ["arXiv:2501.00001v2"]'], {"2501.00001", "2501.00003"}),
        (["contested = true"], {"lab/Moss"}),
    ],
)
def test_a_paper_is_published_if_one_table_holds(site, tables, papers):
    result = select(site, *tables).build()
    rows = map(json.loads, site.read("data/reviews.jsonl").splitlines())
    assert {row["paper"] for row in rows} == papers
    assert f"chose {len(papers)} of 4 papers" in result.out


def test_only_a_current_review_selects_its_paper(site):
    select(site, "min_novelty = 6").add(
        record(9, arxiv_id="2501.00001"), record(8, novelty_score=7)
    ).build()
    assert not (site.out / "papers/2501.00001").exists()


def test_what_is_not_selected_leaves_no_trace_and_needs_no_decision(site, tmp_path_factory):
    select(site, "min_novelty = 6").add(record(6, lead="The data were fabricated."))
    site.note("correction", paper="2501.00002", review="nothing", redact=["lead"])
    site.note("withdrawal", name="gone", paper="lab/Moss")
    site.markdown("issues/2026-W33.md", picks=["2501.00002"])
    assert site.problems("charge") == site.problems("note") == site.problems("pick") == []
    site.build_for_host()
    alone = Site(tmp_path_factory.mktemp("alone")).add(RECORDS[0])
    alone.write("site.toml", "[[select]]\nmin_novelty = 6\n")
    alone.markdown("issues/2026-W33.md")
    alone.build_for_host()
    assert site.files() == alone.files()


@pytest.mark.parametrize("own_page", [False, True])
def test_the_about_page_gives_the_rule(site, own_page):
    if own_page:
        site.write("pages/about.md", "Ours.")
    select(site, 'topics = ["federated learning"]\nmin_novelty = 6').build()
    rule = "a keyword holds “federated learning”, and the model’s novelty score is 6 or more"
    assert rule in site.page("about/").text


@pytest.mark.parametrize(
    ("tables", "words"),
    [
        (['topics = ["federal learning"]'], "select[0]: this rule selects none of the 4 papers"),
        (["min_novelty = 6", 'categories = ["math"]'], "select[1]: this rule selects none"),
        (['topic = ["moss"]'], 'did you mean "topics"?'),
        (["papers = [2501.00001]"], "arrived as a number"),
        (['min_novelty = 6\ncharges = "withhold"'], "goes above"),
    ],
)
def test_a_wrong_rule_is_an_error(site, tables, words):
    assert words in select(site, *tables).build(status=1).err


@pytest.mark.parametrize(
    "text",
    [
        "[[select]]\npapers = []",
        "[[select]]",
        "[select]",
        '[[select]]\ntopics = ""\nmin_novelty = "n/a"',
        '[[select]]\npapers = ["2501.00001"]\n[[select]]',
    ],
)
def test_a_table_without_a_condition_stops_the_build(site, text):
    site.add(record(), record(2)).write("site.toml", text)
    assert "has no condition" in site.build("--keep-going", status=1).err
    assert not site.out.exists()


@pytest.mark.parametrize(
    ("text", "papers"),
    [('[[select]]\npapers = ["2501.00001"]\ntopics = []', 1), ("select = []", 2)],
)
def test_an_empty_list_beside_a_condition_is_warned_of(site, text, papers):
    site.add(record(), record(2)).write("site.toml", text)
    assert "site.toml: select" in site.build().err
    assert site.page("papers/").text.count("Claim number") == papers
