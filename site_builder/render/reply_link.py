"""The link with which an author answers a review."""

from urllib.parse import quote

from site_builder import ids, urls
from site_builder.model.card import Card


def reply_link(card: Card, contact: str, url: str) -> str:
    if not contact:
        return ""
    subject = quote(f"Review {card.id[:8]} of {ids.cite(card.paper)}", safe="")
    body = quote(url, safe="")
    if "://" not in contact:
        return f"{urls.contact(contact)}?subject={subject}&body={body}"
    form, mark, fragment = contact.partition("#")
    return f"{form}{'&' if '?' in form else '?'}title={subject}&body={body}{mark}{fragment}"
