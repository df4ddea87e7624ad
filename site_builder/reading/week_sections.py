"""What an issue lists after the picks: what changed that week, and the week's reviews by field."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import chain

from site_builder import ids, urls
from site_builder.catalog.catalog import Catalog
from site_builder.catalog.tally import Tally, tally
from site_builder.model import vocabulary
from site_builder.model.entry import Entry
from site_builder.model.value import Value
from site_builder.reading.corrections import Correction, corrections_in, replies_in

_MOST_FIELDS = 30
_MOST_OPEN_REVIEWS = 40  # in a week; the fields of a larger week are folded
_MOST_OPEN_CHANGES = 5  # of one kind
_KEYWORDS_FOR_A_TITLE = 3
_MOVES, _REPLIES = "Verdicts that moved", "Authors’ replies"
_RULINGS = "Rulings, corrections and withdrawals"


class Line(Value, frozen=True):
    """A paper and its verdict. It has no headline, as there is no room for the objection."""

    link: str
    name: str  # the paper's title, or what stands in for it
    entry: Entry | None  # None if the review is withdrawn
    remark: str = ""  # what changed


class Section(Value, frozen=True):
    name: str
    anchor: str
    lines: list[Line]
    is_folded: bool
    tally: Tally | None = None  # of a field
    address: str = ""  # of the field's own list, if it has one


def _name(catalog: Catalog, entry: Entry) -> str:
    if entry.title:
        return entry.title
    keywords = list(catalog.record_of(entry).keywords.values())[:_KEYWORDS_FOR_A_TITLE]
    subject = ", ".join(keywords) or entry.card.opening
    return ids.cite(entry.card.paper) + (subject and f" · {subject}")


def fields(catalog: Catalog, entries: list[Entry]) -> list[Section]:
    """The largest field first. `entries` run from the oldest."""
    entries = entries[::-1]  # so that the newest of each verdict comes first
    entries.sort(key=lambda entry: vocabulary.best_first(entry.card.verdict))
    by_field, names = defaultdict(list), {"": ""}
    for entry, (address, name) in zip(entries, _field_of_each(catalog, entries), strict=True):
        by_field[address].append(entry)
        names.setdefault(address, name)
    named = sorted(by_field.keys() - {""}, key=lambda address: (-len(by_field[address]), address))
    for address in named[_MOST_FIELDS:]:
        by_field[""] += by_field.pop(address)
    names[""] = "Other fields" if named else "All fields"

    def section(address: str) -> Section:
        members = by_field[address]
        has_list = (
            address in catalog.categories or address[len("topics/") : -1] in catalog.topics.groups
        )
        return Section(
            names[address],
            anchor=address.strip("/").replace("/", "-") or "other-fields",
            lines=[Line(entry.address, _name(catalog, entry), entry) for entry in members],
            is_folded=len(entries) > _MOST_OPEN_REVIEWS,
            tally=tally("", [entry.card for entry in members]),
            address=address if has_list else "",
        )

    return [section(address) for address in (*named[:_MOST_FIELDS], "") if by_field[address]]


def _field_of_each(catalog: Catalog, entries: list[Entry]) -> list[tuple[str, str]]:
    """The address and name of each paper's first category, or else of its commonest topic.

    Both are empty for a paper that has no category, and shares no topic with the others.
    """
    categories = [catalog.paper_of(entry).details.categories for entry in entries]
    keywords = [
        {} if own else catalog.record_of(entry).keywords
        for entry, own in zip(entries, categories, strict=True)
    ]
    counts = Counter(chain.from_iterable(keywords))
    commonest = [max(own, key=counts.__getitem__, default="") for own in keywords]
    members = Counter(commonest)

    def field(own: tuple[str, ...], slug: str, spellings: dict[str, str]) -> tuple[str, str]:
        if own:
            return urls.category(own[0]), own[0]
        return (urls.topic(slug), spellings[slug]) if slug and members[slug] > 1 else ("", "")

    return list(map(field, categories, commonest, keywords))


def changes_by_week(catalog: Catalog) -> dict[str, list[Section]]:
    """A change in a week that has no page goes into the next week that has one."""
    weeks = list(catalog.weeks)
    by_kind = {
        _MOVES: sorted(_moves(catalog), key=lambda dated: (dated[0], dated[1].link)),
        _REPLIES: [_dated_note(catalog, item) for item in replies_in(catalog)],
        _RULINGS: [_dated_note(catalog, item) for item in corrections_in(catalog)],
    }
    sections = defaultdict(list)
    for name, changes in by_kind.items():
        by_place = defaultdict(list)
        for day, line in changes:
            by_place[bisect_left(weeks, ids.week_of(date.fromisoformat(day)))].append(line)
        by_place.pop(len(weeks), None)
        for place, lines in by_place.items():
            anchor = urls.slug(name.replace(",", ""))
            is_folded = len(lines) > _MOST_OPEN_CHANGES
            sections[weeks[place]].append(Section(name, anchor, lines, is_folded))
    return dict(sections)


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
            yield new.published[:10], Line(link, _name(catalog, after), after, remark)


def _dated_note(catalog: Catalog, item: Correction) -> tuple[str, Line]:
    note, entry = item.note, item.entry
    remark = note.heading + (f", on {note.subject}." if note.subject and entry else ".")
    if entry and entry.card.set_aside and note.heading in entry.card.caveats:
        remark = f"{note.kind.label}, on the verdict."  # the finding stands beside the badge
    name = _name(catalog, entry) if entry else item.paper_name
    return item.day, Line(item.link, name, entry, remark)
