"""/stats/track-record/, each reviewer's page of misses below it, and the counts as CSV."""

import codecs
from collections.abc import Iterator

from site_builder import urls
from site_builder.catalog import rates
from site_builder.catalog.catalog import Catalog
from site_builder.catalog.track_record import KINDS, Reviewer, TrackRecord, reviewers_in
from site_builder.render.job import Files, Job
from site_builder.render.renderer import Renderer
from site_builder.text import escapes

ADDRESSES = {"track_record": "stats/track-record/", "track_record_csv": "data/track-record.csv"}


class TrackRecordPages(Job):
    in_sitemap = True
    in_worker = False
    reviewers: list[Reviewer]

    def render(self, renderer: Renderer) -> Files:
        records = {self._misses_at(r.name): TrackRecord(r) for r in self.reviewers}
        fewest = {"fewest": rates.FEWEST_DECISIONS, "fewest_each": rates.FEWEST_OF_A_KIND}
        variables = {"address": self.address, "records": records}
        yield renderer.page("track_record.html", variables | fewest)
        for address, record in records.items():
            if any(record.misses.values()):
                yield renderer.page("misses.html", {"address": address, "record": record})

    def _misses_at(self, reviewer: str) -> str:
        return f"{self.address}misses{reviewer and '-' + urls.segment(reviewer.casefold())}/"


class TrackRecordTable(Job):
    in_worker = False
    reviewers: list[Reviewer]

    def render(self, renderer: Renderer) -> Files:
        rows = [
            (record.name, verdict, kind, count)
            for record in map(TrackRecord, self.reviewers)
            for verdict in record.verdicts
            for kind in KINDS
            if (count := record.counts[verdict, kind])
        ]
        lines = map(escapes.csv_line, [("reviewer", "verdict", "outcome", "papers"), *rows])
        # As in reviews.csv: without the byte order mark, Excel takes the file for Latin-1.
        yield self.address, codecs.BOM_UTF8 + b"".join(lines)


def plan(catalog: Catalog) -> Iterator[Job]:
    reviewers = reviewers_in(catalog)
    yield TrackRecordPages(ADDRESSES["track_record"], reviewers)
    yield TrackRecordTable(ADDRESSES["track_record_csv"], reviewers)
