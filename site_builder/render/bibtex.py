"""What a paper page offers to take away: a checklist, BibTeX, structured data, a reply link."""

import re
from functools import lru_cache
from urllib.parse import quote

from site_builder import ids, urls, vocabulary
from site_builder.model import Card, Paper
from site_builder.review import Review
from site_builder.text import escapes, prose
from site_builder.text.terms import terms

_SECTION_NUMBER = re.compile(r"(?:§|Sec(?:tions?|s?\.)) ?(\d{1,3}(?:\.\d{1,3})*)")
_SUFFIX = re.compile(r",? ([JS]r\.?|II|III)$")


def summary(card: Card) -> str:
    """The words that go wherever a headline goes."""
    text = f"Machine review. Verdict: {vocabulary.label(card.verdict)}."
    return f"{text} {prose.plain(card.objection)}" if card.objection else text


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


def _bibtex_name(name: str, is_parsed: bool) -> str:
    name = escapes.bibtex(name)
    if re.search(r"\band\b", name, re.IGNORECASE) or name.count(",") > (2 if is_parsed else 1):
        return f"{{{name}}}"
    if not is_parsed and (suffix := _SUFFIX.search(name)):
        given, _, surname = name[: suffix.start()].rpartition(" ")
        return f"{surname}, {suffix[1]}, {given}"
    return name.strip(", ")


def bibtex(paper: Paper) -> str:
    if not paper.title:
        return ""
    names = paper.bibtex_authors or paper.authors
    fields = {
        "title": f"{{{escapes.bibtex(paper.title)}}}",
        "author": " and ".join(_bibtex_name(name, bool(paper.bibtex_authors)) for name in names),
    }
    if ids.is_arxiv(paper.id):
        year = int(paper.id.rpartition("/")[2][:2])
        fields |= {
            "year": str(year + (1900 if year > 90 else 2000)),
            "eprint": paper.id,
            "archivePrefix": "arXiv",
            "primaryClass": escapes.bibtex(paper.categories[0]) if paper.categories else "",
            "url": urls.arxiv(paper.id),
        }
    fields |= {"doi": quote(paper.doi, safe="/:;()"), "note": escapes.bibtex(paper.journal)}
    surname = terms(paper.authors[0].rpartition(" ")[2]) if paper.authors else set()
    key = re.sub(r"[^\w.-]", "", f"{max(surname, default=b'').decode()}{paper.id}", flags=re.ASCII)
    body = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@misc{{{key},\n{body}}}"


def structured_data(card: Card, paper: Paper, body: str, site_title: str, url: str) -> str:
    """A schema.org Review. It has no rating, which search engines would show as stars."""
    article: dict[str, object] = {"@type": "ScholarlyArticle", "identifier": ids.cite(paper.id)}
    article["name"] = prose.plain(paper.title) or article["identifier"]
    if ids.is_arxiv(paper.id):
        article["url"] = urls.arxiv(paper.id, card.paper_version)
    review = {
        "@context": "https://schema.org",
        "@type": "Review",
        "name": f"Machine review of {article['name']}",
        "reviewBody": body,
        "itemReviewed": article,
        "author": {"@type": "Organization", "name": f"{site_title} (machine review)"},
        "digitalSourceType": "https://schema.org/TrainedAlgorithmicMediaDigitalSource",
        "datePublished": card.created[:10],
        "url": url,
    }
    return escapes.script_json({key: value for key, value in review.items() if value})


def reply_link(card: Card, contact: str, url: str) -> str:
    if not contact:
        return ""
    subject = quote(f"Review {card.id[:8]} of {ids.cite(card.paper)}", safe="")
    body = quote(url, safe="")
    if "://" not in contact:
        return f"mailto:{contact}?subject={subject}&body={body}"
    form, mark, fragment = contact.partition("#")
    return f"{form}{'&' if '?' in form else '?'}title={subject}&body={body}{mark}{fragment}"
