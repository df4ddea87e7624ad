"""A hold that names an author, for someone who opts out."""

from collections.abc import Container, Iterator

from msgspec.structs import replace

from site_builder import ids
from site_builder.content.notes import NoteFile
from site_builder.editions import authors
from site_builder.editions.selection import Content, Selection
from site_builder.problems import BRIEF, Problem, quoted


def applied(selection: Selection, content: Content, shown_early: Container[str]) -> list[NoteFile]:
    """The notes, with a hold on each of an author's papers in place of the hold on the author.

    A paper whose authors are unknown could be that person's, so it is taken off the site here.
    """
    papers = [content.details_of(p) for p in selection.known if p not in selection.unselected]
    for paper in filter(authors.are_unknown, papers):
        if shown := [r for r in selection.reviews.pop(paper.id, ()) if r.card.id in shown_early]:
            selection.reviews[paper.id] = shown
        else:
            selection.authors_unknown.add(paper.id)
    index, notes = authors.AuthorIndex(papers), list[NoteFile]()
    for file in content.editorial.notes:
        if author := file.note.author:
            own = selection.papers_of_author[author] = index.papers_of(author)
            notes += (file._replace(note=replace(file.note, paper=paper)) for paper in own)
        else:
            notes.append(file)
    held = {ids.loose_paper(file.note.paper) for file in notes if file.note.kind.holds}
    for path, note, _ in content.editorial.notes:
        if note.author:
            selection.references.problems += (p.at(path) for p in _doubts(note.author, index, held))
    return notes


def _doubts(author: str, index: authors.AuthorIndex, held: set[str]) -> Iterator[Problem]:
    """Warns of the papers that are not held, and that list a name much like the author's."""
    similar = [
        f"{quoted(name)} ({paper})"
        for name in index.similar(author)
        for paper in index.papers_of(name)
        if ids.loose_paper(paper) not in held
    ]
    if similar:
        listed = ", ".join(similar[:BRIEF]) + (", ..." if similar[BRIEF:] else "")
        cause = f"the hold does not cover {listed}, who may be the same person"
        yield Problem(
            "warning", "author", cause, "if so, hold that spelling or paper too", "author"
        )
