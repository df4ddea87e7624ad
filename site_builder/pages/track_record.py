"""/stats/track-record/, each reviewer's pages of wrong verdicts, and the figures as CSV."""

from collections.abc import Iterable, Iterator

from site_builder import urls
from site_builder.catalog.catalog import Catalog
from site_builder.model.value import Value
from site_builder.pages.paging import parts_of
from site_builder.render.job import DataJob, Files, Job, PageJob
from site_builder.render.renderer import Cached, Renderer
from site_builder.text import escapes
from site_builder.track_record import rates
from site_builder.track_record.agreement import Agreement, agreements
from site_builder.track_record.outcomes import Kind
from site_builder.track_record.reviewers import KINDS, Miss, Reviewer, TrackRecord, reviewers_in
from site_builder.track_record.venues import AtVenue, venue_key

ADDRESSES = {
    "track_record": "stats/track-record/",
    "track_record_csv": "data/track-record.csv",
    "reviewers_csv": "data/reviewers.csv",
    "venues_csv": "data/reviewers-by-venue.csv",
}
_MOST_PAIRS = 30  # of reviewers, in the table of their agreement
_MISSES_SHOWN = 15  # of each kind, on a reviewer's first page
_FIGURES = ("decisions", "accuracy", "always_reject", "balanced_accuracy", "auc")
_Cells = tuple[str, ...]


class TrackRecordPage(Job):
    in_sitemap = True
    records: list[TrackRecord]
    pairs: list[Agreement]
    pairs_total: int

    def render(self, renderer: Renderer) -> Files:
        at_venues = [(venue, record) for record in self.records for venue in record.venues]
        # Rows with figures come first, since a reader came for those. Nothing is ranked.
        scored = {venue.venue for venue, _ in at_venues if venue.has_figures}
        at_venues.sort(key=lambda row: (row[0].venue not in scored, venue_key(row[0].venue)))
        undecided = [(None, record) for record in self.records if not record.venues]
        rows: list[tuple[AtVenue | None, TrackRecord]] = [
            *(row for row in undecided if row[1].comments.share),
            *at_venues,
            *(row for row in undecided if not row[1].comments.share),
        ]
        variables = {
            "address": self.address,
            "rows": rows,
            "records": list({record.name: record for _, record in rows}.values()),
            "names": {record.name.casefold(): record.name for record in self.records},
            "pairs": self.pairs,
            "pairs_total": self.pairs_total,
            "fewest": rates.FEWEST_DECISIONS,
            "fewest_each": rates.FEWEST_OF_A_KIND,
            "fewest_checked": rates.FEWEST_CHECKED,
        }
        yield renderer.page("track_record.html", variables)


class MissSection(Value, frozen=True):
    kind: Kind
    misses: list[Miss]  # the newest first
    total: int  # 0 on an older page
    more: str = ""  # the address of the whole list, if `misses` is only its start


class MissesPage(PageJob):
    template = "misses.html"
    in_sitemap = False
    reviewer: str
    sections: list[MissSection]
    number: int = 0
    newer: str = ""
    older: str = ""


class Table(DataJob):
    header: _Cells
    rows: list[_Cells]

    def write(self, cached: Cached) -> Files:
        lines = map(escapes.csv_line, self.rows)
        yield self.address, escapes.csv_header(self.header) + b"".join(lines)


def plan(catalog: Catalog) -> Iterator[Job]:
    reviewers, pairs = reviewers_in(catalog), agreements(catalog)
    records = [reviewer.record for reviewer in reviewers]
    yield TrackRecordPage(ADDRESSES["track_record"], records, pairs[:_MOST_PAIRS], len(pairs))
    yield from _tables(catalog, records)
    for reviewer in reviewers:
        if reviewer.has_news:
            yield from _pages_of_misses(reviewer, catalog.settings.page_size)


def _pages_of_misses(reviewer: Reviewer, page_size: int) -> Iterator[Job]:
    name, shown = reviewer.record.name, min(_MISSES_SHOWN, page_size)
    home, sections = f"{ADDRESSES['track_record']}{urls.reviewer(name)}/", []
    for kind in reviewer.record.misses:
        misses = reviewer.misses[kind]
        more = f"{home}{kind}/" if len(misses) > shown else ""
        sections.append(MissSection(kind, misses[::-1][:shown], len(misses), more))
        for part in parts_of(misses, more, page_size) if more else ():
            section = MissSection(kind, part.items, part.total)
            yield MissesPage(part.address, name, [section], part.number, part.newer, part.older)
    yield MissesPage(home, name, sections)


def _tables(catalog: Catalog, records: list[TrackRecord]) -> Iterator[Job]:
    counts, by_reviewer, by_venue = list[_Cells](), list[_Cells](), list[_Cells]()
    for record in records:
        for verdict, papers in record.counts.items():
            counts += (_cells(record.name, verdict, k, papers[k]) for k in KINDS if k in papers)
        name, comments = record.name or catalog.own_reviewer, record.comments
        by_reviewer.append(_cells(name, *_unpooled(record), comments.checked, comments.held_up))
        by_venue += (_cells(name, venue.venue, *_figures(venue)) for venue in record.venues)
    yield Table(ADDRESSES["track_record_csv"], ("reviewer", "verdict", "outcome", "papers"), counts)
    header: _Cells = ("reviewer", *_FIGURES, "checked", "held_up")
    yield Table(catalog.free_address(ADDRESSES["reviewers_csv"]), header, by_reviewer)
    header = ("reviewer", "venue", *_FIGURES)
    yield Table(catalog.free_address(ADDRESSES["venues_csv"]), header, by_venue)


def _cells(*values: object) -> _Cells:
    return tuple("" if value is None else str(value) for value in values)


def _unpooled(record: TrackRecord) -> Iterable[float | None]:
    """The figures at the one venue that has any. Of several venues there is only a count."""
    venues = [venue for venue in record.venues if venue.has_figures]
    if len(venues) == 1:
        return _figures(venues[0])
    return sum(venue.decisions for venue in record.venues), None, None, None, None


def _figures(venue: AtVenue) -> Iterable[float | None]:
    shares: list[float | None] = [None, None, None]
    if of_verdicts := venue.confusion.rates():
        balanced, accuracy, *_ = of_verdicts
        shares = [accuracy.estimate.value, accuracy.always_rejecting, balanced.estimate.value]
    shares.append(auc.value if (auc := venue.auc) else None)
    return venue.decisions, *(share and round(share, 10) for share in shares)
