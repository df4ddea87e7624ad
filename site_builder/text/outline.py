"""Prose whose writer used Markdown's lists and headings. All else follows the rules of prose."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from site_builder.text import prose

_TOP_HEADING = 3  # below the page's own
_MAX_DEPTH = 6  # deeper items stand beside their parents
_ITEM = re.compile(r"(?:[-*+•](?![-*\s]*$)|(0|[1-9][0-9]{0,2})[.)])[ \t]++(?=\S)")
_HEADING = re.compile(r"(#{1,6})[ \t]++(?=\S)")
_OPENER = re.compile(r"```|\$\$|\\\[")
_CLOSERS = {"```": "```", "$$": "$$", "\\[": "\\]"}


@dataclass
class _Part:
    """The whole text, a list item or a heading."""

    tag: str = ""  # "ul" and "ol" mean an item of such a list
    indent: int = -1
    number: str = ""
    content: list["list[str] | _Part"] = field(default_factory=list)  # runs of lines, and parts

    def add(self, line: str) -> None:
        if self.content and isinstance(self.content[-1], list):
            self.content[-1].append(line)
        else:
            self.content.append([line])


def outlined(text: str, anchors: Mapping[str, str], scripts: bool = True) -> str:
    """As `prose.blocks`, with lists that keep their own numbers, and headings from h3 down."""
    return _html(_parse(text), anchors, scripts)


def _lines(text: str) -> Iterator[str]:
    """The lines, with a block of code or a displayed formula kept in one piece."""
    closes: dict[str, int] = {}  # the next of each closer, so that no stretch is searched twice
    start = 0
    while start < len(text):
        end, position = _line_end(text, start), start
        while opener := _OPENER.search(text, position, end):
            position, closer = opener.end(), _CLOSERS[opener[0]]
            if 0 <= closes.get(closer, 0) < position:
                closes[closer] = text.find(closer, position)
            close = closes[closer]
            if close >= 0 and (closer == "```" or text.find("\n\n", position, close) < 0):
                position = close + len(closer)
                end = end if position <= end else _line_end(text, position)
        yield text[start:end]
        start = end + 1


def _line_end(text: str, position: int) -> int:
    end = text.find("\n", position)
    return len(text) if end < 0 else end


def _parse(text: str) -> _Part:
    open_parts = [whole := _Part()]
    ranks: list[int] = []
    after_blank = True
    for line in _lines(text):
        words = line.lstrip()
        indent = len(line[: len(line) - len(words)].expandtabs(4))
        if not words:
            open_parts[-1].add("")
        elif item := _ITEM.match(words):
            # An item one space further in is untidy, not nested.
            while len(open_parts) > _MAX_DEPTH or _closes(open_parts[-1], indent - 1):
                open_parts.pop()
            part = _Part("ol" if item[1] else "ul", indent, item[1] or "", [[words[item.end() :]]])
            open_parts[-1].content.append(part)
            open_parts.append(part)
        elif indent < 4 and (heading := _HEADING.match(words)):
            ranks = [*(rank for rank in ranks if rank < len(heading[1])), len(heading[1])]
            tag = f"h{min(_TOP_HEADING + len(ranks) - 1, 6)}"
            whole.content.append(_Part(tag, content=[[words[heading.end() :]]]))
            del open_parts[1:]
        else:
            is_wrapped = not after_blank and words[0].islower()
            while not is_wrapped and _closes(open_parts[-1], indent):
                open_parts.pop()
            open_parts[-1].add(line)
        after_blank = not words
    return whole


def _closes(part: _Part, indent: int) -> bool:
    return bool(part.tag) and indent <= part.indent


def _html(part: _Part, anchors: Mapping[str, str], scripts: bool) -> str:
    html, open_list = [], ""
    for child in part.content:
        list_tag = child.tag if isinstance(child, _Part) and child.indent >= 0 else ""
        if list_tag != open_list:
            html += [open_list and f"</{open_list}>", list_tag and f"<{list_tag}>"]
            open_list = list_tag
        if isinstance(child, list):
            text = "\n".join(child).strip()
            is_heading = part.tag.startswith("h")
            html.append(
                prose.inline(text, scripts) if is_heading else prose.blocks(text, anchors, scripts)
            )
        elif list_tag:
            value = child.number and f' value="{child.number}"'
            html.append(f"<li{value}>{_html(child, anchors, scripts)}</li>")
        else:
            html.append(f"<{child.tag}>{_html(child, anchors, scripts)}</{child.tag}>")
    return "\n".join(filter(None, [*html, open_list and f"</{open_list}>"]))
