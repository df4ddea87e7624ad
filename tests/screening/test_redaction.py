"""A redaction follows the text."""

import json

import feedparser
import pytest

from site_builder.screening.redaction import pins
from tests.helpers import record

START = record()["id"][:8]
SECRET = 'The zzremoved passage is "long enough" to be quoted.'
CHARGE = "The zzcharge data were fabricated."
MINOR = "referee_report.minor_comments"


def comments(*texts):
    return {"referee_report__minor_comments": [{"section": "§1", "comment": t} for t in texts]}


def decide(site, *flags, review=START):
    result = site.run("decide", review, *flags)
    assert result.status == 0, result.err


@pytest.mark.parametrize(
    "copy",
    [
        SECRET,
        "THE ZZREMOVED passage is “long enough” to be quoted",
        "Before. The zzremoved\u00a0passage is ‘long enough’\nto  be quoted. After.",
        "zzremoved passage is 'long enough'",
    ],
)
@pytest.mark.parametrize(
    "other", [{"created_at": "2026-08-01"}, {"paper_version": 9}, {"id": None}]
)
def test_redacted_text_stays_out_of_every_review_of_the_paper(site, copy, other):
    site.note("note", "", review=START, redact=["lead"])
    site.add(record(lead=SECRET)).build_for_host()
    site.add(record(2, arxiv_id="2501.00001", desk_editor__headline=copy, **other)).build_for_host()
    assert site.files_with("zzremoved") == []
    assert bool(site.files_with("Before. [Removed by the editor] After.")) == ("After" in copy)


def test_a_paraphrase_and_another_paper_keep_their_text(site):
    site.note("note", "", review=START, redact=["lead"])
    paraphrase = record(2, arxiv_id="2501.00001", lead="The zzother passage could be quoted.")
    site.add(record(lead=SECRET), paraphrase, record(3, lead=SECRET)).build()
    assert "zzother" in site.page().text
    assert SECRET in site.page("papers/2501.00003/").text


def test_the_charge_of_a_redacted_letter_stays_out_of_another_letter(site):
    site.note("note", "", review=START, redact=["desk_editor.letter"])
    later = record(2, arxiv_id="2501.00001", desk_editor__letter=f"Much is new. {CHARGE} Sorry.")
    site.add(record(desk_editor__letter=f"Dear authors. {CHARGE} Goodbye."), later).build_for_host()
    assert site.files_with("zzcharge") == []
    assert "Much is new. [Removed by the editor] Sorry." in site.page().text


def test_a_pinned_decision_follows_its_text_to_another_place(site):
    allowed = "The zzallowed text is plagiarised."
    site.settings(charges="withhold").add(record(**comments(CHARGE, allowed, "zzplain")))
    decide(site, "--redact", f"{MINOR}[0]", "--allow", f"{MINOR}[1]")
    site.add(
        record(**comments("zzplain", "The zznew results were faked.", allowed, CHARGE))
    ).build_for_host()
    assert site.files_with("zzcharge") == site.files_with("zznew") == []
    assert "zzplain" in site.page().text
    assert allowed in site.page().text
    assert [problem["field"] for problem in site.problems("charge")] == [f"{MINOR}[1]"]

    decide(site, "--redact", f"{MINOR}[1]")
    site.build_for_host()
    assert site.files_with("zzcharge") == site.files_with("zznew") == site.problems("charge") == []
    assert allowed in site.page().text


def test_the_command_that_a_warning_suggests_pins_the_text(site):
    site.add(record(**comments(CHARGE, "zzplain")))
    assert site.run(*site.advice()).status == 0
    site.add(record(**comments("zzplain", CHARGE))).build()
    assert site.files_with("zzcharge") == []
    assert "zzplain" in site.page().text


def test_a_pin_outlives_the_derived_id_that_a_reordering_changes(site):
    site.write("reviews/a.json", json.dumps(record(id=None, **comments(CHARGE, "zzplain"))))
    assert site.run(*site.advice()).status == 0
    site.write("reviews/a.json", json.dumps(record(id=None, **comments("zzplain", CHARGE))))
    site.build()
    assert site.files_with("zzcharge") == []


@pytest.mark.parametrize("flag", ["--redact", "--allow"])
def test_a_pinned_text_that_is_gone_stays_back_until_it_is_decided_anew(site, flag):
    decide(site.add(record(lead=CHARGE)), flag, "lead")
    site.add(record(lead=f"{CHARGE} And worse."))
    assert 'decided on at "lead" is gone' in site.build().err
    assert site.files_with("And worse") == []
    assert ("being revised" in site.page().text) == (flag == "--redact")
    decide(site, flag, "lead")
    site.build()
    assert bool(site.files_with("And worse")) == (flag == "--allow")
    assert "Claim number 1" in site.page().text


def test_the_recipe_of_a_pin_never_changes():
    assert pins.pin_of(SECRET) == "2a2b3bede4d5"


@pytest.mark.parametrize(
    "path", ["0", "lead.0", f"{MINOR}.0", f"{MINOR}[0].0", "2501.00001", "[0]"]
)
def test_a_path_with_a_part_of_digits_is_refused_clearly(site, path):
    site.add(record()).note("note", "", review=START, redact=[path])
    assert "publishes no field" in site.build(status=1).err
    (site.content / "notes/note.md").unlink()
    assert "publishes no field" in site.run("decide", START, "--redact", path).err


def test_a_redaction_without_a_body_updates_the_feed_entry(site):
    site.add(record()).build_for_host()
    [before] = feedparser.parse(site.read("feed.xml")).entries
    objections = ["desk_editor.headline", "skeptic_critique.headline"]
    site.markdown("notes/a.md", paper="2501.00001", kind="note", review=START, redact=objections)
    site.build_for_host()
    [after] = feedparser.parse(site.read("feed.xml")).entries
    assert (after.id, after.updated > before.updated) == (before.id, True)
    for text in (after.summary, site.page("papers/").text, site.read("data/reviews.csv")):
        assert "The editor has removed the main objection." in text
        assert "[Removed" not in text


def test_withholding_compares_each_comment_with_few_others(site, monkeypatch):
    from site_builder.screening.redaction import copies

    compared = []

    class Key(str):
        def __contains__(self, other):
            compared.append(1)
            return str.__contains__(self, other)

    key_of = copies.key_of
    monkeypatch.setattr(copies, "key_of", lambda text: Key(key_of(text)))
    charged = [f"In table {n} the data were fabricated." for n in range(300)]
    plain = [f"In table {n} the data were well shown." for n in range(300, 600)]
    site.settings(charges="withhold").add(record(**comments(*charged, *plain))).build()
    assert site.files_with("fabricated") == []
    assert plain[-1] in site.page().text
    assert 0 < len(compared) < 3000
