"""All that needs the editor. `publish --quiet`, `status` and the desk give this one list."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from enum import StrEnum, auto
from typing import NamedTuple

from site_builder.build.warnings import short_name
from site_builder.catalog.catalog import Catalog
from site_builder.invocation import command
from site_builder.model.fate import Fate
from site_builder.problems import Problem, quoted

_MOST_NAMED = 5


class Kind(StrEnum):
    """In the order of the list. The first three stop `publish`."""

    ERROR = auto()
    RETURNING = auto()
    VANISHING = auto()
    DOUBT = auto()
    CHARGE = auto()
    SKIPPED = auto()
    SILENCE = auto()


# For each kind, what it is called, and the command that shows more.
_WORDS = {
    Kind.ERROR: ("Errors that stop the site", "check"),
    Kind.RETURNING: ("Kept back, and would return, which stops the site", "status"),
    Kind.VANISHING: ("Published, and would vanish, which stops the site", "status"),
    Kind.DOUBT: ("Reviews in doubt, and off the site", "status"),
    Kind.CHARGE: ("Reviews with undecided charges", "status"),
    Kind.SKIPPED: ("Skipped records and files", "check"),
}


class Need(NamedTuple):
    kind: Kind
    detail: str  # a cause, or the place in a file; never the words of a review
    paper: str | None = None
    review: str | None = None


class Line(NamedTuple):
    """All the needs of one kind."""

    kind: Kind
    words: str
    command: str

    def __str__(self) -> str:
        return f"  {self.words}" + (f" Run `{self.command}`." if self.command else "")


def of_folder(catalog: Catalog, at: datetime | None) -> list[Need]:
    """Also what would stop the next `publish`."""
    stops = catalog.stops
    fatal = [problem for problem in catalog.problems if problem.level == "fatal"]
    fatal += (*stops.of_settings(), *stops.of_unknown_names())
    found = [Need(Kind.ERROR, place) for place in dict.fromkeys(map(_place, fatal))]
    for question in stops.open:
        review = next(iter(question.reviews), None)
        found.append(Need(Kind(question.kind.value), question.cause, question.paper, review))
    return sorted(found, key=lambda need: list(Kind).index(need.kind)) + of_published(catalog, at)


def of_published(catalog: Catalog, at: datetime | None) -> list[Need]:
    fates = catalog.fates
    causes = {review: doubt for doubt in fates.doubts for review in doubt.reviews}
    found = [Need(Kind.DOUBT, d.cause, d.paper, review) for review, d in causes.items()]
    for placed in fates:
        charges, card = placed.review.charges, placed.card
        if charges and not (placed.fate.is_removed or placed.fate is Fate.UNSELECTED):
            fields = ", ".join(charge.field for charge in charges)
            found.append(Need(Kind.CHARGE, fields, card.paper, card.id))
    skipped = (_place(problem) for problem in catalog.problems if problem.level == "error")
    found += (Need(Kind.SKIPPED, place) for place in dict.fromkeys(skipped))
    return [*found, *_silence(catalog, at or datetime.now(UTC))]


def _place(problem: Problem) -> str:
    """The cause is left out, as it may quote the record."""
    return f"{problem.file}:{problem.line}" if problem.line else problem.file or problem.kind


def _silence(catalog: Catalog, now: datetime) -> Iterator[Need]:
    days = catalog.settings.alert_after_days
    last = _last_arrival(catalog, now) if days else None
    if days and last and (now - last).days >= days:
        yield Need(Kind.SILENCE, f"No review has arrived since {last:%Y-%m-%d %H:%M} UTC.")


def _last_arrival(catalog: Catalog, now: datetime) -> datetime | None:
    """No edition notes a review that `[[select]]` passes over, so that goes by its own date."""
    fates, history = catalog.fates, catalog.fates.history
    times = [fates.editions.last_arrival]
    for placed in fates:
        card = placed.card
        if not (history.publication_of(card) or history.sighting_of(card)):
            if not (fates.editions.is_implied or placed.fate is Fate.UNSELECTED):
                return now
            created = datetime.fromisoformat(card.created) if card.created else None
            times.append(created if created and created <= now + timedelta(1) else None)
    return max(filter(None, times), default=None)


def in_brief(needs: list[Need], catalog: Catalog) -> list[Line]:
    by_kind = defaultdict(list)
    for need in needs:
        by_kind[need.kind].append(need)
    lines = []
    for kind, own in by_kind.items():
        if kind is Kind.SILENCE:
            lines.append(Line(kind, f"{own[0].detail} Check what writes the records.", ""))
            continue
        title, command_name = _WORDS[kind]
        names = [_name(need, catalog) for need in own[:_MOST_NAMED]]
        listed = ", ".join(names) + (", ..." if own[_MOST_NAMED:] else "")
        words = f"{title}: {len(own):,} ({listed})"
        if kind is Kind.CHARGE:
            charges = (catalog.fates.by_id[need.review or ""].review.charges for need in own)
            words += f". Charges in all: {sum(map(len, charges)):,}"
        lines.append(Line(kind, f"{words}.", command(command_name, content=catalog.editorial.root)))
    return lines


def _name(need: Need, catalog: Catalog) -> str:
    if need.paper and need.review:
        return f"{need.paper} {quoted(short_name(catalog, need.review))}"
    return need.paper or need.detail
