"""The published rulings, corrections and withdrawals, as one list, and the replies as another."""

from collections import Counter
from collections.abc import Iterator

from site_builder import ids
from site_builder.catalog import addresses
from site_builder.catalog.catalog import Catalog
from site_builder.catalog.reviewed_paper import ReviewedPaper
from site_builder.model.editorial import Finding, Note, NoteKind
from site_builder.model.entry import Entry
from site_builder.model.value import Value

_LESSER = (Finding.FIXED, Finding.UNCLEAR, Finding.UPHELD)


class Correction(Value, frozen=True):
    note: Note
    entry: Entry | None  # the review; None if it is withdrawn
    link: str  # to the comment, the review or the tombstone
    day: str  # the note's; or the review's, if the note was written before that came out
    # What makes its feed id. It outlasts a renumbered comment, a renamed file and a mended typo.
    name: str

    @property
    def paper_name(self) -> str:
        """Of a withdrawn review nothing remains but its paper's id."""
        return (self.entry.title if self.entry else "") or ids.cite(self.note.paper)


def corrections_in(catalog: Catalog) -> list[Correction]:
    """The oldest first."""
    on_reviews = _of_kinds(catalog, (NoteKind.RULING, NoteKind.CORRECTION))
    return sorted([*on_reviews, *_withdrawals(catalog)], key=_order)


def replies_in(catalog: Catalog) -> list[Correction]:
    """The oldest first."""
    return sorted(_of_kinds(catalog, (NoteKind.REPLY,)), key=_order)


def _of_kinds(catalog: Catalog, kinds: tuple[NoteKind, ...]) -> Iterator[Correction]:
    for paper in catalog.annotations.by_paper:
        yield from _on_reviews(catalog, catalog.papers[paper], kinds)


def _order(item: Correction) -> tuple[str, int, float, str]:
    """Read from the newest, a day opens with what was wrong, and ends with what held up."""
    note = item.note
    gravity = -_LESSER.index(note.finding) - 1 if note.finding in _LESSER else 0
    return item.day, gravity, note.moment.timestamp() if note.moment else 0, item.name


def _on_reviews(
    catalog: Catalog, paper: ReviewedPaper, kinds: tuple[NoteKind, ...]
) -> Iterator[Correction]:
    namesakes: Counter[str] = Counter()
    # Only the names of their files tell in which order one day's notes were written.
    for placed in sorted(paper.notes, key=lambda placed: (len(placed.file), placed.file)):
        note = placed.note
        if note.kind not in kinds or note.is_carried:
            continue
        entry = paper.by_id[placed.review] if placed.review else paper.lead
        pin = catalog.record_of(entry).words.pins.get(note.comment)
        about = f"{paper.id} {note.feed_name or placed.review} {pin or note.comment}"
        name = f"{note.kind} {note.finding} {about} {note.date}"
        namesakes[name] += 1
        if placed.is_shown:
            link = paper.link_to(entry.card.id, note.comment if pin else "review")
            day = max(str(note.date), entry.card.published[:10] if placed.review else "")
            yield Correction(note, entry, link, day, f"{name} {namesakes[name]}")


def _withdrawals(catalog: Catalog) -> Iterator[Correction]:
    """One for each note, with the first of its tombstones."""
    listed: dict[str, Correction] = {}
    for address, note in addresses.tombstones(catalog.fates).items():
        name = f"{note.kind} {note.paper} {note.feed_name} {note.date}"
        listed.setdefault(name, Correction(note, None, address, str(note.date), name))
    return iter(listed.values())
