import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from site_builder.text import outline, prose
from tests.helpers import Page, record


def shape(text):
    return re.sub(r"</?p>|\n", "", outline.outlined(text, {}))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Flaws:\n- a\n* b\nVerdict", "Flaws:<ul><li>a</li><li>b</li></ul>Verdict"),
        ("3. a\n\n7) b", '<ol><li value="3">a</li><li value="7">b</li></ol>'),
        (
            "1. a\n  - b\n\t- c",
            '<ol><li value="1">a<ul><li>b<ul><li>c</li></ul></li></ul></li></ol>',
        ),
        ("- a\n - b", "<ul><li>a</li><li>b</li></ul>"),
        ("- a line\nwrapped\n\n  More.", "<ul><li>a line<br>wrappedMore.</li></ul>"),
        ("## A\n#### B\n## C #", "<h3>A</h3><h4>B</h4><h3>C #</h3>"),
        ("- 2*eta*L <b>", "<ul><li>2*eta*L &lt;b&gt;</li></ul>"),
    ],
)
def test_lists_and_headings(text, expected):
    assert shape(text) == expected


@pytest.mark.parametrize(
    "text",
    ["#1 flaw", "-5 dB", "2020. A year", "* * *", "$$\na\n- b\n$$", "```\n# x_i\n\n- b\n```"],
)
def test_what_only_looks_like_a_marker_is_prose(text):
    assert outline.outlined(text, {}) == prose.blocks(text, {})


@given(st.lists(st.sampled_from(["- ", "1. ", "# ", " ", "\t", "\n", "a", "B", "x_i", "<", "```"])))
def test_only_markers_vanish(pieces):
    def kept(text):
        return re.sub(r"[-1.#`\s]", "", text)

    text = "".join(pieces)
    assert kept(Page(outline.outlined(text, {})).text) == kept(text)


def test_a_list_of_any_depth_keeps_its_items():
    assert shape("\n".join(f"{'  ' * depth}- a" for depth in range(2000))).count("<li>") == 2000


def test_a_theme_has_the_filter(site):
    site.write("theme/templates/row.html", '{{ "- a"|outlined }}{{ none|outlined }}')
    site.add(record()).build()
    assert "<ul>\n<li><p>a</p></li>\n</ul>" in site.page("papers/").html
