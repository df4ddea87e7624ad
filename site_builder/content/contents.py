"""All that a content folder holds, once it has been read."""

from typing import NamedTuple

from site_builder.content.editorial import Editorial
from site_builder.content.places import Version
from site_builder.model.paper import Paper
from site_builder.screening.distinct import ReviewsByPaper


class Content(NamedTuple):
    reviews: ReviewsByPaper
    details: dict[str, Paper]  # what papers.jsonl says
    editorial: Editorial
    places: dict[Version, bytes]  # the lines of places.jsonl

    def details_of(self, paper: str) -> Paper:
        return self.details.get(paper) or Paper(paper)
