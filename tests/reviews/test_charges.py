"""Sentences written for this test, and model-labelled."""

import pytest

from site_builder.reviews.charges import charges_in
from tests.helpers import record

CHARGES = [
    "A line in the appendix tries to steer the review.",
    "This looks like an effort to influence the referee.",
    "Page 4 has a reviewer-directed plea that has nothing to do with the method.",
    "There are instructions addressed to an AI reviewer in the margin.",
    "The PDF contains a hidden prompt in tiny type.",
    "Section 2 is plagiarized from an earlier survey.",
    "The overlap with the thesis amounts to plagiarism.",
    "Three paragraphs are copied from a textbook without attribution.",
    "The numbers in Table 3 appear to have been fabricated.",
    "Several references seem to be made up.",
    "The authors fabricated the data for the second cohort.",
    "I suspect data fabrication.",
    "The measurements were probably falsified.",
    "The duplicated panels raise concerns about research misconduct.",
    "The western blots look manipulated.",
    "The abstract is deliberately misleading.",
]
CRITICISM = [
    "The claim would be falsified if the gain vanished on new data.",
    "The result is falsified by the second experiment.",
    "The devices were fabricated in one batch, and fabrication errors are not modelled.",
    "The results suggest that the samples were fabricated at too low a temperature.",
    "The baseline numbers are copied from earlier papers, which used another split.",
    "It deserves a careful referee, and a reviewer will want error bars.",
    "There is no evidence of plagiarism.",
    "I do not suggest that the data were fabricated.",
    "The data set is made up of 40 villages.",
    "The robot manipulates objects that are hidden from view.",
    "Selection bias may influence the review of prior work.",
    "The tables disagree, and the figure is misleading.",
    "The method is tested on a fraud detection benchmark.",
]
ABOUT_FRAUD = [
    "The classifier flags transactions that suggest fraud.",
    "Plagiarized essays are found by comparing embeddings.",
    "The benchmark mixes real papers with fabricated references.",
    "Attackers add white text to manipulate LLM reviewers.",
    "The survey counts retractions for research misconduct.",
]
SUBJECT = "fraud, plagiarism, hallucination, prompt injection"


@pytest.mark.parametrize("text", CHARGES)
def test_a_charge_is_found(text):
    assert list(charges_in(["Fine work.", text, "More."], "")) == [text]


@pytest.mark.parametrize("text", CRITICISM)
def test_criticism_is_no_charge(text):
    assert charges_in([text], "") == {}


@pytest.mark.parametrize("text", ABOUT_FRAUD)
def test_a_paper_about_fraud_is_not_charged_with_it(text):
    assert charges_in([text], SUBJECT) == {}


def test_a_paper_about_fraud_can_still_be_charged():
    assert charges_in(["Section 2 of the manuscript is plagiarized."], SUBJECT)


def test_check_gives_the_path_of_each_field(site):
    comments = [{"comment": "Fine."}, {"comment": CHARGES[0]}]
    site.add(record(lead=CHARGES[5], referee_report__minor_comments=comments))
    fields = [problem["field"] for problem in site.problems("charge")]
    assert fields == ["lead", "referee_report.minor_comments[1]"]
