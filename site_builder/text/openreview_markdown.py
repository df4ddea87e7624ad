"""Renders a review that was written for OpenReview, which reads it as Markdown with TeX in it.

It differs from OpenReview where that would lose a character: `2*eta*L` keeps its asterisks, and
`[1]: Smith` is no hidden definition of a link. Raw HTML is text, and an image becomes a link.
"""

import re
from functools import cache
from html import escape
from typing import Any
from urllib.parse import urljoin

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from site_builder.model.vocabulary import MARKS
from site_builder.text import markdown, markdown_source, openreview_source, prose

_TOP_HEADING = 3  # below the page's own
_ADDRESS = re.compile(r"https?://\w|mailto:|/\w", re.IGNORECASE)
_PRODUCT_SIGN = re.compile(r"(?<=[\w)\]}])(?:\*(?=[\w(])|\*\*(?=\d))|(?<=\^)\*")
_LANGUAGE = re.compile(r" *[a-z0-9+#-]* *")  # as named after the opening of a fence
_Env = dict[str, Any]


def _parse_literal(state: StateInline, silent: bool) -> bool:
    """An inline rule of markdown-it: takes a product's sign, or the editor's mark, as text."""
    sign = _PRODUCT_SIGN.match(state.src, state.pos, state.posMax)
    marks = (mark for mark in MARKS if state.src.startswith(mark, state.pos, state.posMax))
    if not (text := sign[0] if sign else next(marks, "")):
        return False
    if not silent:
        state.pending += text
    state.pos += len(text)
    return True


def _render_text(_: RendererHTML, tokens: list[Token], i: int, __: Any, env: _Env) -> str:
    return prose.literal(tokens[i].content, links=not env.get("in_link"), scripts=env["scripts"])


def _link_start(address: object, title: object) -> str:
    target = str(address)
    target = urljoin("https://openreview.net/", target) if target.startswith("/") else target
    titled = f' title="{escape(str(title))}"' if title else ""
    return f'<a href="{escape(target)}"{titled} rel="nofollow">'


def _render_link(_: RendererHTML, tokens: list[Token], i: int, __: Any, env: _Env) -> str:
    token = tokens[i]
    env["in_link"] = token.type == "link_open"
    return _link_start(token.attrs["href"], token.attrGet("title")) if env["in_link"] else "</a>"


def _render_image(_: RendererHTML, tokens: list[Token], i: int, __: Any, env: _Env) -> str:
    token = tokens[i]
    words = prose.escape(token.content or str(token.attrs["src"]))
    start = _link_start(token.attrs["src"], token.attrGet("title"))
    return words if env.get("in_link") else f"{start}{words}</a>"


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Any other link is shown as typed."""
        return _ADDRESS.match(url) is not None


@cache
def _parser() -> MarkdownIt:
    parser = markdown.with_shared_rules(_Parser, openreview_source.formula_at)
    parser.options["breaks"] = True
    parser.disable("reference").inline.ruler.before("emphasis", "literal", _parse_literal)
    parser.add_render_rule("text", _render_text)
    parser.add_render_rule("link_open", _render_link)
    parser.add_render_rule("link_close", _render_link)
    parser.add_render_rule("image", _render_image)
    return parser


def _keep_numbers(tokens: list[Token]) -> None:
    """A list keeps the writer's numbers, to which the text may refer. "1. 1. 1." still counts."""
    last_typed: dict[int, str] = {}  # by level of nesting
    for token in tokens:
        if token.type == "list_item_open" and token.info:
            if last_typed.get(token.level) != token.info:
                token.attrs["value"] = int(token.info)
            last_typed[token.level] = token.info


def html(source: str, scripts: bool = True) -> str:
    """`scripts` says whether to set `x_i` and `x^2` outside TeX."""
    parser, env = _parser(), dict[str, Any](scripts=scripts)
    tokens = parser.parse(markdown_source.with_cells_whole(source)[0], env)
    if markdown.is_too_deep(tokens):
        return prose.blocks(openreview_source.as_prose(source), {}, scripts)
    markdown.rank_headings(tokens, _TOP_HEADING)
    _keep_numbers(tokens)
    for token in tokens:
        if token.type == "fence" and not _LANGUAGE.fullmatch(token.info):  # so its words stay
            token.info, token.content = "", f"{token.info.strip()}\n{token.content}"
    return str(parser.renderer.render(tokens, parser.options, env))
