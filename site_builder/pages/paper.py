"""A review's own page, and the tombstone of a withdrawn one."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from markupsafe import Markup
from msgspec.structs import asdict, astuple, replace

from site_builder import ids, urls
from site_builder.catalog.catalog import Catalog
from site_builder.catalog.entry import Entry, Link
from site_builder.catalog.outcomes import outcome_of
from site_builder.catalog.related import Common, RelatedReviews, Relative
from site_builder.catalog.siblings import Siblings, siblings_of
from site_builder.catalog.tags import tags_of
from site_builder.model import vocabulary
from site_builder.model.card import Keywords
from site_builder.model.editorial import Note
from site_builder.model.paper import Paper
from site_builder.model.review import Review
from site_builder.render import citations, comments
from site_builder.render.bibtex import bibtex
from site_builder.render.checklist import checklist
from site_builder.render.filters import ProseContext, summary_of
from site_builder.render.job import Job, PageJob
from site_builder.render.kinship import why_related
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
    tags: tuple[str, ...]  # empty for the only review of a paper, which saves the plan their making
    notes: list[Note]
    keywords: Keywords
    topics: list[str]  # the slugs of those keywords that have a page
    relatives: list[Relative]
    common: Common
    siblings: Siblings | None

    def variables(self, renderer: Renderer) -> dict[str, Any]:
        stored = renderer.load_review(self.entry.card.digest)
        review, cited = stored.review, citations.joined(stored.review)
        tags = self.tags or tags_of([self.entry.card])[review.id]
        return {
            **asdict(self),
            **_for_machines(self, renderer),
            **_comments_and_notes(self, review),
            **_links(self, review, tags[0], renderer),
            "tags": tags,
            "card": self.entry.card,
            "review": review,
            "outcome": outcome_of(self.paper),
            "citations": cited,
            "context": ProseContext(citations.anchors(cited), stored.typeset),
            "bibtex": bibtex(self.paper),
            "tagged_anchors": comments.tagged_anchors,
            "possible_anchors": comments.possible_anchors,
        }


class Tombstone(PageJob):
    template = "withdrawn.html"
    in_sitemap = False
    note: Note
    standing: list[Entry]  # the paper's reviews that are still on the site


def plan(catalog: Catalog) -> Iterator[Job]:
    related, topics = RelatedReviews(catalog), catalog.topics
    for paper, entries in catalog.versions.items():
        siblings = siblings_of(catalog, paper)
        for entry in entries:
            keywords = catalog.record_of(entry).keywords
            page = PaperPage(
                entry.address,
                entry,
                catalog.papers[paper],
                catalog.tags(entry) if siblings else (),
                catalog.notes_of(entry),
                keywords,
                [slug for slug in keywords.slugs if slug in topics],
                *related.of(entry),
                siblings.get(entry.card.id),
            )
            yield page
            for alias in catalog.aliases(entry) if siblings else ():
                yield replace(page, address=alias)
    for address, note in catalog.tombstones.items():
        others = catalog.versions.get(note.paper, ())
        yield Tombstone(address, note, [entry for entry in others if not entry.superseded])


def _for_machines(job: PaperPage, renderer: Renderer) -> dict[str, Any]:
    """What crawlers read, and programs that unfurl a link."""
    entry, settings = job.entry, renderer.settings
    card, summary = entry.card, summary_of(entry.card)
    url = settings.base_url and settings.base_url + entry.address
    is_drawn = card.verdict in (*vocabulary.SCALE, vocabulary.NO_VERDICT)
    return {
        "summary": summary,
        "canonical": entry.address,
        "pictured_verdict": card.verdict if is_drawn else "",
        "structured_data": Markup(structured_data(card, job.paper, summary, settings.title, url)),
    }


def _comments_and_notes(job: PaperPage, review: Review) -> dict[str, Any]:
    majors = comments.numbered("major", review.referee_report.major_comments)
    minors = comments.numbered("minor", review.referee_report.minor_comments)
    notes_at = defaultdict(list)  # by the anchor of their comment; the others under ""
    if job.notes:
        anchors = {anchor for anchor, *_ in majors + minors}
        for number, note in enumerate(job.notes, 1):
            notes_at[note.comment if note.comment in anchors else ""].append((number, note))
    return {"majors": majors, "minors": minors, "notes_at": dict(notes_at)}


def _links(job: PaperPage, review: Review, tag: str, renderer: Renderer) -> dict[str, Any]:
    entry, settings, spellings = job.entry, renderer.settings, job.keywords.spellings
    # The checklist and the reply leave the site, so their link names this review.
    card, address = entry.card, f"{entry.address}#review-{tag}"
    url = settings.base_url and settings.base_url + address
    return {
        "arxiv_url": urls.arxiv(card.paper, card.paper_version) if ids.is_arxiv(card.paper) else "",
        "home": urls.paper(card.paper),
        "keywords": [
            (name, urls.topic(slug) if slug in job.topics else "")
            for slug, name in spellings.items()
        ],
        "categories": [Link(urls.category(name), name) for name in job.paper.categories],
        "related": [
            (*astuple(other), why_related(job.common[other.paper], spellings, review))
            for other in job.relatives
        ],
        "checklist": checklist(review, url),
        "reply_link": reply_link(card, settings.contact, url or f"/{address}"),
    }
