from urllib.parse import unquote

import pytest

from tests.helpers import BASE, Site, broken_links, record

START = record()["id"][:8]
SECRET = "The zzremoved passage is long enough to be quoted."
CHARGE = "The zzcharge data were fabricated."


@pytest.mark.parametrize(
    ("kind", "name"),
    [("reply", "Author’s reply"), ("correction", "Correction"), ("note", "Editor’s note")],
)
def test_a_note_is_dated_human_linked_and_marked_in_lists(site, kind, name):
    site.note(kind, "We *did* test it.[^a]\n\n[^a]: Twice.", by="The authors")
    site.note(kind, "Again.[^a]\n\n[^a]: Thrice.", name="second", date="2026-09-02")
    site.add(record()).build_for_host()
    page = site.page()
    assert "Written by a person: The authors, 1 September 2026" in page.text
    assert f'<a class="human" href="#note-1">{name}</a>' in page.html
    assert name in site.page("papers/").text
    assert broken_links(site.out) == []


def test_each_review_offers_a_reply_and_a_missing_contact_is_warned_of(site):
    assert "contact: warning" in site.add(record()).build_for_host().err
    assert "contact" not in site.settings(contact="editor@example.org").build_for_host().err
    assert "Are you an author? Reply or report an error" in site.page().text
    link = next(link for link in site.page().links if link.startswith("mailto:editor@example.org?"))
    assert f"{BASE}papers/2501.00001/" in unquote(link)


def test_a_redaction_takes_the_text_and_its_copies_from_a_built_site(site):
    comments = [{"section": "§1", "comment": SECRET}, {"section": "§2", "comment": "Second."}]
    changes = {
        "desk_editor__headline": SECRET,
        "desk_editor__letter": f"Before. {SECRET.replace(' ', '  ')} After.",
        "referee_report__major_comments": comments,
        "falsifier": "Try zzfalsifier.",
        "pith_extraction__falsifier": "Try zzfalsifier.",
        "pith_extraction__keywords": ["zzkeyword"],
    }
    site.settings(topic_min_papers=1).add(record(**changes)).build_for_host()
    outputs = {"index.html", "papers/2501.00001/index.html", "feed.xml", "data/reviews.csv"}
    assert outputs <= set(site.files_with("zzremoved"))
    named = ["desk_editor.headline", "falsifier", "pith_extraction.keywords[0]", "novelty_score"]
    site.note("correction", review=START, redact=named)
    site.build_for_host()
    for gone in ("zzremoved", "zzfalsifier", "zzkeyword"):
        assert site.files_with(gone) == []
    page = site.page()
    assert "The editor has removed part of this review" in page.text
    assert "Before. [Removed by the editor] After." in page.text
    assert "Second." in page.html.split('id="major-2"')[1].split("</li>")[0]
    assert "4 of 10" not in page.text
    assert record()["skeptic_critique"]["headline"] in site.page("papers/").text


def test_a_keyword_that_a_removed_passage_mentions_stays(site):
    keyword = "a rather long keyword of five words"
    site.note("note", "", review=START, redact=["lead"])
    site.add(record(lead=f"{SECRET} On {keyword}.", pith_extraction__keywords=[keyword])).build()
    assert keyword in site.page().text


def test_a_redaction_is_pinned_to_one_review(site):
    site.note("note", "", review=START, redact=["lead"])
    site.add(
        record(lead=SECRET), record(2, arxiv_id="2501.00001", lead="New lead.")
    ).build_for_host()
    assert "New lead." in site.page().text
    assert site.files_with("zzremoved") == []


def test_a_charge_is_withheld_until_a_note_rules_on_it_field_by_field(site):
    site.settings(charges="withhold").add(record(lead=CHARGE, falsifier="It is plagiarised."))
    site.build_for_host()
    assert site.files_with("zzcharge") == []
    assert "Not every passage" in site.page().text
    advice = site.advice()

    note = site.note("note", "", review=START, allow=["lead"])
    site.build_for_host()
    assert CHARGE in site.page().text
    assert [problem["field"] for problem in site.problems("charge")] == ["falsifier"]

    note.unlink()
    assert site.run(*advice).status == 0
    assert "charges" not in site.build_for_host().err
    assert site.files_with("zzcharge") == site.files_with("awaiting") == []


def two_reviews_and_a_pick(site):
    site.add(record(lead=SECRET), record(2), record(3, arxiv_id="2501.00001", lead=SECRET))
    site.lines("papers.jsonl", [{"id": "2501.00001", "title": "zztitle", "categories": "zz.ZZ"}])
    site.markdown("issues/2026-W33.md", picks=["2501.00001"])
    site.note("reply", "zzreply ![a](a.png)", name="reply")
    site.write("notes/a.png", b"zzpicture")
    site.build_for_host()


def test_a_withdrawal_leaves_only_a_tombstone(site):
    two_reviews_and_a_pick(site)
    site.note("withdrawal", "It read the wrong paper.")
    site.build_for_host()
    assert "It read the wrong paper." in site.page().text
    below = ("", f"{START}/", f"{record(3)['id'][:8]}/", "changes/")
    tombstones = {f"papers/2501.00001/{part}index.html" for part in below}
    tombstones |= {"corrections/index.html", "corrections/feed.xml"}
    assert set(site.files_with("It read the wrong paper.")) == tombstones
    named = {name for name in site.files_with("2501.00001") if not name.startswith("search/")}
    assert named == {".review-digest-files", *tombstones}
    for gone in ("zzremoved", "zztitle", "zzreply", "zzpicture", "Claim number 3", record()["id"]):
        assert site.files_with(gone) == []
    assert broken_links(site.out) == []


def test_a_hold_leaves_no_trace(site, tmp_path_factory):
    two_reviews_and_a_pick(site)
    site.note("hold", "zzreason")
    site.build_for_host()
    without = Site(tmp_path_factory.mktemp("without")).add(record(2))
    without.markdown("issues/2026-W33.md")
    without.build_for_host()
    assert site.files() == without.files()


@pytest.mark.parametrize("kind", ["withdrawal", "hold"])
def test_a_removal_outlives_its_record_and_covers_later_reviews(site, kind):
    site.note(kind, review=START)
    assert "nothing is being held" in site.add(record(2)).build_for_host().err
    assert (site.out / "papers/2501.00001").exists() == (kind == "withdrawal")
    assert (
        "covers a later review" in site.add(record(3, arxiv_id="2501.00001")).build_for_host().err
    )
    assert site.files_with("Claim number 3") == []


@pytest.mark.parametrize(
    ("front", "words"),
    [
        ({"paper": "2501.99999", "review": START, "redact": ["lead"]}, "no readable record"),
        ({"review": "ffffffff", "redact": ["lead"]}, "starts the id of no review"),
        ({"redact": ["lead"]}, "review: missing"),
        ({"review": START, "redact": ["desk_editor.leter"]}, "publishes no field"),
        ({"review": START, "redact": ["referee_report.minor_comments[9]"]}, "publishes no field"),
        ({"review": START, "allow": ["nothing"]}, "publishes no field"),
        ({"review": START, "redact": ["verdict"]}, "withdraw or hold"),
        ({"review": START, "redcat": ["lead"]}, 'did you mean "redact"?'),
        ({"paper": 2501.00001}, "arrived as a number"),
        ({"date": "soon"}, "expected a date"),
    ],
)
def test_a_doubtful_note_stops_the_build(site, front, words):
    site.note("correction", **front)
    assert words in site.add(record()).build("--keep-going", status=1).err
    assert not site.out.exists()


@pytest.mark.parametrize(
    ("name", "data"),
    [("a.md", b"+++\nkind = hold\n+++"), ("a.md", b"\xe9"), ("a.md", b""), ("hold.md.txt", b"+++")],
)
def test_an_unreadable_note_stops_the_build(site, name, data):
    site.write(f"notes/{name}", data)
    assert f"notes/{name}" in site.add(record()).build("--keep-going", status=1).err
