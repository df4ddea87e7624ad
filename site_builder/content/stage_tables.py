"""Checks the `[[stage]]` tables of site.toml."""

from collections.abc import Iterator

from site_builder import urls
from site_builder.model.settings import StageTable
from site_builder.problems import Problem, quoted
from site_builder.records import field_paths, stage_paths

MOST_PATHS = 200  # in all the tables


def faults(tables: tuple[StageTable, ...]) -> Iterator[Problem]:
    if (count := sum(max(len(table.fields), 1) for table in tables)) > MOST_PATHS:
        cause = f"the tables name {count:,} fields, and may name {MOST_PATHS}"
        yield Problem("fatal", "limit", cause, "remove some", "stage")
        return
    slugs = [urls.slug(table.title) for table in tables]  # a fold's anchor is made from its title
    for index, table in enumerate(tables):
        found = [("fields", *fault) for fault in _faults_of_fields(table.fields)]
        if not table.title:
            found.append(("title", "missing", 'write the heading, as in title = "Proof check"'))
        elif slugs[index] in slugs[:index]:
            found.append(("title", "an earlier table has this title", "change it, or join the two"))
        for key, cause, remedy in found:
            yield Problem("fatal", "setting", cause, remedy, f"stage[{index}].{key}")


def _faults_of_fields(paths: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """The cause and the remedy of each."""
    if all(map(field_paths.is_built_in, paths)):
        cause = "it names no field that is not published already"
        yield cause, "name one; `check` prints a table for each stage that is not shown"
    for path in paths:
        if not stage_paths.is_path(path):
            remedy = 'join keys with dots, and write [] after a list, as in "checks[].result"'
            yield f"{quoted(path)} is not a path", remedy
        elif private := next(filter(stage_paths.is_private, stage_paths.steps_of(path)), ""):
            yield (
                f"{quoted(private)} is private, and is never published",
                f"remove {quoted(path, 200)}",
            )
