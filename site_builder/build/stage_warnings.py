"""Tells the editor of stages that are not shown, and of `[[stage]]` paths that look wrong."""

from collections import defaultdict
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import chain
from typing import NamedTuple

from site_builder.catalog.catalog import Catalog
from site_builder.invocation import command
from site_builder.problems import Problem
from site_builder.records import field_paths, stage_paths, stages
from site_builder.screening.checked import CheckedReview

_MOST_SUGGESTED = 40  # paths in a printed table
_MOST_COMPARED = 500  # paths that a mistyped one is compared with
_TITLES = {"author_rebuttal": "A rebuttal that the model wrote for the authors"}


class UnshownStage(NamedTuple):
    name: str
    reviews: list[CheckedReview]  # those on the site that have it, the newest last

    @property
    def table(self) -> str:
        """The TOML that would show the stage. Empty if none of its keys can be printed."""
        paths = _paths_in([review.stage_paths[self.name] for review in self.reviews])
        title = _TITLES.get(self.name) or stage_paths.words_of(self.name).capitalize() or self.name
        fields = "".join(f'  "{path}",\n' for path in paths[:_MOST_SUGGESTED])
        if rest := paths[_MOST_SUGGESTED:]:
            fields += f"  # and {len(rest):,} more\n"
        return fields and f'[[stage]]\ntitle = "{title}"\nfields = [\n{fields}]'


def _paths_in(listings: list[str]) -> list[str]:
    return list(dict.fromkeys(chain(*map(str.splitlines, dict.fromkeys(listings)))))


def _unshown(catalog: Catalog) -> list[UnshownStage]:
    shown = set(map(stage_paths.root_of, catalog.settings.stage_fields))
    having = defaultdict(list)
    for review in map(catalog.record_of, catalog.every):
        for name in review.stage_paths:
            having[name].append(review)
    return [UnshownStage(name, having[name]) for name in sorted(having.keys() - shown)]


def of_expected_stages(catalog: Catalog, *, in_full: bool) -> Iterator[Problem]:
    """A warning for each stage of `stages.EXPECTED` that records have and no table names."""
    for stage in _unshown(catalog):
        if stage.name not in stages.EXPECTED:
            continue
        cause = (
            f"no [[stage]] table shows this stage (records that have it: {len(stage.reviews):,})"
        )
        table = stage.table if in_full else ""
        remedy = "to show it, add this to the end of site.toml, less the fields to keep back:"
        if not in_full:
            remedy = f"`{command('check', content=catalog.editorial.root)}` prints one that would"
        elif not table:
            remedy = "to show it, name its fields in one"
        problem = Problem("warning", "unpublished", cause, remedy, stage.name, paste=table)
        yield stage.reviews[-1].location.place(problem)


def tables_for_other_stages(catalog: Catalog) -> list[str]:
    """A record may hold any key, so these are no warnings, and `check --strict` passes."""
    others = (stage for stage in _unshown(catalog) if stage.name not in stages.EXPECTED)
    return list(filter(None, (stage.table for stage in others)))


def of_private_paths(catalog: Catalog) -> Iterator[Problem]:
    for path in catalog.settings.stage_fields:
        if any(map(stage_paths.says_private, stage_paths.steps_of(path))):
            cause = f'"{path}" sounds private, and is published because a [[stage]] table names it'
            problem = Problem(
                "warning", "private", cause, "remove it, unless that is meant", "stage"
            )
            yield problem.at(catalog.editorial.settings_path)


def of_missing_paths(catalog: Catalog) -> Iterator[Problem]:
    named = [path for path in catalog.settings.stage_fields if not field_paths.is_built_in(path)]
    if not named:
        return
    reviews = list(chain(*catalog.content.reviews.values()))
    present = _paths_in([paths for review in reviews for paths in review.stage_paths.values()])
    others = [other for other in present[:_MOST_COMPARED] if other not in named]
    for path in sorted(set(named).difference(present)):
        inside = [other for other in present if other.startswith((f"{path}.", f"{path}["))]
        close = inside or get_close_matches(path, others, n=1)
        remedy = f'did you mean "{close[0]}"?' if close else "correct it, or wait for such a record"
        cause = f'no record has text, a number or a boolean at "{path}"'
        problem = Problem("warning", "stage", cause, remedy, "stage")
        yield problem.at(catalog.editorial.settings_path)
