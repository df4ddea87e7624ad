"""A review's comments as a task list for the authors."""

import re
from functools import lru_cache

from site_builder import ids
from site_builder.model import vocabulary
from site_builder.model.review import Review
from site_builder.text import escapes

_SECTION_NUMBER = re.compile(r"(?:§|Sec(?:tions?|s?\.)) ?(\d{1,3}(?:\.\d{1,3})*)")


@lru_cache(maxsize=256)
def _section_order(section: str) -> list[int]:
    number = _SECTION_NUMBER.search(section)
    return [*map(int, number[1].split("."))] if number else [1000]


def checklist(review: Review, url: str) -> str:
    """The comments as a Markdown task list, by section."""
    report = review.referee_report
    tasks = [
        (item.section or "General", f"- [ ] **{rank} {number}.** ", item.comment)
        for rank, comments in (("Major", report.major_comments), ("Minor", report.minor_comments))
        for number, item in enumerate(comments, 1)
        if item.comment and item.comment not in vocabulary.MARKS
    ]
    if not tasks:
        return ""
    sections, starts, comments = zip(*tasks, strict=True)
    texts = escapes.markdown_each([ids.cite(review.arxiv_id), *sections, *comments])
    by_section: dict[str, list[str]] = {}
    for section, start, comment in zip(texts[1:], starts, texts[-len(tasks) :], strict=False):
        by_section.setdefault(section, []).append(start + comment)
    lines = [f"# Machine review of {texts[0]}" + (url and f"\n\n<{url}>")]
    for section in sorted(by_section, key=_section_order):
        lines += (f"\n## {section}\n", *by_section[section])
    return "\n".join(lines)
