"""Changes the values in a TOML text, and keeps its layout and every comment.

tomlkit does the editing, but it can drop a comment or a comma. So the result is read back, and is
refused unless it has exactly the values that were meant.
"""

import re
from collections import Counter
from collections.abc import Callable
from copy import deepcopy
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, InlineTable

from site_builder.decode import toml
from site_builder.problems import Unreadable

Values = dict[str, Any]
# TOML's four kinds of string are matched too, so that a # inside a string is no comment.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^\\]|\\.)*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:[^"\\]|\\.)*"|\'[^\']*\'|(?P<comment>#[^\n]*)',
    re.DOTALL,
)


def changed(text: str, change: Callable[[Values], None]) -> str:
    """The text with its values changed. `change` alters them in place, as lists and dicts."""
    text = toml.tidied(text)
    old = toml.load(text)
    new = deepcopy(old)
    change(new)
    try:
        document = tomlkit.parse(text)
        _update_table(document, old, new)
        result = tomlkit.dumps(document).strip() + "\n"
        lost_comments = _comments(text) - _comments(result)
        result += "".join(f"{comment}\n" for comment in lost_comments.elements())
        reads_back = toml.load(result) == new
    except (TOMLKitError, Unreadable):
        reads_back = False
    if not reads_back:
        cause = "its front matter is laid out in a way that cannot be edited safely"
        raise Unreadable("toml", cause, 'write each key = "text" on a line of its own')
    return result


def _comments(text: str) -> Counter[str]:
    matches = _STRING_OR_COMMENT.finditer(text)
    return Counter(match[0].rstrip() for match in matches if match["comment"])


def _update_table(table: Any, old: Values, new: Values) -> None:
    for key in old.keys() - new.keys():
        del table[key]
    for key, value in new.items():
        if key in old and isinstance(old[key], list) and isinstance(value, list):
            _update_list(table, key, old[key], value)
        else:
            _set(table, key, old.get(key), value)


def _set(parent: Any, key: str | int, old: Any, new: Any) -> None:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and not isinstance(parent[key], InlineTable):
        _update_table(parent[key], old, new)
    else:
        parent[key] = _inline(new)


def _update_list(table: Any, key: str, old: list[Any], new: list[Any]) -> None:
    """Changes the list's tables in place, or else deletes items and appends the new ones."""
    if len(old) == len(new) and all(
        old_item == new_item or isinstance(new_item, dict)
        for old_item, new_item in zip(old, new, strict=True)
    ):
        for index, item in enumerate(new):
            _set(table[key], index, old[index], item)
        return
    kept = [index for index, item in enumerate(old) if item in new]
    if isinstance(table[key], AoT) and not new:  # no [[key]] is left, so write `key = []`
        del table[key]
        table[key] = []
        return
    for index in sorted(set(range(len(old))).difference(kept), reverse=True):
        del table[key][index]
    for item in new[len(kept) :]:
        if isinstance(table[key], AoT):
            table[key].append(item)
        else:
            array = _with_item(table[key].as_string(), _inline(item).as_string())
            table[key] = tomlkit.array(array)


def _with_item(array: str, item: str) -> str:
    """Appends to an array's TOML text. tomlkit's `append` omits the comma before a comment."""
    # With comments blanked and strings masked, the last item ends at the last visible character.
    masked = _STRING_OR_COMMENT.sub(lambda m: (" " if m["comment"] else "x") * len(m[0]), array)
    end = len(masked[:-1].rstrip())
    comma = "" if masked[end - 1] in "[," else ","
    head = f"{array[:end]}{comma}{array[end:-1]}".rstrip(" \t")
    if "\n" in array:
        return f"{head.rstrip()}\n  {item},\n]"
    return f"{head}{'' if head == '[' else ' '}{item}]"


def _inline(value: Any) -> Any:
    if isinstance(value, list):
        return tomlkit.array(f"[{', '.join(_inline(item).as_string() for item in value)}]")
    if not isinstance(value, dict):
        return tomlkit.item(value)
    table = tomlkit.inline_table()
    table.update(value)
    return table
