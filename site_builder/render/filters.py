"""The filters that templates use."""

import re
import uuid
from collections.abc import Callable, Mapping
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import quote_plus

from markupsafe import Markup

from site_builder import ids, urls
from site_builder.model import categories, vocabulary
from site_builder.model.card import Card
from site_builder.model.settings import Settings
from site_builder.reading.lines import Line
from site_builder.records.standing import OWN_REVIEWER
from site_builder.render.places import Pages
from site_builder.screening.comment_words import comment_texts
from site_builder.text import escapes, opening, outline, prose, quoted

_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August"),
    *("September", "October", "November", "December"),
)
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_PLAIN_WORDS = re.compile(r"[A-Za-z0-9 -]*")
# A link to a page of this site, up to where "index.html" would go.
_PAGE_LINK = re.compile(f'(href="{urls.ROOT}(?:[^"?#]*/)?)(?=["?#])')


class ProseContext(NamedTuple):
    """What the prose of one review is rendered with."""

    anchors: Mapping[str, str]  # by a reference number such as "3", the anchor that it links to
    typeset: Mapping[str, str]  # by text, the HTML that was made when its maths was checked
    comments: dict[str, Markup]  # by text, those rendered so far; a page shows a major one twice
    is_markdown: bool = False
    has_outline: bool = False  # its comments may have lists and headings, as imported ones do
    pages: Pages | None = None  # if the paper was located


def summary_of(card: Card) -> str:
    """The words that go wherever a headline goes."""
    text = f"Machine review. Verdict: {card.verdict_in_words}."
    return f"{text} {_marked_objection(card)}" if card.objection else text


def _labelled_objection(card: Card) -> str:
    label, text = card.objection_label, _marked_objection(card)
    return f"{label}: {text}" if label and text else text


def _marked_objection(card: Card) -> str:
    """The objection as plain text, after any mark that the editor gave it."""
    text, mark = prose.plain(card.objection), card.objection_mark
    return f"[{mark}] {text}" if text and mark else text


def _remarks(line: Line) -> str:
    """The small print of a line of a day or a week."""
    entry = line.entry
    if entry is None:
        return line.remark
    sentences = {
        line.remark: bool(line.remark),
        f"Reviewed by {entry.card.reviewer}.": bool(entry.card.reviewer and entry.others),
        "Superseded by a later review.": entry.superseded,
        "Not yet published.": entry.card.awaiting,
    }
    return " ".join(sentence for sentence, applies in sentences.items() if applies)


def _sentence_start(name: str) -> str:
    """Only our own words get a capital, since a reviewer's name is spelled as it is."""
    return name.capitalize() if name == OWN_REVIEWER else name


def _day(value: date | str) -> str:
    """In English whatever the locale, so that the same content gives the same bytes."""
    text = str(value)
    return f"{int(text[8:10])} {_MONTHS[int(text[5:7]) - 1]} {text[:4]}"


def _weekday(day: str) -> str:
    return _WEEKDAYS[date.fromisoformat(day).weekday()]


@lru_cache(maxsize=1024)
def _week_span(week: str) -> str:
    """As in "10 to 16 August 2026". A month or a year that both ends share is named once."""
    first, last = (_day(ids.day_of_week(week, day)).split() for day in (1, 7))
    differing = 3 if first[2] != last[2] else 2 if first[1] != last[1] else 1
    return f"{' '.join(first[:differing])} to {' '.join(last)}"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _query(text: str) -> str:
    return text.replace(" ", "+") if _PLAIN_WORDS.fullmatch(text) else quote_plus(text)


def _urn(name: str) -> str:
    try:
        return uuid.UUID(name).urn
    except ValueError:
        return uuid.uuid5(uuid.NAMESPACE_OID, name).urn


_NO_CONTEXT = ProseContext({}, {}, {})


def _with_pages(html: Markup, context: ProseContext) -> Markup:
    return Markup(context.pages.linked(str(html))) if context.pages else html


def _with_page_of(html: Markup, quote: str, context: ProseContext) -> Markup:
    """The paragraphs of a quoted passage, of which the last ends with its page."""
    mark = context.pages.mark_of(quoted.whole(quote)) if context.pages else ""
    before, end, after = str(html).rpartition("</p>")
    return Markup(before + mark + end + after)


def _text(value: object) -> str:
    """A theme may pass a number, or a field that a review lacks."""
    return "" if value is None else str(value)


def _or_blank(convert: Callable[[Any], str]) -> Callable[[Any], str]:
    return lambda value: convert(value) if value else ""


def _text_filters(scripts: bool) -> dict[str, Callable[..., str]]:
    """`scripts` says whether x_i and x^2 outside TeX get subscripts and superscripts."""

    def paragraphs(text: str | None, context: ProseContext = _NO_CONTEXT) -> Markup:
        text = _text(text)
        # The HTML that was made beforehand has those scripts, so it is of no use without them.
        is_typeset = scripts and ("$" in text or "\\" in text)
        html = context.typeset.get(text) if is_typeset else None
        return Markup(html or prose.blocks(text, context.anchors, scripts))

    def outlined(text: str | None, context: ProseContext = _NO_CONTEXT) -> Markup:
        if context.is_markdown:
            from site_builder.text import openreview_markdown  # slow to import; few sites need it

            return Markup(openreview_markdown.html(_text(text), scripts))
        return Markup(outline.outlined(_text(text), context.anchors, scripts))

    def comment(text: str, context: ProseContext) -> Markup:
        if text not in context.comments:
            render = outlined if context.has_outline else paragraphs
            context.comments[text] = render(text, context)
        return context.comments[text]

    def comment_of(text: str, card: Card) -> Markup:
        """A comment outside its review's page."""
        return comment(text, ProseContext({}, {}, {}, card.is_markdown, card.imported))

    return {
        "prose": paragraphs,
        "outlined": outlined,
        "comment": comment,
        "comment_of": comment_of,
        "opening_sentence": lambda html: Markup(opening.sentence(str(html))),
        "with_opening_marked": lambda html: Markup(opening.marked(str(html))),
        "with_pages": _with_pages,
        "with_page_of": _with_page_of,
        "inline": lambda text: Markup(prose.inline(_text(text), scripts)),
        "verbatim": lambda text: Markup(prose.escape(text)),
        "plain": lambda text: prose.plain(_text(text)),
        "markdown_text": lambda text: escapes.markdown(prose.plain(text)),
    }


def filters(settings: Settings, addresses: Mapping[str, str]) -> dict[str, Callable[..., Any]]:
    # A browser reading from disk does not find a folder's index.html by itself.
    index = "" if settings.base_url else "index.html"

    def url(address: str | None) -> str:
        address = (address or "").lstrip("/")
        return urls.ROOT + address + (index if address[-1:] in ("", "/") else "")

    def anchored_url(link: str) -> str:
        address, mark, anchor = link.partition("#")
        return url(address) + mark + anchor

    return {
        "url": url,
        "anchored_url": anchored_url,
        "address": addresses.__getitem__,
        "link": lambda name: url(addresses[name]),
        "feed_address": urls.feed,
        "arxiv_url": urls.arxiv,
        "arxiv_pdf_url": urls.arxiv_pdf,
        "doi_url": urls.doi,
        "contact_url": urls.contact,
        "absolute": lambda address: settings.base_url + (address or ""),
        "document": lambda html: Markup(_PAGE_LINK.sub(rf"\g<1>{index}", html)),
        **_text_filters(settings.plain_maths),
        "label": _or_blank(vocabulary.label),
        "tone": lambda verdict: verdict.lower() if verdict in vocabulary.SCALE else "other",
        "summary": summary_of,
        "remarks": _remarks,
        "review_key": ids.review_key,
        "review_keys": lambda entries: [ids.review_key(entry.card.id) for entry in entries],
        "comment_texts": comment_texts,
        "labelled_objection": _labelled_objection,
        "sentence_start": _sentence_start,
        "reviewer_anchor": urls.reviewer,
        "percent": lambda share: f"{100 * share:.0f}%",
        "decimal": lambda value: f"{round(value, 2) + 0:.2f}",  # adding 0 mends "-0.00"
        "day": _or_blank(_day),
        "counted": _counted,
        "number": lambda value: f"{value:,}" if isinstance(value, int) else f"{value:g}",
        "cite": ids.cite,
        "numbered": lambda items: enumerate(items, 1),
        "urn": _urn,
        "query": _query,
        "category_in_full": categories.in_full,
        "day_address": urls.day,
        "day_and_month": lambda day: _day(day).rpartition(" ")[0],
        "weekday": _weekday,
        "week_of": ids.week_of_day,
        "week_name": ids.week_name,
        "week_span": _week_span,
        "week_address": urls.week,
        "verdict_address": urls.verdict,
    }
