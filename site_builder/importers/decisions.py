"""Imports a CSV of the decisions that venues made on papers."""

from site_builder.importers import idea_names, tables, values
from site_builder.importers.batch import Batch, Place
from site_builder.problems import quoted
from site_builder.track_record.outcomes import kind_of_decision

OPTIONS = ("venue",)
REQUIRED: dict[str, str] = {}


def read(paths: list[str], batch: Batch) -> None:
    for path in paths:
        rows = []
        for place, row in tables.rows(path, {"paper_id", "decision"}, batch):
            with batch.reading(place):
                rows.append((values.paper_id("paper_id", row["paper_id"]), row, place))
        named = idea_names.papers_by_name({p for p, row, _ in rows if "/" not in row["paper_id"]})
        batch.former_papers |= {paper: former for former, paper in named.items()}
        for paper, row, place in rows:
            with batch.reading(place):
                _read_row(named.get(paper, paper), row, place, batch)


def _read_row(paper: str, row: dict[str, str], place: Place, batch: Batch) -> None:
    decision = " ".join(values.text("decision", row["decision"]).split())
    if not decision:
        batch.left_out["rows without a decision"] += 1
        return
    kind = kind_of_decision(decision)
    earlier = str(batch.papers[paper].get("decision", decision))
    if kind_of_decision(earlier) != kind:
        cause = f"{paper} has two decisions, {quoted(earlier)} and {quoted(decision)}"
        raise values.field_error("decision", cause, "keep one")
    if kind == "unknown":
        cause = f"{quoted(decision)} is neither an acceptance nor a rejection, so it is not scored"
        batch.warn(place, "decision", cause, 'if it is one, write "accepted" or "rejected"')
    venue = values.text("venue", row.get("venue")) or batch.options.venue or ""
    batch.describe(paper, decision=decision, venue=venue)
