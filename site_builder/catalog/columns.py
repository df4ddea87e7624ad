"""The one table of columns. It drives the exports, their explanation and the search filters."""

from collections.abc import Callable
from typing import NamedTuple

from site_builder.catalog.entry import Entry
from site_builder.model import vocabulary
from site_builder.model.value import Value
from site_builder.text import prose


class Row(Value, frozen=True):
    """What the columns are read from."""

    entry: Entry
    authors: tuple[str, ...]
    categories: tuple[str, ...]
    url: str = ""


class Facet(NamedTuple):
    """A column as a filter of the search."""

    place: int  # in the form
    name: str  # in the address
    label: str
    get: Callable[[Row], object]


class Column(NamedTuple):
    name: str
    get: Callable[[Row], object]
    meaning: str
    facet: Facet | None = None


# Programs read these by name and by position, so a new column goes at the end.
COLUMNS = (
    Column(
        "paper",
        lambda row: row.entry.card.paper,
        "The paper’s id. In the CSV an arXiv id starts with arXiv:, so it stays text.",
    ),
    Column(
        "paper_version", lambda row: row.entry.card.paper_version, "The version that was reviewed."
    ),
    Column("title", lambda row: prose.plain(row.entry.title), "The paper’s title, where known."),
    Column(
        "authors", lambda row: "; ".join(row.authors), "Its authors, with semicolons between them."
    ),
    Column(
        "categories",
        lambda row: " ".join(row.categories),
        "Its arXiv categories.",
        Facet(4, "category", "Category", lambda row: row.categories),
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
        Facet(
            1, "verdict", "Machine verdict", lambda row: vocabulary.label(row.entry.card.verdict)
        ),
    ),
    Column(
        "objection",
        lambda row: prose.plain(row.entry.card.objection),
        "The machine’s main objection.",
    ),
    Column(
        "confidence",
        lambda row: row.entry.card.confidence,
        "The model’s confidence in its verdict.",
    ),
    Column("novelty_score", lambda row: row.entry.card.novelty, "Out of 10."),
    Column(
        "correctness_risk",
        lambda row: row.entry.card.risk,
        "The risk that the claim is wrong.",
        Facet(
            3, "risk", "Risk that it is wrong", lambda row: vocabulary.label(row.entry.card.risk)
        ),
    ),
    Column(
        "contested",
        lambda row: row.entry.card.contested,
        "Whether the stages disagree.",
        Facet(2, "contested", "Contested", lambda row: int(row.entry.card.contested)),
    ),
    Column(
        "notes",
        lambda row: " ".join(row.entry.marks),
        "The kinds of human note on the page: correction, note, reply.",
    ),
    Column("model", lambda row: row.entry.card.model, "The model that wrote the review."),
    Column(
        "created_at",
        lambda row: row.entry.card.created and f"{row.entry.card.created[:19]}Z",
        "When, in UTC.",
        Facet(5, "date", "Date of the review", lambda row: row.entry.card.created[:7]),
    ),
    Column("review_id", lambda row: row.entry.card.id, "The review’s id."),
    Column("url", lambda row: row.url, "The review’s page."),
)
FACETS = sorted(column.facet for column in COLUMNS if column.facet)
