"""Takes from a record the values that `[[stage]]` tables name, and lists the keys of the others."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from site_builder.decode import json_value
from site_builder.model.review import Review
from site_builder.problems import Problem, Unreadable
from site_builder.records import field_paths, stage_paths
from site_builder.records.stage_paths import ITEMS

# The owner's pipeline writes these, so the editor hears of them whatever they hold.
EXPECTED = ("author_rebuttal", "rs_alignment", "lean_confirmation")
_BUILT_IN_KEYS = frozenset(filter(field_paths.is_built_in, Review.__struct_fields__))
_MOST_VALUES_LISTED = 1000  # of one stage of one record
_LONGEST_LISTED = 200  # characters of a path
# A key of any other form may be a value itself, such as a claim or a person's name.
_PRINTABLE_KEY = re.compile(r"[A-Za-z_][A-Za-z0-9_]{0,39}")
_PACKED = re.compile(r'[\s\[]*(?:\{\s*["\'}]|\[\s*")')  # the start of an object or a list of texts
_BROKEN = object()  # for a string of JSON that is cut short, or an object in Python's spelling
_END = ""  # in a `_Tree`, a named path ends here
_Tree = dict[str, "_Tree"]  # the named paths, step by step


class Stages(NamedTuple):
    texts: dict[str, str]  # the named values, by their paths in the record
    # By stage, the paths that a table could name, one on each line. They hold keys and no value.
    paths: dict[str, str]


@lru_cache(maxsize=4)
def _tree(named: tuple[str, ...]) -> _Tree:
    tree: _Tree = {}
    for path in named:
        if not field_paths.is_built_in(path):
            branch = tree
            for step in (*stage_paths.steps_of(path), _END):
                branch = branch.setdefault(step, {})
    return tree


def _unpacked(value: Any) -> Any:
    """Databases export a nested part as a string of JSON, which may hold values of any key."""
    if not (isinstance(value, str) and _PACKED.match(value)):
        return value
    try:
        return json_value.parse(value.encode(errors="surrogatepass"))
    except Unreadable:
        return _BROKEN if "{" in value[:80] else value


def _is_blank(value: Any) -> bool:
    return value in (None, "", "null", {}, []) or (type(value) is float and math.isinf(value))


def _named_texts(
    value: Any, tree: _Tree, path: str, problems: list[Problem]
) -> Iterator[tuple[str, str]]:
    if _is_blank(value := _unpacked(value)):
        return
    if value is json_value.AMBIGUOUS:
        problems.append(Problem("error", "shape", *json_value.KEY_TWICE, path))
    elif isinstance(value, dict) and tree.keys() - {_END, ITEMS}:
        for key, branch in tree.items():
            if key in value and key not in (_END, ITEMS):
                yield from _named_texts(value[key], branch, f"{path}.{key}".lstrip("."), problems)
    elif isinstance(value, list) and ITEMS in tree:
        for index, item in enumerate(value):
            yield from _named_texts(item, tree[ITEMS], f"{path}[{index}]", problems)
    elif isinstance(value, str | int | float) and _END in tree:
        yield path, stage_paths.as_text(value)
    else:
        problems.append(_other_shape(value, stage_paths.in_table_form(path)))


def _other_shape(value: Any, path: str) -> Problem:
    what, remedy = "a single value", f'add "{path}" to the table’s fields'
    if value is _BROKEN:
        what, remedy = "a string of JSON that cannot be read", "export the record again"
    elif isinstance(value, list):
        what, remedy = "a list", f'name its items, as in "{path}[]" or "{path}[].KEY"'
    elif isinstance(value, dict):
        what, remedy = "an object", f'name its fields, as in "{path}.KEY"'
    cause = f"it is {what}, which no path of [[stage]] fits, so it is not shown"
    return Problem("warning", "stage", cause, remedy, path)


@lru_cache(maxsize=4096)
def _is_listed(key: str) -> bool:
    return bool(_PRINTABLE_KEY.fullmatch(key)) and not stage_paths.says_private(key)


def _nameable_paths(value: Any, path: str) -> Iterator[str]:
    value = _unpacked(value) if len(path) <= _LONGEST_LISTED else None
    if isinstance(value, dict):
        for key in filter(_is_listed, value):
            yield from _nameable_paths(value[key], f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from _nameable_paths(item, path + ITEMS)
    elif isinstance(value, str | int | float) and not _is_blank(value):
        yield path


def _is_stage(key: str, value: Any) -> bool:
    """A further key with a single value is taken for bookkeeping, such as a job's name."""
    value = _unpacked(value)
    if _is_blank(value):
        return False
    return key in EXPECTED or (isinstance(value, dict | list) and _is_listed(key))


def read_stages(record: dict[str, Any], named: tuple[str, ...], problems: list[Problem]) -> Stages:
    tree, found = _tree(named), list[Problem]()
    texts = dict(_named_texts(record, tree, "", found)) if tree else {}
    problems += dict.fromkeys(found)
    paths, shown = {}, dict.fromkeys(map(stage_paths.in_table_form, texts))
    for key, value in record.items():
        if key in tree or (key not in _BUILT_IN_KEYS and _is_stage(key, value)):
            listed = dict.fromkeys(islice(_nameable_paths(value, key), _MOST_VALUES_LISTED))
            listed |= {path: None for path in shown if stage_paths.root_of(path) == key}
            paths[key] = "\n".join(path for path in listed if not field_paths.is_built_in(path))
    return Stages(texts, paths)
