"""A note stays with its review, and a review keeps its addresses."""

import feedparser
import pytest

from tests.helpers import BASE, Site, broken_links, record

HOME = "papers/2501.00001/"
FIRST = record(1, lead="zzfirst")
SECOND = record(2, own_words=True, arxiv_id="2501.00001", created_at="2026-09-10", lead="zzsecond")
TAG, SECOND_TAG = FIRST["id"][:8], SECOND["id"][:8]


def feed_entry(site, review):
    entries = feedparser.parse(site.read("feed.xml")).entries
    return next(entry for entry in entries if entry.id.endswith(review["id"]))


def test_a_note_is_about_the_newest_review_of_its_day(site):
    site.note("reply", "zzreply, see [this](#major-1).")
    site.add(FIRST, SECOND).build_for_host()
    assert "zzreply" in site.page(f"{HOME}{TAG}/").text
    assert "earlier review" in site.page().text.split("zzreply")[0]
    assert f"../../{HOME}{TAG}/#major-1-{TAG}" in site.page().links
    assert "Author’s reply" not in site.page("papers/").text
    assert "zzreply" not in feed_entry(site, SECOND).content[0].value
    assert feed_entry(site, SECOND).updated == feed_entry(site, SECOND).published
    assert broken_links(site.out) == []


def test_a_link_in_a_note_names_its_review_in_the_feed(site):
    site.add(FIRST).note("reply", "See [this](#major-1).")
    site.build_for_host()
    assert f'"{BASE}{HOME}#major-1-{TAG}"' in feed_entry(site, FIRST).content[0].value


def test_a_note_from_before_every_review_is_about_the_paper(site):
    site.note("note", "zznote", date="2026-01-01")
    site.add(FIRST, SECOND).build_for_host()
    assert "zznote" in site.page(f"{HOME}{TAG}/").text
    assert "zznote" in feed_entry(site, SECOND).content[0].value
    assert "Editor’s note" in site.page("papers/").text


def test_a_reply_stands_beneath_its_comment(site):
    comments = [{"comment": f"zzcomment{number}"} for number in (1, 2, 3)]
    site.add(record(referee_report__major_comments=comments))
    site.note("reply", "zzreply", comment="Major 2")
    site.note("reply", "zzlost", name="lost", comment="major-4")
    assert "the review has 3 major comments" in site.build().err
    text = site.page().html.partition('id="major"')[2]
    assert text.index("zzcomment2") < text.index("zzreply") < text.index("zzcomment3")
    assert "zzlost" in site.page().text


def test_a_hold_of_one_review_leaves_no_trace_of_it(site, tmp_path_factory):
    site.note("hold", review=TAG, scope="review")
    site.note("reply", "zzreply", name="reply")
    site.add(FIRST, SECOND).build_for_host()
    without = Site(tmp_path_factory.mktemp("without")).add(SECOND)
    without.build_for_host()
    assert site.files() == without.files()


@pytest.mark.parametrize("kind", ["hold", "withdrawal"])
def test_the_earlier_review_returns_when_the_later_is_taken_off(site, kind):
    site.note(kind, "zzreason", review=SECOND_TAG, scope="review")
    site.add(FIRST, SECOND).build_for_host()
    assert site.files_with("zzsecond") == []
    assert "zzfirst" in site.page().text
    assert "zzfirst" in site.page(f"{HOME}{TAG}/").text
    assert "Superseded" not in site.page().text
    assert (f"{HOME}{SECOND_TAG}/index.html" in site.files_with("zzreason")) == (kind != "hold")
    assert broken_links(site.out) == []


@pytest.mark.parametrize(
    "ids", [("1", "12"), ("12", "1"), ("review-001", "review-002"), ("a", "A"), ("changes", "x")]
)
def test_every_review_can_be_named_and_keeps_its_address(site, ids):
    def review(number, name):
        changes = {"lead": f"zzlead{number}", "falsifier": f"zzfalsifier{number}"}
        return record(number, id=name, arxiv_id="2501.00001", **changes)

    def addresses_of_first():
        return {name for name in site.files_with("zzlead1") if name.startswith(HOME)}

    site.lines("reviews/a.jsonl", [review(1, ids[0]), review(2, "other")])
    site.build()
    given = addresses_of_first()
    site.lines("reviews/b.jsonl", [review(3, ids[1])])
    site.note("note", "zznote", review=ids[0], redact=["falsifier"])
    site.build()
    assert given and given <= addresses_of_first()
    assert site.files_with("zzfalsifier1") == []
    assert "zzfalsifier3" in site.page().text
    assert broken_links(site.out, "file:///site/") == []


def reviewed_by(number, reviewer, **changes):
    origin = {"review_digest": {"reviewer": reviewer}} if reviewer else {}
    return record(number, arxiv_id="2501.00001", **origin, **changes)


@pytest.mark.parametrize(
    ("names", "setting", "lead"),
    [(["b", "", "A"], [], 2), (["b", "c", "A"], [], 3), (["b", "", "A"], ["x", "B"], 1)],
)
def test_the_page_leads_with_the_first_reviewer(site, names, setting, lead):
    site.settings(reviewers=setting)
    site.add(*(reviewed_by(number, name) for number, name in enumerate(names, 1))).build()
    assert f"Claim number {lead}" in site.page().html.split("</h1>")[0]
    for address in ("papers/", "issues/2026-w33/"):
        assert site.page(address).text.count("arXiv:2501.00001") == 1
    assert not [name for name in site.files_with("Superseded") if name.startswith("papers/")]


def test_a_review_supersedes_only_its_own_reviewers(site):
    site.add(
        reviewed_by(1, "a"), reviewed_by(2, "b"), reviewed_by(3, "a", verdict="ACCEPT")
    ).build()
    first, second = (site.page(f"{HOME}{record(n)['id'][:8]}/").text for n in (1, 2))
    assert "Superseded." in first
    assert "Superseded." not in second
    assert "disagree" in site.page("papers/").text
