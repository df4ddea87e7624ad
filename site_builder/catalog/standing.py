"""Which of a paper's reviews stand, and which of those leads its page."""

from collections.abc import Sequence

from site_builder.catalog.entry import Entry
from site_builder.model.card import Card


def reviewer_of(card: Card) -> str:
    return card.reviewer.casefold()


def precedence(card: Card, reviewers: Sequence[str]) -> tuple[int, str]:
    """A sort key: by the `reviewers` setting, then the unnamed one, then by alphabet."""
    name, listed = reviewer_of(card), [reviewer.casefold() for reviewer in reviewers]
    return (listed.index(name) if name in listed else len(listed)), name


def standing(cards: list[Card], reviewers: Sequence[str]) -> list[Card]:
    """Of a paper's reviews, oldest first, each reviewer's newest. The one that leads is first."""
    if len(cards) == 1:
        return cards
    newest = {reviewer_of(card): card for card in cards}
    return sorted(newest.values(), key=lambda card: precedence(card, reviewers))


def of_leading_reviewers(entries: list[Entry], reviewers: Sequence[str]) -> list[Entry]:
    """Of each paper, the entries of the reviewer that comes first among these."""
    ranks = [precedence(entry.card, reviewers) for entry in entries]
    best: dict[str, tuple[int, str]] = {}
    for entry, rank in zip(entries, ranks, strict=True):
        best[entry.card.paper] = min(rank, best.get(entry.card.paper, rank))
    return [e for e, rank in zip(entries, ranks, strict=True) if rank == best[e.card.paper]]
