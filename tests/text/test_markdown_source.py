import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import astuple

from site_builder.text import markdown, maths
from tests.helpers import Page, broken_links, record


def render(source):
    return markdown.render(source, lambda link, is_image: link, take_title=True)


@pytest.mark.parametrize(
    "source",
    [
        "Before <!-- zz --> after",
        "<!-- zz -->\n# Before <!--zz-->\n\nafter",
        "Before <!-- zz\n\n```\nzz\n\n# zz --> after <!-- zz -->",
        "Before\n\n    <!-- zz -->\n\nafter",
        "Before <!-- zz <!-- zz --> zz --> after",
        "Before <!-- zz\n\nzz <!-- zz --> after",
        "Before <!— zz —> after <!-- zz —> zz -->",
        "- Before `\n- <!-- zz --> ` after",
        "- Before\n  ```\n\n<!-- zz -->\nafter",
        "Before ![<!-- zz -->](a.png) [after](b '<!-- zz -->')",
        "Before\n\n[//]: # (zz)\n\nafter",
        "Before after <!-- zz\n\nzz",
    ],
)
def test_a_comment_is_in_no_form_of_a_text(source):
    rendered = render(source)
    forms = " ".join([rendered.title, *astuple(rendered.document)])
    assert "zz" not in forms and "<!" not in forms
    assert "Before" in forms and "after" in forms


@given(st.lists(st.sampled_from(["`", "```", "\n", "\n\n", "- ", "> ", "  ", "|", "<!-- zz -->"])))
def test_a_comment_is_shown_only_as_code(pieces):
    html = render("".join(pieces)).document.html
    assert "zz" not in re.sub(r"(?s)<code>.*?</code>", "", html)


@pytest.mark.parametrize(
    "source",
    ["`<!-- a -->`", "``` html\n\n<!-- a -->\n```", "> ~~~\n> <!-- a -->\n> ~~~", r"\<!-- a -->"],
)
def test_code_keeps_its_comment(source):
    assert "<!-- a -->" in Page(render(f"{source}\n\nText <!-- b -->").document.html).text


def test_a_comment_splits_no_list():
    assert render("- a\n<!-- x -->\n- b").document.html == render("- a\n- b").document.html


def test_no_file_of_a_site_holds_a_comment(site):
    body = "Said. <!-- zzremark -->\n\n<!-- zzopen"
    site.markdown("issues/2026-W33.md", body, title="Week")
    site.write("pages/a.md", body)
    site.note("correction", body)
    assert "never closed" in site.add(record()).build_for_host().err
    assert site.files_with("zzremark") + site.files_with("zzopen") == []
    assert len(site.files_with("Said.")) > 4


@pytest.mark.parametrize(
    ("row", "first", "second"),
    [
        ("| $p(y|x)$ | 0.93 |", maths.mathml("p(y|x)", False), "0.93"),
        (r"| $p(y\|x)$ | 0.93 |", maths.mathml("p(y|x)", False), "0.93"),
        (r"$|x|$ | $\|x\|$", maths.mathml("|x|", False), maths.mathml(r"\|x\|", False)),
        ("| `a | b` | c |", "<code>a | b</code>", "c"),
        ("|5$|6$|", "5$", "6$"),
        ("| a | b | c | d", "a", "b | c | d"),
    ],
)
def test_a_table_loses_no_cell(row, first, second):
    rendered = render(f"| $P(A|B)$ | B |\n|---|--:|\n{row}")
    cells = re.findall(r"<td[^>]*>(.*)</td>", rendered.document.html)
    assert [re.sub(r'<span[^>]*>|</span>| data-typed="[^"]*"', "", cell) for cell in cells] == [
        first,
        second,
    ]
    assert bool(rendered.warnings) == ("d" in second.split())


def test_a_table_in_a_block_of_code_is_left_alone():
    table = "a | b\n-|-\n$|x|$ | 1 | 2"
    assert table in render(f"```\n{table}\n```").document.html


@pytest.mark.parametrize(
    "source",
    ["![p](new plot (1).png)", '![p]( new plot (1).png "A")', "![p][1]\n\n[1]: new plot (1).png"],
)
def test_a_file_name_may_hold_spaces(site, source):
    site.write("pages/a.md", f"[Home](/) and {source}\n\n[Data](my data.csv) (see b c.png)")
    site.write("pages/new plot (1).png", b"picture")
    site.write("pages/my data.csv", b"1")
    assert site.add(record()).problems("document") == []
    site.build_for_host()
    assert "Data (see b c.png)" in site.page("a/").text
    assert len(list(site.out.glob("media/*/*"))) == 2
    assert broken_links(site.out) == []


@pytest.mark.parametrize(
    "source",
    ["![p] (a.png)", "![[a.png]]", "![p][none]", '<img src="a.png">', "![p](a b)", "A\n\n[^1]: B"],
)
def test_what_is_not_shown_as_meant_is_reported(site, source):
    site.write("pages/a.md", source)
    [problem] = site.add(record()).problems("document")
    assert "shown" in problem["cause"]
