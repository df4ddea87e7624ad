"""A content folder, read whole into a catalog. Nothing is published here."""

from site_builder import pages
from site_builder.build.pool import Pool, all_cores
from site_builder.build.read_cache import ReadCache
from site_builder.catalog.catalog import Catalog
from site_builder.catalog.published import select
from site_builder.content.editorial import read_editorial
from site_builder.content.folder import Folder
from site_builder.problems import Problem


def load(
    folder: Folder, read_cache: ReadCache, pool: Pool, *, base_url: str | None, drafts: bool
) -> Catalog:
    """The catalog, whose `problems` are all that reading found."""
    editorial = read_editorial(folder, base_url=base_url, drafts=drafts, reserved=pages.RESERVED)
    records, file_problems = read_cache.read(folder.records, editorial.policy(), pool)
    papers = read_cache.read_papers(folder.papers)
    selection = select(records, papers.by_id, editorial)
    catalog = Catalog(selection, papers.by_id, editorial)
    catalog.problems[:0] = [
        *folder.problems,
        *editorial.needs.problems,
        *editorial.theme.problems,
        *file_problems,
        *papers.problems,
        *selection.needs.problems,
    ]
    if not any(found.checked.card for found in records):
        cause = "found no record that can be read, and an empty site is never built"
        remedy = "put records (.json, .jsonl, .ndjson, .txt) in its reviews/ folder"
        catalog.problems.append(Problem("fatal", "empty", cause, remedy).at(folder.root))
    return catalog


def load_uncached(folder: Folder) -> Catalog:
    """With drafts, for a command that must write nothing."""
    with Pool(all_cores()) as pool:
        return load(folder, ReadCache(None, b""), pool, base_url=None, drafts=True)
