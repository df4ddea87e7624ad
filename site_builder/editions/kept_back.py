"""What the notes keep back, and what would return because a note is gone."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Self

from site_builder import ids
from site_builder.content.notes import NoteFile
from site_builder.editions import authors
from site_builder.editions.author_holds import AUTHOR
from site_builder.editions.fates import Fates, Placed
from site_builder.editions.questions import Ask, Question, key_of
from site_builder.model.edition import KeptBack, Redaction
from site_builder.model.editorial import Note


def hold_question(paper: str, review: str = "") -> Question:
    """Whether a hold or a withdrawal is meant to end. Without `review`, for the whole paper."""
    cause = "it was held or withdrawn, and no note says so now"
    reviews = (review,) if review else ()
    return Question(Ask.RETURNING, paper, reviews, key_of("held", paper, review), cause)


def author_question(author_key: str) -> Question:
    return Question(Ask.RETURNING, "", (), key_of(AUTHOR, author_key), "an author was held")


def _redactions(note: Note) -> set[Redaction]:
    return {Redaction(note.paper, path, note.pins.get(path, path)) for path in note.redact}


def _redacted_texts(placed: Placed) -> dict[str, str]:
    return {field.pin: field.path for field in placed.review.redacted_fields}


class Guards:
    """Compares the holds, withdrawals and redactions of now with what was kept back `before`."""

    def __init__(self, fates: Fates, before: KeptBack) -> None:
        self._fates, self._before, self._history = fates, before, fates.history
        self._confirms = fates.answers.confirms
        notes = fates.content.editorial.notes
        self._authors = {authors.key_of(file.note.author) for file in notes if file.note.author}
        completed = (each.note for own in fates.completed.values() for each in own)
        self._redactions = {redaction for note in completed for redaction in _redactions(note)}

    @classmethod
    def of_editions(cls, fates: Fates) -> Self:
        """Compares with the editions in the file, and not with one that is being made."""
        return cls(fates, fates.content.editorial.editions.kept_back)

    # What would return

    def questions(self) -> Iterator[Question]:
        """Those that were answered too."""
        before, fates = self._before, self._fates
        unheld_papers = set(map(ids.loose_paper, self._unheld_papers()))
        with_texts = set()
        for placed in fates if unheld_papers or before.reviews or before.texts else ():
            card = placed.card
            if placed.fate.is_unguarded:
                own_ids = self._history.ids_of(card)
                is_unheld = unheld_papers and ids.loose_paper(card.paper) in unheld_papers
                if is_unheld or not before.reviews.isdisjoint(own_ids):
                    yield hold_question(card.paper, card.id)
                if not before.texts.keys().isdisjoint(own_ids):
                    with_texts.add(card.paper)
        for paper in sorted(with_texts | self._lost_redactions.keys()):
            yield from self._of_texts(paper)

    def is_confirmed(self, question: Question) -> bool:
        """The end of a paper's hold also answers for each of its reviews."""
        is_of_hold = question == hold_question(question.paper, *question.reviews[:1])
        return self._confirms(question) or (
            is_of_hold and self._confirms(hold_question(question.paper))
        )

    def _unheld_papers(self) -> Iterator[str]:
        """A paper that still has a hold is judged by its single reviews."""
        fates = self._fates
        removing = {p for p, own in fates.notes.items() if any(f.note.kind.removes for f in own)}
        removing.update(doubt.paper for doubt in fates.ended_doubts if doubt.part == AUTHOR)
        covered = set(map(ids.loose_paper, removing))
        yield from (p for p in self._before.papers if ids.loose_paper(p) not in covered)
        for author, papers in self._papers_of_lost_authors.items():
            yield from () if self._confirms(author_question(author)) else papers

    @cached_property
    def _papers_of_lost_authors(self) -> dict[str, list[str]]:
        if not (lost := self._before.authors - self._authors):
            return {}
        papers = map(self._fates.content.details_of, self._fates.papers)
        return authors.AuthorIndex(papers).papers_by_key(lost)

    @cached_property
    def _lost_redactions(self) -> dict[str, list[Redaction]]:
        pins, lost = {(r.paper, r.pin) for r in self._redactions}, defaultdict(list)
        for redaction in sorted(self._before.redactions):
            if (redaction.paper, redaction.pin) not in pins:
                lost[redaction.paper].append(redaction)
        return lost

    def _of_texts(self, paper: str) -> Iterator[Question]:
        fates, lost = self._fates, self._lost_redactions.get(paper, [])
        redacting = [file for file in fates.notes.get(paper, ()) if file.note.redact]
        is_outdated = any((f.path, p) in fates.outdated for f in redacting for p in f.note.redact)
        # A review that was redacted may be back under a new id, and in other words.
        is_one_gone = not self._before.texts.keys().isdisjoint(self._history.gone.get(paper, ()))
        exposed = []
        for placed in fates.unguarded(paper):
            paths, is_unchanged = self._no_longer_redacted(placed)
            if paths or (is_one_gone and not self._history.publication_of(placed.card)):
                exposed.append(placed.card.id)
            # With its notes in place, a changed record may only have lost a copy of the text.
            if paths and not lost and (not redacting or (is_unchanged and not is_outdated)):
                cause = f"it had text redacted ({', '.join(paths)}), and no note says so now"
                key = key_of("texts", paper, placed.card.id)
                yield Question(Ask.RETURNING, paper, (placed.card.id,), key, cause)
        for _, path, pin in lost if exposed else ():
            cause = f"its {path} was redacted, and no note says so now"
            key = key_of("redaction", paper, pin)
            yield Question(Ask.RETURNING, paper, tuple(exposed), key, cause, path)

    def _no_longer_redacted(self, placed: Placed) -> tuple[list[str], bool]:
        """The paths, and whether the record is the one that they were redacted in."""
        known = filter(None, map(self._before.texts.get, self._history.ids_of(placed.card)))
        content_digest, paths = next(known, (b"", dict[str, str]()))
        still = _redacted_texts(placed)
        back = [path for pin, path in paths.items() if pin not in still]
        return back, content_digest == placed.review.content_digest

    def hold_has_ended(self, placed: Placed) -> bool:
        card = placed.card
        was_held = not self._before.reviews.isdisjoint(self._history.ids_of(card))
        is_confirmed = was_held and self.is_confirmed(hold_question(card.paper, card.id))
        return (
            was_held and not placed.fate.is_removed and (placed.fate.is_unguarded or is_confirmed)
        )

    # What the next edition remembers

    def kept_back(self) -> KeptBack:
        """What is kept back now, and what was before and has had no occasion to return."""
        fates, kept = self._fates, self._carried_over()
        for paper in fates.removed_papers:
            if any(f.note.kind.removes and f.note.scope == "paper" for f in fates.notes[paper]):
                kept.papers.add(paper)
        kept.papers.update(doubt.paper for doubt in fates.doubts if doubt.part == AUTHOR)
        for placed in fates:
            review = placed.review
            if placed.fate.is_removed:
                kept.reviews.add(review.card.id)
                if review.prints:
                    kept.prints.setdefault(review.card.id, review.prints)
            if review.redacted_fields:
                content_digest, earlier = kept.texts.get(
                    review.card.id, (review.content_digest, {})
                )
                kept.texts[review.card.id] = content_digest, earlier | _redacted_texts(placed)
        kept.reviews.update(
            item.review for item in self._history.all_gone if fates.removal_of(item)
        )
        kept.authors |= self._authors
        kept.redactions |= self._redactions
        kept.quotations = self._before.quotations | fates.content.editorial.quotations
        kept.runs = self._before.runs | fates.content.editorial.runs
        kept.charges = fates.content.editorial.settings.charges == "withhold"
        return kept

    def _carried_over(self) -> KeptBack:
        fates, before = self._fates, self._before
        if not (before.papers or before.reviews or before.texts or before.authors):
            return KeptBack()
        unguarded = [placed.card for placed in fates if placed.fate.is_unguarded]
        out_ids = {review for card in unguarded for review in self._history.ids_of(card)}
        out_papers = {ids.loose_paper(card.paper) for card in unguarded}
        reviews = before.reviews - out_ids
        for paper, review in fates.editions.known:
            if review in reviews and self.is_confirmed(hold_question(paper, review)):
                reviews.remove(review)
        return KeptBack(
            papers={
                paper
                for paper in before.papers
                if not (
                    ids.loose_paper(paper) in out_papers or self._confirms(hold_question(paper))
                )
            },
            reviews=reviews,
            texts={review: kept for review, kept in before.texts.items() if review not in out_ids},
            authors={
                author
                for author in before.authors
                if not any(map(fates.unguarded, self._papers_of_lost_authors.get(author, ())))
                and not self._confirms(author_question(author))
            },
            # While a review is in doubt, the loss of its redaction cannot be asked about yet.
            redactions={
                redaction
                for placed in fates.in_doubt
                for redaction in self._lost_redactions.get(placed.card.paper, ())
            },
            prints={
                review: prints for review, prints in before.prints.items() if review in reviews
            },
        )

    def not_yet_obeyed(self) -> list[NoteFile]:
        """The holds, withdrawals and redactions that keep back more than was kept `before`."""
        fates, found = self._fates, {}
        for paper, files in fates.notes.items():
            for file, completed in zip(files, fates.completed[paper], strict=True):
                if self._removes_more(file) or self._redacts_more(completed.note):
                    found[file.path] = file
        for file in fates.content.editorial.notes:
            is_new = (
                file.note.author and authors.key_of(file.note.author) not in self._before.authors
            )
            if is_new and not any(f.path == file.path for own in fates.notes.values() for f in own):
                found[file.path] = file
        return list(found.values())

    def _removes_more(self, file: NoteFile) -> bool:
        fates, paper = self._fates, file.note.paper
        if not file.note.kind.removes or fates.is_unselected(paper):
            return False
        placed, gone = fates.papers.get(paper, []), self._history.gone.get(paper, {}).values()
        covered = [self._history.ids_of(p.card) for p in placed if p.because == file]
        covered += (
            [i.review] for i in gone if fates.was_on_site(i) and fates.removal_of(i) == file
        )
        is_in_advance = file.note.scope == "paper" and not (
            placed or gone or paper in self._before.papers
        )
        return is_in_advance or any(map(self._before.reviews.isdisjoint, covered))

    def _redacts_more(self, note: Note) -> bool:
        if _redactions(note) <= self._before.redactions:
            return False
        for placed in self._fates.papers.get(note.paper, ()):
            _, before = self._before.texts.get(placed.card.id, (b"", {}))
            if _redacted_texts(placed).keys() - before.keys():
                return True
        return False
