"""In an imported review's running text, each charging sentence gets its own decision."""

import pytest

from site_builder.model.vocabulary import REMOVED, WITHHELD
from tests.helpers import record
from tests.importers.foreign_files import bot_review, imports, records

FORUM = "papers/openreview/forum1/"
FIRST, SECOND = "It is fraud.", "The second figure of the paper is plagiarised from a textbook."
TEXT = f"The spring is cheap. {FIRST} The moss is green. {SECOND} Oil would help."
PASSAGE = "review_digest.passages[1]"
PATHS = [f"{PASSAGE}.sentence[{index}]" for index in (1, 3)]


def add(site, text):
    imports(site, "openreview", [bot_review(strengths_and_weaknesses=text)], "--reviewers", "*")
    return records(site)[-1]["id"]


@pytest.fixture
def review(site):
    return add(site.settings(charges="withhold"), TEXT)


def shown(site):
    site.build_for_host()
    return site.page(FORUM).text


def undecided(site):
    return [charge["field"] for charge in site.status()["charges"]]


def test_the_paragraph_waits_until_its_last_charge_is_settled(site, review):
    assert WITHHELD in shown(site)
    assert site.files_with("fraud") == site.files_with("Oil would help") == []
    assert undecided(site) == PATHS
    site.run("decide", review, "--allow", PATHS[0])
    assert "Oil would help" not in shown(site)


def test_each_sentence_gets_its_own_decision_which_follows_its_words(site, review):
    assert site.run("decide", review, "--redact", PATHS[0], "--reason", "Unproven.").status == 0
    assert undecided(site) == PATHS[1:]
    assert site.run("decide", review, "--allow", PATHS[1]).status == 0
    assert TEXT.replace(FIRST, REMOVED) in shown(site)
    assert "About a sentence of the reviewer’s remarks" in shown(site)
    add(site, f"{SECOND}\n\n- {FIRST}\n- Read again.")
    assert undecided(site) == []
    assert SECOND in shown(site)
    assert site.files_with("fraud") == []


@pytest.mark.parametrize("field", [PASSAGE, f"{PASSAGE}.text"])
@pytest.mark.parametrize("flag", ["--allow", "--redact"])
def test_a_decision_on_the_paragraph_covers_its_sentences(site, review, flag, field):
    assert site.run("decide", review, flag, field).status == 0
    assert undecided(site) == []
    assert ("moss is green" in shown(site), FIRST in shown(site)) == (flag == "--allow",) * 2


def test_a_sentence_of_a_redacted_paragraph_cannot_be_allowed(site, review):
    site.run("decide", review, "--redact", PASSAGE)
    assert "would show nothing" in site.run("decide", review, "--allow", PATHS[0]).err


def test_a_near_copy_of_a_redacted_sentence_can_be_removed_alone(site):
    near = "The spring in the second experiment rusts in rain."
    review = add(site, f"The spring in the second experiment rusts in snow. It is cheap. {near}")
    site.run("decide", review, "--redact", f"{PASSAGE}.sentence[0]")
    assert undecided(site) == [f"{PASSAGE}.sentence[2]"]
    site.run("decide", review, "--redact", "charges")
    assert f"{REMOVED} It is cheap. {REMOVED}" in shown(site)


def test_a_mark_is_never_the_heading_of_a_review(site):
    add(site.settings(charges="withhold"), f"{FIRST} The moss is green.")
    site.build_for_host()
    assert WITHHELD not in site.page(FORUM).html.partition("<h1")[2].partition("</h1>")[0]


@pytest.mark.parametrize(
    "charge",
    [
        "Section two is copied from J. Smith without attribution.",
        "The results in Eqs. 3 and 4 appear to be fabricated.",
        "The data on E. coli were fabricated.",
    ],
)
def test_an_initial_or_an_abbreviation_hides_no_charge(site, charge):
    review = add(site.add(record(lead=charge)), f"The spring is cheap. {charge} Oil would help.")
    site.run("decide", review, "--redact", "charges")
    assert f"The spring is cheap. {REMOVED} Oil would help." in shown(site)
    assert site.files_with(charge) == []


def test_a_denial_hides_no_charge_after_a_stop_that_is_in_doubt(site):
    site.add(record(lead="There is no sign of fraud in Appendix B. Results were fabricated."))
    assert undecided(site) == ["lead"]


# Format version 3 ended a sentence at "J." and at "Eqs.", and numbered and pinned those parts.
PARTS = ["It is cheap, says J.", "Smith.", "It is fraud, see Eqs.", "(3), which are plagiarised."]
PINS = {2: "4d9a95bf90ff", 3: "1019829b2839"}


@pytest.mark.parametrize(
    ("decisions", "expected"),
    [
        ({2: "allow", 3: "allow"}, " ".join(PARTS[2:])),
        ({2: "redact", 3: "allow"}, f"{REMOVED} {PARTS[3]}"),
        ({2: "allow", 3: "redact"}, f"{PARTS[2]} {REMOVED}"),
        ({2: "redact", 3: "redact"}, f"{REMOVED} {REMOVED}"),
    ],
)
def test_a_decision_on_part_of_a_sentence_still_covers_those_words(site, decisions, expected):
    review = add(site, " ".join([*PARTS, "Oil would help."]))
    for number, decision in decisions.items():
        path = f"{PASSAGE}.sentence[{number}]"
        front = {decision: [path], "review": review, "paper": "openreview/forum1"}
        note = site.note("note", "", f"n{number}", **front)
        pins = f'pins = {{"{path}" = "{PINS[number]}"}}\n+++\n'
        note.write_text(note.read_text().removesuffix("+++\n") + pins)
    assert f"Smith. {expected} Oil would help." in shown(site)
    assert undecided(site) == []


def test_an_allow_on_one_part_lets_no_charge_in_another_through(site):
    review = add(site, " ".join(PARTS))
    site.note(
        "note", "", paper="openreview/forum1", review=review, allow=[f"{PASSAGE}.sentence[3]"]
    )
    assert "It is fraud" not in shown(site)
    assert len(undecided(site)) == 1


def test_a_charge_that_is_part_of_a_redacted_sentence_goes_from_other_fields_too(site):
    charge = "Measurements were deliberately fabricated."
    whole = record(lead=f"See Appendix B. {charge} It leaks.", falsifier=f"Weigh it. {charge}")
    assert site.add(whole).run("decide", whole["id"], "--redact", "lead").status == 0
    site.build()
    assert f"Weigh it. {REMOVED}" in site.page().text
