"""What search engines read of a review."""

from site_builder import ids, urls
from site_builder.model.card import Card
from site_builder.model.paper import Paper
from site_builder.text import escapes, prose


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
