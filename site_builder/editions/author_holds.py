"""A hold that names an author, for someone who opts out."""

from collections.abc import Iterator

from msgspec.structs import replace

from site_builder import ids
from site_builder.content.notes import NoteFile
from site_builder.editions import authors
from site_builder.model.paper import Paper
from site_builder.problems import BRIEF, Problem, quoted


def on_their_papers(
    files: list[NoteFile], papers: list[Paper]
) -> tuple[list[NoteFile], list[Problem]]:
    """The notes, with a hold on each of an author's papers in place of the hold on the author."""
    index, notes = authors.AuthorIndex(papers), list[NoteFile]()
    for file in files:
        if file.note.author:
            own = index.papers_of(file.note.author)
            notes += (file._replace(note=replace(file.note, paper=paper)) for paper in own)
        else:
            notes.append(file)
    held = {ids.loose_paper(file.note.paper) for file in notes if file.note.kind.holds}
    on_authors = (file for file in files if file.note.author)
    return notes, [p.at(f.path) for f in on_authors for p in _doubts(f.note.author, index, held)]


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
