"""Renders the editor's Markdown: tables, footnotes, maths and highlighted code, but no raw HTML."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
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
from site_builder.text.inert_markdown import inert

MAX_NESTING = 20  # markdown-it silently drops what is nested deeper
# The address of a link, in `[words](address)` or `[label]: address`, and what leads up to it.
_DESTINATION = re.compile(r"(\]\(\s*|\]:[ \t]*)(<[^<>\n]*>|(?:[^\s()<>]|\([^\s()]*\))+)")
# Text that was probably meant as an image or a link: `![alt] (a.png)`, `<img`, `](a b.pdf)`.
_BROKEN_LINK = re.compile(
    r"!\[[^\]]{0,200}\] ?[(\[\]]|<img\b|\]\([^()]{0,200}\.[a-z]{2,5}\b[^()]{0,80}\)"
)
_Env = dict[str, Any]
_FormulaAt = Callable[[str, int, FormulaFinder], tuple[str, bool, int] | None]


class RenderedMarkdown(NamedTuple):
    title: str  # the opening heading, if one was asked for and there is one
    document: Document
    unrendered: list[str]  # the formulas that show as typed
    too_deep: bool  # text may be lost to `MAX_NESTING`
    warnings: markdown_source.Warnings


def _formula_at(text: str, start: int, finder: FormulaFinder) -> tuple[str, bool, int] | None:
    return finder.formula_at(start)


def _parse_formula(formula_at: _FormulaAt, state: StateInline, silent: bool) -> bool:
    """An inline rule of markdown-it: takes the formula that opens here, if one does."""
    if state.src[state.pos] not in "$\\":
        return False
    finders = state.env.setdefault("finders", {})
    if state.src not in finders:
        finders[state.src] = FormulaFinder(state.src)
    formula = formula_at(state.src, state.pos, finders[state.src])
    if formula is None:
        return False
    tex, display, end = formula
    if end > state.posMax:
        return False
    if not silent:
        token = state.push("formula", "", 0)
        token.content = state.src[state.pos : end]
        token.meta = {"tex": tex, "display": display}
    state.pos = end
    return True


def _parse_display_formula(state: StateBlock, first: int, last: int, silent: bool) -> bool:
    """A block rule: keeps a display formula whole, even if a line of it starts with "-" or "="."""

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


def _render_formula(_: RendererHTML, tokens: list[Token], i: int, __: Any, env: _Env) -> str:
    token = tokens[i]
    if env.get("email"):  # mail programs show no MathML
        return prose.escape(linear_maths.plain(token.meta["tex"]) or token.content)
    return maths.html(**token.meta, typed=token.content) or prose.escape(token.content)


def _render_code(_: RendererHTML, tokens: list[Token], i: int, __: Any, env: _Env) -> str:
    token = tokens[i]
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


def _render_image(self: RendererHTML, tokens: list[Token], i: int, options: Any, env: _Env) -> str:
    token = tokens[i]
    source = str(token.attrs["src"])
    if source.startswith(urls.ROOT):
        if env.get("email"):
            token.attrs["style"] = "max-width:100%"
        return self.image(tokens, i, options, env)
    # Pages load nothing from another host, so such an image becomes a link.
    return f'<a href="{escape(source)}">{prose.escape(token.content or source)}</a>'


def with_shared_rules(kind: type[MarkdownIt], formula_at: _FormulaAt) -> MarkdownIt:
    """A parser with what all Markdown on the site has: tables, formulas, code and no raw HTML."""
    parser = kind("commonmark", {"html": False, "maxNesting": MAX_NESTING})
    parser.enable(["table", "strikethrough"])
    parser.inline.ruler.before("escape", "formula", partial(_parse_formula, formula_at))
    parser.block.ruler.before("lheading", "display_lines", _parse_display_formula)
    parser.add_render_rule("formula", _render_formula)
    parser.add_render_rule("fence", _render_code)
    parser.add_render_rule("code_block", _render_code)
    parser.add_render_rule("table_open", lambda *_: '<div class="table" tabindex="0"><table>\n')
    parser.add_render_rule("table_close", lambda *_: "</table></div>\n")
    return parser


@cache
def _parser() -> MarkdownIt:
    parser = with_shared_rules(MarkdownIt, _formula_at).use(footnote_plugin)
    parser.add_render_rule("image", _render_image)
    return parser


def is_too_deep(tokens: list[Token]) -> bool:
    """Whether text may be lost to `MAX_NESTING`."""
    return any(token.level >= MAX_NESTING - 1 for token in tokens)


def _leaves(tokens: Sequence[Token]) -> Iterator[Token]:
    for token in tokens:
        yield from (token.children or ()) if token.type == "inline" else (token,)


def _plain_text(tokens: Sequence[Token]) -> str:
    pieces = (
        token.content or (" " if token.block or "break" in token.type else "")
        for token in _leaves(tokens)
    )
    return " ".join("".join(pieces).split())


def rank_headings(tokens: list[Token], top_level: int) -> None:
    """Gives each heading a level that fits below the page's own headings."""
    open_headings: list[str] = []  # the tags, as typed, of this heading and those above it
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            open_headings = [*(tag for tag in open_headings if tag < token.tag), token.tag]
            # A heading is three tokens: the opening tag, the words and the closing tag.
            token.tag = tokens[index + 2].tag = f"h{min(top_level + len(open_headings) - 1, 6)}"


def _name_headings(tokens: list[Token], prefix: str) -> None:
    taken_ids = {"main", "q"}  # the layout's own ids
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            words = re.findall(r"\w+", _plain_text([tokens[index + 1]]).lower())
            name = prefix + ("-".join(words) or "section")
            name = f"{name}-{len(taken_ids)}" if name in taken_ids else name
            taken_ids.add(name)
            token.attrs["id"] = name


def _resolve_links(tokens: list[Token], resolve: Callable[[str, bool], str]) -> dict[str, str]:
    """Rewrites each link and image. Returns the addresses that changed, from typed to new."""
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
    """The repaired source, its tokens, and warnings.

    A <!-- comment --> stays only inside code. If the parser finds less of that code than the
    repair did, a private remark could show, so a second round removes every comment.
    """
    for spare_code in (True, False):
        source, spared, warnings = markdown_source.without_comments(typed, spare_code=spare_code)
        source, table_warnings = markdown_source.with_cells_whole(revise(source))
        source = markdown_source.with_file_names_whole(source)
        round_env = dict(env)
        tokens = _parser().parse(source, round_env)
        code = (t.content for t in _leaves(tokens) if t.type == "fence" or "code" in t.type)
        if spared <= sum(map(markdown_source.count_comment_openers, code)):
            break
    env |= round_env
    if not spare_code:
        cause = "it is not clear where code ends, so comments are left out of code too"
        warnings.append((cause, "look for a stray ` or an unclosed fence"))
    return source, tokens, [*warnings, *table_warnings, *_warnings_of_lost_markup(tokens, env)]


def _warnings_of_lost_markup(tokens: list[Token], env: _Env) -> Iterator[tuple[str, str]]:
    for token in _leaves(tokens):
        if token.type == "text" and (link := _BROKEN_LINK.search(token.content)):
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
) -> RenderedMarkdown:
    """The source as HTML, HTML for e-mail, plain text, and Markdown with its links resolved.

    `resolve(address, is_image)` says where a link leads. `revise` may change the source. It runs
    after comments are removed, so that it cannot break a comment open.
    """
    parser = _parser()
    env: _Env = {"docId": id_prefix.rstrip("-")} if id_prefix else {}
    source, tokens, warnings = _parse(source, env, revise)
    title = ""
    if take_title and tokens and tokens[0].tag == "h1" and tokens[0].map:
        title = _plain_text(tokens[:3])
        source = "\n".join(source.split("\n")[tokens[0].map[1] :])
        tokens = tokens[3:]
    rank_headings(tokens, top_heading)
    _name_headings(tokens, id_prefix)
    resolved = _resolve_links(tokens, resolve)

    def resolved_link(link: re.Match[str]) -> str:
        return link[1] + resolved.get(unquote(link[2].strip("<>")), link[2])

    paragraphs = (inline for before, inline in pairwise(tokens) if before.type == "paragraph_open")
    document = Document(
        html=parser.renderer.render(tokens, parser.options, env),
        email_html=parser.renderer.render(tokens, parser.options, env | {"email": True}),
        markdown=inert(_DESTINATION.sub(resolved_link, source).strip()),
        text=_plain_text(tokens),
        opening=next((_plain_text([paragraph]) for paragraph in paragraphs), ""),
    )
    formulas = (token for token in _leaves(tokens) if token.type == "formula")
    unrendered = [token.content for token in formulas if maths.mathml(**token.meta) is None]
    return RenderedMarkdown(title, document, unrendered, is_too_deep(tokens), warnings[:20])
