"""Every address at which a withdrawn review may once have stood."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from site_builder import ids, urls
from site_builder.catalog.entry import Link
from site_builder.catalog.published import Selection
from site_builder.catalog.standing import reviewer_of
from site_builder.catalog.tags import tags_of
from site_builder.model.card import Card
from site_builder.model.editorial import Note


def changes_address(paper: str, cards: list[Card], tags: Iterable[tuple[str, ...]]) -> str:
    """Empty unless one reviewer has several of these reviews."""
    if len(cards) < 2 or max(Counter(map(reviewer_of, cards)).values()) < 2:
        return ""
    is_taken = any("changes" in own for own in tags)  # by a review with that id
    return urls.review(paper, "changes~1" if is_taken else "changes")


def tombstones(selection: Selection) -> dict[str, Note]:
    found = {urls.paper(paper): note for paper, note in selection.withdrawals.items()}
    for paper, note in {note.paper: note for note in selection.withdrawn.values()}.items():
        cards = [review.card for review in selection.known[paper]]
        if len(cards) == 1:
            continue
        tags = tags_of(cards)
        for card in cards:
            if own := selection.withdrawn.get(card.id):
                found |= {urls.review(paper, tag): own for tag in tags[card.id]}
        once = [card for card in cards if card.id not in selection.held]
        now = [review.card for review in selection.reviews.get(paper, ())]
        changes = changes_address(paper, once, tags.values())
        if changes and not changes_address(paper, now, tags.values()):
            found[changes] = note
    return found


def withdrawn_by_week(selection: Selection) -> dict[str, list[Link]]:
    """A link to the tombstone of each withdrawn review that has a week."""
    weeks = defaultdict(list)
    for paper in sorted({note.paper for note in selection.withdrawn.values()}):
        cards = [review.card for review in selection.known[paper]]
        tags = tags_of(cards)
        for card in cards:
            if card.week and card.id in selection.withdrawn:
                address = urls.review(paper, tags[card.id][0]) if cards[1:] else urls.paper(paper)
                weeks[card.week].append(Link(address, ids.cite(paper)))
    return dict(weeks)
