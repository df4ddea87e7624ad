"""What a review's page shows of the paper's other reviews.

Only the paper's own page holds them all, or 800 reviews would fill 800 pages each.
"""

from msgspec.structs import replace

from site_builder import urls
from site_builder.catalog.reviewed_paper import ReviewedPaper
from site_builder.model.editorial import Note
from site_builder.model.entry import Entry
from site_builder.model.value import Value

_MOST_SHOWN = 6  # in the line of the history, and side by side


class Siblings(Value, frozen=True):
    history: list[Entry | None]  # the same reviewer's reviews; None stands for those left out
    changes: str  # the address of "What changed", if there is such a page
    peers: list[Entry]  # the standing reviews of other reviewers
    notes: list[tuple[Note, Entry]]  # the notes on other reviews, each with its review
    tombstones: list[str]  # the addresses of withdrawn reviews
    # The rest is for the paper's own page, where old links to any review's comments land.
    every: list[tuple[Entry, tuple[str, ...]]] = []  # the newest first, each with its tags
    withdrawn: dict[str, str] = {}  # by a withdrawn review's tag, the address of its tombstone
    most_comments: tuple[int, int] = (0, 0)  # the most major and minor comments in any review


def siblings_of(paper: ReviewedPaper) -> dict[str, Siblings]:
    """By review id. Empty if the paper has had one review only."""
    if len(paper.once_public) == 1:
        return {}
    withdrawn_tags = paper.withdrawn_tags
    withdrawn = {tag: urls.review(paper.id, tag) for tags in withdrawn_tags for tag in tags}
    tombstones = [withdrawn[tags[0]] for tags in withdrawn_tags[-_MOST_SHOWN:]]
    siblings = {}
    for history in paper.histories.values():
        peers = paper.peers(history[0])[:_MOST_SHOWN]
        for place, entry in enumerate(history):
            line = _shortened(history, place) if len(history) > 1 else []
            notes = paper.notes_on_others(entry)[-_MOST_SHOWN:]
            siblings[entry.card.id] = Siblings(
                line, paper.changes_address, peers, notes, tombstones
            )
    majors, minors = zip(*(p.review.comment_counts for p in paper.once_public), strict=True)
    siblings[paper.lead.card.id] = replace(
        siblings[paper.lead.card.id],
        notes=paper.notes_on_others(paper.lead),
        every=[(entry, paper.tags[entry.card.id]) for entry in reversed(paper.entries)],
        withdrawn=withdrawn,
        most_comments=(max(majors), max(minors)),
    )
    return siblings


def _shortened(history: list[Entry], place: int) -> list[Entry | None]:
    """A long history is cut to its first and last review, and those around `place`."""
    last = len(history) - 1
    if last < _MOST_SHOWN:
        return [*history]
    kept = sorted({0, max(place - 1, 0), place, min(place + 1, last), last})
    line: list[Entry | None] = []
    for index in kept:
        follows_a_gap = index > 0 and index - 1 not in kept
        line += [None, history[index]] if follows_a_gap else [history[index]]
    return line
