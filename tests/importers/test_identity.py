"""Which paper a review is of, and who wrote it, when its file gives only a name."""

import json
import shutil

import pytest

from tests.helpers import snapshot
from tests.importers.foreign_files import (
    MODEL,
    imports,
    records,
    result,
    scientist_review,
    scientist_table,
)


def papers(site):
    return [record["arxiv_id"].removeprefix("ai-scientist/") for record in records(site)]


def reviewers(site):
    return {r["review_digest"]["method"]: r["review_digest"]["reviewer"] for r in records(site)}


def save(site, *folders):
    """A review in each folder, with words of its own. Gives the files."""
    for folder in folders:
        (site.root / folder).mkdir(parents=True, exist_ok=True)
        review = scientist_review(Summary=f"On {folder}.")
        (site.root / folder / "review.txt").write_text(json.dumps(review))
    return [f"{folder}/review.txt" for folder in folders]


def run(site, *arguments):
    outcome = site.run("import", "ai-scientist", *arguments, *MODEL)
    assert outcome.status == 0, outcome.err
    return outcome


def test_a_folder_of_reviews_inside_a_papers_folder_names_no_paper(site):
    run(site, *save(site, "moss/ai_reviews", "fern/ai_reviews", "lichen/ai_reviews"))
    assert papers(site) == ["moss", "fern", "lichen"]


@pytest.mark.parametrize("days", [[[0, 1]], [[1, 0]], [[0], [1], [0, 1]]])
def test_folders_of_one_name_hold_different_papers(site, days):
    files = save(site, "run1/moss", "run2/moss")
    said = "".join(run(site, *(files[index] for index in day)).err for day in days)
    assert said.count("so this one is ai-scientist/moss-run2") == 1
    by_paper = {r["arxiv_id"]: r["review_digest"]["summary"] for r in records(site)}
    assert by_paper == {
        "ai-scientist/moss": "On run1/moss.",
        "ai-scientist/moss-run2": "On run2/moss.",
    }


def test_a_folder_keeps_its_paper_and_a_moved_one_makes_no_twin(site):
    run(site, *save(site, "run1/moss", "run2/moss"))
    shutil.copytree(site.root / "run2", site.root / "archive")
    assert "1 there already" in run(site, "archive/moss/review.txt").out
    for model in ("model-1", "model-2"):
        name = "run2/moss/review.txt"
        assert not imports(
            site, "ai-scientist", scientist_review(), "--model", model, name=name
        ).err
    assert papers(site) == ["moss", *["moss-run2"] * 3]


@pytest.mark.parametrize(
    ("second", "options"), [("moss", ["--same-papers"]), ("fern", ["--paper", "ai-scientist/moss"])]
)
def test_the_user_can_say_that_two_folders_hold_one_paper(site, second, options):
    assert not run(site, *save(site, "run1/moss", f"run2/{second}"), *options).err
    assert papers(site) == ["moss", "moss"]


def test_two_reviews_in_one_folder_are_of_one_paper_but_not_in_silence(site):
    (site.root / (first := save(site, "moss")[0])).with_name("b.txt").write_text('{"Overall": 3}')
    assert (
        "a second review is taken to be of ai-scientist/moss" in run(site, first, "moss/b.txt").err
    )


def test_one_title_is_not_given_to_two_folders(site):
    files = save(site, "run1/moss", "run2/moss")
    assert site.run("import", "ai-scientist", *files, *MODEL, "--title", "Moss").status == 1


def test_an_ideas_name_is_no_forum_and_means_another_paper_in_another_table(site):
    for name in ("run1", "run2"):
        rows = scientist_table("moss_weighing", "drying", Summary=name)
        imports(site, "ai-scientist", rows, *MODEL, name=f"{name}/ratings.csv")
    assert papers(site) == ["moss_weighing", "drying", "moss_weighing-run2", "drying-run2"]
    imports(site, "decisions", "id,decision\nmoss_weighing,Accept\n")
    site.build_for_host()
    assert site.files_with("openreview.net/forum?id=moss") == []
    assert "Accepted by" in site.page("papers/ai-scientist/moss_weighing/").text


def test_a_table_that_is_exported_again_under_a_new_name_keeps_its_papers(site):
    imports(site, "ai-scientist", scientist_table("moss_a", "moss_b"), *MODEL, name="monday.csv")
    changed = scientist_table("moss_b", Summary="Read again.").partition("\n")[2]
    imports(site, "ai-scientist", scientist_table("moss_a") + changed, *MODEL, name="tuesday.csv")
    assert papers(site) == ["moss_a", "moss_b", "moss_b"]


def test_a_forums_id_that_looks_like_words_by_chance_stays_one(site):
    rows = scientist_table("aB3-xYz_9Qk", "Hk7Lm2_pQrS", "qx_rtw7mmbo", "a_very_long_idea_name")
    imports(site, "ai-scientist", rows, *MODEL)
    assert papers(site)[2:] == ["openreview/qx_rtw7mmbo", "a_very_long_idea_name"]


def test_the_skills_slug_is_the_same_paper_and_a_title_loses_its_file_kind(site):
    skill = result("250100001v2_skill") | {"title": "Weighing Moss [PDF]"}
    skill["methods"] = {"skill__model-1": skill["methods"]["first__model-1"]}
    imports(site, "openaireview", [result(), skill])
    assert papers(site) == ["2501.00001v2"] * 2
    assert reviewers(site) == {"first": "lab/model-1", "skill": "lab/model-1 (skill)"}
    site.build()
    assert ">Weighing Moss</h1>" in site.page().html


def test_one_slug_with_two_titles_is_two_papers(site):
    for title in ("On Moss [PDF]", "On Ferns", "on moss [TEX]"):
        data = result("main") | {"title": title}
        data["methods"] = {"first__m": {"model": "m", "overall_feedback": title}}
        imports(site, "openaireview", data)
    assert papers(site) == ["openaireview/main", "openaireview/main-2", "openaireview/main"]


def with_methods(*names, words="A study"):
    methods = {f"{n}__m": {"model": "m", "overall_feedback": f"{words} by {n}."} for n in names}
    return result() | {"methods": methods}


@pytest.mark.parametrize("step", [1, -1])
def test_the_unpruned_draft_is_left_out_and_the_order_of_methods_names_nobody(site, step):
    names = ("local", "progressive", "progressive_original")[::step]
    assert "Left out drafts" in imports(site, "openaireview", with_methods(*names)).out
    assert reviewers(site) == {"progressive": "m", "local": "m (local)"}
    before = snapshot(site.content)
    imports(site, "openaireview", with_methods(*reversed(names)))
    assert snapshot(site.content) == before


def test_a_method_that_comes_later_takes_nobodys_name(site):
    imports(site, "openaireview", with_methods("zero_shot"))
    imports(site, "openaireview", with_methods("progressive", "zero_shot", words="Read again"))
    names = [record["review_digest"]["reviewer"] for record in records(site)]
    assert names == ["m", "m (progressive)", "m"]
