import json
from pathlib import Path

import pytest

from site_builder.text import characters, prose
from tests.helpers import Page, Site

CASES = json.loads(Path(__file__).with_name("prose_cases.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def comments(tmp_path_factory):
    """Each case as a comment on a built page."""
    site = Site(tmp_path_factory.mktemp("prose"))
    listed = [{"comment": case["input"]} for case in CASES]
    site.add(
        {
            "arxiv_id": "2501.00001",
            "verdict": "REJECT",
            "referee_report": {"major_comments": listed},
        }
    ).build()
    items = site.page().html.split('<li id="major-')[1:]
    return [Page(item.split("</a>", 1)[1].split("</li>")[0]) for item in items]


@pytest.mark.parametrize("number", range(len(CASES)), ids=[case["name"] for case in CASES])
def test_case(comments, number):
    case, comment = CASES[number], comments[number]
    assert [text for text in case["text_contains"] if text not in comment.text] == []
    assert comment.tags.count("math") == case["math_count"]
    assert not set(comment.tags) & set(case["must_not_contain_tags"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("rate $O(1/K)$", "rate O(1/K)"),
        (r"$\frac{a+b}{2}$ and $x_i^2$", "(a+b)/2 and x_i^2"),
        (r"$\frac{1}{2}x$, 2$\frac12$, $a=\frac{b}{2c}+1$", "(1/2)x, 2 (1/2), a=b/(2c)+1"),
        (r"$\frac{(a)+(b)}{c}$ $\frac{a}{b}^2$ ${a+b}^2$", "((a)+(b))/c (a/b)^2 (a+b)^2"),
        (r"$\frac{\frac{a}{b}}{c}$ $\log\frac{a}{b}$", "(a/b)/c log(a/b)"),
        (r"$2^k 3$ $2^{k3}$ $x_i y$ $x_{iy}$ $10^3$5", "2^k 3 2^(k3) x_i y x_iy 10^3 5"),
        (r"$\sum_{i=1}^n x_i^2$", "∑_(i=1)^n x_i^2"),
        (r"$\overline{x}$ $\hat{a}$ $f'(x)$ $90^\circ$", "x\u0305 â f′(x) 90°"),
        (r"H$_2$O $\sin x$ $\sqrt{a+b}c$ $1\,2$", "H_2O sin x √(a+b)c 1 2"),
        *((tex, tex) for tex in (r"$\overline{ab}$", r"$\binom nk$", r"$\cancel{x}y$")),
        ("**a < b** & `c`\n\nnext", "a < b & c next"),
        (r"$\nosuch$ costs $5", r"$\nosuch$ costs $5"),
    ],
)
def test_the_plain_form_is_readable(text, expected):
    assert prose.plain(text) == expected


def test_bold_may_hold_maths():
    assert prose.inline("**The $x$ term**").startswith("<strong>The <math")


def test_words_inside_a_formula_do_not_make_it_prose():
    assert "<math" in prose.inline(r"$x > 0 \text{ for all large values} n$")


def test_a_link_leaves_out_the_punctuation_round_it():
    html = prose.blocks("See (https://a.org/x_(y)), or arXiv:2101.00001v2.", {})
    assert Page(html).links == ["https://a.org/x_(y)", "https://arxiv.org/abs/2101.00001v2"]


def test_only_a_known_and_free_standing_marker_is_a_citation():
    assert Page(prose.blocks("[7] [8] a[7] [7](x)", {"7": "cite-1"})).links == ["#cite-1"]


@pytest.mark.parametrize("command", ["beta", "frac12", "theta", "rho", "nabla"])
def test_an_eaten_backslash_is_shown_as_typed(command):
    html = prose.inline(characters.clean(json.loads(f'"$x + \\{command}$"')))
    assert "<math" not in html
    assert f"\\{command}$" in html


def test_an_eaten_nu_is_not_rendered_as_u():
    assert "<math" not in prose.inline(json.loads(r'"$a + \nu$"'))
