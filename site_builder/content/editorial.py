"""All that the editor wrote: settings, theme, pages, issues and notes."""

from collections import defaultdict
from dataclasses import dataclass

from msgspec.structs import replace

from site_builder import urls
from site_builder.content import issues, notes, pages
from site_builder.content.folder import Folder
from site_builder.content.markdown_files import MarkdownLoader, path_key
from site_builder.content.settings import read_settings
from site_builder.content.theme import Theme, read_theme
from site_builder.files import Source
from site_builder.model.editorial import Issue, Note, Page
from site_builder.model.settings import Settings
from site_builder.problems import Problem
from site_builder.reviews.admit import Policy, RedactionRule


@dataclass
class Editorial:
    settings: Settings
    theme: Theme
    pages: list[Page]
    issues: dict[str, tuple[str, Issue]]  # by week, each with its file
    notes: list[tuple[str, Note]]  # each with its file
    media: dict[str, dict[str, Source]]  # by paper ("" for pages and issues), then by address
    links: list[tuple[str, str]]
    problems: list[Problem]

    def policy(self) -> Policy:
        rules: dict[str, tuple[RedactionRule, ...]] = defaultdict(tuple)
        for _, note in self.notes:
            if note.redact or note.allow:
                rules[note.paper] += (RedactionRule(note.review, note.redact, note.allow),)
        return Policy(self.settings.charges == "withhold", dict(rules))


def read_editorial(
    folder: Folder, *, base_url: str | None, drafts: bool, reserved: frozenset[str]
) -> Editorial:
    """`reserved` has the names at the site's root that the editor's pages may not take."""
    settings, problems = read_settings(folder.settings)
    if base_url is not None:
        settings = replace(settings, base_url=base_url)
    linkable = (*folder.pages, *folder.issues, *folder.notes)
    loader = MarkdownLoader(
        {path_key(source.path): source for source in linkable}, problems=problems
    )
    page_texts = pages.find_pages(folder.pages, loader, drafts, reserved)
    issue_texts = issues.find_issues(folder.issues, loader, drafts)
    for address, page in page_texts.items():
        loader.addresses[path_key(page.source.path)] = address
    for week, issue in issue_texts.items():
        loader.addresses[path_key(issue.source.path)] = urls.week(week)

    editorial = Editorial(
        settings,
        read_theme(folder),
        [pages.render_page(address, text, loader) for address, text in page_texts.items()],
        {w: (t.source.path, issues.render_issue(w, t, loader)) for w, t in issue_texts.items()},
        notes=[],
        media={"": loader.media},
        links=loader.links,
        problems=problems,
    )
    note_texts = notes.find_notes(folder.notes, loader)
    held = {paper for paper, text in note_texts if text.front.kind == "hold"}
    withdrawn = {paper for paper, text in note_texts if text.front.kind == "withdrawal"}
    for paper, text in note_texts:
        hidden = paper in held or (paper in withdrawn and text.front.kind != "withdrawal")
        loader.media = editorial.media.setdefault(paper, {})
        note = notes.render_note(paper, text, None if hidden else loader)
        editorial.notes.append((text.source.path, note))
    return editorial
