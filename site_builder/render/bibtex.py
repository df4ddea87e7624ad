"""A paper as a BibTeX entry."""

import re
import string
from urllib.parse import quote

from site_builder import ids, urls
from site_builder.model.paper import Paper, is_group
from site_builder.text import tex
from site_builder.text.terms import terms
from site_builder.track_record.outcomes import kind_of_decision

_SUFFIX = re.compile(r",? ([JS]r\.?|II|III)$")
_YEAR = r"(?:19|20)\d\d"
# In "Phys. Rev. B 12, 2041 (2019)" the year is the number in brackets.
_YEAR_IN_TEXT = (re.compile(rf"\(({_YEAR})\)"), re.compile(rf"^.*(?<!\d)({_YEAR})(?!\d)"))
_SAFE_IN_FIELD = string.punctuation.translate(str.maketrans("", "", "{}\\"))


def _bibtex_name(name: str, is_parsed: bool) -> str:
    """If `is_parsed`, the name is "Surname, Given" already. Braces keep a name in one piece."""
    is_whole = is_group(name) or re.search(r"\band\b", name, re.IGNORECASE)
    name = tex.for_bibtex(name)
    if is_whole or name.count(",") > (2 if is_parsed else 1):
        return f"{{{name}}}"
    if not is_parsed and (suffix := _SUFFIX.search(name)):
        given, _, surname = name[: suffix.start()].rpartition(" ")
        return f"{surname}, {suffix[1]}, {given}"
    return name.strip(", ")


def _verbatim(text: str) -> str:
    """A DOI or an address as it is, but for the signs that would end its field or are not ASCII."""
    return quote(text, safe=_SAFE_IN_FIELD)


def _year(paper: Paper) -> str:
    texts = (paper.journal, paper.venue)
    matches = (pattern.search(text) for text in texts for pattern in _YEAR_IN_TEXT)
    return next((match[1] for match in matches if match), "")


def _venue(paper: Paper) -> str:
    """The citation must not say that a paper appeared where it was only submitted."""
    is_submission = paper.decision or paper.id.startswith("openreview/")
    if paper.venue and is_submission and kind_of_decision(paper.decision) != "accepted":
        return f"Submitted to {paper.venue}"
    return paper.venue


def bibtex(paper: Paper) -> str:
    if not paper.title:
        return ""
    names = paper.bibtex_authors or paper.authors
    fields = {
        "title": f"{{{tex.for_bibtex(paper.title)}}}",
        "author": " and ".join(_bibtex_name(name, bool(paper.bibtex_authors)) for name in names),
    }
    if ids.is_arxiv(paper.id):
        year = int(paper.id.rpartition("/")[2][:2])
        fields |= {
            "year": str(year + (1900 if year > 90 else 2000)),
            "eprint": paper.id,
            "archivePrefix": "arXiv",
            "primaryClass": tex.for_bibtex(paper.categories[0]) if paper.categories else "",
            "url": urls.arxiv(paper.id),
        }
    else:
        fields |= {
            "year": _year(paper),
            "howpublished": tex.for_bibtex(_venue(paper)),
            "url": _verbatim(paper.url or (paper.doi and urls.doi(paper.doi))),
        }
    fields |= {"doi": _verbatim(paper.doi), "note": tex.for_bibtex(paper.journal)}
    surname = terms(paper.authors[0].rpartition(" ")[2]) if paper.authors else set()
    key = re.sub(r"[^\w.-]", "", f"{max(surname, default=b'').decode()}{paper.id}", flags=re.ASCII)
    body = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@misc{{{key},\n{body}}}"
