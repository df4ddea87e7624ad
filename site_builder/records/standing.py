"""Which of a paper's reviews stand, and which of those leads the paper's page.

A review stands until the same reviewer writes a newer one. `reviewers` is the setting that says
whose review leads.
"""

from collections.abc import Sequence

from site_builder.model.card import Card
from site_builder.model.entry import Entry

OWN_REVIEWER = "the digest’s reviewer"


def reviewer_of(card: Card) -> str:
    return card.reviewer.casefold()


def own_reviewer_name(entries: list[Entry]) -> str:
    """What the site calls the reviewer of the records that name none.

    That is its model, as long as it has had only one and no other reviewer has that name.
    """
    models = {entry.card.model for entry in entries if not entry.card.reviewer}
    model = models.pop() if len(models) == 1 else ""
    others = {entry.card.reviewer for entry in entries}
    return model if model and model.casefold() not in map(str.casefold, others) else OWN_REVIEWER


def precedence(card: Card, reviewers: Sequence[str]) -> tuple[int, str]:
    """A sort key: by the `reviewers` setting, then the unnamed reviewer, then by alphabet."""
    name, listed = reviewer_of(card), [reviewer.casefold() for reviewer in reviewers]
    return (listed.index(name) if name in listed else len(listed)), name


def standing(cards: list[Card], reviewers: Sequence[str]) -> list[Card]:
    """Each reviewer's newest review, with the leading one first. `cards` run from the oldest."""
    if len(cards) == 1:
        return cards
    newest = {reviewer_of(card): card for card in cards}
    return sorted(newest.values(), key=lambda card: precedence(card, reviewers))


def is_repeat(card: Card, of_paper: list[Card]) -> bool:
    """Whether the review gives its paper the verdict that it had from an earlier day.

    The same reviewer's last review decides, or else any other's. `of_paper` runs from the oldest.
    """
    earlier = [other for other in of_paper if other.published[:10] < card.published[:10]]
    own = [other for other in earlier if reviewer_of(other) == reviewer_of(card)]
    return any(other.verdict == card.verdict for other in own[-1:] or earlier)


def of_leading_reviewers(entries: list[Entry], reviewers: Sequence[str]) -> list[Entry]:
    """For each paper, only the entries by the reviewer who takes precedence among these."""
    ranks = [precedence(entry.card, reviewers) for entry in entries]
    best: dict[str, tuple[int, str]] = {}
    for entry, rank in zip(entries, ranks, strict=True):
        best[entry.card.paper] = min(rank, best.get(entry.card.paper, rank))
    return [e for e, rank in zip(entries, ranks, strict=True) if rank == best[e.card.paper]]
