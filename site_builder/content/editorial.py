"""All of the editor's own files: settings, editions, theme, pages, issues and notes."""

from collections import defaultdict
from dataclasses import dataclass, field

from msgspec.structs import replace

from site_builder import ids, urls
from site_builder.content import issues, notes, pages
from site_builder.content.editions import Editions, read_editions
from site_builder.content.folder import Folder
from site_builder.content.markdown_files import MarkdownLoader, References, Reviser, path_key
from site_builder.content.notes import NoteFile
from site_builder.content.settings import has_settings, read_settings
from site_builder.content.theme import Theme, read_theme
from site_builder.model.edition import RemovedQuotation, Runs
from site_builder.model.editorial import Issue, Page
from site_builder.model.settings import Settings
from site_builder.screening.rules import PaperRules, Policy, RedactionRule


@dataclass
class Editorial:
    root: str  # the content folder
    settings: Settings
    settings_path: str
    has_settings: bool  # whether site.toml is there, and sets anything
    editions: Editions  # implied without the file, or if none of its lines can be read
    has_editions_file: bool
    theme: Theme
    pages: list[Page]
    issues: dict[str, tuple[str, Issue]]  # by week, each with its file
    notes: list[NoteFile]  # all but the releases
    confirmed: set[str]  # the keys that the releases have
    references: References  # of the pages and issues
    draft_addresses: dict[str, str]  # by file, the address that each draft page would have
    # For the next edition: what was taken out of these files, and digests of what they may quote.
    quotations: set[RemovedQuotation] = field(default_factory=set)
    runs: dict[str, Runs] = field(default_factory=dict)


class EditorialFiles:
    """The editor's files, read and not yet rendered.

    The notes say which text the site keeps back, and that is then taken out of these files too.
    So the records are read between `policy` and `rendered`.
    """

    def __init__(
        self, folder: Folder, *, base_url: str | None, drafts: bool, reserved: frozenset[str]
    ) -> None:
        """`reserved` has the names at the site's root that the editor's pages may not take."""
        self._folder = folder
        settings, problems = read_settings(folder.settings)
        self.editions, edition_problems = read_editions(folder.editions)
        problems += edition_problems
        self._settings = settings if base_url is None else replace(settings, base_url=base_url)
        linkable = (*folder.pages, *folder.issues, *folder.notes)
        self._loader = loader = MarkdownLoader(
            {path_key(source.path): source for source in linkable},
            references=References(problems=problems),
        )
        self._pages = pages.find_pages(folder.pages, loader, drafts, reserved)
        self._issues = issues.find_issues(folder.issues, loader, drafts)
        found = notes.find_notes(folder.notes, loader)
        self._notes = [(paper, text) for paper, text in found if not text.front.confirms]
        self._confirmed = {key for _, text in found for key in text.front.confirms}
        for address, page in self._pages.items():
            loader.addresses[path_key(page.source.path)] = address
        for week, issue in self._issues.items():
            loader.addresses[path_key(issue.source.path)] = urls.week(week)

    def policy(self) -> Policy:
        """What the notes and settings say of how the records are to be read."""
        rules, quotes = defaultdict(list), defaultdict(set)
        prints, known = self.editions.kept_back.prints, self.editions.known
        with_prints = {ids.loose_paper(paper) for paper, review in known if review in prints}
        for paper, text in self._notes:
            front, key = text.front, ids.loose_paper(paper)
            if front.redact or front.allow:
                pins = notes.pins_of(front)
                rules[key].append(RedactionRule(front.review, front.redact, front.allow, pins))
            if front.comment or front.quote or front.finding:
                quotes[key].add(front.quote)
            if front.scope == "review":
                with_prints.add(key)
        papers = {
            key: PaperRules(tuple(rules[key]), tuple(sorted(quotes[key])), key in with_prints)
            for key in sorted({*rules, *quotes, *with_prints})
        }
        return Policy(self._settings.charges == "withhold", papers, self._settings.stage_fields)

    def rendered(self, revise: Reviser = lambda _: None) -> Editorial:
        """Without `revise` the texts may quote kept-back words, and are not fit to publish."""
        folder, loader = self._folder, self._loader.apart()
        loader.revise = revise
        loader.references.extend(self._loader.references)
        rendered_pages = {
            file.source.path: pages.render_page(address, file, loader)
            for address, file in self._pages.items()
        }
        rendered_issues = {
            file.source.path: issues.render_issue(week, file, loader)
            for week, file in self._issues.items()
        }
        for path in loader.too_deep:
            rendered_pages.pop(path, None)
            rendered_issues.pop(path, None)
        return Editorial(
            root=folder.root,
            settings=self._settings,
            settings_path=folder.settings.path if folder.settings else "site.toml",
            has_settings=has_settings(folder.settings),
            editions=self.editions,
            has_editions_file=folder.editions is not None,
            theme=read_theme(folder),
            pages=list(rendered_pages.values()),
            issues={issue.week: (path, issue) for path, issue in rendered_issues.items()},
            notes=[notes.render_note(paper, file, loader.apart()) for paper, file in self._notes],
            confirmed=self._confirmed,
            references=loader.references,
            draft_addresses={
                file.source.path: address
                for address, file in self._pages.items()
                if file.front.draft
            },
        )
