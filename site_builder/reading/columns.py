"""The one table of columns. It drives the exports, their explanation and the search filters."""

from collections.abc import Callable
from typing import NamedTuple

from site_builder import urls
from site_builder.model.editorial import Effect, NoteKind
from site_builder.model.entry import Entry
from site_builder.model.paper import Paper
from site_builder.model.value import Value
from site_builder.model.vocabulary import label
from site_builder.text import prose
from site_builder.track_record.outcomes import outcome_of

TIME = "timestamp[s, tz=UTC]"
_SHOWN_KINDS = ", ".join(sorted(kind for kind in NoteKind if kind.effect is Effect.ANNOTATE))


class Row(Value, frozen=True):
    """What the columns are read from."""

    entry: Entry
    paper: Paper
    base_url: str = ""


class Facet(NamedTuple):
    """A column as a filter of the search."""

    place: int  # its position in the search form
    name: str  # its key in the search page's address
    label: str
    get: Callable[[Row], tuple[str, ...]]  # the options that a review falls under


class Column(NamedTuple):
    name: str
    get: Callable[[Row], object]
    meaning: str  # for the page at /data/
    facet: Facet | None = None
    dtype: str = "string"  # as a dataset card names it


def _year_and_month(row: Row) -> tuple[str, str]:
    return row.entry.card.created[:4], row.entry.card.created[:7]


def _outcome(row: Row) -> str:
    outcome = outcome_of(row.paper)
    return outcome.kind if outcome else "unknown"


# Programs read these by name and by position, so a new column goes at the end.
COLUMNS = (
    Column(
        "paper",
        lambda row: row.entry.card.paper,
        "The paper’s id. In the CSV an arXiv id starts with arXiv:, so it stays text.",
    ),
    Column(
        "paper_version",
        lambda row: row.entry.card.paper_version,
        "The version that was reviewed.",
        dtype="int64",
    ),
    Column("title", lambda row: prose.plain(row.entry.title), "The paper’s title, where known."),
    Column(
        "authors",
        lambda row: "; ".join(row.paper.authors),
        "Its authors, with semicolons between them.",
    ),
    Column(
        "categories",
        lambda row: " ".join(row.paper.categories),
        "Its arXiv categories.",
        Facet(4, "category", "Category", lambda row: row.paper.categories),
    ),
    Column("source", lambda row: "machine review", "Always “machine review”."),
    Column(
        "headline",
        lambda row: prose.plain(row.entry.card.headline),
        "The paper’s claim, in the model’s words.",
    ),
    Column(
        "verdict",
        lambda row: row.entry.card.verdict,
        "The machine’s verdict.",
        Facet(1, "verdict", "Machine verdict", lambda row: (label(row.entry.card.verdict),)),
    ),
    Column(
        "objection",
        lambda row: prose.plain(row.entry.card.objection),
        "The machine’s assessment, which may praise the paper; without one, its main objection.",
    ),
    Column(
        "confidence",
        lambda row: row.entry.card.confidence,
        "The model’s confidence in its verdict.",
    ),
    Column("novelty_score", lambda row: row.entry.card.novelty, "Out of 10.", dtype="float64"),
    Column(
        "correctness_risk",
        lambda row: row.entry.card.risk,
        "The risk that the paper’s claim is wrong.",
        Facet(3, "risk", "Risk that the paper is wrong", lambda row: (label(row.entry.card.risk),)),
    ),
    Column(
        "contested",
        lambda row: row.entry.card.contested,
        "Whether the stages disagree.",
        Facet(
            2, "contested", "Contested", lambda row: ("Yes" if row.entry.card.contested else "No",)
        ),
        dtype="bool",
    ),
    Column(
        "notes",
        lambda row: " ".join(row.entry.marks),
        f"The kinds of human note on the page: {_SHOWN_KINDS}.",
    ),
    Column("model", lambda row: row.entry.card.model, "The model that wrote the review."),
    Column(
        "created_at",
        lambda row: row.entry.card.created and f"{row.entry.card.created[:19]}Z",
        "When, in UTC.",
        Facet(5, "date", "Date of the review", _year_and_month),
        dtype=TIME,
    ),
    Column("review_id", lambda row: row.entry.card.id, "The review’s id."),
    Column("url", lambda row: row.base_url + row.entry.address, "The review’s page."),
    Column(
        "reviewer",
        lambda row: row.entry.card.reviewer,
        "The machine reviewer, where the record names one.",
        Facet(6, "reviewer", "Reviewer", lambda row: (row.entry.card.reviewer or "Unnamed",)),
    ),
    Column(
        "score", lambda row: row.entry.card.score, "The overall score, on the reviewer’s own scale."
    ),
    Column(
        "verdict_derived",
        lambda row: row.entry.card.derived,
        "Whether the verdict follows from that score, and is not the reviewer’s own word.",
        dtype="bool",
    ),
    Column(
        "leads",
        lambda row: row.entry.address == urls.paper(row.paper.id),
        "Whether this review leads its paper’s page. One row of each paper does.",
        dtype="bool",
    ),
    Column(
        "outcome",
        _outcome,
        "What became of the paper: accepted or rejected by a venue, published, or unknown.",
    ),
    Column(
        "published_at",
        lambda row: row.entry.card.published and f"{row.entry.card.published[:19]}Z",
        "When the review went out on this site, in UTC.",
        dtype=TIME,
    ),
    Column(
        "set_aside",
        lambda row: row.entry.card.set_aside,
        "Whether the verdict and its assessment are marked “Set aside by the editor”.",
        dtype="bool",
    ),
    Column(
        "superseded",
        lambda row: row.entry.superseded,
        "Whether its reviewer has written a newer review. Only the days’ files have such rows.",
        dtype="bool",
    ),
)
FACETS = sorted(column.facet for column in COLUMNS if column.facet)
