"""What the main process holds of a review."""

from site_builder.model import vocabulary
from site_builder.model.editorial import Finding
from site_builder.model.value import Value


class Card(Value, frozen=True):
    """What lists show of a review. The main process holds these and never a whole review."""

    digest: bytes  # of the review as published: its key in the cache
    id: str
    paper: str
    paper_version: int
    review_version: int
    created: str  # ISO 8601 in UTC, of fixed length so that it sorts; empty if unknown
    published: str  # in the same form; `created`, unless an edition says otherwise
    week: str  # of its publication, as in "2026-W33"; empty if the date is unknown
    verdict: str
    confidence: str
    novelty: float | None
    risk: str
    model: str
    one_model: bool | None  # whether one model wrote every stage; None if fewer than two say
    headline: str
    objection: str  # the line that goes with the verdict; see `objection_label`
    objector: str  # the stage that made the objection, such as "desk editor"
    skeptic: str  # the verdict that the skeptic would give
    recommendation: str  # the referee's
    contested: bool  # whether one of those two dissents from the verdict
    has_test: bool  # whether it names an experiment that could refute the paper
    redacted: bool
    withheld: bool
    reviewer: str  # empty if the record names none
    imported: bool = False
    is_markdown: bool = False  # as `Origin.is_markdown`
    score: str = ""  # "6 of 10"
    derived: bool = False  # the verdict follows from the score, and is not the reviewer's word
    opening: str = ""  # its first sentence, for a paper with neither headline nor title
    has_near_copy: bool = False  # of redacted text, whether it waits or the editor allowed it
    # Whether the record has a charge of misconduct, even one that is allowed or redacted.
    has_charge: bool = False
    reading_group: str = ""  # the desk editor's two answers
    would_cite: bool | None = None
    # Only the card of an `Entry` has these three.
    awaiting: bool = False  # whether only the editor is shown it, as themes are promised
    set_aside: bool = False
    objection_finding: Finding | None = None  # if the objection is a comment that has a ruling

    @property
    def caveats(self) -> list[str]:
        """What must stand beside the verdict, wherever that goes."""
        derived = [vocabulary.DERIVED] if self.derived else []
        return [*derived, Finding.SET_ASIDE.label] if self.set_aside else derived

    @property
    def verdict_in_words(self) -> str:
        """The verdict with its `caveats`, as in "Reject. Set aside by the editor"."""
        words = vocabulary.label(self.verdict)
        if self.derived:
            words += f", {vocabulary.DERIVED.lower()}"
        return f"{words}. {Finding.SET_ASIDE.label}" if self.set_aside else words

    @property
    def objection_mark(self) -> str:
        """What must stand before the objection, wherever that goes."""
        finding = Finding.SET_ASIDE if self.set_aside else self.objection_finding
        return finding.heading if finding else ""

    @property
    def objection_label(self) -> str:
        """What `objection` is. The desk editor's headline weighs the paper, and may praise it."""
        if not self.objector:
            return ""  # the text only says that something is hidden
        return "Assessment" if self.objector == "desk editor" else "Objection"

    @property
    def objection_is_first_comment(self) -> bool:
        return self.objector == "reviewer"

    def moved_with_model(self, earlier: "Card") -> bool:
        """Whether the verdict changed together with the model, on one version of the paper."""
        has_new_model = bool(self.model and earlier.model) and self.model != earlier.model
        is_same_paper = self.paper_version == earlier.paper_version
        return has_new_model and is_same_paper and self.verdict != earlier.verdict

    @property
    def has_two_days(self) -> bool:
        """Whether it was published on another day than the one on which it was written."""
        return bool(self.published) and self.published[:10] != self.created[:10]

    @property
    def skeptic_dissents(self) -> bool:
        return vocabulary.skeptic_dissents(self.verdict, self.skeptic)

    @property
    def referee_dissents(self) -> bool:
        return vocabulary.referee_dissents(self.verdict, self.recommendation)
