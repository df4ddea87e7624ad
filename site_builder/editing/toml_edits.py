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
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^\\]|\\.)*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:[^"\\]|\\.)*"|\'[^\']*\'|(?P<comment>#[^\n]*)',
    re.DOTALL,
)


def changed(text: str, change: Callable[[Values], None]) -> str:
    """`change` alters the values as plain lists and dicts."""
    old = toml.load(text)
    change(new := deepcopy(old))
    try:
        document = tomlkit.parse(text)
        _update_table(document, old, new)
        result = tomlkit.dumps(document).strip() + "\n"
        result += "".join(f"{lost}\n" for lost in (_comments(text) - _comments(result)).elements())
        is_right = toml.load(result) == new
    except (TOMLKitError, Unreadable):
        is_right = False
    if not is_right:
        cause = "its front matter is laid out in a way that cannot be edited safely"
        raise Unreadable("toml", cause, "make this change by hand")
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


def _set(holder: Any, key: str | int, old: Any, new: Any) -> None:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and not isinstance(holder[key], InlineTable):
        _update_table(holder[key], old, new)
    else:
        holder[key] = _inline(new)


def _update_list(table: Any, key: str, old: list[Any], new: list[Any]) -> None:
    if len(old) == len(new) and all(
        a == b or isinstance(b, dict) for a, b in zip(old, new, strict=True)
    ):
        for at, item in enumerate(new):
            _set(table[key], at, old[at], item)
        return
    kept = [at for at, item in enumerate(old) if item in new]
    if isinstance(table[key], AoT) and not new:  # without a table, nothing would spell the key
        del table[key]
        table[key] = []
        return
    for at in sorted(set(range(len(old))).difference(kept), reverse=True):
        del table[key][at]
    for item in new[len(kept) :]:
        if isinstance(table[key], AoT):
            table[key].append(item)
        else:
            table[key] = tomlkit.array(
                _with_item(table[key].as_string(), _inline(item).as_string())
            )


def _with_item(array: str, item: str) -> str:
    """tomlkit's own `append` leaves out the comma where a comment follows the last item."""
    bare = _STRING_OR_COMMENT.sub(lambda m: (" " if m["comment"] else "x") * len(m[0]), array)
    end = len(bare[:-1].rstrip())
    comma = "" if bare[end - 1] in "[," else ","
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
