"""What the page, the newsletter and the feed entry of a day or a week all hold."""

from collections.abc import Iterator

from site_builder import ids
from site_builder.catalog.catalog import Catalog
from site_builder.catalog.highlights import Highlights
from site_builder.catalog.tally import Tally, tally
from site_builder.model.entry import Link
from site_builder.model.value import Value
from site_builder.reading.changes import changes_until
from site_builder.reading.fields import by_field
from site_builder.reading.lines import Section


class Period(Value, frozen=True):
    name: str  # as in "2026-08-15" or "2026-W33"
    tally: Tally
    highlights: Highlights  # empty for a week with picks
    changes: list[Section]
    fields: list[Section]
    repeats: Section | None
    withdrawn: list[Link]  # the tombstones of its reviews, if none is left
    earlier: str  # the names of its neighbours; empty at either end
    later: str


def days_of(catalog: Catalog) -> Iterator[Period]:
    """The newest first."""
    names = ["", *catalog.days, ""]
    changes = changes_until(catalog, list(catalog.days))
    for at, (day, entries) in reversed(list(enumerate(catalog.days.items()))):
        yield Period(
            day,
            tally(day, [entry.card for entry in entries]),
            catalog.highlights.of_day(day),
            changes[at],
            *by_field(catalog, entries),
            withdrawn=[] if entries else catalog.tombstones_by_day[day],
            earlier=names[at],
            later=names[at + 2],
        )


def weeks_of(catalog: Catalog) -> Iterator[Period]:
    """The newest first."""
    names = ["", *catalog.weeks, ""]
    changes = changes_until(catalog, [ids.day_of_week(w, 7).isoformat() for w in catalog.weeks])
    for at, (week, entries) in reversed(list(enumerate(catalog.weeks.items()))):
        days = () if entries else catalog.days_by_week.get(week, ())
        yield Period(
            week,
            catalog.week_summaries[week].tally,
            Highlights() if catalog.picks.get(week) else catalog.highlights.of_week(week),
            changes[at],
            *by_field(catalog, entries),
            withdrawn=[link for day in days for link in catalog.tombstones_by_day[day]],
            earlier=names[at],
            later=names[at + 2],
        )
