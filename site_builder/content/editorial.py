"""All that the editor wrote: settings, theme, pages, issues and notes."""

from collections import defaultdict
from dataclasses import dataclass

from msgspec.structs import replace

from site_builder import ids, urls
from site_builder.content import issues, notes, pages
from site_builder.content.folder import Folder
from site_builder.content.markdown_files import MarkdownLoader, Needs, path_key
from site_builder.content.notes import NoteFile
from site_builder.content.settings import read_settings
from site_builder.content.theme import Theme, read_theme
from site_builder.model.editorial import Issue, Page
from site_builder.model.settings import Settings
from site_builder.reviews.rules import PaperRules, Policy, RedactionRule


@dataclass
class Editorial:
    settings: Settings
    settings_path: str
    theme: Theme
    pages: list[Page]
    issues: dict[str, tuple[str, Issue]]  # by week, each with its file
    notes: list[NoteFile]
    needs: Needs  # of the pages and issues
    drafts: dict[str, str]  # of those that are drafts, the file and its address

    def policy(self) -> Policy:
        rules = defaultdict(list)
        for _, note, _ in self.notes:
            if note.redact or note.allow:
                rule = RedactionRule(note.review, note.redact, note.allow, note.pins)
                rules[ids.loose_paper(note.paper)].append(rule)
        papers = {paper: PaperRules(tuple(own)) for paper, own in rules.items()}
        return Policy(self.settings.charges == "withhold", papers)


def read_editorial(
    folder: Folder, *, base_url: str | None, drafts: bool, reserved: frozenset[str]
) -> Editorial:
    """`reserved` has the names at the site's root that the editor's pages may not take."""
    settings, problems = read_settings(folder.settings)
    if base_url is not None:
        settings = replace(settings, base_url=base_url)
    linkable = (*folder.pages, *folder.issues, *folder.notes)
    loader = MarkdownLoader(
        {path_key(source.path): source for source in linkable}, needs=Needs(problems=problems)
    )
    page_texts = pages.find_pages(folder.pages, loader, drafts, reserved)
    issue_texts = issues.find_issues(folder.issues, loader, drafts)
    for address, page in page_texts.items():
        loader.addresses[path_key(page.source.path)] = address
    for week, issue in issue_texts.items():
        loader.addresses[path_key(issue.source.path)] = urls.week(week)

    own_pages = {t.source.path: pages.render_page(at, t, loader) for at, t in page_texts.items()}
    own_issues = {t.source.path: issues.render_issue(w, t, loader) for w, t in issue_texts.items()}
    return Editorial(
        settings,
        folder.settings.path if folder.settings else "site.toml",
        read_theme(folder),
        [page for path, page in own_pages.items() if path not in loader.too_deep],
        {i.week: (path, i) for path, i in own_issues.items() if path not in loader.too_deep},
        notes.read_notes(folder.notes, loader),
        loader.needs,
        {t.source.path: address for address, t in page_texts.items() if t.front.draft},
    )
