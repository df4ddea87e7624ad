"""In an imported review's running text, the editor decides on a sentence."""

import pytest

from tests.importers.foreign_files import bot_review, imports, records

FORUM = "papers/openreview/forum1/"
FIRST, SECOND = "It is fraud.", "The second figure of the paper is plagiarised from a textbook."
TEXT = f"The spring is cheap. {FIRST} The moss is green. {SECOND} Oil would help."
PASSAGE = "review_digest.passages[1]"
PATHS = [f"{PASSAGE}.sentence[{index}]" for index in (1, 3)]
WITHHELD, REMOVED = "[Withheld, awaiting the editor]", "[Removed by the editor]"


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


def test_only_the_charging_sentences_wait(site, review):
    assert TEXT.replace(FIRST, WITHHELD).replace(SECOND, WITHHELD) in shown(site)
    assert site.files_with("fraud") == site.files_with("plagiarised") == []
    assert undecided(site) == PATHS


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


def test_a_near_copy_of_a_redacted_sentence_waits_alone(site):
    near = "The spring in the second experiment rusts in rain."
    review = add(site, f"The spring in the second experiment rusts in snow. It is cheap. {near}")
    site.run("decide", review, "--redact", f"{PASSAGE}.sentence[0]")
    assert f"{REMOVED} It is cheap. {WITHHELD}" in shown(site)


def test_a_mark_is_never_the_heading_of_a_review(site):
    add(site.settings(charges="withhold"), f"{FIRST} The moss is green.")
    site.build_for_host()
    assert "Withheld" not in site.page(FORUM).html.partition("<h1")[2].partition("</h1>")[0]
