"""What the desk's two pages about one review show: its forms for notes, and a spot check."""

from collections import defaultdict
from typing import Any

from site_builder import ids, urls
from site_builder.catalog.catalog import Catalog
from site_builder.editing import new_notes, spot_checks
from site_builder.model.entry import Entry
from site_builder.model.fate import Fate
from site_builder.preview.desk.paper_pages import PaperPages
from site_builder.preview.desk.subjects import subjects_of
from site_builder.preview.site import Preview
from site_builder.render import comments
from site_builder.track_record import rates
from site_builder.track_record.reviewers import reviewers_in


def _shown(preview: Preview, catalog: Catalog, entry: Entry) -> dict[str, Any]:
    review, paper = preview.review(entry.card.digest).review, catalog.paper_of(entry)
    report, details = review.referee_report, paper.details
    notes_at = defaultdict(list)
    for note in paper.notes_of(entry):
        notes_at[note.comment].append(note)
    paper_url = details.url or (details.doi and urls.doi(details.doi))
    if ids.is_arxiv(paper.id):
        paper_url = urls.arxiv(paper.id, entry.card.paper_version)
    return {
        "entry": entry,
        "review": review,
        "paper": paper,
        "paper_url": paper_url,
        "comments": comments.numbered("major", report.major_comments)
        + comments.numbered("minor", report.minor_comments),
        "subjects": subjects_of(review),
        "notes_at": dict(notes_at),
        "pages": PaperPages(preview, catalog, entry),
    }


def with_forms(preview: Preview, catalog: Catalog, review_id: str) -> dict[str, Any]:
    if (entry := catalog.entry_of(review_id)) is None:
        placed = catalog.fates.by_id.get(review_id)
        return {"entry": None, "is_withdrawn": placed and placed.fate is Fate.WITHDRAWN}
    return _shown(preview, catalog, entry)


def spot_check(preview: Preview, catalog: Catalog, by: str) -> dict[str, Any]:
    """`by` names the reviewer whose comments are drawn, or is empty."""
    records = {urls.reviewer(own.record.name): own.record for own in reviewers_in(catalog)}
    counts = {"records": records, "fewest": rates.FEWEST_CHECKED}
    chosen = records[by].name.casefold() if by in records else None
    if (deal := spot_checks.next_deal(catalog, chosen)) is None:
        return counts | {"entry": None}
    entry = catalog.papers[deal.review.card.paper].by_id[deal.review.card.id]
    ruling = new_notes.standing_ruling(catalog, *deal)
    dealt = {"dealt": deal.comment, "can_count": bool(ruling and not ruling.note.is_carried)}
    return counts | dealt | _shown(preview, catalog, entry)
