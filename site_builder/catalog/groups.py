"""The reviews that share a verdict, a category or a topic."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from site_builder import urls
from site_builder.model import categories, vocabulary
from site_builder.model.entry import Entry, Link
from site_builder.model.paper import Paper


@dataclass
class Group:
    """The reviews of one list."""

    address: str
    name: str
    entries: list[Entry] = field(default_factory=list)
    code: str = ""  # of a category
    has_feed: bool = True
    # The addresses of its other spellings, which lead here. Each has its own number of papers.
    former: dict[str, int] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.entries)

    @property
    def link(self) -> Link:
        return Link(self.address, self.name, len(self.entries), self.code)


def by_verdict(entries: list[Entry]) -> dict[str, Group]:
    """By address."""
    groups = {urls.verdict(v): Group(urls.verdict(v), v) for v in vocabulary.SCALE}
    for entry in entries:
        if (address := urls.verdict(entry.card.verdict)) not in groups:
            groups[address] = Group(address, entry.card.verdict)
        groups[address].entries.append(entry)
    return groups


def by_category(entries: list[Entry], papers: Iterable[Paper]) -> dict[str, Group]:
    """By address. `papers` have their categories as typed, among them aliases such as math.IT."""
    groups: dict[str, Group] = {}
    for entry in entries:
        for code in entry.categories:
            if (address := urls.category(code)) not in groups:
                groups[address] = Group(address, categories.name_of(code), code=code)
            groups[address].entries.append(entry)
    for typed, count in Counter(code for paper in papers for code in paper.categories).items():
        group = groups.get(urls.category(categories.present((typed,))[0]))
        if group is not None and (address := urls.category(typed)) != group.address:
            group.former[address] = group.former.get(address, 0) + count
    return groups
