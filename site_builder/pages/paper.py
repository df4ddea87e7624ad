"""A review's own page, and the tombstone of a withdrawn one."""

from collections.abc import Iterator
from typing import Any

from markupsafe import Markup
from msgspec.structs import asdict

from site_builder import ids, urls
from site_builder.catalog.catalog import Catalog
from site_builder.catalog.entry import Entry, Link
from site_builder.model.card import Keywords
from site_builder.model.editorial import Note
from site_builder.model.paper import Paper
from site_builder.model.review import Comment, Review
from site_builder.render import citations
from site_builder.render.bibtex import bibtex
from site_builder.render.checklist import checklist
from site_builder.render.filters import ProseContext, summary_of
from site_builder.render.job import Job, PageJob
from site_builder.render.renderer import Renderer
from site_builder.render.reply_link import reply_link
from site_builder.render.structured_data import structured_data

ADDRESSES = {"papers": "papers/"}


class PaperPage(PageJob):
    template = "paper.html"
    in_sitemap = False  # the sitemap lists the current reviews itself, with their dates
    weight = 3
    entry: Entry
    paper: Paper
    notes: list[Note]
    keywords: Keywords
    topics: list[str]  # the slugs of those keywords that have a page
    versions: tuple[Entry, ...]  # all reviews of the paper, if there are several

    def variables(self, renderer: Renderer) -> dict[str, Any]:
        return asdict(self) | _variables(self, renderer)


class Tombstone(PageJob):
    template = "withdrawn.html"
    in_sitemap = False
    note: Note


def plan(catalog: Catalog) -> Iterator[Job]:
    for paper_id, entries in catalog.versions.items():
        paper = catalog.papers[paper_id]
        versions = tuple(entries[::-1]) if len(entries) > 1 else ()
        for entry in entries:
            keywords = catalog.record_of(entry).keywords
            topics = [slug for slug in keywords.slugs if slug in catalog.topics]
            notes = catalog.notes_of(entry)
            yield PaperPage(entry.address, entry, paper, notes, keywords, topics, versions)
    for paper_id, note in catalog.selection.withdrawals.items():
        yield Tombstone(urls.paper(paper_id), note)


def _numbered(rank: str, comments: tuple[Comment, ...]) -> list[tuple[str, int, str, str]]:
    """Anchor, number, section and text. An empty comment is left out, and its number too."""
    return [
        (f"{rank}-{number}", number, item.section, item.comment)
        for number, item in enumerate(comments, 1)
        if item.comment or item.section
    ]


def _linked_parts(review: Review) -> Iterator[str]:
    """The anchors of the parts of a review that offer their own link."""
    if review.main_falsifier:
        yield "falsifier"
    report = review.referee_report
    for rank, comments in (("major", report.major_comments), ("minor", report.minor_comments)):
        yield from (comment[0] for comment in _numbered(rank, comments))


def _keywords(job: PaperPage) -> list[tuple[str, str]]:
    """Each with the address of its topic, if that has a page."""
    spellings = job.keywords.spellings.items()
    return [(name, urls.topic(slug) if slug in job.topics else "") for slug, name in spellings]


def _variables(job: PaperPage, renderer: Renderer) -> dict[str, Any]:
    settings, stored = renderer.settings, renderer.load_review(job.entry.card.digest)
    card, review = job.entry.card, stored.review
    url = settings.base_url and settings.base_url + job.address
    cited = citations.joined(review)
    siblings = [entry.card.id for entry in job.versions]
    summary = summary_of(card)
    return {
        "card": card,
        "review": review,
        "summary": summary,
        "tag": urls.review_tag(card.id, siblings),
        "tags": {other: urls.review_tag(other, siblings) for other in siblings},
        "arxiv_url": urls.arxiv(card.paper, card.paper_version) if ids.is_arxiv(card.paper) else "",
        "linked_parts": _linked_parts,
        "majors": _numbered("major", review.referee_report.major_comments),
        "minors": _numbered("minor", review.referee_report.minor_comments),
        "keywords": _keywords(job),
        "categories": [Link(urls.category(name), name) for name in job.paper.categories],
        "citations": cited,
        "context": ProseContext(citations.anchors(cited), stored.typeset),
        "checklist": checklist(review, url),
        "bibtex": bibtex(job.paper),
        "structured_data": Markup(structured_data(card, job.paper, summary, settings.title, url)),
        "reply_link": reply_link(card, settings.contact, url or f"/{job.address}"),
    }
