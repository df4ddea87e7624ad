"""A further stage answers the review, so it may quote a redacted or withheld sentence in part."""

from collections.abc import Collection, Mapping
from typing import Any

from site_builder.model.review import Review
from site_builder.screening.redaction.phrases import Phrases
from site_builder.screening.redaction.quotations import HiddenPassage, HiddenText, Phrase
from site_builder.screening.redaction.readings import Quoter, readings_of


def changes(
    review: Review, values: Mapping[str, Any], passages: Collection[str], mark: str
) -> dict[str, str]:
    """By path, the stages' texts without such quotations. `values` are the review's, by path."""
    paper, stages = review.arxiv_id, review.stage_texts
    quoters = {path: Quoter(values[path], paper) for path in stages if values.get(path)}
    if not (quoters and passages):
        return {}

    def published(wanted: set[Phrase]) -> set[Phrase]:
        built_in = " ".join(str(value) for path, value in values.items() if path not in stages)
        found = Phrases(phrase.words for phrase in wanted).found_in(built_in)
        return {phrase for phrase in wanted if phrase.words in found}

    hidden = HiddenText(HiddenPassage(paper, text, mark) for text in sorted(passages))
    readings = (reading for quoter in quoters.values() for reading in readings_of(quoter))
    revised = hidden.revised(readings, published)
    return {path: revised[quoter].text for path, quoter in quoters.items() if quoter in revised}
