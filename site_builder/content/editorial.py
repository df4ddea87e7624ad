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
from site_builder.reviews.quotations import KeptBackText
from site_builder.reviews.rules import PaperRules, Policy, RedactionRule


@dataclass
class Editorial:
    root: str  # the content folder
    settings: Settings
    settings_path: str
    theme: Theme
    pages: list[Page]
    issues: dict[str, tuple[str, Issue]]  # by week, each with its file
    notes: list[NoteFile]
    needs: Needs  # of the pages and issues
    drafts: dict[str, str]  # of those that are drafts, the file and its address


class EditorialFiles:
    """The editor's files, read and not yet rendered.

    The notes say which text the records lose, and that text is then taken out of these files too.
    So the records are read between `policy` and `rendered`.
    """

    def __init__(
        self, folder: Folder, *, base_url: str | None, drafts: bool, reserved: frozenset[str]
    ) -> None:
        """`reserved` has the names at the site's root that the editor's pages may not take."""
        self._folder = folder
        settings, problems = read_settings(folder.settings)
        self._settings = settings if base_url is None else replace(settings, base_url=base_url)
        linkable = (*folder.pages, *folder.issues, *folder.notes)
        self._loader = loader = MarkdownLoader(
            {path_key(source.path): source for source in linkable}, needs=Needs(problems=problems)
        )
        self._pages = pages.find_pages(folder.pages, loader, drafts, reserved)
        self._issues = issues.find_issues(folder.issues, loader, drafts)
        self._notes = notes.find_notes(folder.notes, loader)
        for address, page in self._pages.items():
            loader.addresses[path_key(page.source.path)] = address
        for week, issue in self._issues.items():
            loader.addresses[path_key(issue.source.path)] = urls.week(week)

    def policy(self) -> Policy:
        rules, quotes = defaultdict(list), defaultdict(set)
        for paper, text in self._notes:
            front, key = text.front, ids.loose_paper(paper)
            if front.redact or front.allow:
                pins = notes.pins_of(front)
                rules[key].append(RedactionRule(front.review, front.redact, front.allow, pins))
            if front.comment or front.quote:
                quotes[key].add(front.quote)
        papers = {
            key: PaperRules(tuple(rules[key]), tuple(sorted(quotes[key])))
            for key in sorted({*rules, *quotes})
        }
        return Policy(self._settings.charges == "withhold", papers)

    def rendered(self, kept_back: KeptBackText | None = None) -> Editorial:
        """Only with `kept_back` is the result fit to publish."""
        folder, loader = self._folder, self._loader
        loader.kept_back = kept_back
        own_pages = {t.source.path: pages.render_page(a, t, loader) for a, t in self._pages.items()}
        own_issues = {
            t.source.path: issues.render_issue(week, t, loader) for week, t in self._issues.items()
        }
        return Editorial(
            folder.root,
            self._settings,
            folder.settings.path if folder.settings else "site.toml",
            read_theme(folder),
            [page for path, page in own_pages.items() if path not in loader.too_deep],
            {i.week: (path, i) for path, i in own_issues.items() if path not in loader.too_deep},
            [notes.render_note(paper, text, loader.apart()) for paper, text in self._notes],
            loader.needs,
            {t.source.path: address for address, t in self._pages.items() if t.front.draft},
        )
