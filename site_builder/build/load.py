"""A content folder, read whole into a catalog. Nothing is published here."""

import os
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from pathlib import Path

from site_builder import files, pages
from site_builder.build.cache import Cache, program_digest
from site_builder.build.pool import Pool, all_cores
from site_builder.build.read_cache import RECORDS, ReadCache
from site_builder.catalog.catalog import Catalog
from site_builder.catalog.distinct import LocatedRecord, by_paper
from site_builder.catalog.kept_back import kept_back_text
from site_builder.catalog.published import select
from site_builder.content import strays
from site_builder.content.editorial import EditorialFiles
from site_builder.content.folder import Folder
from site_builder.problems import Problem


def load(
    folder: Folder,
    read_cache: ReadCache,
    pool: Pool,
    *,
    base_url: str | None,
    drafts: bool,
    for_readers: bool = True,
) -> Catalog:
    """The catalog, whose `problems` are all that reading found.

    Unless it is `for_readers`, the editor's texts keep what they quote of kept-back text, because
    finding that takes whole reviews.
    """
    written = EditorialFiles(folder, base_url=base_url, drafts=drafts, reserved=pages.RESERVED)
    records, file_problems = read_cache.read(folder.records, written.policy(), pool)
    papers = read_cache.read_papers(folder.paper_files)
    record_problems: list[Problem] = []
    known = by_paper(records, record_problems)
    editorial = written.rendered(
        kept_back_text(known, papers.by_id, read_cache.review_loader()) if for_readers else None
    )
    selection = select(known, papers.by_id, editorial)
    catalog = Catalog(selection, papers.by_id, editorial, read_cache.memo)
    catalog.problems[:0] = [
        *folder.problems,
        *editorial.needs.problems,
        *editorial.theme.problems,
        *file_problems,
        *_notes_among(folder, records, file_problems),
        *papers.problems,
        *record_problems,
        *selection.needs.problems,
    ]
    if not any(found.checked.card for found in records):
        cause = "found no record that can be read, and an empty site is never built"
        remedy = "put records (.json, .jsonl, .ndjson, .txt) in its reviews/ folder"
        catalog.problems.append(Problem("fatal", "empty", cause, remedy).at(folder.root))
    return catalog


def _notes_among(
    folder: Folder, records: list[LocatedRecord], file_problems: list[Problem]
) -> Iterator[Problem]:
    """A note or setting that was taken for a record fails as one, which `--keep-going` passes."""
    failed = {problem.file for problem in file_problems}
    failed.update(files.readable(record.path) for record in records if not record.checked.card)
    paths = [s.path for s in folder.records if files.readable(s.path) in failed] if failed else []
    return strays.examine(paths, has_settings=bool(folder.settings))


def load_cached(folder: Folder) -> Catalog:
    """With drafts, for the editor's commands. It starts from what was read last, by any command."""
    own = Cache("status", folder.root)
    read_cache = ReadCache(_newest(own), program_digest(), keeps_reviews=False)
    with Pool(all_cores()) as pool:
        catalog = load(folder, read_cache, pool, base_url=None, drafts=True, for_readers=False)
    with suppress(OSError):  # only the next command is slower for it
        read_cache.save(own)
    return catalog


def _newest(own: Cache) -> Cache:
    """Any cache will do, as all that it holds is checked by stamp or digest before it is used."""
    saved = Path(own.folder).parent.glob(f"*/{RECORDS}")
    newest = copy(own)
    with suppress(OSError, ValueError):
        newest.folder = str(max(saved, key=os.path.getmtime).parent)
    return newest
