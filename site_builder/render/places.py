"""Leads from the words of a review to the pages of its paper."""

from collections.abc import Iterable, Iterator
from html import escape
from typing import NamedTuple

from site_builder import ids, urls
from site_builder.content.places import Places, parse
from site_builder.model.review import Review
from site_builder.text import quoted, references
from site_builder.text.html_text import HtmlText
from site_builder.text.openreview_source import as_prose

_QUOTED_WORDS = 6  # that name a quotation in a list of pages


class Cited(NamedTuple):
    name: str  # such as "Table II", or the start of a quotation
    page: int  # 0 if it was not located


class Text(NamedTuple):
    """One text of a review that may point into the paper."""

    words: str
    is_quotation: bool = False  # as a whole, without quotation marks

    def quotations(self) -> list[quoted.Quotation]:
        found = [quoted.whole(self.words)] if self.is_quotation else quoted.find(self.words)
        return list(filter(None, found))


def as_text(words: str, review: Review) -> Text:
    return Text(as_prose(words) if review.review_digest.is_markdown else words)


def texts_of_comments(review: Review) -> dict[str, tuple[Text, ...]]:
    """By its anchor, a comment's heading, the passage that it quotes, and its words."""
    report, origin, texts = review.referee_report, review.review_digest, {}
    for rank, comments in (("major", report.major_comments), ("minor", report.minor_comments)):
        for number, item in enumerate(comments, 1):
            anchor = f"{rank}-{number}"
            quotes = (Text(quote.text, is_quotation=True) for quote in origin.quotes_for(anchor))
            texts[anchor] = (Text(item.section), *quotes, as_text(item.comment, review))
    return texts


def texts_of_passages(review: Review) -> list[Text]:
    """What an imported review says outside its numbered comments. Most say all there."""
    origin = review.review_digest
    passages = (origin.summary, *(passage.text for passage in origin.passages))
    return [as_text(text, review) for text in passages if text and origin.imported_from]


class Pages:
    """The pages that a review cites. `line` is that of places.jsonl for its version, or empty."""

    def __init__(self, review: Review, line: bytes) -> None:
        self.places = places = parse(line) if line else Places("", 0)
        is_arxiv = bool(line) and ids.is_arxiv(places.id)
        self.url = urls.arxiv_pdf(places.id, places.version) if is_arxiv else places.url
        self.of_comments = {a: self.cited(texts) for a, texts in texts_of_comments(review).items()}

    def in_words(self, anchor: str) -> str:
        """As in "Table II, p. 7; Figure 4, p. 6". What was not located is for the desk alone."""
        return "; ".join(f"{name}, p. {page}" for name, page in self.of_comments[anchor] if page)

    def source_of(self, anchor: str) -> str:
        """A comment's pages for the Share button, with the address of the first."""
        first = next((page for _, page in self.of_comments[anchor] if page), 0)
        return self.in_words(anchor) + (f" <{self.url}#page={first}>" if first and self.url else "")

    def cited(self, texts: Iterable[Text]) -> list[Cited]:
        """Each place and quotation of the texts, once."""
        return list(dict.fromkeys(cited for text in texts for cited in self._cited(text)))

    def _cited(self, text: Text) -> Iterator[Cited]:
        for reference in () if text.is_quotation else references.find(text.words):
            for number in (*reference.between, reference.number):
                name = f"({number})" if reference.kind == "equation" else number
                page = self.places.page_of(reference, number)
                yield Cited(f"{reference.kind.capitalize()} {name}", page)
        for quotation in text.quotations():
            words = quotation.text.split()
            start = " ".join(words[:_QUOTED_WORDS]) + (" …" if words[_QUOTED_WORDS:] else "")
            yield Cited(f"“{start}”", self.places.quotations.get(quotation.key, 0))

    def _tags(self, page: int, label: str = "") -> tuple[str, str]:
        """The style sheet prints `data-page`, so the review's words copy without it."""
        marks = f'class="place" data-page="p. {page}"'
        if not self.url:
            return f"<span {marks}>", "</span>"
        named = f' aria-label="{label}"' if label else ""
        return f'<a {marks} href="{escape(self.url)}#page={page}"{named}>', "</a>"

    def mark_of(self, quotation: quoted.Quotation | None) -> str:
        """The HTML that follows a quotation. Empty unless it was found."""
        page = self.places.quotations.get(quotation.key) if quotation else None
        return "".join(self._tags(page, f"Quoted from p. {page}")) if page else ""

    def linked(self, html: str) -> str:
        """Our own HTML of a text, with a link from each place and quotation that was located."""
        read = HtmlText(html)
        insertions = [(read.span(q.end - 1)[1], self.mark_of(q)) for q in quoted.find(read.text)]
        for start, end, page in self._spans(read.text):
            start, end = read.span(start)[0], read.span(end - 1)[1]
            if "<" not in html[start:end]:  # so not in code, in a formula or in another link
                insertions += zip((start, end), self._tags(page), strict=True)
        pieces, position = list[str](), 0
        for offset, tag in sorted(insertions, key=lambda insertion: insertion[0]):
            pieces += html[position:offset], tag
            position = offset
        return "".join(pieces) + html[position:]

    def _spans(self, text: str) -> list[tuple[int, int, int]]:
        """The start, end and page of each link. Neighbours in a list on one page share a link."""
        spans, last_page = list[tuple[int, int, int]](), 0
        for reference in references.find(text):
            page = self.places.page_of(reference, reference.number)
            inner = {self.places.page_of(reference, number) for number in reference.between}
            if page:
                is_shared = reference.follows and {last_page, *inner} == {page}
                start = spans.pop()[0] if is_shared else reference.start
                spans.append((start, reference.end, page))
            last_page = page
        return spans
