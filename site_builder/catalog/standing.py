"""Which of a paper's reviews stand, and which of those leads its page."""

from collections.abc import Sequence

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
