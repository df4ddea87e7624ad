"""The page of a paper that has more than one review."""

import re

from tests.helpers import BASE, Page, broken_links, record

HOME = "papers/2501.00001/"


def again(number, **changes):
    return record(number, arxiv_id="2501.00001", **{"id": f"r{number}"} | changes)


def by(reviewer, number, score="", **changes):
    origin = {"reviewer": reviewer, "imported_from": "A tool", "score": score}
    return again(number, review_digest=origin, **changes)


def part(page, anchor, end):
    return Page("<div " + page.html[page.html.index(f'id="{anchor}"') :].split(end)[0])


def test_the_history_is_one_line_with_a_link_to_the_changes(site):
    later = again(2, paper_version=2, verdict="ACCEPT", created_at="2026-09-02")
    site.add(again(1), later).build_for_host()
    line = part(site.page(), "history", "</p>")
    words = "History v1, 12 August 2026: Reject v2, 2 September 2026: Accept What changed"
    assert line.text.split() == words.split()
    assert line.links == [f"../../{HOME}r1/", f"../../{HOME}changes/"]


def test_only_the_papers_own_page_grows_with_its_reviews(site):
    sizes = []
    for count in (10, 40):
        site.add(*map(again, range(1, count + 1))).build_for_host()
        sizes.append(len(site.page(f"{HOME}r5/").html))
    assert sizes[0] == sizes[1]
    assert {f"major-1-r{number}" for number in range(1, 41)} <= set(site.page().ids)
    assert broken_links(site.out) == []


def test_the_other_reviewers_stand_beside_the_verdict(site):
    site.settings(reviewers=["cy"])
    site.add(by("ann", 1, "6 of 10", verdict="ACCEPT"), by("bo", 2, verdict="UNVERDICTED"))
    site.add(by("cy", 3, "2 of 10")).build_for_host()
    peers = part(site.page(), "reviewers", "</section>")
    assert " ".join(peers.text.split()).endswith("ann Accept 6 of 10 bo No verdict")
    assert peers.links == [f"../../{HOME}r1/", f"../../{HOME}r2/"]
    assert "The reviewers disagree" in site.page().text
    assert "Superseded" not in site.page(f"{HOME}r1/").text
    assert "cy Reject 2 of 10" in " ".join(site.page(f"{HOME}r1/").text.split())
    assert f"../../{HOME}r1/#major-2" in site.page().links
    assert broken_links(site.out) == []


def test_a_review_that_comes_to_lead_stays_at_its_old_address_too(site):
    site.add(by("ann", 1), by("bo", 2)).settings(reviewers=["bo"]).build_for_host()
    alias = site.page(f"{HOME}r2/")
    assert alias.text == site.page().text
    assert f'<link rel="canonical" href="{BASE}{HOME}">' in alias.html
    assert "noindex" in alias.html
    assert "noindex" not in site.page().html


def test_anchors_outlive_a_change_of_tag(site):
    site.add(again(1, id="review-001")).build_for_host()
    given = {anchor for anchor in site.page().ids if "review-0" in anchor}
    assert len(given) == 10  # the review, the falsifier, five comments, and three to share
    site.add(again(2, id="review-002")).build_for_host()
    assert given <= set(site.page().ids)
    assert given <= set(site.page(f"{HOME}review-001/").ids)
    assert broken_links(site.out) == []


def test_a_reply_stands_beneath_its_comment(site):
    site.add(record()).note("reply", "We added one.", comment="major-2")
    site.note("reply", "They are now.", name="second", comment="minor-1")
    site.note("reply", "To no comment.", name="third", comment="major-9")
    site.build()
    page = site.page()
    assert "We added one." in part(page, "major-2", "</li>").text
    assert "They are now." in part(page, "minor-1", "</li>").text
    assert page.text.index("To no comment.") < page.text.index("The claim in brief")
    assert page.text.count("We added one.") == 1


def test_a_note_about_an_earlier_review_stands_apart(site):
    other = [{"comment": "One."}, {"comment": "Two."}]
    site.add(again(1), again(2, created_at="2026-10-01", referee_report__major_comments=other))
    site.note("reply", "We added one.", comment="major-2")
    site.build_for_host()
    page = site.page()
    note = part(page, "other-note-1", "</section>")
    assert "Author’s reply, about major comment 2 of an earlier review" in note.text
    assert note.links == [f"../../{HOME}r1/"]
    assert "We added one." not in part(page, "major", "</section>").text
    assert "#note-1" not in page.links
    assert "We added one." in part(site.page(f"{HOME}r1/"), "major-2", "</li>").text


def test_a_link_to_a_withdrawn_review_leads_to_its_tombstone(site):
    site.add(again(1), again(2)).note("withdrawal", "Wrong file.", review="r2", scope="review")
    site.build_for_host()
    assert re.search(f'id="major-3-r2" href="../../{HOME}r2/"', site.page().html)
    assert "Wrong file." in site.page(f"{HOME}r2/").text
    assert "Claim number 1" in site.page().text
    assert broken_links(site.out) == []
