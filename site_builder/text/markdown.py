"""The editor's Markdown: tables, footnotes, maths and highlighted code, with raw HTML off."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from html import escape
from itertools import pairwise
from typing import Any, NamedTuple
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from site_builder import urls
from site_builder.model.editorial import Document
from site_builder.problems import quoted
from site_builder.text import linear_maths, markdown_source, maths, prose
from site_builder.text.delimiters import FormulaFinder

MAX_NESTING = 20  # markdown-it drops what lies deeper, without a word
_DESTINATION = re.compile(r"(\]\(\s*|\]:[ \t]*)(<[^<>\n]*>|(?:[^\s()<>]|\([^\s()]*\))+)")
_UNREAD_LINK = re.compile(
    r"!\[[^\]]{0,200}\] ?[(\[\]]|<img\b|\]\([^()]{0,200}\.[a-z]{2,5}\b[^()]{0,80}\)"
)
_Env = dict[str, Any]


class Rendered(NamedTuple):
    title: str  # the opening heading, if one was asked for and there is one
    document: Document
    unrendered: list[str]
    too_deep: bool
    warnings: markdown_source.Warnings


def _formula(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] not in "$\\":
        return False
    finders = state.env.setdefault("finders", {})
    if state.src not in finders:
        finders[state.src] = FormulaFinder(state.src)
    formula = finders[state.src].at(state.pos)
    if formula is None or formula[2] > state.posMax:
        return False
    tex, display, end = formula
    if not silent:
        token = state.push("formula", "", 0)
        token.content = state.src[state.pos : end]
        token.meta = {"tex": tex, "display": display}
    state.pos = end
    return True


def _display_lines(state: StateBlock, first: int, last: int, silent: bool) -> bool:
    """Keeps a display formula in one piece, though a line of it starts with "-" or "="."""

    def line(number: int) -> str:
        return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].strip()

    closer = {"$$": "$$", "\\[": "\\]"}.get(line(first))
    if closer is None:
        return False
    for end in range(first + 1, min(last, first + 100)):
        if not line(end):
            break
        if line(end) == closer:
            state.push("paragraph_open", "p", 1)
            inline = state.push("inline", "", 0)
            inline.content, inline.children = "\n".join(map(line, range(first, end + 1))), []
            state.push("paragraph_close", "p", -1)
            state.line = end + 1
            return True
    return False


def _render_formula(_: RendererHTML, tokens: list[Token], at: int, __: Any, env: _Env) -> str:
    token = tokens[at]
    if env.get("email"):  # mail programs show no MathML
        return prose.escape(linear_maths.plain(token.meta["tex"]) or token.content)
    return maths.html(**token.meta) or prose.escape(token.content)


def _render_code(_: RendererHTML, tokens: list[Token], at: int, __: Any, env: _Env) -> str:
    token = tokens[at]
    if env.get("email"):
        return f'<pre style="white-space:pre-wrap">{prose.escape(token.content)}</pre>\n'
    language = (token.info.split() or [""])[0]
    code = _highlighted(token.content, language) if language else prose.escape(token.content)
    return f'<pre class="code" tabindex="0"><code>{code}</code></pre>\n'


def _highlighted(code: str, language: str) -> str:
    from pygments import highlight
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        lexer = get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        return prose.escape(code)
    return highlight(code, lexer, HtmlFormatter(nowrap=True))


def _render_image(self: RendererHTML, tokens: list[Token], at: int, options: Any, env: _Env) -> str:
    token = tokens[at]
    source = str(token.attrs["src"])
    if source.startswith(urls.ROOT):
        if env.get("email"):
            token.attrs["style"] = "max-width:100%"
        return self.image(tokens, at, options, env)
    # Pages load nothing from another host.
    return f'<a href="{escape(source)}">{prose.escape(token.content or source)}</a>'


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": MAX_NESTING})
    parser.enable(["table", "strikethrough"]).use(footnote_plugin)
    parser.inline.ruler.before("escape", "formula", _formula)
    parser.block.ruler.before("lheading", "display_lines", _display_lines)
    parser.add_render_rule("formula", _render_formula)
    parser.add_render_rule("fence", _render_code)
    parser.add_render_rule("code_block", _render_code)
    parser.add_render_rule("image", _render_image)
    parser.add_render_rule("table_open", lambda *_: '<div class="table" tabindex="0"><table>\n')
    parser.add_render_rule("table_close", lambda *_: "</table></div>\n")
    return parser


def _leaves(tokens: Sequence[Token]) -> Iterator[Token]:
    for token in tokens:
        yield from (token.children or ()) if token.type == "inline" else (token,)


def _text(tokens: Sequence[Token]) -> str:
    words = (t.content or (" " if t.block or "break" in t.type else "") for t in _leaves(tokens))
    return " ".join("".join(words).split())


def _place_headings(tokens: list[Token], top: int, prefix: str) -> None:
    """Give each heading an id, and a level that fits below the page's own headings."""
    above: list[str] = []
    taken = {"main", "q"}  # the layout's own ids
    for at, token in enumerate(tokens):
        if token.type == "heading_open":
            above = [*(tag for tag in above if tag < token.tag), token.tag]
            token.tag = tokens[at + 2].tag = f"h{min(top + len(above) - 1, 6)}"
            words = re.findall(r"\w+", _text([tokens[at + 1]]).lower())
            name = prefix + ("-".join(words) or "section")
            name = f"{name}-{len(taken)}" if name in taken else name
            taken.add(name)
            token.attrs["id"] = name


def _resolve_links(tokens: list[Token], resolve: Callable[[str, bool], str]) -> dict[str, str]:
    resolved = {}
    for token in _leaves(tokens):
        if attribute := {"link_open": "href", "image": "src"}.get(token.type):
            typed = str(token.attrs[attribute])
            target = token.attrs[attribute] = resolve(typed, token.type == "image")
            if target != typed:
                resolved[unquote(typed)] = target
    return resolved


def _parse(
    typed: str, env: _Env, revise: Callable[[str], str]
) -> tuple[str, list[Token], markdown_source.Warnings]:
    """The source as repaired, its tokens, and warnings."""
    for spare_code in (True, False):
        source, spared, warnings = markdown_source.without_comments(typed, spare_code=spare_code)
        source, of_tables = markdown_source.with_cells_whole(revise(source))
        source = markdown_source.with_file_names_whole(source)
        tokens = _parser().parse(source, found := dict(env))
        code = (t.content for t in _leaves(tokens) if t.type == "fence" or "code" in t.type)
        # The parser has the last word on what is code. In doubt, every comment goes.
        if spared <= sum(map(markdown_source.openers_in, code)):
            break
    env |= found
    if not spare_code:
        cause = "it is not clear where code ends, so comments are left out of code too"
        warnings.append((cause, "look for a stray ` or an unclosed fence"))
    return source, tokens, [*warnings, *of_tables, *_left_out(tokens, env)]


def _left_out(tokens: list[Token], env: _Env) -> Iterator[tuple[str, str]]:
    for token in _leaves(tokens):
        if token.type == "text" and (link := _UNREAD_LINK.search(token.content)):
            typed = quoted(token.content[link.start() :])
            cause = f"{typed} is no image or link, and is shown as typed"
            yield cause, "write ![what it shows](<file name.png>), or [words](<address>)"
    for label, number in env.get("footnotes", {}).get("refs", {}).items():
        if number < 0:
            yield (
                f"the footnote [^{label[1:]}] is not shown, as nothing refers to it",
                "refer to it",
            )


def render(
    source: str,
    resolve: Callable[[str, bool], str],
    *,
    take_title: bool = False,
    top_heading: int = 2,
    id_prefix: str = "",
    revise: Callable[[str], str] = str,
) -> Rendered:
    """`resolve(address, is_image)` says where a link leads.

    `revise` gets the source once its comments are out, so that it cannot break one open.
    """
    parser = _parser()
    env: _Env = {"docId": id_prefix.rstrip("-")} if id_prefix else {}
    source, tokens, warnings = _parse(source, env, revise)
    title = ""
    if take_title and tokens and tokens[0].tag == "h1" and tokens[0].map:
        title = _text(tokens[:3])
        source = "\n".join(source.split("\n")[tokens[0].map[1] :])
        tokens = tokens[3:]
    _place_headings(tokens, top_heading, id_prefix)
    resolved = _resolve_links(tokens, resolve)
    document = Document(
        html=parser.renderer.render(tokens, parser.options, env),
        email_html=parser.renderer.render(tokens, parser.options, env | {"email": True}),
        markdown=_DESTINATION.sub(
            lambda link: link[1] + resolved.get(unquote(link[2].strip("<>")), link[2]), source
        ).strip(),
        text=_text(tokens),
        opening=next((_text([b]) for a, b in pairwise(tokens) if a.type == "paragraph_open"), ""),
    )
    formulas = (token for token in _leaves(tokens) if token.type == "formula")
    unrendered = [token.content for token in formulas if maths.mathml(**token.meta) is None]
    too_deep = any(token.level >= MAX_NESTING - 1 for token in tokens)
    return Rendered(title, document, unrendered, too_deep, warnings[:20])
