"""Finds the reviews that could undo a note, because their records are not the ones it was about."""

from collections.abc import Iterable, Iterator, Sequence

from site_builder import ids
from site_builder.content.notes import NoteFile
from site_builder.editions.fates import Placed
from site_builder.editions.history import History, judges_otherwise
from site_builder.editions.questions import Ask, Question, key_of
from site_builder.model.edition import Prints, Redaction
from site_builder.model.editorial import VERDICT, Note
from site_builder.notes.targets import reviews_meant
from site_builder.problems import quoted
from site_builder.records.standing import reviewer_of
from site_builder.screening.checked import CheckedReview
from site_builder.screening.distinct import age
from site_builder.screening.prints import repeats

# The `part` of a doubt about a review that may never have been published.
NEW_RECORD = "new record"


def of_private_review(review: CheckedReview) -> Question:
    card, cause = review.card, "it is no longer public at the source that it was imported from"
    return Question(Ask.DOUBT, card.paper, (card.id,), key_of("private", card.id), cause)


class PaperDoubts:
    """The doubts about one paper's reviews, once its holds and withdrawals have been applied."""

    def __init__(
        self,
        placed: list[Placed],
        files: list[NoteFile],
        history: History,
        reviewers: Sequence[str],
    ) -> None:
        self.outdated: set[tuple[str, str]] = set()  # as `Fates` has it
        self._placed, self._files, self._history, self._reviewers = (
            placed,
            files,
            history,
            reviewers,
        )
        self._editions = history.editions
        self._reviews = [each.review for each in placed]
        self._open = [each.review for each in placed if not each.fate.is_removed]
        self._found_pins = {pin for review in self._reviews for pin in review.matched_rules}

    def find(self) -> list[Question]:
        doubts = [doubt for file in self._files for doubt in self._of_note(file)]
        doubts += (*self._of_removed_words(), *self._of_set_aside_verdicts())
        return [doubt for doubt in doubts if doubt.reviews]

    def _doubt(
        self, reviews: Iterable[CheckedReview], about: object, cause: str, part: str, file: str
    ) -> Question:
        own = {review.card.id: review.card.paper for review in reviews}
        paper = next(iter(own.values()), "")
        return Question(Ask.DOUBT, paper, tuple(own), key_of(paper, about), cause, part, file)

    def _meant(self, note: Note) -> list[CheckedReview]:
        return reviews_meant(note, self._reviews, self._reviewers)

    def _of_note(self, file: NoteFile) -> Iterator[Question]:
        note = file.note
        if note.review and not ids.named_reviews(note.review, [r.card.id for r in self._reviews]):
            yield from self._of_lost_review(file)
        elif (note.review or note.pins) and len(meant := self._meant(note)) == 1:
            yield from self._of_fields(file, meant[0])
            yield from self._of_ruling(file, meant[0])

    def _of_fields(self, file: NoteFile, review: CheckedReview) -> Iterator[Question]:
        note = file.note
        for path in (*note.redact, *note.allow):
            pin = note.pins.get(path, path)
            was_obeyed = Redaction(note.paper, path, pin) in self._editions.kept_back.redactions
            if pin in review.matched_rules or not (pin != path or was_obeyed or note.former_review):
                continue  # its text is there, or its path was mistyped
            self.outdated.add((file.path, path))
            if path in note.redact:
                others = () if pin in self._found_pins else self._may_quote_redacted_text()
                cause = f"the text that you redacted at {path} is gone, and may be reworded"
                about = "redaction", pin, review.content_digest
                yield self._doubt([review, *others], about, cause, path, file.path)

    def _may_quote_redacted_text(self) -> Iterator[CheckedReview]:
        """Copies of a lost text cannot be found. Only an unchanged review is known to be safe."""
        for review in self._open:
            publication = self._history.publication_of(review.card)
            kept = self._editions.kept_back.texts.get(review.card.id, (b"", {}))[1]
            is_known = publication and publication.item.digest == review.content_digest
            if not is_known or kept.keys() - {field.pin for field in review.redacted_fields}:
                yield review

    def _of_ruling(self, file: NoteFile, review: CheckedReview) -> Iterator[Question]:
        note = file.note
        pin = note.pins.get(note.comment)
        candidates = [review] if note.review else self._reviews
        pins = (p for r in candidates for p in (r.words.pins | r.words.verdict_pins).values())
        if note.finding and pin and pin not in pins:
            what = "the verdict that you set aside"
            what = what if note.comment == VERDICT else f"{note.subject}, on which you ruled,"
            cause = f"{what} has changed, and would go out without your ruling"
            yield self._doubt([review], (pin, review.judgement), cause, note.comment, file.path)

    def _of_lost_review(self, file: NoteFile) -> Iterator[Question]:
        """A note follows its words where they are found. Otherwise the paper is in doubt."""
        note, history = file.note, self._history
        gone = history.gone_review(note)
        if not (gone or note.pins or ids.is_uuid(note.review)):
            return  # the id was mistyped
        self.outdated.update((file.path, path) for path in ("", *note.redact, *note.allow))
        lost_text = not self._found_pins.issuperset(note.pins.get(p, p) for p in note.redact)
        keeps_back = lost_text or (note.kind.removes and note.scope == "review")
        is_adrift = (gone or note.finding) and not (note.redact or note.allow or self._meant(note))
        if not (keeps_back or is_adrift):
            return
        new = [review for review in self._open if not history.publication_of(review.card)]
        if gone and gone.order:
            new = [review for review in new if reviewer_of(review.card) == gone.reviewer]
        exports = [review for review in new if not (gone and history.supersedes(review.card, gone))]
        reviews = self._open if exports else new if keeps_back else []
        reviews = [*reviews, *(self._may_quote_redacted_text() if lost_text else ())]
        what = "redaction" if note.redact else note.kind
        cause = f"your {what} names the review {quoted(note.review)}, which is gone"
        cause += ", and this may be the same review"
        about = "lost", note.review, sorted(review.content_digest for review in exports)
        yield self._doubt(reviews, about, cause, NEW_RECORD, file.path)

    def _is_newcomer(self, review: CheckedReview, earlier: CheckedReview | None) -> bool:
        """A review that was on the site beside the earlier one has not brought its words back."""
        if self._editions.is_implied:
            return earlier is None or age(review)[:3] >= age(earlier)[:3]
        publication = self._history.publication_of(review.card)
        return publication is None or judges_otherwise(review, publication.item)

    def _removed_words(self) -> Iterator[tuple[str, Prints, CheckedReview | None]]:
        """Of each held or withdrawn review: its id, its prints, and its record if that is here."""
        remembered = self._editions.kept_back.prints
        for placed in self._placed:
            if placed.fate.is_removed:
                known = map(remembered.get, self._history.ids_of(placed.card))
                for prints in filter(None, {placed.review.prints, *known}):
                    yield placed.card.id, prints, placed.review
        paper = self._placed[0].card.paper if self._placed else ""
        for review in self._history.gone.get(paper, {}).keys() & remembered.keys():
            yield review, remembered[review], None

    def _of_removed_words(self) -> Iterator[Question]:
        removed = sorted(self._removed_words(), key=lambda words: words[0])
        for review in self._open if removed else ():
            repeated = (
                name
                for name, prints, earlier in removed
                if review.prints
                and self._is_newcomer(review, earlier)
                and repeats(review.prints, prints)
            )
            if name := next(repeated, ""):
                cause = f"it repeats the review {quoted(name)}, which you held or withdrew"
                about = "removed", name, review.content_digest
                yield self._doubt([review], about, cause, NEW_RECORD, "")

    def _of_set_aside_verdicts(self) -> Iterator[Question]:
        on_verdicts = (file for file in self._files if file.note.comment == VERDICT)
        ruled = [(file, review) for file in on_verdicts for review in self._meant(file.note)]
        has_ruling = {review.card.id for _, review in ruled}
        for file, earlier in ruled:
            pins = {
                key: file.note.pins.get(key, p) for key, p in earlier.words.verdict_pins.items()
            }
            for review in self._open:
                is_repeat = review.card.id not in has_ruling and review.words.verdict_pins == pins
                if is_repeat and self._is_newcomer(review, earlier):
                    cause = "it repeats the verdict and the objection that you set aside"
                    about = "set aside", review.content_digest
                    yield self._doubt([review], about, cause, NEW_RECORD, file.path)
