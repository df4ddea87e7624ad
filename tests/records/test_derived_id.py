"""Addresses, feed entries and notes rest on a derived id. These values are the released ones."""

import json

import pytest

from tests.helpers import record

FULL = {
    "arxiv_id": "2501.00001",
    "paper_version": 2,
    "review_version": 3,
    "created_at": "2026-08-12T10:00:00.5Z",
    "verdict": "ACCEPT",
    "confidence": "LOW",
    "novelty_score": 4.5,
    "correctness_risk": "low",
    "formal_verification": "none",
    "parameter_count": 7,
    "discovery_kind": "extension",
    **{name: f"Café {name}" for name in ("one_line_summary", "lead", "falsifier")},
    "model_set": {"reader": "m"},
    "supporting_citations": [{"cited_title": "a", "cited_arxiv_id": "b", "evidence_quote": "c"}],
    "skeptic_critique": {
        **{name: name for name in ("model", "headline", "load_bearing_attack", "rationale")},
        **{"concrete_test": "t", "verdict_should_be": "REJECT", "agreement_with_reader": "agree"},
    },
    "referee_report": {
        **{name: name for name in ("model", "summary", "significance")},
        "major_comments": [{"section": "1", "comment": "major"}],
        "minor_comments": [{"section": "2", "comment": "minor"}],
        "recommendation": "accept",
    },
    "desk_editor": {
        **{name: name for name in ("model", "headline", "letter")},
        **{"would_cite": True, "reading_group": "no", "would_accept_peer_review": False},
    },
    "pith_extraction": {
        **{name: name for name in ("model", "feed_headline", "feed_subtitle", "feed_emoji")},
        **{name: name for name in ("headline", "pith_summary", "core_discovery", "key_machinery")},
        **{name: name for name in ("weakest_assumption_plain", "falsifier")},
        **{name: [name] for name in ("forward_implications", "pith_inferences", "keywords")},
        **{
            "msc": ["62H30"],
            "pacs": ["92.60"],
            "supporting_citations": [{"marker": "[1]", "why": "c"}],
        },
    },
}
BARE = {"arxiv_id": "2501.00001", "verdict": "ACCEPT"}


@pytest.mark.parametrize(
    ("given", "released"),
    [
        (FULL, "26852358-59bb-5ce3-b1bc-92b7dc2fc1f2"),
        (
            FULL | {"review_digest": {"reviewer": "a field that was published later"}},
            "26852358-59bb-5ce3-b1bc-92b7dc2fc1f2",
        ),
        (BARE, "554dced2-e746-5cef-b4b3-61d1efcde0f5"),
        (
            BARE | {"verdict": "accept", "lead": "A bell: \a"},
            "2add5fd1-c55b-5010-aa2d-8a460c520215",
        ),
    ],
)
def test_a_derived_id_never_changes(site, given, released):
    site.add(given).build()
    assert json.loads(site.read("data/reviews.jsonl"))["review_id"] == released


def test_two_reviewers_who_say_the_very_same_need_ids(site):
    site.add(*(record(id=None, review_digest={"reviewer": name}) for name in "ab"))
    assert "give it an id of its own" in site.build(status=1).err
