"""Renders review prose that has Markdown's lists and headings. `prose` renders the rest of it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from site_builder.text import prose

_TOP_HEADING = 3  # below the page's own
_MAX_DEPTH = 6  # deeper items stand beside their parents
# The marker of a list item, "- " or "12. ", but not a rule such as "- - -". Group 1 is the number.
_ITEM = re.compile(r"(?:[-*+•](?![-*\s]*$)|(0|[1-9][0-9]{0,2})[.)])[ \t]++(?=\S)")
_HEADING = re.compile(r"(#{1,6})[ \t]++(?=\S)")
_BLOCK_OPENER = re.compile(r"```|\$\$|\\\[")
_CLOSERS = {"```": "```", "$$": "$$", "\\[": "\\]"}


@dataclass
class _Node:
    """The whole text, a list item or a heading."""

    tag: str = ""  # "ul" and "ol" mean an item of such a list
    indent: int = -1
    number: str = ""
    content: list["list[str] | _Node"] = field(default_factory=list)  # runs of lines, and nodes

    def add(self, line: str) -> None:
        if self.content and isinstance(self.content[-1], list):
            self.content[-1].append(line)
        else:
            self.content.append([line])


def outlined(text: str, anchors: Mapping[str, str], scripts: bool = True) -> str:
    """HTML as from `prose.blocks`, plus lists that keep their numbers and headings from h3 down."""
    return _html(_parse(text), anchors, scripts)


def _lines(text: str) -> Iterator[str]:
    """The lines, with a block of code or a displayed formula kept in one piece."""
    next_closer: dict[str, int] = {}  # offsets, so that no stretch is searched twice
    start = 0
    while start < len(text):
        end, position = _line_end(text, start), start
        while opener := _BLOCK_OPENER.search(text, position, end):
            position, closer = opener.end(), _CLOSERS[opener[0]]
            if 0 <= next_closer.get(closer, 0) < position:
                next_closer[closer] = text.find(closer, position)
            close = next_closer[closer]
            if close >= 0 and (closer == "```" or text.find("\n\n", position, close) < 0):
                position = close + len(closer)
                end = end if position <= end else _line_end(text, position)
        yield text[start:end]
        start = end + 1


def _line_end(text: str, position: int) -> int:
    end = text.find("\n", position)
    return len(text) if end < 0 else end


def _parse(text: str) -> _Node:
    root = _Node()
    open_nodes = [root]
    ranks: list[int] = []  # the number of # in the last heading and in each heading above it
    after_blank = True
    for line in _lines(text):
        words = line.lstrip()
        indent = len(line[: len(line) - len(words)].expandtabs(4))
        if not words:
            open_nodes[-1].add("")
        elif item := _ITEM.match(words):
            # An item one space further in is untidy, not nested.
            while len(open_nodes) > _MAX_DEPTH or _ends_item(open_nodes[-1], indent - 1):
                open_nodes.pop()
            number = item[1] or ""
            node = _Node("ol" if number else "ul", indent, number, [[words[item.end() :]]])
            open_nodes[-1].content.append(node)
            open_nodes.append(node)
        elif indent < 4 and (heading := _HEADING.match(words)):
            ranks = [*(rank for rank in ranks if rank < len(heading[1])), len(heading[1])]
            tag = f"h{min(_TOP_HEADING + len(ranks) - 1, 6)}"
            root.content.append(_Node(tag, content=[[words[heading.end() :]]]))
            del open_nodes[1:]
        else:
            is_wrapped = not after_blank and words[0].islower()  # it continues the line above
            while not is_wrapped and _ends_item(open_nodes[-1], indent):
                open_nodes.pop()
            open_nodes[-1].add(line)
        after_blank = not words
    return root


def _ends_item(node: _Node, indent: int) -> bool:
    """Whether `node` is a list item that a line with this indent lies outside of."""
    return bool(node.tag) and indent <= node.indent


def _html(node: _Node, anchors: Mapping[str, str], scripts: bool) -> str:
    html, open_list = [], ""
    for child in node.content:
        list_tag = child.tag if isinstance(child, _Node) and child.indent >= 0 else ""
        if list_tag != open_list:
            if open_list:
                html.append(f"</{open_list}>")
            if list_tag:
                html.append(f"<{list_tag}>")
            open_list = list_tag
        if isinstance(child, list):
            text = "\n".join(child).strip()
            is_heading = node.tag.startswith("h")
            html.append(
                prose.inline(text, scripts) if is_heading else prose.blocks(text, anchors, scripts)
            )
        elif list_tag:
            value = f' value="{child.number}"' if child.number else ""
            html.append(f"<li{value}>{_html(child, anchors, scripts)}</li>")
        else:
            html.append(f"<{child.tag}>{_html(child, anchors, scripts)}</{child.tag}>")
    if open_list:
        html.append(f"</{open_list}>")
    return "\n".join(filter(None, html))
