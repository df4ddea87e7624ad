"""What a content folder holds, and which of its reviews are on the site."""

from dataclasses import dataclass, field
from typing import NamedTuple

from site_builder.content.editions import Editions
from site_builder.content.editorial import Editorial
from site_builder.content.markdown_files import References
from site_builder.model.edition import Edition
from site_builder.model.editorial import Note
from site_builder.model.paper import Paper
from site_builder.notes.placing import PlacedNote
from site_builder.notes.rulings import SpotCheck
from site_builder.screening.checked import CheckedReview
from site_builder.screening.distinct import ReviewsByPaper


class Content(NamedTuple):
    """All that a content folder holds."""

    reviews: ReviewsByPaper
    details: dict[str, Paper]  # what papers.jsonl says
    editorial: Editorial

    def details_of(self, paper: str) -> Paper:
        return self.details.get(paper) or Paper(paper)


@dataclass
class Selection:
    known: ReviewsByPaper  # all that there are
    # Those that are on the site or may have been. Pages read no others, so that a review which
    # waits for an edition leaves no trace, not even in an address.
    once_public: ReviewsByPaper
    reviews: ReviewsByPaper  # those that are on the site
    editions: Editions | None
    unpublished: set[str]  # the ids of the reviews that no edition holds
    # The reviews that only lack an edition, or the names of their authors.
    waiting: list[CheckedReview] = field(default_factory=list)
    authors_unknown: set[str] = field(default_factory=set)  # papers; only if a hold names an author
    papers_of_author: dict[str, list[str]] = field(default_factory=dict)  # by a hold's `author`
    # The notes on published reviews, by paper.
    notes: dict[str, list[PlacedNote]] = field(default_factory=dict)
    spot_checks: list[SpotCheck] = field(default_factory=list)
    held: set[str] = field(default_factory=set)  # the ids of held reviews
    withdrawn: dict[str, Note] = field(default_factory=dict)  # by a review's id, its withdrawal
    # The same by paper, for a paper that has no published review left.
    withdrawn_papers: dict[str, Note] = field(default_factory=dict)
    off_site: set[str] = field(default_factory=set)  # papers with every review held or withdrawn
    unselected: set[str] = field(default_factory=set)  # papers that no `[[select]]` table takes
    # The links of the notes that readers see, and every problem that choosing found.
    references: References = field(default_factory=References)
    next_edition: Edition | None = None  # one that `editions` has, and the file does not yet
    as_published: "Selection | None" = None  # set if this one shows waiting reviews too
