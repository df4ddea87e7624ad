"""Redacted text does not come back: as a quotation, as a near copy, or in a label."""

import json

import pytest

from site_builder.model.review import TextKind
from site_builder.records import field_paths
from site_builder.records.read import read_record
from site_builder.screening.redaction.pins import Pins
from tests.helpers import record

START = record()["id"][:8]
MAJOR = "referee_report.major_comments"
SENTENCE = "The zzsecret gauge readings in Table 2 were never taken on that wall."
LETTER = f"We thank the authors for their zzthanks. {SENTENCE} It is zzsad, all of it."
REMOVED = "[Removed by the editor]"


def decide(site, *flags, review=START):
    result = site.run("decide", review, *flags)
    assert result.status == 0, result.err


def waiting(site):
    charges = json.loads(site.run("status", "--format", "json").out)["charges"]
    return [charge["field"] for charge in charges]


def again(number=2, **changes):
    return record(number, arxiv_id="2501.00001", **changes)


@pytest.fixture
def redacted(site):
    decide(
        site.add(record(desk_editor__letter=LETTER), record(9)), "--redact", "desk_editor.letter"
    )
    return site


@pytest.mark.parametrize(
    "quotation",
    [
        LETTER,
        "> The zzsecret *gauge* readings in\n> Table&nbsp;2 were never taken on that wall.",
        "It says that the ZZSECRET [gauge readings](/about/) in Table 2 were never made.",
        "Why “the zzsecret gauge readings”?",
        "The zzsecret gauge <!-- zzprivate --> readings in Table 2 were never taken(sic)",
        "No: we thank the authors for their zzthanks",
    ],
)
def test_a_reply_loses_what_it_quotes(redacted, quotation):
    redacted.note("reply", f"zzbefore\n\n{quotation}\n\nzzafter", "reply")
    assert "reply.md: warning: it quotes redacted" in redacted.build_for_host().err
    for word in ("zzsecret", "zzthanks", "zzsad", "zzprivate"):
        assert redacted.files_with(word) == []
    assert REMOVED in redacted.page().text.split("zzbefore")[1].split("zzafter")[0]
    assert "zzafter" in redacted.read("feed.xml")
    assert len(redacted.problems("quotation")) == 1


def test_no_other_text_of_a_person_quotes_it_either(redacted):
    pick = f'{{paper = "2501.00009", why = "zzwhy: {SENTENCE}"}}'
    front = f'title = "{SENTENCE}"\npicks = [{pick}]'
    redacted.write("issues/2026-W33.md", f"+++\n{front}\n+++\n## {SENTENCE}\n\nzzintro {SENTENCE}")
    redacted.markdown("pages/own.md", SENTENCE, title=SENTENCE, description=SENTENCE)
    redacted.note("reply", SENTENCE, "elsewhere", paper="2501.00009", by=SENTENCE)
    redacted.note("withdrawal", SENTENCE, "gone")
    assert redacted.build_for_host().err.count("it quotes redacted") == 4
    assert redacted.files_with("zzsecret") == []
    for words in (f"zzintro {REMOVED}", f"zzwhy: {REMOVED}"):
        assert words in redacted.read("issues/2026-w33/newsletter/issue.md")


def test_a_quotation_of_a_withheld_charge_waits_with_it(site):
    charge = "The zzcharge data were fabricated."
    site.settings(charges="withhold").add(record(lead=charge)).note("reply", f"> {charge}\n\nNo.")
    site.build_for_host()
    assert site.files_with("zzcharge") == []
    decide(site, "--allow", "lead")
    assert "quotes" not in site.build_for_host().err
    assert site.page().text.count(charge) == 2


def test_words_that_are_still_published_may_be_quoted(site):
    title, shared = (
        "Weighing Street Moss With Cheap Springs",
        "twelve walls face north along one narrow street",
    )
    letter = f"We read {title} gladly. It troubles us much that {shared}, sadly. {SENTENCE}"
    site.lines("papers.jsonl", [{"id": "2501.00001", "title": title}])
    comment = f"Nothing general can be drawn from a sample in which {shared} of a single town."
    site.add(record(desk_editor__letter=letter, lead=comment), record(2, lead=SENTENCE))
    decide(site, "--redact", "desk_editor.letter")
    decide(site, "--allow", "lead")
    reply = f"In {title}, “{shared}”. The readings in Table 2 are sound."
    site.note("reply", reply, "reply")
    site.note("reply", f"> {SENTENCE}", "other", paper="2501.00002")
    assert "quotes" not in site.build_for_host().err
    assert reply in site.page().text
    assert site.page("papers/2501.00002/").text.count(SENTENCE) == 2


@pytest.mark.parametrize("charges", ["warn", "withhold"])
@pytest.mark.parametrize(
    "copy",
    [
        LETTER.replace("never", "not"),
        SENTENCE.replace("gauge", "meter"),
        f"Much is new here. We still find that {SENTENCE.replace('2', '3')} That is all.",
        f"A wholly new opening line. {SENTENCE}",
    ],
)
def test_a_near_copy_is_withheld_and_waits(redacted, copy, charges):
    redacted.settings(charges=charges).add(again(lead=copy))
    assert "undecided charges: 1, withheld" in redacted.build_for_host().err
    assert redacted.files_with("zzsecret") == []
    assert waiting(redacted) == ["lead"]
    assert " (a near copy of redacted text): " in redacted.run("status").out


@pytest.mark.parametrize("flag", ["--allow", "--redact"])
def test_a_near_copy_can_be_settled(redacted, flag):
    redacted.add(again(falsifier=SENTENCE.replace("gauge", "zzmeter"))).build_for_host()
    [before] = [e for e in redacted.read("feed.xml").split("<entry>") if again()["id"] in e]
    decide(redacted, flag, "falsifier", review=again()["id"])
    redacted.build_for_host()
    assert waiting(redacted) == []
    assert bool(redacted.files_with("zzmeter")) == (flag == "--allow")
    assert before.split("<updated>")[1][:20] not in redacted.read("feed.xml").split("<entry>")[1]


def commented(section, text, other="A plain remark on the moss."):
    items = [{"section": section, "comment": text}, {"section": "Table 2", "comment": other}]
    return {"referee_report__major_comments": items, "review_digest": {"imported_from": "A tool"}}


@pytest.mark.parametrize("pinned", [True, False])
@pytest.mark.parametrize("field", [f"{MAJOR}[0]", f"{MAJOR}[0].section"])
@pytest.mark.parametrize(
    "title", ["The zzresults in Table 2 are fabricated", "Dubious zzresults", "§2 has no zzresults"]
)
def test_a_comments_title_is_followed_into_later_reviews(site, title, field, pinned):
    site.add(record(**commented(title, "One explanation.")))
    if pinned:
        decide(site, "--redact", field)
    else:
        site.note("note", "", review=START, redact=[field])
    site.add(again(**commented(title, "Quite another account."), lead=title)).build_for_host()
    assert site.files_with("zzresults") == []
    assert "Quite another account." in site.page("").text


@pytest.mark.parametrize(
    "place", ["Table 2", "Section 4, Dataset and Experiment Settings", "§3.2 Momentum aggregation"]
)
def test_a_section_that_only_names_a_place_is_not_followed(site, place):
    decide(site.add(record(**commented(place, "One explanation."))), "--redact", f"{MAJOR}[0]")
    site.add(again(**commented(place, "Quite another account."))).build_for_host()
    assert f"1 {place}" in site.page().text
    assert waiting(site) == []


def test_a_field_is_prose_unless_its_type_says_otherwise():
    assert field_paths.kind_of("a_later_stage.score") is TextKind.PROSE
    assert field_paths.kind_of(f"{MAJOR}[3].section") is TextKind.HEADING


def test_the_pins_of_whole_parts_are_as_they_were_released():
    whole = {"arxiv_id": "2501.00001", "verdict": "REJECT"}
    comments = [{"section": "A title that says much", "comment": "Its words."}]
    whole["referee_report"] = {"model": "m", "summary": "All.", "major_comments": comments}
    pins = Pins(read_record(json.dumps(whole).encode())[0]).by_path
    assert (pins["referee_report"], pins[f"{MAJOR}[0]"]) == ("6a6512f4a690", "0c295335a7eb")


@pytest.mark.parametrize("field", ["verdict", "referee_report.recommendation"])
@pytest.mark.parametrize("flag", ["--allow", "--redact"])
def test_a_verdict_that_charges_is_withheld_and_can_be_settled(site, field, flag):
    charged = {field.replace(".", "__"): "Reject: the results are fabricated (zzresults)"}
    site.settings(charges="withhold").add(record(**charged))
    assert "zzresults" not in site.build_for_host().err
    assert site.files_with("zzresults") == [name for name in site.files() if "zzres" in name] == []
    assert waiting(site) == [field]
    decide(site, flag, field)
    result = site.add(again(**charged)).build_for_host()
    assert waiting(site) == []
    assert bool(site.files_with("zzresults")) == ("zzresults" in result.err) == (flag == "--allow")


def test_a_charge_that_no_page_can_do_without_stops_the_build_until_it_is_allowed(site):
    origin = {"reviewer": "The results are fabricated"}
    site.settings(charges="withhold").add(record(review_digest=origin))
    assert "cannot be withheld" in site.build("--keep-going", status=1).err
    decide(site, "--allow", "review_digest.reviewer")
    site.build()
