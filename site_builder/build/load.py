"""Reads a whole content folder, and plans its site. Nothing is published here."""

from dataclasses import dataclass

from site_builder.content.editorial import read_editorial
from site_builder.content.folder import Folder
from site_builder.content.selection import select
from site_builder.content.theme import read_theme
from site_builder.engine.intake import Intake
from site_builder.engine.pool import Pool
from site_builder.problems import Failure, Problem
from site_builder.site import plan
from site_builder.site.catalog import Catalog
from site_builder.site.jobs import Job
from site_builder.site.render import Layout, Renderer, layout_of


@dataclass
class Survey:
    catalog: Catalog
    layout: Layout
    jobs: list[Job]
    problems: list[Problem]

    @property
    def reviews(self) -> int:
        return sum(map(len, self.catalog.versions.values()))

    @property
    def has_errors(self) -> bool:
        return any(problem.level != "warning" for problem in self.problems)

    def raise_unless_fit(self, *, keep_going: bool = False) -> None:
        passable = ("warning", "error") if keep_going else ("warning",)
        if any(problem.level not in passable for problem in self.problems):
            raise Failure(*self.problems)


def survey(
    folder: Folder, intake: Intake, workers: Pool, *, base_url: str | None, drafts: bool
) -> Survey:
    editorial = read_editorial(folder, base_url=base_url, drafts=drafts)
    theme = read_theme(folder)
    records, file_problems = intake.read(folder.records, editorial.policy(), workers)
    papers = intake.read_papers(folder.papers)
    selection = select(records, editorial.notes)
    catalog = Catalog(selection, papers.by_id, editorial)
    layout = layout_of(editorial, theme)
    planned = plan.plan(catalog, theme.static)
    problems = [
        *folder.problems,
        *editorial.problems,
        *theme.problems,
        *file_problems,
        *papers.problems,
        *selection.problems,
        *catalog.problems,
        *plan.broken_links(catalog, planned),
    ]
    if folder.theme:
        try:
            Renderer(layout, intake.store().load).check_templates()
        except Failure as failure:
            problems += failure.problems
    if not any(found.reading.card for found in records):
        cause = "found no record that can be read, and an empty site is never built"
        remedy = "put records (.json, .jsonl, .ndjson, .txt) in its reviews/ folder"
        problems.append(Problem("fatal", "empty", cause, remedy).at(folder.root))
    return Survey(catalog, layout, planned, problems)


def missing_contact(found: Survey, folder: Folder) -> list[Problem]:
    settings = found.layout.settings
    if settings.contact or not settings.base_url:
        return []
    cause = "not set, so the authors of a reviewed paper have no way to reply"
    problem = Problem("warning", "contact", cause, "give an e-mail address or a form's", "contact")
    return [problem.at(folder.settings.path if folder.settings else "site.toml")]
