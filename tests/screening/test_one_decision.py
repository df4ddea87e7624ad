"""`decide REVIEW --allow charges` and `--redact charges` settle all that waits."""

import pytest

from site_builder.model.vocabulary import REMOVED, WITHHELD
from tests.helpers import record, with_comments

START = record()["id"][:8]
CHARGE = "The zzcharge gauge measurements on the north wall were fabricated."
NEAR = "The zzcharge gauge measurements on the north wall were odd."
LETTER = (
    f"Dear zzfirst,\n\nThe zzbefore wall leans. {CHARGE} The zzafter moss is dry.\n\nYours, zzlast"
)


def decide(site, *flags):
    result = site.run("decide", START, *flags)
    assert result.status == 0, result.err
    site.build_for_host()
    return result


@pytest.fixture
def accused(site):
    comment = "The zzcomment spring is cheap. Figure 2 is plagiarised."
    return site.add(with_comments(1, comment, desk_editor__letter=LETTER, lead="It is fraud."))


def test_the_whole_paragraph_waits_and_no_other(accused):
    accused.build_for_host()
    for word in ("zzbefore", "zzcharge", "zzafter", "zzcomment"):
        assert accused.files_with(word) == []
    assert f"Dear zzfirst, {WITHHELD} Yours, zzlast" in " ".join(accused.page().text.split())


def test_the_page_says_so_quietly(accused):
    accused.build()
    page = accused.page()
    assert '<p class="meta gaps">Not every passage of this review is shown.' in page.html
    assert "withheld" not in page.text.lower()


def test_status_shows_the_neighbours_and_names_the_sentence(accused):
    out = " ".join(accused.run("status").out.split())
    assert f'desk_editor.letter.sentence[2]: "{CHARGE}"' in out
    assert f"The zzbefore wall leans. {CHARGE} The zzafter moss is dry." in out
    assert f"decide {START} --redact charges" in out


def test_one_command_removes_the_sentences_alone(accused):
    result = decide(accused, "--redact", "charges", "--reason", "Unproven.")
    assert "Redacted: desk_editor.letter.sentence[2]" in result.out
    text = accused.page().text
    assert f"The zzbefore wall leans. {REMOVED} The zzafter moss is dry." in text
    assert f"The zzcomment spring is cheap. {REMOVED}" in text
    assert "a sentence of major comment 1 and a sentence of the model’s letter" in text
    assert accused.files_with("zzcharge") == accused.files_with("is fraud") == []
    assert accused.needs() == []
    assert "Nothing waits" in decide(accused, "--redact", "charges").out


def test_one_command_allows_them_and_a_named_field_outranks_it(accused):
    decide(accused, "--allow", "charges", "--redact", "lead")
    assert CHARGE in accused.page().text
    assert accused.files_with("is fraud") == accused.needs() == []


def test_it_leaves_no_near_copy_waiting_in_any_review_of_the_paper(site):
    other = record(2, arxiv_id="2501.00001", lead=f"Stays. {NEAR}", falsifier="It is fraud.")
    site.add(record(desk_editor__letter=LETTER, falsifier=f"Weigh it. {NEAR}"), other)
    decide(site, "--redact", "charges")
    assert site.files_with("zzcharge") == []
    waiting = [(charge["review"], charge["field"]) for charge in site.status()["charges"]]
    assert waiting == [(other["id"], "falsifier")]  # it is no copy, and nobody has read it


def test_it_allows_nothing_that_was_not_waiting(site):
    site.add(record(lead=CHARGE, falsifier=NEAR))
    assert "Still undecided" in decide(site, "--redact", "lead", "--allow", "charges").out
    assert site.files_with("zzcharge") == []


def test_it_does_not_cover_what_a_later_export_adds(accused):
    decide(accused, "--allow", "charges")
    accused.add(record(desk_editor__letter=LETTER, falsifier="The zznew data were faked."))
    accused.build()
    assert accused.files_with("zznew") == []


def test_a_removed_sentence_stays_out_when_its_field_is_rewritten(accused):
    decide(accused, "--redact", "desk_editor.letter.sentence[2]")
    accused.add(record(desk_editor__letter=f"{CHARGE} A zznew letter.")).build()
    assert f"{REMOVED} A zznew letter." in accused.page().text


def test_a_redacted_field_that_has_grown_is_in_doubt(site):
    decide(site.add(record(lead=NEAR)), "--redact", "lead")
    site.add(record(lead=f"{NEAR} The zzmore reasons are plain.")).build()
    assert site.files_with("zzmore") == []
    assert ("doubt", 1) in site.needs()


def test_a_field_that_must_stay_is_never_allowed_in_silence(site):
    site.add(record(lead=CHARGE, review_digest={"reviewer": "The results are fabricated"}))
    result = site.run("decide", START, "--redact", "charges")
    assert (result.status, "no page can do without" in result.err) == (1, True)
    assert list(site.content.glob("notes/*")) == []
    decide(site, "--redact", "charges", "--allow", "review_digest.reviewer")
    assert site.needs() == []


def test_a_mistake_in_the_reviews_note_is_told_although_another_note_is_written(site):
    site.add(record(lead=CHARGE), record(2, arxiv_id="2501.00001", lead=NEAR))
    site.note("note", "", f"2501.00001-{START}", review=record()["id"], allow=["falsifer"])
    result = site.run("decide", START, "--redact", "charges")
    assert len(list(site.content.glob("notes/*"))) == 2
    assert (result.status, "falsifer" in result.err) == (1, True)
