"""The id of a review that has none: a hash of its fields.

Addresses, feeds and notes rest on that id, so the recipe never changes.
"""

import uuid
from typing import Any

import msgspec

from site_builder.model.review import Review

# By the path of each object, the keys that are hashed. Never add a field that is published later:
# every record that holds it would get another id.
_HASHED = {
    "": "arxiv_id paper_version review_version created_at verdict confidence novelty_score "
    "correctness_risk formal_verification parameter_count discovery_kind one_line_summary lead "
    "falsifier model_set supporting_citations skeptic_critique referee_report desk_editor "
    "pith_extraction",
    ".model_set": "reader",
    ".supporting_citations": "cited_title cited_arxiv_id evidence_quote",
    ".skeptic_critique": "model headline load_bearing_attack rationale concrete_test "
    "verdict_should_be agreement_with_reader",
    ".referee_report": "model summary significance major_comments minor_comments recommendation",
    ".referee_report.major_comments": "section comment",
    ".referee_report.minor_comments": "section comment",
    ".desk_editor": "model headline letter would_cite reading_group would_accept_peer_review",
    ".pith_extraction": "model feed_headline feed_subtitle feed_emoji headline pith_summary "
    "core_discovery key_machinery weakest_assumption_plain falsifier forward_implications "
    "pith_inferences keywords msc pacs supporting_citations",
    ".pith_extraction.supporting_citations": "marker why",
}


def _hashed_part(value: Any, path: str) -> Any:
    if isinstance(value, list | tuple):
        return [_hashed_part(item, path) for item in value]
    if not isinstance(value, dict):
        return value
    names = _HASHED[path].split()
    return {key: _hashed_part(item, f"{path}.{key}") for key, item in value.items() if key in names}


def derived_id(review: Review) -> str:
    content = msgspec.json.encode(_hashed_part(msgspec.to_builtins(review), ""), order="sorted")
    return str(uuid.uuid5(uuid.NAMESPACE_OID, content.decode()))
