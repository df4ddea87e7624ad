"""The variables of a paper's page, beyond those of its job."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from markupsafe import Markup

from site_builder import ids, urls
from site_builder.content.gate import Stored
from site_builder.model import Settings
from site_builder.review import Comment, Review
from site_builder.site import citations, jobs, reuse


class Setting(NamedTuple):
    """What the prose of one review is rendered with."""

    anchors: Mapping[str, str]
    typeset: Mapping[str, str]


def _numbered(rank: str, comments: tuple[Comment, ...]) -> list[tuple[str, int, str, str]]:
    """Anchor, number, section and text. An empty comment is left out, and its number too."""
    return [
        (f"{rank}-{number}", number, item.section, item.comment)
        for number, item in enumerate(comments, 1)
        if item.comment or item.section
    ]


def linked_parts(review: Review) -> Iterator[str]:
    """The anchors of the parts of a review that offer their own link."""
    if review.main_falsifier:
        yield "falsifier"
    report = review.referee_report
    for rank, comments in (("major", report.major_comments), ("minor", report.minor_comments)):
        yield from (comment[0] for comment in _numbered(rank, comments))


def _keywords(job: jobs.PaperPage) -> list[tuple[str, str]]:
    """Each with the address of its topic, if that has a page."""
    listed = zip(
        job.keyword_lines.split("\n"), job.topic_lines.split(), job.has_topic_page, strict=False
    )
    return [(keyword, urls.topic(topic) if has_page else "") for keyword, topic, has_page in listed]


def variables(job: jobs.PaperPage, stored: Stored, settings: Settings) -> dict[str, Any]:
    card, review = job.entry.card, stored.review
    url = settings.base_url and settings.base_url + job.address
    cited = citations.joined(review)
    siblings = [entry.card.id for entry in job.versions]
    summary = reuse.summary(card)
    return {
        "card": card,
        "review": review,
        "summary": summary,
        "tag": urls.review_tag(card.id, siblings),
        "tags": {other: urls.review_tag(other, siblings) for other in siblings},
        "arxiv_url": urls.arxiv(card.paper, card.paper_version) if ids.is_arxiv(card.paper) else "",
        "majors": _numbered("major", review.referee_report.major_comments),
        "minors": _numbered("minor", review.referee_report.minor_comments),
        "keywords": _keywords(job),
        "categories": [jobs.Link(urls.category(name), name) for name in job.paper.categories],
        "citations": cited,
        "setting": Setting(citations.anchors(cited), stored.typeset),
        "checklist": reuse.checklist(review, url),
        "bibtex": reuse.bibtex(job.paper),
        "structured_data": Markup(
            reuse.structured_data(card, job.paper, summary, settings.title, url)
        ),
        "reply_link": reuse.reply_link(card, settings.contact, url or f"/{job.address}"),
    }
