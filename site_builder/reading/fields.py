"""The reviews of a day or a week by field, with those that repeat a verdict set apart."""

from collections import Counter, defaultdict
from heapq import nlargest
from itertools import chain
from typing import NamedTuple

from site_builder import urls
from site_builder.catalog.catalog import Catalog
from site_builder.model import categories, vocabulary
from site_builder.model.entry import Entry
from site_builder.reading.lines import Line, Section, name_of
from site_builder.records.standing import is_repeat

_MOST_TOPICS = 30  # that stand in for a category
_MOST_OPEN_LINES = 40  # on a page; if it has more, its fields are folded


class _Field(NamedTuple):
    name: str
    code: str
    address: str
    lines: list[Line]
    cross_listed: list[Line]


def by_field(catalog: Catalog, entries: list[Entry]) -> tuple[list[Section], Section | None]:
    """The fields, and the repeated reviews. `entries` run from the oldest."""
    fresh, repeated = list[Entry](), list[Entry]()
    newest_first = entries[::-1]
    for entry in sorted(newest_first, key=lambda e: vocabulary.best_first(e.card.verdict)):
        others = catalog.paper_of(entry).entries
        is_repeated = len(others) > 1 and is_repeat(entry.card, [other.card for other in others])
        (repeated if is_repeated else fresh).append(entry)
    fields = _by_category(catalog, [entry for entry in fresh if entry.categories])
    topics, rest = _by_topic(catalog, [entry for entry in fresh if not entry.categories])
    for own in (fields, topics):
        own.sort(key=lambda field: (field.name.casefold(), field.address))
    fields += topics
    if rest:
        fields.append(_Field("Other fields" if fields else "All fields", "", "", rest, []))
    is_folded = sum(len(f.lines) + len(f.cross_listed) for f in fields) > _MOST_OPEN_LINES
    lines = [_line(catalog, entry) for entry in repeated]
    repeats = Section("Reviewed again, with the same verdict", "repeated", lines, is_folded=True)
    return [_section(catalog, field, is_folded) for field in fields], repeats if lines else None


def _line(catalog: Catalog, entry: Entry) -> Line:
    return Line(entry.address, name_of(catalog, entry), entry)


def _section(catalog: Catalog, field: _Field, is_folded: bool) -> Section:
    name, code, address, lines, cross_listed = field
    anchor = address.strip("/").replace("/", "-") or "other-fields"
    has_list = (
        address in catalog.categories or address[len("topics/") : -1] in catalog.topics.groups
    )
    address = address if has_list else ""
    return Section(name, anchor, lines, is_folded, True, code, address, cross_listed)


def _by_category(catalog: Catalog, entries: list[Entry]) -> list[_Field]:
    fields: dict[str, _Field] = {}
    for entry in entries:
        line = _line(catalog, entry)
        for place, code in enumerate(entry.categories):
            if (address := urls.category(code)) not in fields:
                fields[address] = _Field(categories.name_of(code), code, address, [], [])
            (fields[address].cross_listed if place else fields[address].lines).append(line)
    return list(fields.values())


def _by_topic(catalog: Catalog, entries: list[Entry]) -> tuple[list[_Field], list[Line]]:
    """Each paper goes under its commonest topic. Also gives the papers that share none."""
    keywords = list(map(catalog.topics.of, entries))
    counts = Counter(chain.from_iterable(keywords))
    commonest = [max(own, key=counts.__getitem__, default="") for own in keywords]
    members = Counter(commonest)
    shared = (slug for slug in members if slug and members[slug] > 1)
    largest = set(nlargest(_MOST_TOPICS, shared, key=members.__getitem__))
    lines, names = defaultdict(list), {}
    for entry, slug, own in zip(entries, commonest, keywords, strict=True):
        lines[slug if slug in largest else ""].append(_line(catalog, entry))
        if slug in largest and slug not in names:
            group = catalog.topics.groups.get(slug)
            names[slug] = own[slug] if group is None else group.name
    fields = [_Field(name, "", urls.topic(slug), lines[slug], []) for slug, name in names.items()]
    return fields, lines[""]
