"""What changed on a day or in a week: verdicts that moved, replies, and the editor's notes."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from site_builder import ids, urls
from site_builder.catalog.catalog import Catalog
from site_builder.reading.corrections import Correction, corrections_in, replies_in
from site_builder.reading.lines import Line, Section, name_of

_MOST_OPEN = 5  # changes of one kind
_MOVES, _REPLIES = "Verdicts that moved", "Authors’ replies"
_RULINGS = "Rulings, corrections and withdrawals"


def changes_until(catalog: Catalog, last_days: list[str]) -> list[list[Section]]:
    """The changes of each period, given by its last day. One that falls in none joins the next."""
    by_kind = {
        _MOVES: sorted(_moves(catalog), key=lambda dated: (dated[0], dated[1].link)),
        _REPLIES: [_dated_note(catalog, item) for item in replies_in(catalog)],
        _RULINGS: [_dated_note(catalog, item) for item in corrections_in(catalog)],
    }
    sections: list[list[Section]] = [[] for _ in last_days]
    for name, changes in by_kind.items():
        by_period = defaultdict(list)
        for day, line in changes:
            by_period[bisect_left(last_days, day)].append(line)
        by_period.pop(len(last_days), None)
        for period, lines in by_period.items():
            anchor = urls.slug(name.replace(",", ""))
            sections[period].append(Section(name, anchor, lines, len(lines) > _MOST_OPEN))
    return sections


def _moves(catalog: Catalog) -> Iterator[tuple[str, Line]]:
    """Each review whose verdict differs from its reviewer's last, with its day."""
    for paper in catalog.papers.values():
        for old, after, _ in paper.moves():
            new = after.card
            # If the older review came out later, the paper's page never showed its verdict.
            if not new.published or new.published < old.published:
                continue
            remark = f"Was {old.verdict_in_words}."
            if new.moved_with_model(old):
                remark += " The model changed, and not the paper."
            elif new.paper_version > old.paper_version:
                remark += f" The paper is now at version {new.paper_version}."
            link = paper.changes_address or after.address
            yield new.published[:10], Line(link, name_of(catalog, after), after, remark)


def _dated_note(catalog: Catalog, item: Correction) -> tuple[str, Line]:
    note, entry = item.note, item.entry
    if entry is None:
        return item.day, Line(
            item.link, f"The review of {ids.cite(note.paper)} was withdrawn", None
        )
    remark = note.heading + (f", on {note.subject}." if note.subject else ".")
    if entry.card.set_aside and note.heading in entry.card.caveats:
        remark = f"{note.kind.label}, on the verdict."  # the finding stands beside the badge
    return item.day, Line(item.link, name_of(catalog, entry), entry, remark)
