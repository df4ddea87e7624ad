"""A review as a row of its day's file. It holds nothing that the review's page does not show."""

from typing import NamedTuple

from site_builder import ids
from site_builder.catalog.addresses import tags_of
from site_builder.model.entry import Entry
from site_builder.model.paper import Paper
from site_builder.model.value import Value
from site_builder.reading.columns import COLUMNS, TIME, Row
from site_builder.render.comments import numbered, shared_anchor
from site_builder.render.places import Pages
from site_builder.render.renderer import Cached
from site_builder.render.sections import lead_of


class Field(NamedTuple):
    name: str
    meaning: str
    dtype: str = "string"  # as a dataset card names it, or "comment"
    is_list: bool = False


# These follow the `COLUMNS` in a row.
FIELDS = (
    Field("paper_ref", "The paper’s id as it is cited, which no loader can take for a number."),
    Field("lead", "The paper’s claim in brief, or an imported review’s summary."),
    Field("falsifier", "What would prove the paper wrong."),
    Field("keywords", "The review’s keywords.", is_list=True),
    Field("major_comments", "The major comments, or the weaknesses.", "comment", is_list=True),
    Field("minor_comments", "The minor comments.", "comment", is_list=True),
)
COMMENT_FIELDS = (
    Field("section", "The comment’s heading, which is often a place in the paper."),
    Field("comment", "Its text."),
    Field("url", "Its address, which still leads to it after a newer review arrives."),
    Field("ruling", "The editor’s finding: upheld, mistaken, fixed, unclear, or empty."),
    Field("pages", "The pages of the PDF that it cites, as located by a program.", "int64", True),
)
# For the templates that explain the rows.
SCHEMA = {"columns": COLUMNS, "fields": FIELDS, "comment_fields": COMMENT_FIELDS}
_TIMES = [column.name for column in COLUMNS if column.dtype == TIME]


class RowSource(Value, frozen=True):
    """What a row is made from, beside the entry and the whole review."""

    paper: Paper
    base_url: str
    keywords: list[str]
    tags: tuple[str, ...]  # as `PaperPage.tags`
    rulings: dict[str, str]  # by a comment's anchor, the finding
    places: bytes  # the line of places.jsonl for the reviewed version, or empty


def data_row(entry: Entry, source: RowSource, cached: Cached) -> dict[str, object]:
    row, card = Row(entry, source.paper, source.base_url), entry.card
    review = cached.load_review(card.digest).review
    report = review.referee_report
    cited = Pages(review, source.places).of_comments if source.places else {}
    cells = {column.name: column.get(row) for column in COLUMNS}
    cells |= {name: None for name in _TIMES if not cells[name]}  # DuckDB refuses "" among times
    cells |= {
        "paper_ref": ids.cite(card.paper),
        "lead": lead_of(review) or (review.review_digest.summary if card.imported else ""),
        "falsifier": review.main_falsifier,
        "keywords": source.keywords,
    }
    page_url, tags = row.base_url + entry.address, source.tags or tags_of([card])[card.id]
    for rank, comments in (("major", report.major_comments), ("minor", report.minor_comments)):
        cells[f"{rank}_comments"] = [
            {
                "section": section,
                "comment": text,
                "url": f"{page_url}#{shared_anchor(anchor, tags[0], digest)}",
                "ruling": source.rulings.get(anchor, ""),
                "pages": sorted({page for _, page in cited.get(anchor, ()) if page}),
            }
            for anchor, _, section, text, digest in numbered(rank, comments)
        ]
    return cells
