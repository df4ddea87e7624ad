"""`check`: report every problem, and write nothing."""

import argparse
import sys

import orjson

from site_builder import arguments, problems
from site_builder.build import links, stage_warnings
from site_builder.build.cache import NO_CACHE
from site_builder.build.load import load
from site_builder.build.pool import Pool, all_cores
from site_builder.build.record_cache import RecordCache
from site_builder.build.site_plan import missing_contact, plan_site
from site_builder.content.folder import Folder, scan
from site_builder.editions import views
from site_builder.problems import Failure, Problem
from site_builder.render.renderer import Cached, Renderer

_MOST_TABLES = 20


def _examined(folder: Folder) -> tuple[int, list[Problem], list[str]]:
    """How many reviews there are, every problem, and `[[stage]]` tables that the editor may want.

    No cache is used, so nothing is written.
    """
    records = RecordCache(NO_CACHE)
    with Pool(all_cores()) as pool:
        catalog = load(folder, records, pool, base_url=None, drafts=True, view=views.ahead())
    site = plan_site(folder, catalog, in_full=True)
    found = site.problems + missing_contact(catalog) + views.lacking_editions(catalog.content)
    found += catalog.stops.problems("publish")
    # A hold on an unknown paper has its warning already.
    found += (
        p.as_level("warning") for p in catalog.stops.of_unknown_names() if p.field == "author"
    )
    if not problems.has_errors(found):
        by_digest = {entry.card.digest: catalog.record_of(entry) for entry in catalog.every}
        cached = Cached(lambda digest: records.whole_review(by_digest[digest]), catalog.memo)
        found += links.to_no_anchor(catalog, site.jobs, Renderer(site.shared, cached))
    return len(catalog.every), found, stage_warnings.tables_for_other_stages(catalog)


def _as_json(problem: Problem) -> dict[str, object]:
    return {
        "severity": "warning" if problem.level == "warning" else "error",
        "kind": problem.kind,
        "file": problem.file,
        "line": problem.line or None,
        "record": problem.record or None,
        "field": problem.field or None,
        "cause": problem.cause,
        "remedy": problem.remedy,
        "note": problem.paste or None,
    }


def add_arguments(parser: argparse.ArgumentParser) -> None:
    arguments.add_content(parser)
    arguments.add_format(parser)
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")


def run(args: argparse.Namespace) -> int:
    tables: list[str] = []
    try:
        reviews, found, tables = _examined(scan(args.content))
    except Failure as failure:
        reviews, found = 0, list(failure.problems)
    except OSError as error:
        reviews, found = 0, [problems.from_os_error(error)]
    warnings = sum(problem.level == "warning" for problem in found)
    errors = len(found) - warnings
    if args.format == "json":
        result = {"reviews": reviews, "errors": errors, "warnings": warnings}
        listed = {"problems": list(map(_as_json, found)), "stage_tables": tables}
        sys.stdout.buffer.write(orjson.dumps(result | listed, option=orjson.OPT_INDENT_2) + b"\n")
    else:
        sys.stderr.write(problems.report(found, warnings=200, errors=200, content=args.content))
        if tables:
            advice = "Records have further stages. To show one, add its table to site.toml:"
            print(advice, *tables[:_MOST_TABLES], "", sep="\n\n", end="", file=sys.stderr)
        print(f"Reviews: {reviews:,}. Errors: {errors:,}. Warnings: {warnings:,}.")
    return 1 if errors or (args.strict and warnings) else 0
