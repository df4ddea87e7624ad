"""Turns review prose into Markdown that reads in a GitHub issue as it does on the page.

People also read this Markdown as source, so only what GitHub would act on is escaped.
"""

import re

from site_builder.text import maths, spans

# A sign that GitHub would act on. The pattern starts with one set of characters, which `re` finds
# quickly, and then looks back at the sign to test its surroundings.
_ACTIVE = re.compile(
    r"[\\`*_~$<&\[\]@#-]"
    r"(?:(?<=[`*~$])"  # these always
    r"|(?<=\\)(?![^\W_])"  # a backslash, unless a letter or digit follows
    r"|(?<=_)(?:(?<![^\W_].)|(?![^\W_]))"  # an underscore at the edge of a word
    r"|(?<=<)(?!\s)|(?<=&)(?=#?\w+;)"  # a tag, an entity
    r"|(?<=\[)(?=\^)|(?<=\])(?=[(:])"  # a footnote, a link
    r"|(?<=@)(?:(?<!\w.)(?=\w)|(?=[0-9a-f]{7,40}\b))"  # @name, owner/repo@1a2b3c4
    r"|(?<=#)(?:(?=\d)|(?<!\w.)$)|(?<=\b[Gg][Hh]-)(?=\d))"  # #12, owner/repo#12, GH-12
)
# A line that would start a list, a quotation, a heading or a table.
_BLOCK_START = re.compile(r"^[ \t]*+(\d{1,9}(?=[.)](?!\S))|(?=[-+=>#|:]))", re.M)
# TeX that GitHub's Markdown would change before its maths sees it, unless written as $`...`$.
_FRAGILE_TEX = re.compile(r"\\[^A-Za-z]|[*<&~\[@#]|(?<![^\W_])_|_(?![^\W_]).*_")
_BOLD, _ITALIC = "\1", "\2"  # stand in for asterisks while the other signs are escaped


def _escaped(sign: re.Match[str]) -> str:
    if sign[0] in "@-" or (sign[0] == "#" and sign.string[sign.end() : sign.end() + 1].isdigit()):
        return f"{sign[0]}&#8288;"  # or GitHub would notify a stranger, or link to an issue
    return {"<": "&lt;", "&": "&amp;"}.get(sign[0]) or f"\\{sign[0]}"


def literal(text: str) -> str:
    """Text for the middle of a line, in which nothing is markup."""
    return _ACTIVE.sub(_escaped, text.replace("\n", " "))


def markdown(text: str, indent: str = "") -> str:
    """Markdown for the middle of a line. Further lines get `indent`, to stay in a list item."""
    if "\n" not in text:
        return _paragraph(text.strip())
    first, _, rest = "\n\n".join(map(_paragraph, spans.paragraphs(text))).partition("\n")
    lines = _BLOCK_START.sub(r"\1\\", rest).split("\n") if rest else []
    return "\n".join([first, *(indent + line if line else "" for line in lines)])


def _paragraph(text: str) -> str:
    if "\n" in text:
        text = "\n".join(line.strip() for line in text.split("\n"))
    if not spans.may_have_markup(text):
        return _ACTIVE.sub(_escaped, text)
    frame, paragraph_spans = spans.split(text)
    frame = spans.emphasised(frame, rf"{_BOLD}\1{_BOLD}", rf"{_ITALIC}\1{_ITALIC}")
    frame = _ACTIVE.sub(_escaped, frame).replace(_BOLD, "**").replace(_ITALIC, "*")
    return spans.fill(frame, [_span_markdown(text, *span) for span in paragraph_spans])


def _span_markdown(text: str, start: int, end: int, kind: spans.SpanKind, content: str) -> str:
    typed = text[start:end]
    if kind == "code":
        return typed
    if kind == "url":
        return f"<{typed}>"
    if (
        kind not in spans.MATHS
        or "`" in content
        or maths.mathml(content, kind == "display") is None
    ):
        return _ACTIVE.sub(_escaped, typed)
    tex = content.replace("\n", " ").strip()
    stands_free = (
        text[start - 1 : start] in ("", " ", "\n", "(") and not text[end : end + 1].isalnum()
    )
    return f"${tex}$" if stands_free and not _FRAGILE_TEX.search(tex) else f"$`{tex}`$"
