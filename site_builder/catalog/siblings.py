"""What a review's page shows of the paper's other reviews.

Only the paper's own page holds them all, or 800 reviews would fill 800 pages each.
"""

from site_builder import urls
from site_builder.catalog.catalog import Catalog
from site_builder.catalog.entry import Entry
from site_builder.model.editorial import Note
from site_builder.model.value import Value

_MOST_SHOWN = 6  # in the line of the history, and side by side


class Siblings(Value, frozen=True):
    history: list[Entry | None] = []  # the same reviewer's; None stands for those left out
    changes: str = ""  # an address
    peers: list[Entry] = []
    notes: list[tuple[Note, Entry]] = []  # each with the review that it is about
    tombstones: list[str] = []  # the addresses of those of the withdrawn reviews
    every: list[tuple[Entry, tuple[str, ...]]] = []  # the newest first, each with its tags
    withdrawn: dict[str, str] = {}  # by tag, the address of a tombstone
    most_comments: tuple[int, int] = (0, 0)  # major and minor, in any review; for the withdrawn


def siblings_of(catalog: Catalog, paper: str) -> dict[str, Siblings]:
    """By review id. Empty if the paper has had one review only."""
    known = catalog.selection.known[paper]
    if len(known) == 1:
        return {}
    entries, changes = catalog.versions[paper], catalog.changes_address(paper)
    places: dict[str, int] = {}
    withdrawn_tags = catalog.withdrawn_tags(paper)
    withdrawn = {tag: urls.review(paper, tag) for tags in withdrawn_tags for tag in tags}
    tombstones = [withdrawn[tags[0]] for tags in withdrawn_tags[-_MOST_SHOWN:]]
    found = {}
    for entry in entries:
        history = catalog.history(entry)
        if entry.card.id not in places:
            places |= {own.card.id: place for place, own in enumerate(history)}
        line = _shortened(history, places[entry.card.id]) if len(history) > 1 else []
        peers, notes = catalog.peers(entry), catalog.other_notes(entry)
        if entry.address != urls.paper(paper):
            found[entry.card.id] = Siblings(
                line, changes, peers[:_MOST_SHOWN], notes[-_MOST_SHOWN:], tombstones
            )
            continue
        every = [(other, catalog.tags(other)) for other in reversed(entries)]
        majors, minors = map(max, zip(*(r.found.checked.comments for r in known), strict=True))
        found[entry.card.id] = Siblings(
            line,
            changes,
            peers[:_MOST_SHOWN],
            notes,
            tombstones,
            every,
            withdrawn,
            (majors, minors),
        )
    return found


def _shortened(history: list[Entry], place: int) -> list[Entry | None]:
    """Of a long history the first, the last, and the one at `place` with its neighbours."""
    last = len(history) - 1
    if last < _MOST_SHOWN:
        return [*history]
    kept = sorted({0, max(place - 1, 0), place, min(place + 1, last), last})
    line: list[Entry | None] = []
    for at in kept:
        line += [history[at]] if not at or at - 1 in kept else [None, history[at]]
    return line
