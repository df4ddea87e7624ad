"""Tells the two things that the AI Scientist's tables hold as `paper_id`.

One is OpenReview's id, of about eleven random characters. The other is the name of an idea that the
tool wrote a paper on, such as `rl_lr_adaptation`.
"""

import re
from collections.abc import Collection

_WORDS = re.compile(r"(?:\d+_)*(?:[a-z]{2,}\d*(?:[_-][a-z0-9]+)+|[a-z]{5,})|.{15,}")
_LONGEST_ID = 14  # of OpenReview's


def papers_by_name(papers: Collection[str]) -> dict[str, str]:
    """For each "openreview/NAME" among one table's papers that is no id, the paper's own id.

    A random id can look like words by chance, so the table's other rows decide a short one.
    """
    bare = {paper: paper.partition("/")[2] for paper in papers if paper.startswith("openreview/")}
    has_names = 2 * sum(bool(_WORDS.fullmatch(name)) for name in bare.values()) > len(bare)
    return {
        paper: f"ai-scientist/{name}"
        for paper, name in bare.items()
        if (_could_be_name(name) if has_names else len(name) > _LONGEST_ID)
    }


def _could_be_name(name: str) -> bool:
    """False for the random mix of capitals and small letters that nearly every real id has."""
    return bool(_WORDS.fullmatch(name)) or len(re.findall(r"[a-z0-9][A-Z]", name)) < 2
