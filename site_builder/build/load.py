"""Reads a whole content folder into a catalog. Nothing is published here."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import TypeVar

from site_builder import files, pages
from site_builder.build.cache import NO_CACHE, Cache, FolderCache
from site_builder.build.hidden_text import KeptText
from site_builder.build.pool import Pool, all_cores
from site_builder.build.record_cache import RecordCache, memo_of
from site_builder.catalog.catalog import Catalog
from site_builder.content import strays
from site_builder.content.contents import Content
from site_builder.content.editorial import Editorial, EditorialFiles
from site_builder.content.folder import Folder
from site_builder.content.places import read_places
from site_builder.editions import views
from site_builder.problems import Problem
from site_builder.screening.distinct import by_paper
from site_builder.screening.redaction.quotations import Revised
from site_builder.screening.redaction.readings import Quoter

T = TypeVar("T")


def load(
    folder: Folder,
    records: RecordCache,
    pool: Pool,
    *,
    base_url: str | None,
    drafts: bool,
    view: views.View,
    for_readers: bool = True,
    for_edition: bool = False,
) -> Catalog:
    """The catalog, whose `problems` are all that reading found.

    Unless it is `for_readers`, the editor's texts keep what they quote of hidden text, because
    finding those quotations takes whole reviews. `for_edition` adds the digests of that text.
    """
    written = EditorialFiles(folder, base_url=base_url, drafts=drafts, reserved=pages.RESERVED)
    reviews, record_problems = records.read(folder.records, written.policy(), pool)
    papers = records.read_papers(folder.paper_files)
    places = read_places(folder.places)
    disputed_ids: list[Problem] = []
    known = by_paper(reviews, disputed_ids)
    quoters: dict[Quoter, None] = {}  # the first rendering only lists the texts, and revises none
    content = Content(known, papers.by_id, written.rendered(quoters.setdefault), places.lines)

    def catalog_in(view: views.View) -> Catalog:
        fates = view(content)
        if for_readers:
            kept = KeptText(fates, records)
            if editorial := _without_quotations(written, kept, quoters):
                fates = view(content._replace(editorial=editorial))
            fates.content.editorial.runs = kept.new_runs() if for_edition else {}
        return Catalog(fates, memo_of(records.cache), catalog_in)

    catalog = catalog_in(view)
    editorial = catalog.editorial
    catalog.problems[:0] = [
        *folder.problems,
        *editorial.references.problems,
        *editorial.theme.problems,
        *record_problems,
        *_notes_among_records(folder, record_problems),
        *papers.problems,
        *places.problems,
        *disputed_ids,
    ]
    if not reviews:
        cause = "found no record that can be read, and an empty site is never built"
        remedy = "put records (.json, .jsonl, .ndjson, .txt) in its reviews/ folder"
        catalog.problems.append(Problem("fatal", "empty", cause, remedy).at(folder.root))
    return catalog


def _without_quotations(
    written: EditorialFiles, kept: KeptText, quoters: Collection[Quoter]
) -> Editorial | None:
    """The editor's texts, rendered again. None if they quote nothing that is kept back."""
    revised = kept.revised(quoters) if quoters else {}
    if not revised:
        return None

    def revise(quoter: Quoter) -> Revised | None:
        if quoter not in quoters:  # a cut can change where code ends, and so which comments go
            revised.update(kept.revised([quoter]))
        return revised.get(quoter)

    editorial = written.rendered(revise)
    editorial.quotations = {words for own in revised.values() for words in own.removed}
    return editorial


def _notes_among_records(folder: Folder, record_problems: list[Problem]) -> Iterator[Problem]:
    """A note saved as .txt fails as a record, and `--keep-going` would then pass over its hold."""
    failed = {problem.file for problem in record_problems}
    paths = [s.path for s in folder.records if files.readable(s.path) in failed] if failed else []
    return strays.examine(paths, present=folder.parts)


def load_for_editor(
    folder: Folder, records: RecordCache, pool: Pool, at: datetime | None = None
) -> Catalog:
    """The catalog for the editor's commands, with drafts and waiting reviews."""
    view = views.ahead(at)
    return load(folder, records, pool, base_url=None, drafts=True, view=view, for_readers=False)


def load_cached(folder: Folder, at: datetime | None = None) -> Catalog:
    return with_records(folder, partial(load_for_editor, folder, at=at))


def with_records(folder: Folder, work: Callable[[RecordCache, Pool], T]) -> T:
    """Runs `work` with the cache, or without one if none can be kept."""

    def run(cache: FolderCache, afresh: bool = False) -> T:
        records = RecordCache(cache, afresh=afresh)
        with Pool(all_cores()) as pool:
            result = work(records, pool)
        records.save()
        return result

    with suppress(OSError):  # if the fault is not the cache's, it comes again below
        cache = Cache()
        return cache.despite_damage(lambda afresh: run(cache.open(folder.root), afresh))
    return run(NO_CACHE)
