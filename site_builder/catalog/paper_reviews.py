"""The published reviews of one paper: their entries, their addresses and their notes."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cached_property

from msgspec.msgpack import encode
from xxhash import xxh3_64_intdigest

from site_builder import ids, urls
from site_builder.catalog.entry import Entry
from site_builder.catalog.published import Selection
from site_builder.catalog.review_notes import PlacedNote
from site_builder.catalog.standing import reviewer_of, standing
from site_builder.catalog.tags import tags_of
from site_builder.catalog.tombstones import changes_address
from site_builder.model.card import Card
from site_builder.model.paper import Paper


class PaperReviews:
    def __init__(self, paper: Paper, selection: Selection, reviewers: Sequence[str]) -> None:
        self.paper = paper
        self.notes: Sequence[PlacedNote] = selection.notes.get(paper.id, ())
        self._known = selection.known[paper.id]
        self._withdrawn = selection.withdrawn
        self._reviewers = reviewers
        cards = [review.card for review in selection.reviews[paper.id]]
        self._standing = standing(cards, reviewers)
        self.entries = list(map(self._entry, cards))  # the newest last

    @cached_property
    def tags(self) -> dict[str, tuple[str, ...]]:
        """Among all its records, so that holding one of them moves no other."""
        return tags_of([review.card for review in self._known])

    @cached_property
    def by_id(self) -> dict[str, Entry]:
        return {entry.card.id: entry for entry in self.entries}

    @cached_property
    def histories(self) -> dict[str, list[Entry]]:
        found = defaultdict(list)
        for entry in self.entries:
            found[reviewer_of(entry.card)].append(entry)
        return found

    @cached_property
    def changes_address(self) -> str:
        return changes_address(self.paper.id, [e.card for e in self.entries], self.tags.values())

    @property
    def standing(self) -> list[Entry]:
        """The one that leads is first."""
        if len(self.entries) == 1:
            return self.entries
        return [self.by_id[card.id] for card in self._standing]

    def notes_of(self, card: Card) -> list[PlacedNote]:
        """Those that belong to a review, with or without words for its readers."""
        return [placed for placed in self.notes if placed.review in ("", card.id)]

    def aliases(self, entry: Entry) -> list[str]:
        """The other addresses that the review has had, or may have had."""
        if len(self._known) == 1:
            return []
        card = entry.card
        if card is self._standing[0]:
            known = standing([review.card for review in self._known], self._reviewers)
            if len(self._standing) == 1 and card is known[0]:
                return []
        addresses = (urls.review(card.paper, tag) for tag in self.tags[card.id])
        return [address for address in addresses if address != entry.address]

    def as_of(self, day: str) -> Card:
        """The review that the paper's page showed on that day, or else its first.

        It may be off the site by now, and no other review may then take its place.
        """
        cards = [review.card for review in self._known]
        earlier = [card for card in cards if card.created[:10] <= day]
        return standing(earlier, self._reviewers)[0] if earlier else cards[0]

    def of_issue(self, week: str, name: str) -> list[Card]:
        """The reviews, on the site or not, that an issue can mean: by `name`, else by its week."""
        cards = [review.card for review in self._known]
        if name:
            named = ids.named_reviews(name, [card.id for card in cards])
            return [card for card in cards if card.id in named]
        own = [card for card in cards if card.week == week]
        if not own:
            return [self.as_of(ids.day_of_week(week, 7).isoformat())]
        leading = reviewer_of(standing(own, self._reviewers)[0])
        return [card for card in own if reviewer_of(card) == leading]

    def link_to(self, review: str, part: str) -> str:
        """An address with an anchor that stays with a part of this review, such as "major-2"."""
        tag = self.tags[review][0]
        if review in self.by_id:
            return f"{self.by_id[review].address}#{part}-{tag}"
        is_withdrawn = review in self._withdrawn  # a link must leave no trace of a held one
        return urls.review(self.paper.id, tag) if is_withdrawn else urls.paper(self.paper.id)

    def updated(self, card: Card, *, withholds: bool) -> str:
        """When a review last changed. Notes have only a day, so each change adds a second."""
        if not (self.notes and card.created):
            return card.created
        days, changes = [card.created], 0
        for placed in self.notes:
            note, is_own = placed.note, placed.review in ("", card.id)
            count = int(is_own and bool(note.body.html))
            if not note.is_carried:
                count += 2 * len(note.redact) * (card.redacted or card.has_near_copy)
                count += len(note.allow) * (is_own and (withholds or card.has_near_copy))
            changes += count
            days += [f"{note.date}T00:00:00.000000+00:00"] if count and note.date else []
        moment = datetime.fromisoformat(max(days)) + timedelta(seconds=changes)
        return moment.isoformat(timespec="microseconds")

    def _entry(self, card: Card) -> Entry:
        paper, address = self.paper, urls.paper(card.paper)
        superseded = False
        others: tuple[tuple[str, str], ...] = ()
        marks: tuple[str, ...] = ()
        if card is not self._standing[0]:
            address = urls.review(card.paper, self.tags[card.id][0])
            superseded = all(card is not other for other in self._standing)
        if len(self._standing) > 1 and not superseded:
            others = tuple((o.reviewer, o.verdict) for o in self._standing if o is not card)
        if self.notes:
            marks = tuple(sorted({p.note.kind for p in self.notes_of(card) if p.note.body.html}))
        values = card, address, paper.title, paper.byline, marks, superseded, others
        return Entry(*values, xxh3_64_intdigest(encode(values)))
