"""`save`: write a waiting review as one file, to send to its authors."""

import argparse
import os
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from site_builder import arguments, files, pages, urls
from site_builder.build.cache import is_within
from site_builder.build.load import load, load_cached, with_records
from site_builder.build.pool import Pool
from site_builder.build.record_cache import RecordCache
from site_builder.catalog.catalog import Catalog
from site_builder.content.folder import MANIFEST, UPLOAD_MARK, Folder, scan
from site_builder.editing.targets import find_review
from site_builder.editions import views
from site_builder.editions.questions import Ask
from site_builder.invocation import command
from site_builder.model.card import Card
from site_builder.model.fate import Fate
from site_builder.pages import paper
from site_builder.problems import Failure, fail, quoted, stop_on_errors
from site_builder.render import advance_copy
from site_builder.render.renderer import Cached, Renderer, shared_context


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("review", metavar="REVIEW", help="a review's id, or its start")
    arguments.add_content(parser)
    meaning = "default: PAPER-REVIEW.html in the current folder"
    parser.add_argument("-o", "--out", metavar="FILE", default="", help=meaning)
    arguments.add_at(parser)


def run(args: argparse.Namespace) -> int:
    folder = scan(args.content)
    card = find_review(load_cached(folder), args.review).card
    name = "-".join([*urls.paper(card.paper).split("/")[1:-1], urls.segment(card.id[:8])])
    path = args.out or f"{name}.html"
    if os.path.isdir(path):
        path = os.path.join(path, f"{name}.html")
    _refuse_unsafe_place(path, folder)
    # The page is made from a catalog of its own, so that it tells of no other review that waits.
    view = views.ahead(args.at, only=card.id)
    data = with_records(folder, partial(_copy_of, card, folder, view))
    files.replace_file(path, data)
    print(f"Wrote {path}. It needs no other file, and is not uploaded.")
    if card.withheld:
        status = command("status", content=args.content)
        print(f"It leaves out text that is withheld until you decide on it: see `{status}`.")
    return 0


def _refuse_unsafe_place(path: str, folder: Folder) -> None:
    folders = Path(path).resolve().parents
    is_served = any((top / name).exists() for top in folders for name in (MANIFEST, UPLOAD_MARK))
    if is_served or is_within(path, folder.path_of("theme")):
        cause = "a file here would be published with the site"
        raise fail("save", cause, "name another place with -o", path)
    if os.path.lexists(path) and not advance_copy.is_advance_copy(path):
        raise fail("save", "another file has this name", "name a new one with -o", path)
    if not os.path.isdir(folders[0]):
        raise fail("save", "its folder does not exist", "name another place with -o", path)


def _copy_of(
    card: Card, folder: Folder, view: views.View, records: RecordCache, pool: Pool
) -> bytes:
    catalog = load(folder, records, pool, base_url=None, drafts=False, view=view)
    stop_on_errors(catalog.problems, keep_going=True)
    if any(q.paper == card.paper and q.kind is Ask.RETURNING for q in catalog.stops.open):
        raise Failure(*catalog.stops.problems("publish"))
    entry = catalog.entry_of(card.id)
    if not (entry and entry.fate.is_pending):
        raise _not_waiting(card, catalog, is_published=bool(entry and entry.fate is Fate.LIVE))
    job = next(job for job in paper.plan(catalog) if job.address == entry.address)
    assert isinstance(job, paper.PaperPage)
    shared, theme = shared_context(catalog, pages.addresses(catalog)), catalog.editorial.theme
    # Without these two settings a page has no search form, and names no file on the host.
    settings = replace(catalog.settings, base_url="", search="off")
    by_digest = {other.card.digest: catalog.record_of(other) for other in catalog.every}
    cached = Cached(lambda digest: records.whole_review(by_digest[digest]), catalog.memo)
    renderer = Renderer(replace(shared, settings=settings, versioned={}), cached)
    base_url = catalog.settings.base_url
    with renderer.mistakes_named():
        variables = replace(job, relatives=[]).variables(renderer)
        variables["published_url"] = base_url and base_url + urls.paper(card.paper)
        page = renderer.text("advance_copy.html", variables)
    return advance_copy.self_contained(page, entry.address, theme.static | catalog.media)


def _not_waiting(card: Card, catalog: Catalog, *, is_published: bool) -> Failure:
    review = f"the review {quoted(card.id)}"
    if not is_published:
        return fail(
            "save", f"{review} is held, withdrawn, in doubt or not selected", "release it first"
        )
    if catalog.editorial.has_editions_file:
        return fail("save", f"{review} is published", "send its page's address")
    cause = f"{review} does not wait, so the next build or `publish` puts it on the site"
    return fail("save", cause, "to give its authors time, set wait_days in site.toml")
