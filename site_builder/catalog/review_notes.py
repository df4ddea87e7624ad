"""Which notes belong to a review. Pages, lists, feeds and search all ask here."""

from site_builder.model.card import Card
from site_builder.model.editorial import Note


def notes_of(card: Card, superseded: bool, by_paper: dict[str, list[Note]]) -> list[Note]:
    notes = by_paper.get(card.paper, [])
    return [note for note in notes if note.is_about(card)] if superseded else notes
