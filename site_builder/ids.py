"""Ids of papers, reviews and ISO weeks, in the spellings that people use."""

import re
from collections.abc import Collection
from datetime import date
from functools import cache, lru_cache
from zlib import crc32

_ARCHIVES = (
    "acc-phys|adap-org|alg-geom|ao-sci|astro-ph|atom-ph|bayes-an|chao-dyn|chem-ph|cmp-lg|"
    "comp-gas|cond-mat|cs|dg-ga|funct-an|gr-qc|hep-ex|hep-lat|hep-ph|hep-th|math|math-ph|"
    "mtrl-th|nlin|nucl-ex|nucl-th|patt-sol|physics|plasm-ph|q-alg|q-bio|quant-ph|solv-int|supr-con"
)
# An arXiv id, new or old, bare or inside an address or a DOI.
_ARXIV = re.compile(
    r"(?:arxiv: ?|(?:https?://)?(?:www\.|export\.)?arxiv\.org/(?:abs|pdf|html)/"
    r"|(?:(?:https?://)?(?:dx\.)?doi\.org/|doi:)?10\.48550/arxiv\.)?"
    rf"(?:(?P<new>\d{{4}}\.\d{{4,5}})|(?P<archive>{_ARCHIVES})(?:\.[a-z-]+)?/(?P<old>\d{{7}}))"
    r"(?:v(?P<version>[1-9]\d{0,3}))?(?:\.pdf)?/?(?:[?#]\S*)?",
    re.IGNORECASE | re.ASCII,
)
_PART = r"(?!\.+(?:/|$))[A-Za-z0-9._-]{1,200}"
_OTHER = re.compile(f"{_PART}/{_PART}")  # "source/name"
# What gets pasted along with an id: a prefix or address, a category in brackets, a final stop.
_AROUND_PAPER = re.compile(
    r"^(?:(?:arxiv(?:\.org)?|abs|(?:https?://\S+)?/?papers)[/: ]+(?=\S*[./]))+"
    r"| ?\[[\w.-]+\]$|[.,;/]$",
    re.IGNORECASE,
)
_WEEK = re.compile(r"(\d{4})-?w(\d{1,2})", re.IGNORECASE | re.ASCII)

PAPER_ID_FORMS = 'write an arXiv id such as "2501.16992", or "source/name"'


def parse_paper(text: str) -> tuple[str, int | None] | None:
    """The paper's id and the version named with it, or None if this is no id."""
    text = text.strip()
    if match := _ARXIV.fullmatch(text):
        paper = match["new"] or f"{match['archive'].lower()}/{match['old']}"
        return paper, int(match["version"]) if match["version"] else None
    return (text, None) if _OTHER.fullmatch(text) else None


def is_arxiv(paper: str) -> bool:
    """Whether an id, as `parse_paper` gives it, is one of arXiv's."""
    return "/" not in paper or _ARXIV.fullmatch(paper) is not None


def cite(paper: str) -> str:
    """The id as readers cite it. The prefix also keeps a spreadsheet from making it a number."""
    return f"arXiv:{paper}" if is_arxiv(paper) else paper


@lru_cache(maxsize=2**17)
def loose_paper(text: str) -> str:
    """One key for the spellings of an id that a hurried editor may type."""
    text = _AROUND_PAPER.sub("", text.strip())
    return (parse_paper(text) or (text, None))[0].lower()


def parse_typed_paper(text: str) -> str:
    """The id that an editor means by `text`, however loosely it is typed. Empty if it is none."""
    parsed = parse_paper(text) or parse_paper(loose_paper(text))
    return parsed[0] if parsed else ""


def named_reviews(name: str, reviews: Collection[str]) -> list[str]:
    """The review ids that `name` means: the id that equals it, or else each that starts with it."""
    if name in reviews:
        return [name]
    started = [review for review in reviews if review.lower().startswith(name.lower())]
    return [review for review in started if len(review) == len(name)] or started


def is_uuid(review: str) -> bool:
    return len(review) == 36 and review.count("-") == 4


def review_key(review: str) -> int:
    """A short stand-in for a review's id. Readers' browsers store it, so it must never change."""
    return crc32(review.encode())


def week_of(day: date) -> str:
    year, week, _ = day.isocalendar()
    return f"{year:04}-W{week:02}"


@cache
def week_of_day(day: str) -> str:
    """The week of a day such as "2026-08-15". Empty if the day is."""
    return day and week_of(date.fromisoformat(day))


def parse_week(text: str) -> str | None:
    match = _WEEK.fullmatch(text.strip())
    try:
        return week_of(date.fromisocalendar(int(match[1]), int(match[2]), 7)) if match else None
    except ValueError:
        return None


def week_name(week: str) -> str:
    return f"Week {int(week[6:])}, {week[:4]}"


def day_of_week(week: str, day: int) -> date:
    return date.fromisocalendar(int(week[:4]), int(week[6:]), day)
