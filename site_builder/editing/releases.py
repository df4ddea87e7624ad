"""Writes the note that answers a doubt, or confirms what would stop the next run.

When a command or a button of the editor undoes something, it confirms that in the same step.
"""

import os
from collections.abc import Collection, Sequence
from datetime import date

from site_builder.catalog.catalog import Catalog
from site_builder.content.folder import Folder
from site_builder.editing.note_files import new_note, paths_for
from site_builder.editing.writer import Edit
from site_builder.editions.kept_back import hold_question
from site_builder.editions.questions import Question, as_confirmed
from site_builder.model.editorial import NoteKind


def open_questions(catalog: Catalog) -> list[Question]:
    """Those that stop the site come first."""
    return [*catalog.stops.open, *catalog.fates.doubts]


def settled(
    before: Catalog, after: Catalog, review: str = "", parts: Collection[str] = ()
) -> list[Question]:
    """The stops that an edit has caused, and the questions about the `parts` that it decided on."""
    known = {question.key for question in before.stops.open}
    caused = [question for question in after.stops.open if question.key not in known]
    decided = (q for q in open_questions(after) if review in q.reviews and q.part in parts)
    return list(dict.fromkeys([*caused, *decided]))


def edits(folder: Folder, catalog: Catalog, questions: Sequence[Question]) -> list[Edit]:
    """One new note, or none if there is no question."""
    if not questions:
        return []
    editions, paper = catalog.editorial.editions, questions[0].paper
    on_reviews = {hold_question(paper, placed.card.id) for placed in catalog.fates.unguarded(paper)}
    if paper in editions.kept_back.papers and on_reviews and on_reviews <= set(questions):
        questions = [*questions, hold_question(paper)]  # for a review that arrives meanwhile
    confirms = list(dict.fromkeys(as_confirmed(question, editions) for question in questions))
    front = {"paper": paper} if paper else {}
    text = new_note(**front, kind=NoteKind.RELEASE.value, date=date.today(), confirms=confirms)
    causes = dict.fromkeys(f"- {q.paper}{q.paper and ': '}{q.cause}\n" for q in questions)
    text += f"\nThe editor answered this. Readers do not see it.\n\n{''.join(causes)}"
    paths = paths_for(folder, paper or "author", NoteKind.RELEASE.value)
    return [Edit(next(path for path in paths if not os.path.lexists(path)), None, text.encode())]
