import gzip
import json
import re
import struct
from typing import get_args, get_origin, get_type_hints

import html5lib
import pytest

from site_builder.model.review import Part, Review
from tests.helpers import BASE, Page, broken_links, record

# A text field that is not named here must be on the page.
NOT_ON_THE_PAGE = {
    "one_line_summary",  # these two stand in for a missing headline or lead
    "pith_extraction.headline",
    "pith_extraction.feed_emoji",
    *(f"review_digest.passages[{at}].marker" for at in range(2)),  # shown as a list's bullets
}


def filled(kind, path, words):
    """A value of that type with a word of its own in every text, which `words` gets by path."""
    if get_origin(kind) is tuple:
        return [filled(get_args(kind)[0], f"{path}[{at}]", words) for at in range(2)]
    if isinstance(kind, type) and issubclass(kind, Part):
        return {
            name: filled(held, f"{path}.{name}".lstrip("."), words)
            for name, held in get_type_hints(kind).items()
        }
    if kind in (str, str | None):
        return words.setdefault(path, f"Word{len(words)}x")
    return None


@pytest.mark.parametrize("imported", [False, True])
def test_the_page_holds_every_published_text(site, imported):
    words = {}
    whole = filled(Review, "", words) | {"arxiv_id": "2501.00001"}
    words["arxiv_id"] = "2501.00001"
    if not imported:
        del whole["review_digest"]
    site.add(whole).build()
    text = site.page().text
    missing = {path for path, word in words.items() if word not in text}
    absent = {path for path in words if not imported and path.startswith("review_digest")}
    assert missing == NOT_ON_THE_PAGE | absent


def test_the_page_puts_scores_and_dates_in_words(site):
    site.add(record()).build()
    expected = [
        *("The paper’s claim, in the model’s words", "Machine verdict", "High confidence"),
        *("4 of 10", "New application", "Free parameters11", "12 August 2026", "played every role"),
        *("Not worth sending to referees", "Would not cite it", "2 minor comments", "2 citations"),
    ]
    assert [part for part in expected if part not in site.page().text] == []


def test_the_main_parts_come_first_and_the_others_are_folded(site):
    site.add(record()).build()
    page = site.page()
    unfolded = re.sub(r"(?s)<details.*?</details>", "", page.html)
    order = ["<h1", 'id="verdict"', 'class="objection"', 'href="#major-3"', 'id="falsifier"']
    order += ['id="major-3"', "Save this paper", "On this page", "claim in brief", ">Topics</b>"]
    places = [unfolded.index(part) for part in (*order, "Free parameters")]
    assert places == sorted(places)
    for anchor in ("explained", "skeptic", "report", "minor-1", "letter", "citations"):
        assert anchor in page.ids
        assert f'id="{anchor}"' not in unfolded


@pytest.mark.parametrize(
    ("verdict", "address", "picture", "alt"),
    [
        ("REJECT", "papers/2501.00001/", "reject", "Machine verdict: Reject"),
        ("CONDITIONAL", "papers/2501.00001/", "conditional", "Machine verdict: Conditional"),
        ("ACCEPT", "papers/2501.00001/", "accept", "Machine verdict: Accept"),
        ("UNVERDICTED", "papers/2501.00001/", "unverdicted", "Machine verdict: No verdict"),
        ("SITE", "papers/2501.00001/", "other", "A machine’s verdict"),
        ("REJECT", "papers/", "site", "Machine reviews"),
    ],
)
def test_a_link_unfurls_with_a_picture(site, verdict, address, picture, alt):
    site.add(record(verdict=verdict)).build_for_host()
    html, path = site.page(address).html, f"static/pictures/{picture}.png"
    assert f'<meta property="og:image" content="{BASE}{path}">' in html
    assert f'<meta property="og:image:alt" content="{alt}' in html
    assert struct.unpack(">4x4s8xII", site.files()[path][:24]) == (b"\r\n\x1a\n", 1200, 630)


@pytest.mark.parametrize(("paper", "thanks"), [("2501.00001", True), ("lab/one", False)])
def test_arxiv_is_thanked_whatever_the_about_page_says(site, paper, thanks):
    site.markdown("pages/about.md", "Ours.", title="About")
    site.add(record(arxiv_id=paper)).build()
    words = "Thank you to arXiv for use of its open access interoperability."
    assert (words in site.page("about/").text) == thanks


def test_the_outcome_stands_beside_the_verdict_with_its_source(site):
    line = {"id": "2501.00001", "title": "Moss", "decision": "Accept (Oral)", "venue": "MossConf"}
    site.lines("papers.jsonl", [line | {"url": "https://moss.example/1"}])
    site.add(record()).build()
    assessment = site.page().html.split('id="verdict"')[1].split("</section>")[0]
    assert "Accepted by MossConf" in assessment
    assert "the venue’s decision" in assessment
    assert "https://moss.example/1" in site.page().links


def test_nothing_is_made_up_for_an_imported_review(site):
    origin = {"reviewer": "bot", "imported_from": "A tool", "score": "3 of 6", "summary": "Fine."}
    report = {"major_comments": [{"comment": "Two gaps:\n- no seeds\n- no code"}]}
    imported = {"verdict": "UNVERDICTED", "review_digest": origin, "referee_report": report}
    site.add({"arxiv_id": "lab/one", **imported}).build()
    page = site.page("papers/lab/one/")
    for words in ("No verdict", "Score 3 of 6", "Machine review by bot", "Weaknesses"):
        assert words in page.text
    assert re.search(r"<ul>\s*<li><p>no seeds", page.html)
    shown = Page(re.sub(r"(?s)<pre>.*?</pre>", "", page.html)).text  # without the checklist
    for words in ("Reject", "scale", "keptic", "Falsifier:", "Novelty", "version 1", "revision"):
        assert words not in shown


def test_the_page_names_the_paper_and_links_to_the_version_that_was_read(site):
    line = {"id": "2501.00001", "title": "On\n  Moss", "authors": 'A. Gr\\"un and B. \\v{S}ed'}
    line |= {"journal-ref": "J. Moss 3", "abstract": "We looked.", "versions": [{"version": "v3"}]}
    site.lines("papers.jsonl", [line])
    site.add(record(paper_version=2)).build()
    page = site.page()
    for text in ("On Moss", "A. Grün, B. Šed", "J. Moss 3", "We looked.", "has a newer version"):
        assert text in page.text
    assert "https://arxiv.org/abs/2501.00001v2" in page.links


def test_nothing_private_or_unknown_reaches_any_output(site):
    secret = "zzsecretzz"
    private = ["referee_report__confidential_remarks", "desk_editor__serious_thinker", "novel_key"]
    private += [
        "author_rebuttal",
        "rs_alignment",
        "lean_confirmation",
        "skeptic_critique__tokens_in",
    ]
    private += ["pith_extraction__fun_headline_variants", "model_set__critic", secret]
    whole = record(**dict.fromkeys(private, secret))
    whole["referee_report"]["major_comments"][0]["aside"] = secret
    result = site.add(whole).build_for_host()
    assert site.files_with(secret) == []
    assert secret not in result.out + result.err + json.dumps(site.problems())
    assert len(site.problems("unpublished")) == 3


def test_an_id_and_a_verdict_are_enough(site):
    site.add({"arxiv_id": "quant-ph/0112019", "verdict": "ACCEPT"}).build_for_host()
    page = site.page("papers/quant-ph/0112019/")
    assert "arXiv:quant-ph/0112019" in page.text
    assert "None" not in page.text
    assert page.tags.count("h2") == 3  # the verdict, the authors and the record
    assert "<entry>" not in site.read("feed.xml")
    assert broken_links(site.out) == []


def test_unknown_values_keep_their_own_words(site):
    result = site.add(record(verdict="NEEDS_WORK", discovery_kind="a GPU survey")).build()
    assert '<span class="badge other">Needs work</span>' in site.page().html
    assert "a GPU survey" in site.page().text
    assert "Claim number 1" in site.page("verdicts/needs-work/").text
    assert result.err.count("unknown value") == 2


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"skeptic_critique__verdict_should_be": "ACCEPT"}, "the skeptic says Accept"),
        ({"referee_report__recommendation": "accept"}, "the referee says Accept"),
        ({"skeptic_critique__verdict_should_be": "REJECT"}, None),
        ({"referee_report__recommendation": "minor_revision"}, None),
    ],
)
def test_dissent_is_plain_and_makes_a_review_contested(site, changes, words):
    site.add(record(**changes)).build()
    assert ("Dissents" in site.page().text) == bool(words)
    assert (words or "No review belongs here") in site.page("contested/").text


def test_several_models_are_each_named(site):
    site.add(record(skeptic_critique__model="another-model")).build()
    assert "another-model" in site.page().text
    assert "played every role" not in site.page().text


def test_citations_are_joined_by_their_reason_and_tidied(site):
    works = [
        {"cited_title": "In: Proceedings of a Meeting", "evidence_quote": "Second."},
        {
            "cited_title": "Smooth- ness of risk- aware Schr ¨odinger maps,",
            "evidence_quote": "First.",
        },
        {"cited_title": None, "cited_arxiv_id": "2101.00001", "evidence_quote": "Third."},
    ]
    markers = [{"marker": "[4,7]", "why": "First."}, {"marker": "[9]", "why": "Second."}]
    changes = {"supporting_citations": works, "pith_extraction__supporting_citations": markers}
    site.add(record(lead="As $x$ in [7], not [8].", **changes)).build()
    page = site.page()
    assert "[4,7] Smoothness of risk-aware Schrödinger maps First." in page.text
    assert "[9] Second." in page.text
    assert "arXiv:2101.00001 Third." in page.text
    assert '<a href="#cite-1">[7]</a>, not [8]' in page.html


def test_the_checklist_groups_the_comments_by_section(site):
    majors = [{"section": "§10", "comment": "Late *x*."}, {"section": "§2", "comment": "Early."}]
    minors = [{"section": "§2", "comment": "Small."}]
    changes = {"referee_report__major_comments": majors, "referee_report__minor_comments": minors}
    site.add(record(**changes)).build()
    assert (
        "## §2\n\n- [ ] **Major 2.** Early.\n- [ ] **Minor 1.** Small.\n\n"
        "## §10\n\n- [ ] **Major 1.** Late *x*."
    ) in site.page().text


def test_the_newest_review_is_the_page_and_the_older_stay(site):
    old = record(7, arxiv_id="2501.00001", created_at="2026-09-02", review_version=5)
    site.add(old, record(paper_version=2)).build_for_host()
    tag = old["id"][:8]
    assert "Claim number 1" in site.page().text
    assert f"../../papers/2501.00001/{tag}/" in site.page().links
    assert "Superseded" in site.page(f"papers/2501.00001/{tag}/").text
    assert "Claim number 7" not in site.page("papers/").text
    assert "Superseded by a later review" in site.page("issues/2026-w36/").text
    assert broken_links(site.out) == []


def test_revision_0_is_older_than_a_missing_one_which_counts_as_1(site):
    later = record(2, arxiv_id="2501.00001", review_version=0)
    site.add(record(1, review_version=None), later).build()
    assert "Claim number 1" in site.page().text


def test_superseded_reviews_whose_ids_start_alike_do_not_meet(site):
    same = {"arxiv_id": "2501.00001"}
    site.add(*(record(n, id=f"review-00{n}", **same) for n in (1, 2, 3))).build()
    assert "Claim number 2" in site.page("papers/2501.00001/review-002/").text
    assert "Claim number 1" in site.page("papers/2501.00001/review-001/").text


@pytest.mark.parametrize("base", [BASE, "https://digest.example/", ""])
def test_the_examples_are_valid_html_with_no_broken_link(site, base):
    result = site.use_examples().build("--base-url", base)
    assert result.err == ""
    assert broken_links(site.out, base or f"{site.out.as_uri()}/") == []
    for path in site.out.rglob("*.html"):
        html5lib.HTMLParser(strict=True).parse(path.read_text(encoding="utf-8"))


def test_a_page_is_light(site):
    site.add(record()).build_for_host()
    static = ("static/style.css", "static/paper.js", "static/as-typed.js")
    needed = ("papers/2501.00001/index.html", *static)
    assert sum(len(gzip.compress(site.files()[name])) for name in needed) < 60_000
