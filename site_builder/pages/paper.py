"""A review's own page, and what stands in its place if it is withdrawn or being revised."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import quote

from markupsafe import Markup
from msgspec.structs import replace

from site_builder import ids, urls
from site_builder.catalog import addresses
from site_builder.catalog.catalog import Catalog
from site_builder.model import categories, vocabulary
from site_builder.model.card import Card
from site_builder.model.editorial import VERDICT, Finding, Note
from site_builder.model.entry import Entry, Link
from site_builder.model.paper import Paper
from site_builder.model.review import Review
from site_builder.model.settings import Settings
from site_builder.reading.related import Common, RelatedReviews, Relative
from site_builder.reading.siblings import Siblings, siblings_of
from site_builder.render.bibtex import bibtex
from site_builder.render.checklist import checklist
from site_builder.render.comments import possible_anchors, tagged_anchors
from site_builder.render.filters import summary_of
from site_builder.render.job import File, Job, PageJob
from site_builder.render.kinship import why_related
from site_builder.render.places import Pages
from site_builder.render.renderer import Renderer
from site_builder.render.sections import NumberedNotes, ReviewSections, Section
from site_builder.screening.comment_words import comment_texts
from site_builder.steps import Steps, alone
from site_builder.text import escapes, prose
from site_builder.track_record.outcomes import outcome_of
from site_builder.track_record.venues import Venues, Worth

ADDRESSES = {"papers": "papers/"}


class PaperPage(PageJob):
    template = "paper.html"
    in_sitemap = False  # the sitemap lists the current reviews itself, with their dates
    weight = 3
    entry: Entry
    paper: Paper
    notes: list[Note]
    keywords: dict[str, str]  # by each spelling, the slug of its topic
    topics: list[str]  # those slugs that have a page
    relatives: list[Relative]
    common: Common  # what each of the relatives has in common with this review
    siblings: Siblings | None  # None for a paper's only review
    # The review's names in anchors. For an only review the worker derives them from its id.
    tags: tuple[str, ...]
    worth: Worth | None  # of its verdict
    due: str  # the end of its wait, which only the editor is shown
    places: bytes  # the line of places.jsonl for the reviewed version, or empty

    def render_in_steps(self, renderer: Renderer) -> Steps[Iterable[File]]:
        variables = yield from self._variables(renderer)
        return [renderer.page(self.template, variables)]

    def variables(self, renderer: Renderer) -> dict[str, Any]:
        return alone(self._variables(renderer))

    def _variables(self, renderer: Renderer) -> Steps[dict[str, Any]]:
        card, settings = self.entry.card, renderer.settings
        stored = renderer.cached.load_review(card.digest)
        yield
        review, tags = stored.review, self.tags or addresses.tags_of([card])[card.id]
        notes = list(enumerate(self.notes, 1))
        notes_at = _by_anchor(notes, review)
        pages = Pages(review, self.places) if self.places else None
        own = ReviewSections(self.entry, review, stored.typeset, tags, notes_at, pages)
        yield
        main, sections = list(own.main()), list(own.claim())
        if self.keywords:
            keywords = [
                (name, urls.topic(slug) if slug in self.topics else "")
                for name, slug in self.keywords.items()
            ]
            sections.append(Section("paper_text.topics", {"keywords": keywords}))
        if self.siblings:
            sections.append(Section("paper_siblings.notes", {"siblings": self.siblings}))
        sections += own.stages(settings.stage)
        yield
        sections += _last_sections(self, review, pages, tags[0], settings)
        yield
        for_crawlers, filled = _for_crawlers(self, settings), []
        for section in main + sections:
            yield
            filled.append(renderer.filled(section))
        yield
        return for_crawlers | {
            "address": self.address,
            "entry": self.entry,
            "card": card,
            "review": review,
            "paper": self.paper,
            "main_sections": filled[: len(main)],
            "sections": filled[len(main) :],
            "origin": review.review_digest if card.imported else None,
            "outcome": outcome_of(self.paper),
            "worth": self.worth,
            "due": self.due,
            "verdict_notes": [(n, note) for n, note in notes if note.comment == VERDICT],
            "notes": [(n, note) for n, note in notes if note.comment != VERDICT],
            "siblings": self.siblings,
            "tags": tags,
            "home": urls.paper(card.paper),
            "arxiv_url": ids.is_arxiv(card.paper) and urls.arxiv(card.paper, card.paper_version),
        }


class Tombstone(PageJob):
    template = "withdrawn.html"
    in_sitemap = False
    note: Note
    standing: list[Entry]  # the paper's reviews that are still on the site


class UnderRevision(PageJob):
    template = "revised.html"
    in_sitemap = False
    paper: str


def plan(catalog: Catalog) -> Iterator[Job]:
    related, venues, topics = RelatedReviews(catalog), Venues(catalog), catalog.topics
    for paper in catalog.papers.values():
        siblings = siblings_of(paper)
        for entry in paper.entries:
            spellings = catalog.record_of(entry).keywords
            relatives, common = related.of(entry)
            page = PaperPage(
                entry.address,
                entry,
                paper.details,
                paper.notes_of(entry),
                {name: topics.slug_of(slug) for slug, name in spellings.items()},
                [slug for slug in topics.of(entry) if slug in topics.groups],
                relatives,
                common,
                siblings.get(entry.card.id),
                paper.tags[entry.card.id] if siblings else (),
                venues.worth_of(entry.card, paper.details),
                catalog.until(entry),
                catalog.places_of(entry),
            )
            yield page
            for alias in paper.aliases(entry):
                yield replace(page, address=alias)
    tombstones = addresses.tombstones(catalog.fates)
    for address, paper_id in addresses.under_revision(catalog.fates).items():
        if address not in tombstones:
            yield UnderRevision(address, paper_id)
    for address, note in tombstones.items():
        others = catalog.papers[note.paper].entries if note.paper in catalog.papers else []
        yield Tombstone(address, note, [entry for entry in others if not entry.superseded])


def _for_crawlers(job: PaperPage, settings: Settings) -> dict[str, Any]:
    """What search engines read, and programs that unfurl a link."""
    entry, card, summary = job.entry, job.entry.card, summary_of(job.entry.card)
    url = settings.base_url and settings.base_url + entry.address
    picture, picture_words = _picture(card)
    return {
        "summary": summary,
        "canonical": entry.address,
        "pictured_verdict": picture,
        "picture_words": picture_words,
        "structured_data": Markup(_structured_data(card, job.paper, summary, settings.title, url)),
    }


def _picture(card: Card) -> tuple[str, str]:
    """The name of the picture for a link preview, and the verdict as that picture has it."""
    name = card.verdict.lower()
    if card.set_aside:
        return "set-aside", f"Machine verdict: {Finding.SET_ASIDE.label}"
    if card.derived and card.verdict in ("ACCEPT", "REJECT"):
        return f"{name}-derived", f"Machine verdict: {card.verdict_in_words}"
    if card.verdict in (*vocabulary.SCALE, vocabulary.NO_VERDICT) and not card.derived:
        return name, f"Machine verdict: {card.verdict_in_words}"
    return "", "A machine’s verdict"


def _structured_data(card: Card, paper: Paper, body: str, site_title: str, url: str) -> str:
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
        "dateCreated": card.has_two_days and card.created[:10],
        "datePublished": card.published[:10],
        "url": url,
    }
    return escapes.script_json({key: value for key, value in review.items() if value})


def _by_anchor(notes: NumberedNotes, review: Review) -> dict[str, NumberedNotes]:
    """A note on the whole review is under "", and so is one whose comment is not shown."""
    notes_at, anchors = defaultdict(list), {VERDICT, *comment_texts(review)} if notes else ()
    for number, note in notes:
        notes_at[note.comment if note.comment in anchors else ""].append((number, note))
    return dict(notes_at)


def _last_sections(
    job: PaperPage, review: Review, pages: Pages | None, tag: str, settings: Settings
) -> Iterator[Section]:
    entry, card, paper, siblings = job.entry, job.entry.card, job.paper, job.siblings
    spellings = {slug: name for name, slug in job.keywords.items()}
    related = [(r, why_related(job.common[r.paper], spellings, review)) for r in job.relatives]
    if related:
        yield Section("paper_foot.related", {"related": related}, "related", "Related reviews")
    # The checklist and the reply leave the site, so their link names this review.
    address = f"{entry.address}#review-{tag}"
    url = settings.base_url and settings.base_url + address
    for_authors = {
        "checklist": checklist(review, card, job.notes, url, pages),
        "reply_link": _reply_link(card, settings.contact, url or f"/{address}"),
    }
    yield Section("paper_foot.authors", for_authors, "authors", "For the authors")
    if siblings:
        anchors = {"tagged_anchors": tagged_anchors, "possible_anchors": possible_anchors}
        yield Section("paper_siblings.every", {"siblings": siblings, "entry": entry, **anchors})
    facts = {"entry": entry, "review": review, "paper": paper, "bibtex": bibtex(paper)}
    fields = [Link(urls.category(c), categories.name_of(c), code=c) for c in entry.categories]
    all_reviews = urls.paper(card.paper) if siblings and not siblings.every else ""
    links = {"categories": fields, "all_reviews": all_reviews}
    yield Section("paper_foot.about", {**facts, **links})


def _reply_link(card: Card, contact: str, url: str) -> str:
    """The link with which an author answers. `contact` is an e-mail address or a form's."""
    if not contact:
        return ""
    subject = quote(f"Review {card.id[:8]} of {ids.cite(card.paper)}", safe="")
    body = quote(url, safe="")
    if "://" not in contact:
        return f"{urls.contact(contact)}?subject={subject}&body={body}"
    form, mark, fragment = contact.partition("#")
    return f"{form}{'&' if '?' in form else '?'}title={subject}&body={body}{mark}{fragment}"
