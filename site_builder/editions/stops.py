"""What stops a run because it would undo an edition, and how to go on."""

from collections.abc import Iterator
from functools import cached_property

from site_builder import ids
from site_builder.editions import authors, vanishing
from site_builder.editions.fates import Fates
from site_builder.editions.kept_back import Guards
from site_builder.editions.questions import Ask, Question
from site_builder.invocation import command
from site_builder.model.editorial import Note
from site_builder.notes.note_faults import SimilarIds
from site_builder.problems import BRIEF, Problem, quoted


class Stops:
    def __init__(self, fates: Fates) -> None:
        self._fates, self._editorial = fates, fates.content.editorial
        self.guards = Guards.of_editions(fates)
        reviews = list(vanishing.of_reviews(fates))
        may_shrink = self._editorial.settings.shrink == "warn"
        self._warned_of = reviews if may_shrink else []
        self.asked = [*self.guards.questions(), *vanishing.of_notes(fates)]
        self.asked += () if may_shrink else reviews
        self.open = [question for question in self.asked if not self.guards.is_confirmed(question)]

    def problems(self, command_name: str) -> Iterator[Problem]:
        """`command_name` is the one that is running, and that takes `--release`."""
        yield from self.of_settings()
        root = self._editorial.root
        for question in self.open:
            release = command(command_name, f"--release={target_of(question)}", content=root)
            if question.kind is Ask.RETURNING:
                remedy = f"restore the note, or let it out with `{release}`"
            else:
                remedy = f"restore it, or let it go with `{release}`, or all with --allow-shrink"
            yield Problem("fatal", question.kind.value, described(question), remedy)
        for question in self._warned_of:
            if not self._fates.answers.confirms(question):
                yield Problem("warning", "shrink", described(question), "check the export")

    def of_settings(self) -> Iterator[Problem]:
        if self._editorial.editions.had_settings and not self._editorial.has_settings:
            cause = "the last edition had settings, and this file is gone or empty"
            remedy = "restore it; for the defaults alone, let it set the title"
            yield Problem("fatal", "setting", cause, remedy).at(self._editorial.settings_path)

    def of_unknown_names(self) -> Iterator[Problem]:
        """A mistyped hold keeps nothing back. Only `publish` stops for it."""
        names = KnownNames(self._fates)
        for path, note, _ in self._editorial.notes:
            if note.kind.removes and not note.in_advance and not names.has(note):
                name = quoted(note.author) if note.author else note.paper
                cause = f"no record, edition or line of papers.jsonl has {name}"
                remedy = "correct it, or add in_advance = true if it is still to come"
                if nearest := note.paper and names.similar.nearest(note.paper):
                    remedy = f'did you mean "{nearest}"? If not, {remedy}'
                key = "author" if note.author else "paper"
                yield Problem("fatal", "hold", cause, remedy, key).at(path)


class KnownNames:
    """The papers and authors that a record, an edition or a line of papers.jsonl has."""

    def __init__(self, fates: Fates) -> None:
        self._fates, self.similar = fates, SimilarIds(fates.papers)

    @cached_property
    def _papers(self) -> set[str]:
        content = self._fates.content
        return set(
            map(ids.loose_paper, (*content.reviews, *content.details, *self._fates.history.gone))
        )

    @cached_property
    def _index(self) -> authors.AuthorIndex:
        return authors.AuthorIndex(self._fates.content.details.values())

    def has(self, note: Note) -> bool:
        return self.has_author(note.author) if note.author else self.has_paper(note.paper)

    def has_paper(self, paper: str) -> bool:
        return paper in self._fates.papers or ids.loose_paper(paper) in self._papers

    def has_author(self, author: str) -> bool:
        """A similar spelling counts, since the hold then puts that paper in doubt."""
        if authors.key_of(author) in self._fates.content.editorial.editions.kept_back.authors:
            return True
        return bool(self._index.papers_of(author) or self._index.similar(author))


def target_of(question: Question) -> str:
    """What `--release` takes for it."""
    return question.reviews[0] if question.reviews else question.paper


def described(question: Question) -> str:
    reviews = ", ".join(map(quoted, question.reviews[:BRIEF]))
    return f"{question.paper}{f', review {reviews}' if reviews else ''}: {question.cause}"
