"""A day or a week as it leaves the site, in a newsletter or a feed."""

from math import ceil

from msgspec.structs import replace

from site_builder.catalog.catalog import Catalog
from site_builder.model.editorial import Issue
from site_builder.model.entry import Entry
from site_builder.model.value import Value
from site_builder.reading.lines import Line, Section
from site_builder.reading.periods import Period

_SAMPLE = 5  # lines of a section that the page folds, as an e-mail cannot fold
_MOST_SAMPLED_FIELDS = 12  # if more are folded, each is only a link


class LetterSection(Value, frozen=True):
    """One of the page's sections, or some of its lines."""

    name: str
    link: str  # to the whole section
    lines: list[Line]
    count: int


class Letter(Value, frozen=True):
    home: str  # the address of its page
    total: int  # reviews
    issue: Issue | None
    featured: list[Entry]  # the editor's picks, or else the highlights
    links: dict[str, str]  # by paper, an address that stays with the featured review
    tied: int  # as `Highlights.tied`; 0 for picks
    changes: list[LetterSection]
    fields: list[LetterSection]  # and last the repeated reviews


def letter_of(catalog: Catalog, period: Period, home: str) -> Letter:
    def lasting_link(entry: Entry) -> str:
        """A letter cannot be changed once it is sent, so its link names the review."""
        return catalog.paper_of(entry).link_to(entry.card.id, "review")

    def lasting(line: Line) -> Line:
        if line.entry is None or line.link != line.entry.address:
            return line
        return replace(line, link=lasting_link(line.entry))

    def sample_of(section: Section, most: int) -> LetterSection:
        lines = section.lines + section.cross_listed
        if section.is_folded:  # a field is sorted by verdict, so its first lines would all accept
            lines = lines[:: ceil(len(lines) / most)] if most else []
        name = section.name + (
            f" · {section.code}" if section.code not in ("", section.name) else ""
        )
        link = f"{home}#{section.anchor}"
        return LetterSection(name, link, list(map(lasting, lines)), section.count)

    featured = catalog.picks.get(period.name) or period.highlights.entries
    most = _SAMPLE if len(period.fields) <= _MOST_SAMPLED_FIELDS else 0
    fields = [sample_of(section, most) for section in period.fields]
    return Letter(
        home,
        period.tally.total,
        catalog.issues.get(period.name),
        featured,
        {entry.card.paper: lasting_link(entry) for entry in featured},
        period.highlights.tied,
        [sample_of(section, _SAMPLE) for section in period.changes],
        fields + ([sample_of(period.repeats, 0)] if period.repeats else []),
    )
