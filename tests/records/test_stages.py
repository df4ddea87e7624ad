"""`[[stage]]` tables: further fields of a record, published because the editor names them."""

import json
import re
import tempfile
import tomllib
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from tests.conftest import hosted
from tests.helpers import Page, Site, broken_links, opened, record, toml

COMMENT, RESPONSE = (f"author_rebuttal.responses[].{key}" for key in ("comment", "response"))
CHARGE = "The authors fabricated their data."


def rebuttal(*pairs):
    responses = [
        {"response": answer, "comment": point, "mood": "Zostera"} for point, answer in pairs
    ]
    return {"responses": responses, "tokens_in": 987654}


def show(site, *tables, **values):
    """Each table is a title and its paths."""
    stages = (f"[[stage]]\n{toml({'title': title, 'fields': paths})}" for title, *paths in tables)
    site.write("site.toml", toml(values) + "".join(stages))
    return site


def fold(site, anchor):
    """The words of a fold, with one space between any two elements."""
    html = site.page().html.partition(f'id="{anchor}"')[2].partition("</details>")[0]
    return " ".join(Page(f"<div {html}".replace("<", " <")).text.split())


def review_id(number=1):
    return record(number)["id"]


def test_a_point_stays_with_its_answer_and_is_not_the_authors(site):
    pairs = [("Too few samples.", "We have $n = 40$."), (None, "We agree."), ("No baseline.", "")]
    site.add(record(author_rebuttal=rebuttal(*pairs)))
    show(site, ("The authors reply", COMMENT, RESPONSE)).build_for_host()
    words = fold(site, "stage-the-authors-reply")
    assert words.startswith("These are not the authors’ words.")
    assert words.endswith(
        "Responses Comment Too few samples. Response (simulated) We have . "
        "Response (simulated) We agree. Comment No baseline."
    )
    page = site.page()
    assert page.html.count('class="group"') == 3
    assert 'data-typed="$n = 40$"' in page.html
    assert "The authors reply (simulated)" in page.text
    assert "Simulated by the model, and not written by the paper’s authors" in page.text
    assert site.files_with("Zostera") == site.files_with("987654") == []
    assert broken_links(site.out) == []


def test_numbers_booleans_and_lists_of_text(site):
    stage = {"score": 0, "isAligned": False, "share": 0.25, "gaps": ["<b>One</b>", None, "Three"]}
    site.add(record(rs_alignment=stage), record(2))
    show(site, ("Alignment", *(f"rs_alignment.{k}" for k in ("gaps[]", *list(stage)[:3])))).build()
    expected = "Gaps <b>One</b> Three Score 0 Is aligned No Share 0.25"
    assert fold(site, "stage-alignment") == expected
    assert '<li value="3">' in site.page().html
    assert "Written by the model, and not by a person" in site.page().text
    assert "Alignment" not in site.page("papers/2501.00002/").text


@pytest.mark.parametrize("export", [dict, json.dumps])
def test_lists_inside_lists_also_as_a_string_of_json(site, export):
    steps = [{"goal": "Base case", "ok": True}, {"goal": "Step", "ok": False, "log": "Zostera"}]
    stage = {"proofs": [{"name": "Lemma 2", "steps": steps}], "kernel": {"version": 4}}
    paths = ("proofs[].name", "proofs[].steps[].goal", "proofs[].steps[].ok", "kernel.version")
    site.add(record(lean_confirmation=export(stage)))
    show(site, ("Lean", *(f"lean_confirmation.{path}" for path in paths))).build()
    expected = "Proofs Name Lemma 2 Steps Goal Base case Ok Yes Goal Step Ok No Kernel Version 4"
    assert fold(site, "stage-lean") == expected
    assert site.files_with("Zostera") == []


@pytest.mark.parametrize(
    "stage",
    [{"a": "Zostera"}, ["Zostera"], '{"a": "Zostera"}', '{"a": "Zostera', "{'a': 'Zostera'}"],
)
def test_a_path_that_ends_above_a_value_shows_nothing_and_says_so(site, stage):
    site.add(record(rs_alignment=stage))
    said = show(site, ("Alignment", "rs_alignment")).build().err
    assert "rs_alignment: warning: it is a" in said
    assert "Zostera" not in said
    assert site.files_with("Zostera") == []


def test_a_record_cannot_publish_a_field_by_itself(site):
    site.add(record(stage_texts={"rs_alignment": "Zostera"}), record(2, stage_texts=7))
    show(site, ("Alignment", "rs_alignment")).build()
    assert site.files_with("Zostera") == []


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        *(
            (("T", path), "is private")
            for path in (
                *("referee_report.confidential_remarks", "desk_editor.Serious_Thinker"),
                *("author_rebuttal.tokens_in", "rs_alignment.durationMs", "a.cost_usd", "a.cost"),
                *("pith_extraction.temperature", "pith_extraction.fun_headline_variants[]"),
                "pith_extraction.fun_headline_variants_meta.raw.variants[]",
            )
        ),
        (("T", "a.b[0].c"), "is not a path"),
        (("T", "a.*"), "is not a path"),
        (("T",), "names no field"),
        (("T", "lead", "referee_report"), "names no field"),
        (("", "a.b"), "title: missing"),
        (("T", *(f"a.b{n}" for n in range(201))), "may name 200"),
    ],
)
def test_a_wrong_table_stops_the_build(site, table, cause):
    refused = show(site.add(record()), table).build("--keep-going", status=1)
    assert "site.toml:1: stage" in refused.err
    assert cause in refused.err
    assert not site.out.exists()


def test_check_prints_a_table_that_works_from_keys_alone(site):
    stage = rebuttal(("Too few samples.", "We disagree.")) | {"Ann Example lied.": True}
    site.add(record(author_rebuttal=stage), record(2, author_rebuttal={"closing": "Thanks."}))
    assert "check` prints one" in site.build().err
    said = site.run("check").err
    assert not any(word in said for word in ("samples", "disagree", "Ann", "tokens", "Thanks"))
    [problem] = site.problems("unpublished")
    assert problem["note"] in said
    [table] = tomllib.loads(problem["note"])["stage"]
    others = {"author_rebuttal.responses[].mood", "author_rebuttal.closing"}
    assert set(table["fields"]) == {COMMENT, RESPONSE, *others}
    site.write("site.toml", problem["note"])
    assert site.problems("unpublished") == site.problems("stage") == []
    site.build()
    assert "We disagree." in site.page().text


def test_a_stage_of_another_name_gets_its_table_and_passes_a_strict_check(site):
    site.add(record(replication={"runs": [{"seed": 7}]}, job="nightly"))
    site.lines("papers.jsonl", [{"id": "2501.00001", "title": "On Moss"}])
    checked = site.run("check", "--strict")
    assert checked.status == 0
    assert '"replication.runs[].seed"' in checked.err
    assert "job" not in checked.err


@pytest.mark.parametrize(
    "typed",
    ["author_rebuttal.responses[].respnse", "author_rebutal.responses.response", RESPONSE.title()],
)
def test_a_path_that_no_record_has_gets_the_near_match(site, typed):
    site.add(record(author_rebuttal=rebuttal(("A point.", "An answer."))))
    said = show(site, ("Rebuttal", COMMENT, typed)).build().err
    assert f'at "{typed}"; did you mean "{RESPONSE}"?' in said


def test_a_decision_on_a_point_is_none_on_its_answer_and_follows_the_words(site):
    other = "The second figure is plagiarised."
    pairs = [(CHARGE, other), ("Too few samples.", "We disagree.")]
    site.add(record(author_rebuttal=rebuttal(*pairs)))
    show(site, ("Rebuttal", COMMENT, RESPONSE), charges="withhold").build_for_host()
    assert site.files_with("fabricated") == site.files_with("plagiarised") == []
    point, answer = (path.replace("[]", "[0]") for path in (COMMENT, RESPONSE))
    assert [charge["field"] for charge in site.status()["charges"]] == [point, answer]
    assert site.run("decide", review_id(), "--allow", point).status == 0
    assert [charge["field"] for charge in site.status()["charges"]] == [answer]
    assert site.run("decide", review_id(), "--redact", answer, "--reason", "Unproven.").status == 0
    site.add(
        record(author_rebuttal=rebuttal(*reversed(pairs)), lead=f"In short. {other}")
    ).build_for_host()
    assert site.files_with("plagiarised") == []
    assert fold(site, "stage-rebuttal").endswith(
        f"{CHARGE} Response (simulated) [Removed by the editor]"
    )
    assert "About a part of the model’s responses" in site.page().text


def test_a_redacted_comment_goes_from_the_rebuttal_that_repeats_it(site):
    words = record()["referee_report"]["major_comments"][0]["comment"]
    site.add(record(author_rebuttal=rebuttal((words, "We disagree."))))
    site.run("decide", review_id(), "--redact", "referee_report.major_comments[0]")
    show(site, ("Rebuttal", COMMENT, RESPONSE)).build()
    assert "Comment [Removed by the editor] Response (simulated) We" in fold(site, "stage-rebuttal")


def test_redacting_an_item_leaves_the_equal_labels_of_others(site):
    site.add(record(author_rebuttal=rebuttal(("One point.", "agreed"), ("Another.", "agreed"))))
    show(site, ("Rebuttal", COMMENT, RESPONSE))
    site.run("decide", review_id(), "--redact", "author_rebuttal.responses[0]")
    site.build()
    assert fold(site, "stage-rebuttal").endswith(
        "editor] Comment Another. Response (simulated) agreed"
    )


def test_a_field_added_to_a_comment_reopens_no_decision_and_is_not_allowed_by_one(site):
    comments = [{"comment": "Too few samples.", "aside": CHARGE}]
    site.add(record(referee_report__major_comments=comments))
    site.run("decide", review_id(), "--allow", "referee_report")
    paths = (f"referee_report.major_comments[].{key}" for key in ("comment", "aside"))
    show(site, ("Asides", *paths), charges="withhold").build()
    assert "Comment Too few samples. Aside [Passage not shown]" in fold(site, "stage-asides")


def test_a_table_changes_no_derived_id_and_reaches_a_cached_site_and_its_search(site):
    site.add(record(id=None, rs_alignment={"remark": "Quillwort grows here."})).build_for_host()
    before = site.table("data/reviews.csv")
    show(site, ("Alignment", "rs_alignment.remark")).build_for_host()
    assert site.table("data/reviews.csv") == before
    assert {name.partition("/")[0] for name in site.files_with("quillwort")} == {"papers", "search"}
    show(site).build_for_host()
    assert site.files_with("quillwort") == []


@pytest.mark.parametrize("names", ["ab", "ba"])
@pytest.mark.parametrize("changes", [{}, {"id": None}])
def test_a_record_that_returns_with_a_stage_replaces_the_one_without(site, names, changes):
    for name, stage in zip(names, (None, {"remark": "It fits."}), strict=True):
        site.write(f"reviews/{name}.json", json.dumps(record(rs_alignment=stage, **changes)))
    assert show(site, ("Alignment", "rs_alignment.remark")).build().out.startswith("1 review")
    assert "It fits." in site.page().text
    site.write("reviews/c.json", json.dumps(record(rs_alignment={"remark": "No."}, **changes)))
    assert "also the id of a different record" in site.build(status=1).err


SHAPES = st.recursive(
    st.sampled_from(["text", "text", "charge", "formula", "number", None]),
    lambda inner: (
        st.lists(inner, min_size=1, max_size=3)
        | st.dictionaries(st.sampled_from(["a", "b", "comment", "text", "cost"]), inner, min_size=1)
        | st.tuples(st.dictionaries(st.sampled_from(["a", "b"]), inner, min_size=1))  # as JSON
    ),
    max_leaves=10,
)


def with_values(shape, path, numbers, paths):
    """The shape with a number of its own in each value. `paths` gets each number's path."""
    if isinstance(shape, tuple):
        return json.dumps(with_values(shape[0], path, numbers, paths))
    if isinstance(shape, list):
        return [with_values(item, f"{path}[]", numbers, paths) for item in shape]
    if isinstance(shape, dict):
        return {k: with_values(item, f"{path}.{k}", numbers, paths) for k, item in shape.items()}
    if shape is None:
        return None
    paths[number := next(numbers)] = path
    texts = {"charge": f"The authors fabricated {number}.", "formula": f"$\\oops{{{number}}}$\a"}
    return number if shape == "number" else texts.get(shape, f"Some words on {number}.")


def test_no_unnamed_value_of_a_random_stage_reaches_any_output_or_message(is_long):
    @settings(max_examples=1000 if is_long else 25)
    @given(SHAPES, st.sampled_from(["author_rebuttal", "novel", "desk_editor__more"]), st.data())
    def check(shape, key, data):
        paths, root = {}, key.replace("__", ".")
        stage = with_values(shape, root, count(7391_0000_4621, 1000), paths)
        # Also the objects and lists above the values, which a hurried editor may name.
        starts = {p[:end] for p in paths.values() for end in range(len(root), len(p) + 1)}
        choices = [
            p for p in starts if "cost" not in p and p.endswith(("]", ".a", ".b", "nt", "xt"))
        ]
        named = data.draw(st.sets(st.sampled_from(sorted({root, *choices}))))
        with tempfile.TemporaryDirectory() as folder:
            site = Site(Path(folder)).add(record(**{key: stage}))
            show(site, *([("Further", *sorted(named))] if named else []), charges="warn")
            runs = (
                site.build_for_host(),
                site.run("check", "--format", "json"),
                site.run("status"),
            )
            written = [path for path in site.root.rglob("*") if path.is_file()]
            outputs = [opened(path) for path in written if site.content not in path.parents]
            everything = b" ".join([*outputs, *((run.out + run.err).encode() for run in runs)])
            page = site.page().text
        for number, path in paths.items():
            assert (str(number) in page) == (path in named)
            assert path in named or str(number).encode() not in everything

    check()


def test_check_offers_no_key_that_says_it_is_private(site):
    private = ["comments_to_editor", "private_notes", "not_for_authors", "editorOnly", "internal"]
    stage = dict.fromkeys([*private, "internal_validity", "to_authors"], "Words.")
    site.add(record(second_opinion=stage, notes_for_the_editor={"text": "Words."}))
    result = site.run("check")
    offered = re.findall(r'^ *"([\w.]+)",$', result.out + result.err, re.MULTILINE)
    assert offered == ["second_opinion.internal_validity", "second_opinion.to_authors"]
    assert "sounds private" in show(site, ("More", "second_opinion.private_notes")).build().err


@pytest.mark.parametrize("key", ["corresponding_lemma", "replication", "authority", "responsible"])
def test_a_word_within_another_makes_no_rebuttal(site, key):
    site.add(record(lean_confirmation={key: "Lemma 2."}))
    show(site, ("Lean check", f"lean_confirmation.{key}")).build()
    assert "authors’ words" not in fold(site, "stage-lean-check")


@pytest.fixture
def long_rebuttal(site):
    answer = "We admit that the wall leans. " * 40
    site.add(record(author_rebuttal=rebuttal(("Too few.", f"{answer}\n\n" * 9 + "A quillwort."))))
    show(site, ("The authors reply", COMMENT, RESPONSE)).build()
    with hosted(site) as address:
        yield address


@pytest.mark.parametrize("width", [375, 1280])
def test_a_long_rebuttal_keeps_its_label_in_sight(long_rebuttal, tab, width):
    tab.set_viewport_size({"width": width, "height": 700})
    tab.goto(long_rebuttal + "papers/2501.00001/")
    tab.get_by_role("heading", name="The authors reply").click()
    tab.get_by_text("We admit").nth(6).scroll_into_view_if_needed()
    label, bar = tab.get_by_text("These are not the authors’ words."), tab.locator(".bar")
    expect(label).to_be_in_viewport(ratio=1)
    assert label.bounding_box()["y"] >= bar.bounding_box()["height"]


def test_a_search_hit_in_a_stage_shows_its_passage_with_the_label(long_rebuttal, tab):
    tab.goto(long_rebuttal + "search/?q=quillwort")
    label = "The authors reply · simulated by the model, not by the authors"
    expect(tab.locator(".excerpt")).to_have_text(f"{label} A quillwort.")
    tab.get_by_role("link", name=label).click()
    expect(tab.get_by_text("These are not the authors’ words.")).to_be_visible()
