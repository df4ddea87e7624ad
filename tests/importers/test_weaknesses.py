"""Comments that stand under a heading inside a longer text, and the objection that they give."""

import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from site_builder.importers import weaknesses
from tests.helpers import broken_links
from tests.importers.foreign_files import BOTS, FORUM, bot_review, imports, records, scientist_table

TABLE = "| Method | Acc |\n|---|---|\n| Spring | 0.9 |"


@pytest.mark.parametrize(
    ("text", "items", "after"),
    [
        ("Weaknesses:\n1. Rust\n2. Rain\n\nIn all, fine.", ["Rust", "Rain"], "In all, fine."),
        ("## Weaknesses\n\nRust\n\nRain\n\n## Style\nTidy", ["Rust", "Rain"], "## Style\nTidy"),
        ("**Major concerns:**\n- Rust\n  - Indoors\n- Rain", ["Rust\n- Indoors", "Rain"], ""),
        (
            "### 3. Weaknesses\n**Rust:** much\n\n**Rain:** some",
            ["**Rust:** much", "**Rain:** some"],
            "",
        ),
        (
            "Weaknesses:\nRust: much\n\nRain: some\n\nVerdict: no",
            ["Rust: much", "Rain: some"],
            "Verdict: no",
        ),
        ("Weaknesses: It rusts.\n\nIn all, fine.", ["It rusts."], "In all, fine."),
        ("**Weaknesses:** It rusts.\nClarity: good", ["It rusts."], "Clarity: good"),
        ("Weaknesses\n---\n* Rust\nStrengths:\n* Cheap", ["Rust"], "Strengths:\n* Cheap"),
        ("- **Weaknesses**\n  - Rust\n  - Rain\n- **Style**", ["Rust", "Rain"], "- **Style**"),
        ("**Weaknesses**\n1. **Rust**\n   Much.\n2. **Rain**", ["**Rust**\nMuch.", "**Rain**"], ""),
        ("## Weaknesses\n### Major\n- Rust\n### Minor\n- Typos", ["Rust"], "### Minor\n- Typos"),
        (
            "## Weaknesses\n### Rust\n- a\n- b\n### Rain\nc",
            ["### Rust\n- a\n- b", "### Rain\nc"],
            "",
        ),
        (f"Cons:\n- Rust\n\n{TABLE}\n\n- Rain", [f"Rust\n\n{TABLE}", "Rain"], ""),
        ("Weaknesses:\n4. Rust\n7. Rain", ["4. Rust", "7. Rain"], ""),
    ],
)
def test_the_ways_of_writing_a_heading(text, items, after):
    found = weaknesses.major(f"It is cheap.\n\n{text}")
    assert (found.items, found.after) == (items, after)
    assert found.before.startswith("It is cheap.")


@pytest.mark.parametrize(
    "text",
    [
        "Its weaknesses are few. It rusts.",
        "Strengths and weaknesses:\n- Cheap\n- It rusts",
        "Ethical concerns:\n- Moss is harmed",
        "Minor weaknesses:\n- Typos",
        "Weaknesses: None.",
        "## Weaknesses\nI have no major concerns.",
        "```\nWeaknesses:\n- in a prompt\n```",
    ],
)
def test_nothing_is_guessed_without_such_a_heading(text):
    assert weaknesses.major(text) is None


LINES = ["Weaknesses:", "## Weaknesses", "- **Cons**", "**Minor**", "Issues: a", "Key: b", "### c"]
LINES += ["", "", "- d", "1. e", "  - f", "g h", "```", "| i |", "---", "Strengths:", "    j"]


@given(st.lists(st.sampled_from(LINES), max_size=12).map("\n".join))
def test_no_word_is_lost_or_doubled(text):
    def words(*texts):
        return Counter(re.findall("[A-Za-z]+", " ".join(texts)))

    for found in filter(None, (weaknesses.major(text), weaknesses.minor(text))):
        assert words(found.before, found.heading, *found.items, found.after) == words(text)


def test_the_comments_give_an_objection_and_the_page_keeps_the_reviews_order(site):
    text = "It is cheap.\n\nMajor Concerns:\n1. It rusts. Badly.\n2. It is small.\n\n"
    text += "Minor Issues:\n- A typo.\n\nIn all, it will do."
    imports(site, "openreview", [bot_review(strengths_and_weaknesses=text)], *BOTS)
    site.build_for_host()
    assert site.table("data/reviews.csv")[0]["objection"] == "It rusts."
    page = site.page(FORUM)
    body = page.html.partition('<section id="')[2]
    order = ["is cheap", ">Major Concerns<", "Badly", "small", ">Minor Issues<", "typo", "will do"]
    assert sorted(order, key=body.index) == order
    assert {"major-1", "major-2", "minor-1"} <= set(page.ids)
    assert "referee’s report" not in page.text
    assert broken_links(site.out) == []


@pytest.mark.parametrize(
    ("text", "objection", "comments"),
    [
        ("I have no major concerns.", "", 0),
        ("- I don't see any significant weaknesses in this paper.", "", 0),
        ("No major issues found. However, it rusts.", "However, it rusts.", 1),
        ("No concerns about rust are addressed.", "No concerns about rust are addressed.", 1),
        ("No baseline.", "No baseline.", 1),
        (f"{TABLE}\n\nThe table hides the rust.", "The table hides the rust.", 1),
        ("Method | Acc\n--|--\nSpring | 1", "", 1),
        ("> We weigh moss.\n\n```\nweigh()\n```\nIt rusts.", "It rusts.", 1),
        (
            r"[Eq. 2](https://a.example/) _drops_ top\_p in $U\_{ij}$.",
            "Eq. 2 drops top_p in U_ij.",
            1,
        ),
    ],
)
def test_what_an_objection_is(site, text, objection, comments):
    imports(site, "openreview", [bot_review(weaknesses=text)], *BOTS)
    assert len(records(site)[0].get("referee_report", {}).get("major_comments", ())) == comments
    site.build_for_host()
    assert site.table("data/reviews.csv")[0]["objection"] == objection


def test_no_concern_is_no_objection_from_any_tool(site):
    rows = scientist_table("p1", Weaknesses=["No major weaknesses."])
    imports(site, "ai-scientist", rows, "--model", "m")
    site.build_for_host()
    assert site.table("data/reviews.csv")[0]["objection"] == ""
    assert "No major weaknesses." in site.page("papers/openreview/p1/").text
