"""Adds the editor's reason for a decision to the body of its note, where readers will see it."""

import re
from collections.abc import Collection, Sequence

from site_builder.content import front_matter, notes
from site_builder.problems import Unreadable
from site_builder.text import characters, markdown, markdown_source

_HEADING = re.compile(r"^\*\*About (`[^`\n]+`(?:(?:, | and )`[^`\n]+`)*)\*\*$", re.MULTILINE)


def _heading(paths: Sequence[str]) -> str:
    *others, last = (f"`{path}`" for path in paths)
    return f"**About {', '.join(others)}{' and ' if others else ''}{last}**"


def without_reasons(body: str, overruled: Collection[str]) -> str:
    """The note's body, less what it says under the paths of decisions that no longer stand."""
    opening, *parts = _HEADING.split(body)
    kept = [opening]
    for listed, words in zip(parts[::2], parts[1::2], strict=True):
        if paths := [path for path in listed.split("`")[1::2] if path not in overruled]:
            kept += _heading(paths), words
    return "".join(kept).strip("\n")


def _visible_text(source: str) -> str:
    return markdown.render(source, lambda link, _: link).document.text


def refuse_unless_readable(words: str, name: str) -> None:
    """Raises `Unreadable` unless readers would see all the words. `name` is for the message."""
    if not _visible_text(words) or markdown_source.ends_in_comment(words):
        cause = f"readers would not see the whole {name}, as it lies in a <!-- comment"
        raise Unreadable("reason", cause, "reword it")


def with_reason(body: str, paths: Sequence[str], words: str) -> str:
    """The note's body with the reason, `words`, added under a heading that lists the fields.

    The heading gives the fields' paths, which `notes/field_names.py` puts into words for readers.
    """
    words = characters.clean(words).strip()
    if not words:
        return body
    refuse_unless_readable(words, "reason")
    reason = f"{_heading(paths)}\n\n{words}"
    as_file = front_matter.FrontAndBody("", reason)
    front_matter.refuse_if_in_body(as_file, notes.KEYS_NOT_IN_TEXT)
    if markdown_source.ends_in_comment(body):
        body += " -->"
    if f"\n\n{reason}\n\n" in f"\n\n{markdown_source.without_comments(body)[0]}\n\n":
        return body  # the same command, run again
    new_body = f"{body}\n\n{reason}".lstrip("\n")
    heading = _visible_text(reason.partition("\n")[0])
    if _visible_text(new_body).count(heading) <= _visible_text(body).count(heading):
        cause = "the note's text ends inside a code block, which would swallow the reason"
        raise Unreadable("reason", cause, "close the block first")
    return new_body
