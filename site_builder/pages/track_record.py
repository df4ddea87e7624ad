"""/stats/track-record/, each reviewer's page of wrong verdicts, and the counts as CSV."""

from collections.abc import Iterator

from site_builder import urls
from site_builder.catalog import rates
from site_builder.catalog.catalog import Catalog
from site_builder.catalog.track_record import KINDS, Reviewer, TrackRecord, reviewers_in
from site_builder.render.job import Files, Job
from site_builder.render.renderer import Renderer
from site_builder.text import escapes

ADDRESSES = {"track_record": "stats/track-record/", "track_record_csv": "data/track-record.csv"}


class _FromReviewers(Job):
    in_worker = False
    reviewers: list[Reviewer]


class TrackRecordPage(_FromReviewers):
    in_sitemap = True

    def render(self, renderer: Renderer) -> Files:
        # Reviewers with enough outcomes for rates come first: a reader came for those.
        ordered = sorted(map(TrackRecord, self.reviewers), key=lambda r: not r.confusion.rates())
        records = {_name_in_addresses(record.name): record for record in ordered}
        misses = {name: _misses_address(record.name) for name, record in records.items()}
        fewest = {"fewest": rates.FEWEST_DECISIONS, "fewest_each": rates.FEWEST_OF_A_KIND}
        variables = {"address": self.address, "records": records, "misses": misses}
        yield renderer.page("track_record.html", variables | fewest)


class MissesPage(_FromReviewers):
    def render(self, renderer: Renderer) -> Files:
        record = TrackRecord(*self.reviewers)
        yield renderer.page("misses.html", {"address": self.address, "record": record})


def _misses_address(reviewer: str) -> str:
    return f"{ADDRESSES['track_record']}{_name_in_addresses(reviewer)}/"


def _name_in_addresses(reviewer: str) -> str:
    return f"reviewer-{urls.segment(reviewer.casefold())}" if reviewer else "reviewer"


class TrackRecordTable(_FromReviewers):
    def render(self, renderer: Renderer) -> Files:
        rows = [
            (record.name, verdict, kind, count)
            for record in map(TrackRecord, self.reviewers)
            for verdict in record.verdicts
            for kind in KINDS
            if (count := record.counts[verdict, kind])
        ]
        header = escapes.csv_header(("reviewer", "verdict", "outcome", "papers"))
        yield self.address, header + b"".join(map(escapes.csv_line, rows))


def plan(catalog: Catalog) -> Iterator[Job]:
    reviewers = reviewers_in(catalog)
    yield TrackRecordPage(ADDRESSES["track_record"], reviewers)
    yield TrackRecordTable(ADDRESSES["track_record_csv"], reviewers)
    for reviewer in reviewers:
        if any(case.address for case, _ in reviewer.cases):  # only a paper with news can be a miss
            yield MissesPage(_misses_address(reviewer.name), [reviewer])
