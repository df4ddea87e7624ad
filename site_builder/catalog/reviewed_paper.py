"""A paper that is on the site, with its reviews, their notes and their addresses."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from site_builder import urls
from site_builder.catalog import addresses
from site_builder.editions.fates import Placed
from site_builder.model.card import Card
from site_builder.model.editorial import COMMENT_FINDINGS, VERDICT, Note
from site_builder.model.entry import Entry
from site_builder.model.fate import Fate
from site_builder.model.paper import Paper
from site_builder.model.settings import Settings
from site_builder.model.vocabulary import NO_VERDICT
from site_builder.notes.placing import PlacedNote
from site_builder.problems import Failure, Problem
from site_builder.records.standing import reviewer_of, standing

MOST_REVIEWERS = 200  # of one paper: the row of each names all the others


class Move(NamedTuple):
    """A review whose verdict is not that of its reviewer's review before."""

    earlier: Card
    entry: Entry
    newest: Entry  # by that reviewer


class ReviewedPaper:
    def __init__(
        self,
        details: Paper,
        once_public: list[Placed],
        notes: Sequence[PlacedNote],
        settings: Settings,
    ) -> None:
        self.id = details.id
        self.details = details  # title, authors and so on
        self.address = urls.paper(self.id)
        self.notes = notes
        self.once_public = once_public  # the newest last; some may be held or withdrawn
        self._settings = settings
        shown = [placed for placed in once_public if placed.is_shown]
        cards = [self._ruled(placed.card) if notes else placed.card for placed in shown]
        self._standing = {card.id: card for card in standing(cards, settings.reviewers)}
        if len(shown) < len(once_public):
            # A review that is being revised still supersedes, so that no older verdict leads again.
            in_force = [p.card for p in once_public if p.is_shown or p.is_revised]
            stand = {card.id for card in standing(in_force, settings.reviewers)}
            self._standing = {key: card for key, card in self._standing.items() if key in stand}
        if len(self._standing) > MOST_REVIEWERS:
            raise Failure(shown[-1].review.location.place(self._too_many_reviewers()))
        # The reviews that are shown, the newest last.
        self.entries = [self._entry(card, p.fate) for card, p in zip(cards, shown, strict=True)]

    def _too_many_reviewers(self) -> Problem:
        count = len(self._standing)
        cause = f"{self.id} has {count:,} reviewers, and a paper may have {MOST_REVIEWERS}"
        remedy = "give each machine one name in all its records, or hold the paper"
        return Problem("fatal", "limit", cause, remedy, "review_digest.reviewer")

    def _ruled(self, card: Card) -> Card:
        """The card with what the rulings say of its verdict and its objection."""
        rulings = self.rulings_on(card)
        first = rulings.get("major-1") if card.objection_is_first_comment else None
        finding = first.finding if first else None
        return replace(card, set_aside=VERDICT in rulings, objection_finding=finding)

    def _entry(self, card: Card, fate: Fate) -> Entry:
        leads = card.id == next(iter(self._standing), None)
        stands = card.id in self._standing
        others = [other for other in self._standing.values() if other is not card] if stands else []
        differing = [other for other in others if other.verdict not in (card.verdict, NO_VERDICT)]
        return Entry.of(
            card if fate is Fate.LIVE else replace(card, awaiting=True),
            self.address if leads else urls.review(self.id, self.tags[card.id][0]),
            self.details,
            fate=fate,
            marks=tuple(sorted({placed.note.kind for placed in self._shown_notes(card)})),
            superseded=not stands,
            others=tuple([(other.reviewer, other.verdict) for other in others]),
            disagreeing=tuple([(c.reviewer, c.verdict_in_words) for c in differing]),
        )

    # Its reviews

    @cached_property
    def by_id(self) -> dict[str, Entry]:
        return {entry.card.id: entry for entry in self.entries}

    @property
    def standing(self) -> list[Entry]:
        """Each reviewer's newest review. The first leads the paper's page."""
        if len(self.once_public) == 1:
            return self.entries
        return [self.by_id[review] for review in self._standing]

    @property
    def lead(self) -> Entry:
        """While none stands, the newest that is shown."""
        return (self.standing or self.entries[::-1])[0]

    @cached_property
    def histories(self) -> dict[str, list[Entry]]:
        """By reviewer, the oldest review first."""
        by_reviewer = defaultdict(list)
        for entry in self.entries:
            by_reviewer[reviewer_of(entry.card)].append(entry)
        return by_reviewer

    def history(self, entry: Entry) -> list[Entry]:
        """All reviews by the entry's reviewer, the oldest first."""
        return self.histories[reviewer_of(entry.card)]

    def moves(self) -> Iterator[Move]:
        for history in self.histories.values() if len(self.entries) > 1 else ():
            for earlier, later in pairwise(history):
                if earlier.card.verdict != later.card.verdict:
                    yield Move(earlier.card, later, history[-1])

    def peers(self, entry: Entry) -> list[Entry]:
        """The standing reviews of the other reviewers."""
        reviewer = reviewer_of(entry.card)
        return [other for other in self.standing if reviewer_of(other.card) != reviewer]

    def leading_on(self, day: str) -> Card:
        """The review that led the paper's page on that day, or else the paper's first.

        That review may be off the site by now, and no other may then take its place.
        """
        cards = [placed.card for placed in self.once_public]
        earlier = [card for card in cards if card.published[:10] <= day]
        return standing(earlier, self._settings.reviewers)[0] if earlier else cards[0]

    # Their addresses

    @cached_property
    def tags(self) -> dict[str, tuple[str, ...]]:
        """By id, the names of each review in addresses. Holding one review renames no other."""
        return addresses.tags_of([placed.card for placed in self.once_public])

    @cached_property
    def withdrawn_tags(self) -> list[tuple[str, ...]]:
        """The tags of each withdrawn review, the newest review last."""
        return [self.tags[p.card.id] for p in self.once_public if p.fate is Fate.WITHDRAWN]

    @cached_property
    def changes_address(self) -> str:
        """The address of "What changed". Empty if no review supersedes another."""
        cards = [entry.card for entry in self.entries]
        return addresses.changes_address(self.id, cards, self.tags.values())

    def aliases(self, entry: Entry) -> list[str]:
        """The other addresses that the review has had, or may have had."""
        if len(self.once_public) == 1:
            return []
        if entry.address == self.address and len(self._standing) == 1:
            known = standing([placed.card for placed in self.once_public], self._settings.reviewers)
            if entry.card.id == known[0].id:  # it has led the paper's page since it arrived
                return []
        tagged = (urls.review(self.id, tag) for tag in self.tags[entry.card.id])
        return [address for address in tagged if address != entry.address]

    def link_to(self, review: str, part: str) -> str:
        """An address with an anchor that stays with a part of this review, such as "major-2"."""
        tag = self.tags[review][0]
        if review in self.by_id:
            return f"{self.by_id[review].address}#{part}-{tag}"
        # A withdrawn review has a tombstone, but a link must leave no trace of a held one.
        is_withdrawn = self.tags[review] in self.withdrawn_tags
        return urls.review(self.id, tag) if is_withdrawn else self.address

    # Their notes

    @cached_property
    def _note_positions(self) -> dict[str, list[int]]:
        """By review id, where its notes stand in `notes`. Carried notes can make that list long."""
        positions = defaultdict(list)
        for position, placed in enumerate(self.notes):
            positions[placed.review].append(position)
        return dict(positions)

    def _own_notes(self, card: Card) -> list[PlacedNote]:
        """Those on this review, and those on the whole paper."""
        if not self.notes:
            return []
        positions = self._note_positions.get("", []) + self._note_positions.get(card.id, [])
        return [self.notes[position] for position in sorted(positions)]

    def _shown_notes(self, card: Card) -> list[PlacedNote]:
        return [placed for placed in self._own_notes(card) if placed.is_shown]

    @cached_property
    def _redactions(self) -> list[PlacedNote]:
        return [
            placed for placed in self.notes if placed.note.redact and not placed.note.is_carried
        ]

    def rulings_on(self, card: Card) -> dict[str, Note]:
        """The rulings that stand on a review, by the anchor of their comment."""
        return {p.note.comment: p.note for p in self._shown_notes(card) if p.note.finding}

    def notes_of(self, entry: Entry) -> list[Note]:
        """The notes that the review's page shows as its own."""
        return [placed.note for placed in self._shown_notes(entry.card)] if entry.marks else []

    def notes_on_others(self, entry: Entry) -> list[tuple[Note, Entry]]:
        """For a standing review, the notes on the paper's other reviews, each with its review.

        A ruling on a comment is not among them, as it makes no sense away from that comment.
        """
        if entry.superseded:
            return []
        on_its_page = {placed.file for placed in self._shown_notes(entry.card)}
        return [
            (placed.note, self.by_id[placed.review])
            for placed in self.notes
            if placed.is_shown
            and not (placed.file in on_its_page or placed.note.is_carried)
            and placed.note.finding not in COMMENT_FINDINGS
        ]

    def updated(self, entry: Entry) -> str:
        """When a note last changed the review, for feeds and the sitemap.

        A note has only a day. So each change adds a second, and a feed reader sees a later time
        after the day's second note too.
        """
        card = entry.card
        if not (self.notes and card.published):
            return card.published
        latest, changes = card.published, 0
        elsewhere = [placed for placed in self._redactions if placed.review not in ("", card.id)]
        for placed in self._own_notes(card) + elsewhere:
            if count := self._changes_by(placed, card):
                changes += count
                if placed.note.date:
                    latest = max(latest, f"{placed.note.date}T00:00:00.000000+00:00")
        moment = datetime.fromisoformat(latest) + timedelta(seconds=changes)
        return moment.isoformat(timespec="microseconds")

    def _changes_by(self, placed: PlacedNote, card: Card) -> int:
        note, is_on_this_review = placed.note, placed.review in ("", card.id)
        count = 1 if is_on_this_review and note.is_shown else 0
        if note.is_carried:
            return count
        # A redaction counts twice, so that turning an allow into one is a later change too.
        if card.redacted or card.has_near_copy:
            count += 2 * len(note.redact)
        if is_on_this_review and (self._settings.charges == "withhold" or card.has_near_copy):
            count += len(note.allow)
        return count
