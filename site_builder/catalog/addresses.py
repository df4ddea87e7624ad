"""The addresses below a paper's own: one for each review, "What changed", and tombstones.

A tag names a review in an address or an anchor, as in papers/2501.16992/d7aad23f/. A tombstone is
the page that stands at each address that a withdrawn review may once have had.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable

from site_builder import ids, urls
from site_builder.editions.fates import Fates
from site_builder.model.card import Card
from site_builder.model.editorial import Note
from site_builder.model.entry import Link
from site_builder.model.fate import Fate
from site_builder.records.standing import reviewer_of, standing

_TAG_LENGTH = 8


def tags_of(cards: list[Card]) -> dict[str, tuple[str, ...]]:
    """By id, the tag of each review of one paper, followed by any tag that the review had before.

    A tag is the start of the review's id. If two ids start alike, each tag is the whole id. The
    earlier review had the short tag until the later one arrived, so it keeps that as a second.
    """
    by_start = defaultdict(list)
    for card in cards:
        by_start[card.id[:_TAG_LENGTH]].append(card)
    tags: dict[str, tuple[str, ...]] = {}
    for start, sharing in by_start.items():
        if len(sharing) == 1:
            tags[sharing[0].id] = (urls.segment(start),)
            continue
        tags |= {card.id: (urls.segment(card.id),) for card in sharing}
        if start not in tags:  # unless the start is itself the whole id of one of them
            tags[min(sharing, key=lambda card: card.published).id] += (urls.segment(start),)
    return tags


def changes_address(paper: str, cards: list[Card], tags: Iterable[tuple[str, ...]]) -> str:
    """The address of "What changed". Empty unless one reviewer wrote several of the `cards`."""
    if len(cards) < 2 or max(Counter(map(reviewer_of, cards)).values()) < 2:
        return ""
    is_a_reviews_tag = any("changes" in of_one_review for of_one_review in tags)
    return urls.review(paper, "changes~1" if is_a_reviews_tag else "changes")


def tombstones(fates: Fates) -> dict[str, Note]:
    """By address, the withdrawal that each tombstone shows."""
    notes = {urls.paper(paper): file.note for paper, file in fates.withdrawn_papers.items()}
    for paper in dict.fromkeys(placed.card.paper for placed in fates.withdrawn):
        reviews = fates.once_public(paper)
        if len(reviews) == 1:
            continue
        tags = tags_of([placed.card for placed in reviews])
        own = {p.card.id: p.because.note for p in reviews if p.because and p.fate is Fate.WITHDRAWN}
        notes |= {urls.review(paper, tag): own[review] for review in own for tag in tags[review]}
        not_held = [placed.card for placed in reviews if placed.fate is not Fate.HELD]
        shown = [placed.card for placed in reviews if placed.is_shown]
        changes = changes_address(paper, not_held, tags.values())
        if changes and not changes_address(paper, shown, tags.values()):
            notes[changes] = max(own.values(), key=lambda note: (str(note.date), note.body.text))
    return notes


def under_revision(fates: Fates) -> dict[str, str]:
    """By address, the paper of each page that says only that its review is being revised."""
    papers = [placed.card.paper for placed in fates.revised]
    papers += (item.paper for item in fates.revised_under_new_ids)
    found = {}
    for paper in dict.fromkeys(papers):
        reviews = fates.once_public(paper)
        in_force = [placed for placed in reviews if placed.is_shown or placed.is_revised]
        stand = standing([placed.card for placed in in_force], ())
        if not any(fates.by_id[card.id].is_shown for card in stand):
            found[urls.paper(paper)] = paper
        if len(reviews) > 1:
            tags = tags_of([placed.card for placed in reviews])
            revised = (placed.card.id for placed in reviews if placed.is_revised)
            found |= {urls.review(paper, tag): paper for review in revised for tag in tags[review]}
            shown = [placed.card for placed in reviews if placed.is_shown]
            changes = changes_address(paper, [placed.card for placed in in_force], tags.values())
            if changes and not changes_address(paper, shown, tags.values()):
                found[changes] = paper
    return found


def tombstones_by_day(fates: Fates) -> dict[str, list[Link]]:
    """A link to the tombstone of each withdrawn review that has a date."""
    days = defaultdict(list)
    for paper in sorted({placed.card.paper for placed in fates.withdrawn}):
        reviews = fates.once_public(paper)
        tags = tags_of([placed.card for placed in reviews])
        for card in (placed.card for placed in reviews if placed.fate is Fate.WITHDRAWN):
            if card.published:
                is_alone = len(reviews) == 1
                address = urls.paper(paper) if is_alone else urls.review(paper, tags[card.id][0])
                days[card.published[:10]].append(Link(address, ids.cite(paper)))
    return dict(days)
