"""The names that tell a paper's reviews apart, in addresses and in anchors."""

from collections import defaultdict

from site_builder import urls
from site_builder.model.card import Card

_LENGTH = 8


def tags_of(cards: list[Card]) -> dict[str, tuple[str, ...]]:
    """By id, a review's tag and then any that it had before.

    The tag is the start of the id, or all of it where two share their start. The start was then
    the earliest one's alone until the next arrived, so it goes on leading there.
    """
    by_start = defaultdict(list)
    for card in cards:
        by_start[card.id[:_LENGTH]].append(card)
    tags: dict[str, tuple[str, ...]] = {}
    for start, sharing in by_start.items():
        if len(sharing) == 1:
            tags[sharing[0].id] = (urls.segment(start),)
            continue
        tags |= {card.id: (urls.segment(card.id),) for card in sharing}
        if start not in tags:
            tags[min(sharing, key=lambda card: card.created).id] += (urls.segment(start),)
    return tags
