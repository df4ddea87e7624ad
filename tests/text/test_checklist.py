import re
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from site_builder.model import vocabulary
from site_builder.text import github, prose
from tests.helpers import Page, record

GFM = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def checklist(site, comments, **changes):
    changes |= {"referee_report__major_comments": comments, "referee_report__minor_comments": []}
    site.add(record(**changes)).build()
    return unescape(re.search(r"(?s)# Machine review.*?(?=</pre>)", site.page().html)[0])


def test_it_names_its_review_and_keeps_the_place_of_a_removed_comment(site):
    site.note(
        "note", "", review=record()["id"][:8], redact=["referee_report.major_comments[0].comment"]
    )
    comments = [{"comment": "A first remark."}, {"comment": "Another one."}]
    text = checklist(site, comments, paper_version=3, review_version=2)
    assert text.startswith("# Machine review of arXiv:2501.00001v3\n")
    assert f"Review {record()['id'][:8]} (version 2), 2026-08-12. Machine verdict: " in text
    assert f"- **Major 1.** {vocabulary.REMOVED}\n- [ ] **Major 2.** Another one." in text


def test_it_carries_corrections_and_no_replies(site):
    site.note("correction", "It is Table *3*.", name="a", comment="major-2")
    site.note("correction", "The date was wrong.", name="b")
    site.note("reply", "zzreply", name="c", comment="major-1")
    text = checklist(site, [{"comment": "One."}, {"comment": "See Table 2."}])
    signed = "**Correction.** Written by a person, the editor:"
    assert f"{signed} The date was wrong.\n\n## General" in text
    assert text.endswith(f"See Table 2.\n  - {signed} It is Table 3.") and "zzreply" not in text


def test_an_imported_review_claims_no_version(site):
    origin = {"reviewer": "Model A", "imported_from": "OpenReview"}
    site.add(record(arxiv_id="forum/abc", review_digest=origin)).build()
    heading = re.search(r"(?s)# Machine review.*?verdict", site.page("papers/forum/abc/").text)[0]
    assert "by Model A" in heading
    assert "version" not in heading


def test_sections_stand_in_the_order_of_the_paper(site):
    order = ["Abstract", "II. Method", "Section IV-A", "Sec. IV-B, Table I", "Section V"]
    order += ["§9.2", "section 9.10", "Section X", "Table II", "Appendix A"]
    text = checklist(site, [{"section": name, "comment": "Fix."} for name in reversed(order)])
    assert re.findall("## (.*)", text) == order


@pytest.mark.parametrize(
    ("typed", "pasted"),
    [
        (r"So $\frac{x_i}{y_j}$, **bold**, `a_b`, [7] and x_i < 2 & more", None),
        (r"\(a\) and $\|u\|_2$ and $a*b*c$", r"$a$ and $`\|u\|_2`$ and $`a*b*c`$"),
        ("2*eta*L costs $5 <b>", r"2\*eta\*L costs \$5 &lt;b>"),
        (
            "Ask @name of #3 at https://a.org/_b_",
            "Ask @&#8288;name of #&#8288;3 at <https://a.org/_b_>",
        ),
        (
            "See a/b#123, GH-26, gh-7, a/b@1a2b3c4, high-2 and C#",
            "See a/b#&#8288;123, GH-&#8288;26, gh-&#8288;7, a/b@&#8288;1a2b3c4, high-2 and C#",
        ),
        ("One\n\n1. two\n# three", "One\n\n  1\\. two\n  \\# three"),
    ],
)
def test_only_what_github_would_act_on_is_escaped(typed, pasted):
    assert github.markdown(typed, indent="  ") == (pasted or typed)


PIECES = [
    *"\\`*_~<>&[]()#@|-+=:!. \n",
    "**",
    "a",
    "1",
    "&amp;",
    "<b>",
    "\n\n",
    "    ",
    "https://a.org/",
]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_a_pasted_comment_reads_as_the_page_does(text):
    pasted = Page(GFM.render(f"- Major {github.markdown(text, indent='  ')}"))
    shown = Page(prose.blocks(text, {})).text
    assert pasted.text.replace("\u2060", "").split() == ["Major", *shown.split()]
    assert set(pasted.tags) <= {"ul", "li", "p", "a", "em", "strong", "code"}
