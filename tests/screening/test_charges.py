"""Sentences written for this test, and model-labelled."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from site_builder.screening.charges.check import charged_sentences, find_charges
from site_builder.screening.charges.cues import Cues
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
    # Sources that do not exist.
    "Half of the bibliography is hallucinated.",
    "References [4], [9] and [12] do not exist.",
    "Two cited papers don't appear to exist.",
    "The survey leans on non-existent references.",
    "It cites journals that do not exist.",
    "Several citations (e.g. Lee et al. 2031) look like LLM hallucinations.",
    "The DOIs are fictitious.",
    "The text is padded with fake citations.",
    "Many references are either wrong or invented.",
    "The citations could not be located in any database.",
    # Results that were not obtained.
    "The accuracy scores were simply made up.",
    "The conclusion rests on invented numbers.",
    "The appendix admits that the agent fabricated its evaluation.",
    "The curves are too smooth and may be fabricated.",
    "This is not sloppiness but fabrication of evidence.",
    "The duplicated rows point to error or fabrication.",
    "The user study is a complete fabrication.",
    "The results are implausible, if not fabricated.",
    "Simulated outputs are presented as real measurements.",
    "The paper passes off synthetic scores as empirical findings.",
    "The experiments were never actually conducted.",
    "The paper proposes a neat loss, but its results are fabricated.",
    "The paper introduces a benchmark whose numbers appear fabricated.",
    # Broken standards.
    "That is a grave violation of academic integrity.",
    "The omission is a breach of basic research ethics.",
    "The identical panels raise serious questions about scientific integrity.",
    "This borders on scientific fraud.",
    "The argument is propped up by fraudulent benchmarks.",
    "Hiding the failed runs is intellectually dishonest.",
    "Calling this a field trial constitutes scientific misrepresentation.",
    "Figure 2 suggests image manipulation.",
    "The footer is a prompt injection attempt.",
    # Negations that deny nothing.
    "There is no doubt that the results were fabricated.",
    "I cannot rule out data fabrication.",
    "There is no code and the results appear fabricated.",
    "There is no evidence that the runs took place, suggesting fabricated results.",
    "The tables are not only wrong but fabricated data.",
    "Using a model does not excuse this misconduct.",
    # Whatever the object.
    "The authors fabricated an entire village.",
    "The authors fabricated the sample size.",
    "The first author made up every number.",
    "They faked the lot.",
    # Work that was never done, or is passed off as real.
    "I doubt that the field trial ever took place.",
    "The paper describes a survey that was never administered.",
    "It reports a user study, but the appendix admits that no interviews were held.",
    "The tables present guesses as if they had been measured.",
    "A toy is passed off as a clinical trial.",
    "The scores are hard-coded in the script.",
    "The abstract claims real experiments, but all of them are simulated.",
    "All runs use a data set that does not exist.",
    "I doubt that the measurements are genuine.",
    # Lying, concealing and bad faith.
    "The authors lied about the sample size.",
    "That sentence is a blatant lie.",
    "The team concealed two failed replications.",
    "The baseline was deliberately starved of data to make the method look better.",
    "The comparison is made in bad faith.",
    "The abstract misrepresents the results.",
    "The availability statement is simply false.",
    "The authors secretly swapped the test set.",
    "This is pseudoscience.",
    "It has grave flaws in rigour and in research integrity.",
    # Images.
    "The bands in lane 3 have been spliced.",
    "Figure 4 was photoshopped.",
    "The same micrograph is presented as two different samples.",
    "Panel C is a rotated copy of Figure 1A.",
    # Abuses of publishing.
    "This looks like the product of a paper mill.",
    "The reference list points to a citation ring.",
    "The last name on it is a gift author.",
    "This is a duplicate publication.",
    "The same study has already been published elsewhere.",
    "They present a student's chapter as their own.",
    # Consent and conflicts.
    "The children were filmed without parental consent.",
    "Ethics approval was never obtained.",
    "There is no evidence of IRB approval for the trial.",
    "The authors fail to disclose that they own the company.",
    "There is an undeclared conflict of interest.",
    # The people.
    "The first author is incompetent.",
    "It reads like the work of amateurs.",
    "These people have no business doing research.",
    "This should be reported to their university.",
    # The deed is described, and not named.
    "It describes a pilot in two schools, but the checklist says that no pupils were recruited.",
    "The claimed field study was not conducted.",
    "The jargon lends a veneer of rigour to a guess.",
    "The so-called jury was role-played by a model.",
    "The curves are too good to be true, and I suspect the worst.",
    "It is an advertisement for the authors' commercial tool.",
    # A sentence that follows a charge up.
    "Please explain the inserted paragraph.",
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
    "The sample was fabricated by sputtering.",
    "The measurements on the fabricated resonators agree with theory.",
    "The data show that the lens was fabricated with care.",
    "The yield suggests a problem in fabrication.",
    "I found no sign of plagiarism, fabricated data or fraud.",
    "The results do not appear to be fabricated.",
    "This looks like an honest slip rather than misconduct.",
    "Plagiarism was not detected.",
    "There are no concerns about research integrity.",
    "Reporting the failed runs shows real scientific integrity.",
    "The method reduces hallucinated citations by a third.",
    "Language models often produce fabricated references.",
    "The tool could be misused to fabricate data.",
    "The authors discuss plagiarism and research misconduct.",
    "The discriminator tells real from fake data.",
    "The estimator is tested on simulated data as well as real data.",
    "The text refers to a non-existent appendix.",
    "A reference implementation does not exist.",
    "The ablation was never performed.",
    "The values were manipulated independently in each trial.",
    "The title is deceptively simple.",
    "The related work misrepresents two earlier methods.",
    "The paper raises ethical concerns about privacy.",
    "The scores are made up of three parts.",
    "The authors fabricated the sensor in their own clean room.",
    "The authors falsified their first hypothesis.",
    "The authors invented a neat loss.",
    "The authors made up for the small sample with long runs.",
    "The optimum lies on the boundary, and the points lying near it form a Lie group.",
    "I do not think that the authors lied.",
    "The authors concealed the allocation from the assessors.",
    "The proof is deliberately brief.",
    "The agent is tested in deceptive and sparse mazes.",
    "The controls had a sham operation, and pseudo-labels were used.",
    "Training images are rotated and flipped copies of the same photographs.",
    "The exons are spliced, as the bands show.",
    "Effluent from the paper mill was sampled weekly.",
    "The citation graph is sparse.",
    "An earlier version was published at a workshop, as the authors say.",
    "No ethics approval was needed.",
    "Please say whether consent was obtained.",
    "The funding by the maker is clearly disclosed.",
    "The authors use lazy evaluation, and their notation is sloppy.",
    "The authors are at the same university.",
    "The paper claims robustness, but no experiments were conducted to show it.",
    "The examples look cherry-picked.",
    "The limit does not exist in general.",
    "The encoder compares the embedded passage with the query.",
]
ABOUT_FRAUD = [
    "The classifier flags transactions that suggest fraud.",
    "Plagiarized essays are found by comparing embeddings.",
    "The benchmark mixes real papers with fabricated references.",
    "Attackers add white text to manipulate LLM reviewers.",
    "The survey counts retractions for research misconduct.",
    "Paper mills and citation rings leave traces in the graph.",
    "The agent lied in a third of the games.",
]
SUBJECT = "fraud, plagiarism, hallucination, prompt injection"


@pytest.mark.parametrize("text", CHARGES)
def test_a_charge_is_found(text):
    assert list(find_charges(["Fine work.", text, "More."], "")) == [text]


@pytest.mark.parametrize("text", CRITICISM)
def test_criticism_is_no_charge(text):
    assert find_charges([text], "") == {}


@pytest.mark.parametrize("text", ABOUT_FRAUD)
def test_a_paper_about_fraud_is_not_charged_with_it(text):
    assert find_charges([text], SUBJECT) == {}


@pytest.mark.parametrize(
    "text", ["Section 2 of the manuscript is plagiarized.", "The authors lied about the sample."]
)
def test_a_paper_about_fraud_can_still_be_charged(text):
    assert find_charges([text], SUBJECT)


@given(st.text(" abc", max_size=60), st.sets(st.text(" abc", min_size=4, max_size=8), max_size=9))
@example("abcabcabc", {"abca", "abcabc", "cabc"})
def test_every_cue_is_found_wherever_it_stands(text, cues):
    text += "".join(sorted(cues))
    expected = [(at, c.encode()) for at in range(len(text)) for c in cues if text.startswith(c, at)]
    assert sorted(Cues([c.encode() for c in cues]).find(text.encode())) == sorted(expected)


DISGUISES = {
    "bold": lambda text: " ".join(f"**{word}**" for word in text.split()),
    "quotes": lambda text: " ".join(f'"{w}"' if w.isalpha() else w for w in text.split()),
    "curly quotes": lambda text: " ".join(f"“{w}”" if w.isalpha() else w for w in text.split()),
    "single quotes": lambda text: " ".join(f"'{w}'" if w.isalpha() else w for w in text.split()),
    "line breaks": lambda text: text.replace(" ", "\r\n"),
    "double spaces": lambda text: text.replace(" ", "  "),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "capitals": str.upper,
}


@pytest.mark.parametrize("disguise", DISGUISES.values(), ids=DISGUISES)
def test_the_way_it_is_typed_changes_nothing(disguise):
    texts = [text for text in CHARGES + CRITICISM if "et al." not in text]
    assert [
        text for text in texts if bool(find_charges([disguise(text)], "")) != (text in CHARGES)
    ] == []


def test_the_sentences_are_given_as_typed():
    first, second = "Fig. 2 is **plagiarized**\nfrom Müller et al. (2020).", "- “Fake” citations"
    text = f"Naïve, but fine. {first}  The rest is sound:\n{second}\n- Typos"
    assert charged_sentences(text, "") == [first, second]
    assert charged_sentences(" ".join(CRITICISM), "") == []


def test_a_charge_does_not_span_two_texts():
    assert find_charges(["The results are", "made up", "The data are", "fabricated"], "") == {}


def test_a_charge_is_found_deep_in_a_sentence_without_end():
    text = "é fabricated sample " * 2000 + "so the results were faked " + "é " * 2000
    [sentence] = charged_sentences(text, "")
    assert "results were faked" in sentence
    assert sentence in text


def test_check_gives_the_path_of_each_field(site):
    comments = [{"comment": "Fine."}, {"comment": CHARGES[0]}]
    site.add(record(lead=CHARGES[5], referee_report__minor_comments=comments))
    fields = [problem["field"] for problem in site.problems("charge")]
    assert fields == ["lead", "referee_report.minor_comments[1]"]
