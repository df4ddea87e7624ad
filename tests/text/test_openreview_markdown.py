"""Reviews from OpenReview, which are Markdown with TeX in it."""

import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from site_builder.text import maths, openreview_markdown, openreview_source
from tests.helpers import Page
from tests.importers.foreign_files import bot_review, imports, scientist_table

LINK = '<a href="https://a.example/x" rel="nofollow">'


def shape(text):
    return re.sub(r"</?p>|\n", "", openreview_markdown.html(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("See [this](https://a.example/x).", f"See {LINK}this</a>."),
        ("![A plot](https://a.example/x)", f"{LINK}A plot</a>"),
        ("[![A plot](https://b.example/)](https://a.example/x)", f"{LINK}A plot</a>"),
        ("<https://a.example/x>", f"{LINK}https://a.example/x</a>"),
        ("[a](/pdf?id=1)", '<a href="https://openreview.net/pdf?id=1" rel="nofollow">a</a>'),
        ("https://a.example/a_b", '<a href="https://a.example/a_b">https://a.example/a_b</a>'),
        ("[a](javascript:run()) [3](b)", "[a](javascript:run()) [3](b)"),
        ("<img src=x> <!-- aside -->", "&lt;img src=x&gt; &lt;!-- aside --&gt;"),
        ("> Quoted\n\nAnswer", "<blockquote>Quoted</blockquote>Answer"),
        (
            "```\n$x_i$ <b>\n```",
            '<pre class="code" tabindex="0"><code>$x_i$ &lt;b&gt;</code></pre>',
        ),
        (r"top\_p costs \$5, as in \[7\]", "top_p costs $5, as in [7]"),
        (
            "2*eta*L and x**2 and y**3, but *not* _this_",
            "2*eta*L and x**2 and y**3, but <em>not</em> <em>this</em>",
        ),
        ("[1]: Smith", "[1]: Smith"),
        ("# A\n### B", "<h3>A</h3><h4>B</h4>"),
        ("3. a\n7. b", '<ol start="3"><li value="3">a</li><li value="7">b</li></ol>'),
        ("1. a\n1. b", '<ol><li value="1">a</li><li>b</li></ol>'),
        ("[Removed by the editor](/x)", '<span class="removed">[Removed by the editor]</span>(/x)'),
    ],
)
def test_markup(text, expected):
    assert shape(text) == expected


@pytest.mark.parametrize(
    ("typed", "tex"),
    [
        (r"$U\_{ij}$", r"U_{ij}"),
        (r"$\\{1,2\\}$", r"\{1,2\}"),
        (r"$\{1,2\}$", r"\{1,2\}"),
        (r"$\\\{1\\\}$", r"\{1\}"),
        (r"$x^\* a^*$", r"x^* a^*"),
        (r"$\\|x\\|\\,\\alpha$", r"\|x\|\,\alpha"),
        (r"$\text{top\_p}\_i$", r"\text{top\_p}_i"),
        (r"\\(x\_i\\)", r"x_i"),
        (r"$\begin{matrix}a\\b\end{matrix}$", r"\begin{matrix}a\\b\end{matrix}"),
        (r"$\begin{matrix}a\\\\b\\\ c\end{matrix}$", r"\begin{matrix}a\\b\\ c\end{matrix}"),
    ],
)
def test_escaped_and_plain_tex_give_the_same_formula(typed, tex):
    assert openreview_source.as_prose(typed) == f"${tex}$"
    assert maths.html(tex, False, typed) in openreview_markdown.html(f"So {typed} holds.")


def test_no_cell_and_no_deep_item_is_dropped():
    html = openreview_markdown.html("| a | b |\n|--|--|\n| $|x|$ | c | surplus |")
    assert html.count("<td>") == 2
    assert "surplus" in html
    assert "two words" in openreview_markdown.html("```two words\ncode\n```")
    assert "bottom" in openreview_markdown.html("> " * 50 + "bottom")


PIECES = [
    "*",
    "_",
    "\\",
    "`",
    "```\n",
    "[",
    "]",
    "](/y)",
    "![",
    "|",
    "\n",
    "\n\n",
    "- ",
    "> ",
    "# ",
]
PIECES += ["Word", " ", "<", "&", '"', "]: ", "\n|-|\n", "~~", "    ", "https://y.example/"]


@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_any_text_gives_well_formed_html_with_all_its_words(text):
    html = openreview_markdown.html(text)
    ElementTree.fromstring(f"<div>{html}</div>")
    assert Page(html).text.count("Word") >= text.count("Word")


def test_the_page_its_checklist_and_the_changes_read_markdown_only_from_openreview(site):
    comment = "$U\\_{ij}$ over $\\\\{1,2\\\\}$ is odd.\n\n| Method | Acc |\n|--|--|\n| Spring | 1 |"
    for words in (comment, "It rusts."):
        imports(site, "openreview", [bot_review(weaknesses=words)], "--reviewers", "*")
    imports(site, "openreview", [bot_review(weaknesses=comment)], "--reviewers", "*")
    imports(site, "ai-scientist", scientist_table("p1", Weaknesses=[comment]), "--model", "m")
    site.build_for_host()
    page = site.page("papers/openreview/forum1/")
    assert "<th>Method</th>" in page.html
    assert "<msub>" in page.html.partition('class="objection"')[2].partition("</p>")[0]
    assert r"$U_{ij}$ over $`\{1,2\}`$" in page.text
    assert "<th>Method</th>" in site.page("papers/openreview/forum1/changes/").html
    assert "| Method | Acc |" in site.page("papers/openreview/p1/").text
