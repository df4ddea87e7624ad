"""Review prose: plain text with some TeX in it, and not Markdown.

The only characters that vanish are the delimiters of something that was rendered.
"""

from collections.abc import Iterator, Mapping
from html import escape as escape_attribute

from site_builder.text import linear_maths, maths, plain_maths, spans
from site_builder.text.spans import MATHS, Kind, paragraphs


def escape(text: str) -> str:
    if "&" in text or "<" in text or ">" in text:
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text


def _lines(text: str) -> str:
    return escape(text).replace("\n", "<br>\n") if "\n" in text else escape(text)


def _span_html(typed: str, kind: Kind, content: str, anchors: Mapping[str, str] | None) -> str:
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
    scripts = scripts and _has_script_marks(text)
    if not spans.may_be_in(text):
        return plain_maths.set_scripts(_lines(text)) if scripts else _lines(text)
    frame, found = spans.split(text)
    rendered = []
    for start, end, kind, content in found:
        if kind not in MATHS:
            rendered.append(_span_html(text[start:end], kind, content, anchors))
        elif formula := maths.html(content, kind == "display"):
            rendered.append(formula)
        else:
            unrendered.append(text[start:end])
            rendered.append(_lines(text[start:end]))
    frame = spans.emphasised(_lines(frame), r"<strong>\1</strong>", r"<em>\1</em>")
    return spans.weave(plain_maths.set_scripts(frame) if scripts else frame, rendered)


def _paragraph_plain(text: str) -> str:
    frame, found = spans.split(text)
    shown = []
    for start, end, kind, content in found:
        formula = None
        if kind in MATHS:
            formula = linear_maths.plain(content, text[start - 1 : start], text[end : end + 1])
        shown.append(content if kind == "code" else formula or text[start:end])
    return spans.weave(spans.emphasised(frame, r"\1", r"\1"), shown)


def _blocks(text: str, anchors: Mapping[str, str], unrendered: list[str], scripts: bool) -> str:
    scripts = scripts and "```" not in text  # a block of code may hold any name
    parts = [_paragraph_html(part, anchors, unrendered, scripts) for part in paragraphs(text)]
    return "<p>" + "</p>\n<p>".join(parts) + "</p>"


def blocks(text: str, anchors: Mapping[str, str], scripts: bool = True) -> str:
    """HTML paragraphs. `anchors` gives the element that each citation number links to."""
    if "\n" in text or spans.may_be_in(text):
        return _blocks(text, anchors, [], scripts)
    if scripts and _has_script_marks(text):
        return f"<p>{plain_maths.set_scripts(escape(text))}</p>"
    return f"<p>{escape(text)}</p>" if text else ""


def typeset(texts: list[str]) -> tuple[dict[str, str], dict[str, list[str]]]:
    """For texts that may hold maths: their `blocks`, and their formulas that show as typed.

    The blocks of a text that may cite a work are left out, since they depend on its anchors.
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
    if "\n" in text or spans.may_be_in(text) or _has_script_marks(text):
        parts = [_paragraph_html(part, None, [], scripts) for part in paragraphs(text)]
        return "<br>\n".join(parts)
    return escape(text)


def plain(text: str) -> str:
    """A readable form on one line, for titles, descriptions and tables."""
    if spans.may_be_in(text):
        text = " ".join(map(_paragraph_plain, paragraphs(text)))
    return " ".join(text.split()) if "\n" in text or "\t" in text else text.strip()


def formulas(text: str) -> Iterator[tuple[str, bool]]:
    """Each formula as typed, and whether it renders."""
    for part in paragraphs(text) if "$" in text or "\\" in text else ():
        for start, end, kind, tex in spans.find(part):
            if kind in MATHS:
                yield part[start:end], maths.mathml(tex, kind == "display") is not None
