import pytest

from site_builder.model.paper import Paper
from site_builder.track_record.outcomes import outcome_of


def kind(**keys):
    outcome = outcome_of(Paper("2501.00001", **keys))
    return outcome and outcome.kind


@pytest.mark.parametrize(
    "comments",
    [
        "ICRA 2025",
        "12 pages, MOSS'24",
        "NeurIPS2023 spotlight. Code: https://example.org/submitted",
        "To appear in Bryology Letters",
        "Submitted in May, accepted in June",
        "Camera-ready version",
        "Proc. of the 3rd Workshop on Lichens",
        "Full version of a CRYPTO 2024 paper",
        "Accepted by TPAMI. Journal extension of our CVPR 2022 paper",
        "IEEE Transactions on Springs",
        "Talk given at MOSS 2006, to appear in the proceedings",
        "ICML 2024, slides are online",
        "Lecture Notes in Bryology, MOSS 2020",
    ],
)
def test_a_comment_that_announces_a_venue(comments):
    assert kind(comments=comments) == "published"


@pytest.mark.parametrize(
    "comments",
    [
        "14 pages, 3 figures, LaTeX 2020",
        "9 pages in ICLR format",
        "Journal extension of our AAAI 2024 paper",
        "A preliminary version appeared at ICML 2023",
        "Submitted to the Journal of Moss",
        "Under review at ACL 2025",
        "Major revision at TPAMI",
        "Rejected from CVPR 2024",
        "Not accepted at ICLR 2025",
        "Code will be released once the paper is accepted",
        "The dataset is published at https://example.org/ICML2025",
        "Technical report for the CVPR 2025 challenge",
        "6 pages, conference",
        "Powerpoint from NKS 2006",
        "Slides presented at the MOSS 2019 workshop",
        "Invited talk at MOSS 2011",
        "Lectures given at the TASI 2004 summer school",
    ],
)
def test_a_comment_that_announces_nothing(comments):
    assert kind(comments=comments) is None


@pytest.mark.parametrize(
    ("decision", "expected"),
    [
        ("Accept (Poster)", "accepted"),
        ("Oral", "accepted"),
        ("Accept (also desk-rejected)", "accepted"),
        ("REJECTED", "rejected"),
        ("Not accepted", "rejected"),
        ("Withdrawn", "unknown"),
        ("Invite to Workshop Track", "unknown"),
    ],
)
def test_a_venues_own_words(decision, expected):
    assert kind(decision=decision) == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "To appear in a volume for Prof. Example",
        "Accepted by Phys. Rev. Lett. on moss",
        "Published in Trans. Amer. Moss Soc., vol. 4, no. 2, pp. 1-9",
    ],
)
def test_a_quotation_does_not_end_at_an_abbreviation(sentence):
    paper = Paper("2501.00001", comments=f"12 pages. {sentence}. Comments welcome")
    assert outcome_of(paper).words == sentence


def test_a_decision_outranks_a_journal_and_that_a_comment():
    assert kind(journal="J. Moss 4 (2025)", comments="Submitted") == "published"
    assert kind(decision="Reject", journal="J. Moss 4 (2025)") == "rejected"
