"""Renders review prose, which is plain text with some TeX in it, as HTML or as one plain line.

It is not read as Markdown, which would italicise `2*eta*L`. The only characters that vanish are the
delimiters of something that was rendered. Throughout, `anchors` maps a citation's number to the id
of the element that it links to, and `scripts` says whether to set `x_i` and `x^2`.
"""

from collections.abc import Iterator, Mapping
from html import escape as escape_attribute

from site_builder.text import linear_maths, maths, plain_maths, spans
from site_builder.text.spans import MATHS, SpanKind, paragraphs


def escape(text: str) -> str:
    if "&" in text or "<" in text or ">" in text:
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text


def _escape_with_breaks(text: str) -> str:
    return escape(text).replace("\n", "<br>\n") if "\n" in text else escape(text)


def _span_html(typed: str, kind: SpanKind, content: str, anchors: Mapping[str, str] | None) -> str:
    """A span that is not maths. Where `anchors` is None, nothing becomes a link."""
    if kind == "code":
        return f"<code>{escape(content)}</code>"
    if kind == "mark":
        return f'<span class="removed">{typed}</span>'
    if anchors is None or (kind == "citation" and content not in anchors):
        return escape(typed)
    target = f"#{anchors[content]}" if kind == "citation" else escape_attribute(content)
    return f'<a href="{target}">{escape(typed)}</a>'


def _has_script_marks(text: str) -> bool:
    return "_" in text or "^" in text


def _paragraph_html(
    text: str, anchors: Mapping[str, str] | None, unrendered: list[str], scripts: bool
) -> str:
    """The inside of one paragraph. Formulas that show as typed are added to `unrendered`."""
    scripts = scripts and _has_script_marks(text)
    if not spans.may_have_markup(text):
        html = _escape_with_breaks(text)
        return plain_maths.set_scripts(html) if scripts else html
    frame, paragraph_spans = spans.split(text)
    rendered = []
    for start, end, kind, content in paragraph_spans:
        if kind not in MATHS:
            rendered.append(_span_html(text[start:end], kind, content, anchors))
        elif formula := maths.html(content, kind == "display", text[start:end]):
            rendered.append(formula)
        else:
            unrendered.append(text[start:end])
            rendered.append(_escape_with_breaks(text[start:end]))
    frame = spans.emphasised(_escape_with_breaks(frame), r"<strong>\1</strong>", r"<em>\1</em>")
    return spans.fill(plain_maths.set_scripts(frame) if scripts else frame, rendered)


def _paragraph_plain(text: str) -> str:
    frame, paragraph_spans = spans.split(text)
    shown = []
    for start, end, kind, content in paragraph_spans:
        formula = None
        if kind in MATHS:
            formula = linear_maths.plain(content, text[start - 1 : start], text[end : end + 1])
        shown.append(content if kind == "code" else formula or text[start:end])
    return spans.fill(spans.emphasised(frame, r"\1", r"\1"), shown)


def _blocks(text: str, anchors: Mapping[str, str], unrendered: list[str], scripts: bool) -> str:
    scripts = scripts and "```" not in text  # a block of code may hold any name
    rendered = [
        _paragraph_html(paragraph, anchors, unrendered, scripts) for paragraph in paragraphs(text)
    ]
    return "<p>" + "</p>\n<p>".join(rendered) + "</p>"


def blocks(text: str, anchors: Mapping[str, str], scripts: bool = True) -> str:
    """The text as HTML paragraphs."""
    if "\n" in text or spans.may_have_markup(text):
        return _blocks(text, anchors, [], scripts)
    if scripts and _has_script_marks(text):
        return f"<p>{plain_maths.set_scripts(escape(text))}</p>"
    return f"<p>{escape(text)}</p>" if text else ""


def typeset(texts: list[str]) -> tuple[dict[str, str], dict[str, list[str]]]:
    """Renders the texts that may hold maths. Returns, by text, the HTML and the failed formulas.

    The HTML is that of `blocks`. A text that may cite a work gets none, as its HTML depends on
    anchors that are not known yet.
    """
    html, failures = {}, {}
    for text in dict.fromkeys([text for text in texts if "$" in text or "\\" in text]):
        unrendered: list[str] = []
        rendered = _blocks(text, {}, unrendered, scripts=True)
        if unrendered:
            failures[text] = unrendered
        if "[" not in text or not spans.CITATION.search(text):
            html[text] = rendered
    return html, failures


def inline(text: str, scripts: bool = True) -> str:
    """HTML without paragraphs or links, fit for a heading or for the inside of a link."""
    if "\n" in text or spans.may_have_markup(text) or _has_script_marks(text):
        rendered = [_paragraph_html(paragraph, None, [], scripts) for paragraph in paragraphs(text)]
        return "<br>\n".join(rendered)
    return escape(text)


def literal(text: str, *, links: bool, scripts: bool) -> str:
    """HTML for text whose markup has been read already. Only addresses and marks are found."""
    frame, found = spans.split(text) if spans.may_have_markup(text) else (text, [])
    rendered = [
        _span_html(text[start:end], kind, content, {} if links else None)
        if kind in ("url", "arxiv", "mark")
        else escape(text[start:end])
        for start, end, kind, content in found
    ]
    html = escape(frame)
    is_set = scripts and _has_script_marks(html)
    return spans.fill(plain_maths.set_scripts(html) if is_set else html, rendered)


def plain(text: str) -> str:
    """A readable form on one line, for titles, descriptions and tables."""
    if spans.may_have_markup(text):
        text = " ".join(map(_paragraph_plain, paragraphs(text)))
    return " ".join(text.split()) if "\n" in text or "\t" in text else text.strip()


def formulas(text: str) -> Iterator[tuple[str, bool]]:
    """Each formula as typed, and whether it renders."""
    if "$" not in text and "\\" not in text:
        return
    for paragraph in paragraphs(text):
        for start, end, kind, tex in spans.find(paragraph):
            if kind in MATHS:
                yield paragraph[start:end], maths.mathml(tex, kind == "display") is not None
