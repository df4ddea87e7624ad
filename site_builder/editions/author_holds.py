"""A hold that names an author, for someone who opts out."""

from msgspec.structs import replace

from site_builder.content.notes import NoteFile
from site_builder.editions import authors
from site_builder.editions.questions import Ask, Question, key_of
from site_builder.problems import quoted
from site_builder.screening.distinct import ReviewsByPaper

AUTHOR = "author"  # the `part` of these doubts


def on_their_papers(files: list[NoteFile], index: authors.AuthorIndex) -> list[NoteFile]:
    """The notes, with a hold on each of an author's papers in place of the hold on the author."""
    notes = list[NoteFile]()
    for file in files:
        if file.note.author:
            own = index.papers_of(file.note.author)
            notes += (file._replace(note=replace(file.note, paper=paper)) for paper in own)
        else:
            notes.append(file)
    return notes


def doubts(
    files: list[NoteFile], index: authors.AuthorIndex, reviews: ReviewsByPaper
) -> list[Question]:
    """One for each paper that lists a name much like a held author's."""
    found = []
    for path, note, _ in files:
        for paper, name in index.similar(note.author).items() if note.author else ():
            key = key_of(AUTHOR, paper, authors.key_of(note.author), authors.key_of(name))
            cause = f"its author {quoted(name)} may be {quoted(note.author)}, who has opted out"
            own = tuple(review.card.id for review in reviews.get(paper, ()))
            found += [Question(Ask.DOUBT, paper, own, key, cause, AUTHOR, path)] if own else []
    return found
