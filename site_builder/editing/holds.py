"""Listing what is held, and releasing it."""

import os
from collections import defaultdict
from datetime import date
from itertools import count
from typing import NamedTuple

from site_builder import files, ids
from site_builder.catalog.catalog import Catalog
from site_builder.editing.writer import Edit, content_of
from site_builder.editions import authors
from site_builder.editions.kept_back import author_question, hold_question
from site_builder.editions.questions import Question
from site_builder.model.editorial import Note
from site_builder.model.paper import Paper
from site_builder.problems import fail


class Hold(NamedTuple):
    path: str
    note: Note
    papers: list[Paper]  # the one that it names, or each by the author whom it names

    @property
    def subject(self) -> str:
        return self.note.author or self.papers[0].id

    @property
    def file(self) -> str:
        return files.readable(self.path)

    @property
    def review(self) -> str:
        """The one review that it holds. Empty if it holds the paper."""
        return self.note.review if self.note.scope == "review" else ""

    @property
    def also_decides(self) -> bool:
        """Whether deleting its note would take a redaction or an allow along."""
        return bool(self.note.redact or self.note.allow)


def holds(catalog: Catalog) -> list[Hold]:
    """The newest first."""
    papers = defaultdict(list)  # by the path of a note
    for paper, own in sorted(catalog.fates.notes.items()):
        for file in own:
            papers[file.path].append(catalog.details_of(paper))
    notes = [file for file in catalog.editorial.notes if file.note.kind.holds]
    notes.sort(key=lambda file: file.note.date or date.min, reverse=True)
    return [Hold(path, note, papers[path]) for path, note, _ in notes]


def withdrawals(catalog: Catalog) -> list[Note]:
    """The newest first."""
    notes = (file.note for file in catalog.editorial.notes if file.note.kind.withdraws)
    return sorted(notes, key=lambda note: note.date or date.min, reverse=True)


def questions_on_end(held: Hold, catalog: Catalog) -> list[Question]:
    """What the editions will ask once the hold is gone, be it only when a record arrives."""
    kept, note = catalog.editorial.editions.kept_back, held.note
    papers = [paper.id for paper in held.papers if paper.id in kept.papers]
    if held.review:
        known = (review for paper, review in catalog.fates.editions.known if paper == note.paper)
        named = ids.named_reviews(held.review, kept.reviews.intersection(known))
        return [hold_question(held.subject, review) for review in named]
    author = authors.key_of(note.author)
    return [*map(hold_question, papers), *map(author_question, kept.authors & {author})]


def release(held: Hold) -> list[Edit]:
    """Deletes the note. If it has a comment or a text, a copy stays as a .bak file."""
    if held.also_decides:
        cause = "this note also redacts or allows text, and that would go with it"
        raise fail("hold", cause, 'write kind = "note" in it yourself', held.path)
    typed = content_of(held.path)
    deletion = Edit(held.path, typed, None)
    if typed is None or (b"#" not in typed and typed.rstrip().endswith(b"+++")):
        return [deletion]
    backups = (f"{held.path}.{number}.bak" for number in count(1))
    return [Edit(next(path for path in backups if not os.path.exists(path)), None, typed), deletion]
