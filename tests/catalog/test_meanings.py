"""Notes, picks and tombstones keep their meaning when the next review arrives."""

import feedparser
import pytest

from tests.helpers import broken_links, record

HOME = "papers/2501.00001/"
ISSUE = "issues/2026-w33/"
WALL = "One wall is too few for such a claim."
RAIN, MOSS = "The rain was not measured.", "The moss is unnamed."


def review(number, *texts, **changes):
    comments = [{"comment": text} for text in texts]
    changes |= {"id": f"r{number}", "referee_report__major_comments": comments}
    return record(number, own_words=True, arxiv_id="2501.00001", **changes)


def comments_above(site, word, address=HOME):
    items = (item.split("</li>")[0] for item in site.page(address).html.split('<li id="major-')[1:])
    return [text for item in items if word in item for text in (WALL, RAIN, MOSS) if text in item]


@pytest.mark.parametrize(("day", "above"), [("2026-09-01", []), ("2026-08-20", [MOSS])])
def test_a_note_that_could_mean_two_reviews_names_both(site, day, above):
    site.add(review(1, WALL, RAIN)).note("reply", "zzreply [it](#major-2)", comment="major-2")
    assert "note.md" not in site.build().err
    site.add(review(2, WALL, MOSS, created_at=f"{day}T09:00Z"))
    assert "could mean the review r1 or r2" in site.build().err
    assert comments_above(site, "zzreply") == above
    assert "zzreply" in site.page().text
    assert (f"../../{HOME}index.html#major-2-r2" in site.page().links) == bool(above)


@pytest.mark.parametrize("keys", [{"date": "2026-01-01"}, {"review": "gone"}, {"quote": "No such"}])
def test_a_note_whose_comment_is_not_known_stands_beneath_none(site, keys):
    site.add(review(1, WALL, RAIN)).note("reply", "zzreply", comment="major-2", **keys)
    assert "beneath no comment" in site.build().err
    assert comments_above(site, "zzreply") == []
    assert "zzreply" in site.page().text


def test_a_quote_finds_its_review_and_follows_its_comment(site):
    site.note("reply", "zzreply", comment="major-2", quote="rain was NOT measured")
    site.add(review(1, RAIN, WALL), review(2, WALL, MOSS, created_at="2026-09-01"))
    assert "note.md" not in site.build().err
    assert comments_above(site, "zzreply", f"{HOME}r1/") == [RAIN]
    assert comments_above(site, "zzreply") == []


def test_a_note_stands_beneath_the_same_words_in_that_reviewers_later_reviews(site):
    site.note("correction", "zzcorrection", review="r2", comment="major-2")
    site.add(review(1, RAIN), review(2, WALL, RAIN), review(3, RAIN, MOSS))
    site.add(review(4, MOSS, RAIN, review_digest={"reviewer": "other"})).build_for_host()
    shown = [comments_above(site, "zzcorrection", f"{HOME}r{n}/") for n in (1, 2, 3, 4)]
    assert shown == [[], [RAIN], [RAIN], []]
    assert site.page().text.count("zzcorrection") == 2  # and once in the checklist
    assert "written on an earlier review" in site.page().text
    assert "Correction" in site.page("papers/").text
    entries = feedparser.parse(site.read("feed.xml")).entries
    assert sum("zzcorrection" in entry.content[0].value for entry in entries) == 2

    site.note("withdrawal", name="gone", review="r2", scope="review")
    assert "but r3 repeats its comment" in site.build_for_host().err
    assert site.files_with("zzcorrection") == []


def pick(site, keys=""):
    table = f'{{paper = "2501.00001", why = "A Reject for zzwhy"{keys}}}'
    site.write("issues/2026-W33.md", f"+++\npicks = [{table}]\n+++\n[See](/{HOME}#major-1).")


@pytest.mark.parametrize("kind", ["withdrawal", "hold"])
@pytest.mark.parametrize("keys", ["", ', review = "r1"'])
@pytest.mark.parametrize("day", ["2026-08-03", "2026-08-14", "2026-09-01"])
def test_a_pick_is_its_review_or_nothing(site, day, keys, kind):
    pick(site.add(review(1, WALL), review(2, RAIN, created_at=day, verdict="ACCEPT")), keys)
    site.note(kind, review="r1", scope="review")
    assert "the pick is left out" in site.build_for_host().err
    assert site.files_with("zzwhy") == []
    assert "picks" not in site.page(ISSUE).text
    assert not [link for link in site.page(ISSUE).links if "#major" in link]
    assert broken_links(site.out) == []


def test_a_pick_that_could_mean_two_reviews_names_both_until_it_names_one(site):
    pick(site.add(review(1, WALL), review(2, RAIN)))
    assert "could mean r1 or r2" in site.build_for_host().err
    pick(site, ', review = "r1"')
    assert "2026-W33.md" not in site.build_for_host().err
    assert "Claim number 1" in site.page(ISSUE).text.split("zzwhy")[0]
    assert f"../../{HOME}r1/#major-1-r1" in site.page(ISSUE).links


def test_a_pick_from_the_shortlist_stays_with_its_review(site):
    site.add(review(1, WALL)).run("issue", "new", "2026-W33")
    path = site.content / "issues/2026-W33.md"
    path.write_text(path.read_text().replace("# {", "{").replace('why = ""', 'why = "zzwhy"'))
    site.add(review(2, RAIN)).build("--drafts", "-o", site.out)
    assert "Claim number 1" in site.page(ISSUE).text.split("zzwhy")[0]


def test_a_tombstone_and_the_reviews_that_stand_link_to_each_other(site):
    site.add(review(1, WALL), review(2, RAIN), review(3, MOSS))
    site.note("withdrawal", review="r2", scope="review")
    site.build_for_host()
    assert "Claim number 3" in site.page(f"{HOME}r2/").text
    assert f"../../../{HOME}" in site.page(f"{HOME}r2/").links
    for page in (site.page(), site.page(f"{HOME}r1/")):
        assert "Another review of this paper was withdrawn" in page.text
    assert broken_links(site.out) == []


def test_an_issues_address_outlives_its_only_review(site):
    site.add(record(), record(2, created_at="2026-08-03")).note("withdrawal")
    site.build_for_host()
    assert "The review of arXiv:2501.00001 was withdrawn" in site.page(ISSUE).text
    assert "Week 32" in site.page("").text
    assert broken_links(site.out) == []
