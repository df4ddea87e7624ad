"""Review prose as Markdown that reads in a GitHub issue as it does on the page.

It is read as source too, so only what GitHub would act on is escaped.
"""

import re

from site_builder.text import maths, spans

# One set of single characters, which `re` finds quickly; then what makes each of them active.
_ACTIVE = re.compile(
    r"[\\`*_~$<&\[\]@#](?:(?<=[`*~$])|(?<=\\)(?![^\W_])|(?<=_)(?:(?<![^\W_].)|(?![^\W_]))"
    r"|(?<=<)(?!\s)|(?<=&)(?=#?\w+;)|(?<=\[)(?=\^)|(?<=\])(?=[(:])"
    r"|(?<=@)(?<!\w.)(?=\w)|(?<=#)(?<!\w.)(?=\d|$))"
)
_BLOCK_START = re.compile(r"^[ \t]*+(\d{1,9}(?=[.)](?!\S))|(?=[-+=>#|:]))", re.M)
# Markdown is read before maths is, and would change these.
_FRAGILE_TEX = re.compile(r"\\[^A-Za-z]|[*<&~\[@#]|(?<![^\W_])_|_(?![^\W_]).*_")
_BOLD, _ITALIC = "\1", "\2"  # cleaned text has no control characters


def _escaped(sign: re.Match[str]) -> str:
    if sign[0] == "@" or (sign[0] == "#" and sign.string[sign.end() : sign.end() + 1].isdigit()):
        return f"{sign[0]}&#8288;"  # or GitHub would notify a stranger, or link to an issue
    return {"<": "&lt;", "&": "&amp;"}.get(sign[0]) or f"\\{sign[0]}"


def literal(text: str) -> str:
    """Text for the middle of a line, in which nothing is markup."""
    return _ACTIVE.sub(_escaped, text.replace("\n", " "))


def markdown(text: str, indent: str = "") -> str:
    """It starts in the middle of a line. Further lines are indented, to stay in a list item."""
    if "\n" not in text:
        return _paragraph(text.strip())
    first, _, rest = "\n\n".join(map(_paragraph, spans.paragraphs(text))).partition("\n")
    lines = _BLOCK_START.sub(r"\1\\", rest).split("\n") if rest else []
    return "\n".join([first, *(line and indent + line for line in lines)])


def _paragraph(text: str) -> str:
    if "\n" in text:
        text = "\n".join(line.strip() for line in text.split("\n"))
    if not spans.may_be_in(text):
        return _ACTIVE.sub(_escaped, text)
    frame, found = spans.split(text)
    frame = spans.emphasised(frame, rf"{_BOLD}\1{_BOLD}", rf"{_ITALIC}\1{_ITALIC}")
    frame = _ACTIVE.sub(_escaped, frame).replace(_BOLD, "**").replace(_ITALIC, "*")
    return spans.weave(frame, [_span(text, *span) for span in found])


def _span(text: str, start: int, end: int, kind: spans.Kind, content: str) -> str:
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
