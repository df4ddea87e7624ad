"""All that the editor wrote: settings, pages, issues and notes."""

from collections import defaultdict
from dataclasses import dataclass

from msgspec.structs import replace

from site_builder import urls
from site_builder.content import issues, notes, pages
from site_builder.content.documents import Library, path_key
from site_builder.content.folder import Folder
from site_builder.content.gate import Policy, Ruling
from site_builder.content.settings import read_settings
from site_builder.files import Source
from site_builder.model import Issue, Note, Page, Settings
from site_builder.problems import Problem


@dataclass
class Editorial:
    settings: Settings
    pages: list[Page]
    issues: dict[str, tuple[str, Issue]]  # by week, each with its file
    notes: list[tuple[str, Note]]  # each with its file
    media: dict[str, dict[str, Source]]  # by paper ("" for pages and issues), then by address
    links: list[tuple[str, str]]
    problems: list[Problem]

    def policy(self) -> Policy:
        rulings: dict[str, tuple[Ruling, ...]] = defaultdict(tuple)
        for _, note in self.notes:
            if note.redact or note.allow:
                rulings[note.paper] += (Ruling(note.review, note.redact, note.allow),)
        return Policy(self.settings.charges == "withhold", dict(rulings))


def read_editorial(folder: Folder, *, base_url: str | None, drafts: bool) -> Editorial:
    settings, problems = read_settings(folder.settings)
    if base_url is not None:
        settings = replace(settings, base_url=base_url)
    linkable = (*folder.pages, *folder.issues, *folder.notes)
    library = Library({path_key(source.path): source for source in linkable}, problems=problems)
    page_texts = pages.find_pages(folder.pages, library, drafts)
    issue_texts = issues.find_issues(folder.issues, library, drafts)
    for address, page in page_texts.items():
        library.addresses[path_key(page.source.path)] = address
    for week, issue in issue_texts.items():
        library.addresses[path_key(issue.source.path)] = urls.week(week)

    editorial = Editorial(
        settings,
        [pages.render_page(address, text, library) for address, text in page_texts.items()],
        {w: (t.source.path, issues.render_issue(w, t, library)) for w, t in issue_texts.items()},
        notes=[],
        media={"": library.media},
        links=library.links,
        problems=problems,
    )
    note_texts = notes.find_notes(folder.notes, library)
    held = {paper for paper, text in note_texts if text.front.kind == "hold"}
    withdrawn = {paper for paper, text in note_texts if text.front.kind == "withdrawal"}
    for paper, text in note_texts:
        hidden = paper in held or (paper in withdrawn and text.front.kind != "withdrawal")
        library.media = editorial.media.setdefault(paper, {})
        note = notes.render_note(paper, text, None if hidden else library)
        editorial.notes.append((text.source.path, note))
    return editorial
