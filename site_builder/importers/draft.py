"""`Draft` is a review as an importer has read it, before it becomes a plain record."""

import datetime
import json
import re
import unicodedata
import uuid
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec

from site_builder.model import vocabulary
from site_builder.model.review import Comment, Passage, Quote

_PARAGRAPH_END = re.compile(r"\n\n(?=\S)")


class Rating(NamedTuple):
    value: float | str
    out_of: int | None = None  # None if the scale is not known

    def __str__(self) -> str:
        value = self.value if isinstance(self.value, str) else f"{self.value:g}"
        return f"{value} of {self.out_of}" if self.out_of else value


@dataclass
class Draft:
    source: str  # the tool or site, as readers know it
    paper: str  # the paper's id, which may end in a version
    reviewer: str
    model: str = ""
    created: datetime.datetime | None = None
    license: str = ""
    verdict: str = ""  # the reviewer's own word
    overall: Rating | None = None
    ratings: dict[str, Rating] = field(default_factory=dict)
    summary: str = ""
    comments: list[Comment] = field(default_factory=list)
    quotes: list[Quote] = field(default_factory=list)  # one for each comment, or none
    passages: list[Passage] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        return not (self.summary or self.comments or self.passages or self.overall or self.verdict)

    def add(self, heading: str, texts: list[str]) -> None:
        """Adds a heading with its text. Several texts become the items of a list."""
        if len(texts) > 1:
            self.passages.append(Passage(heading, marker="-"))
        elif texts:
            self.passages.append(Passage(heading))
            texts = _PARAGRAPH_END.split(texts[0])  # the page joins them again
        self.passages += (Passage(text=text) for text in texts)

    @property
    def id(self) -> str:
        """A UUID made from the paper, the reviewer and what the review says.

        Addresses and notes rest on this id, so the way that it is computed must never change.
        """
        texts = [self.summary, *(text for c in self.comments for text in (c.section, c.comment))]
        texts += sorted(passage.text for passage in self.passages if passage.text)
        texts += (quote.text for quote in self.quotes)
        scores = sorted((name, str(Rating(rating.value))) for name, rating in self.ratings.items())
        overall = str(Rating(self.overall.value)) if self.overall else ""
        content = [" ".join(text.split()) for text in texts], scores, overall, self.verdict
        name = json.dumps([self.paper, self.reviewer.casefold(), *content], ensure_ascii=False)
        name = json.dumps(unicodedata.normalize("NFC", name))
        return str(uuid.uuid5(uuid.NAMESPACE_OID, name))

    def record(self, accept_from: float | None) -> dict[str, Any]:
        """The plain record. With `accept_from`, the overall score decides the verdict."""
        verdict, ratings = self.verdict or vocabulary.NO_VERDICT, self.ratings
        if accept_from is None or not self.overall:
            accept_from = None
        else:
            verdict = "ACCEPT" if float(self.overall.value) >= accept_from else "REJECT"
            if self.verdict:
                ratings = ratings | {"Its own decision": Rating(vocabulary.label(self.verdict))}
        origin = {
            "reviewer": self.reviewer,
            "imported_from": self.source,
            "license": self.license,
            "score": str(self.overall or ""),
            "accept_from": accept_from,
            "scores": [{"section": name, "score": str(score)} for name, score in ratings.items()],
            "summary": self.summary,
            "passages": msgspec.to_builtins(self.passages),
            "quotes": msgspec.to_builtins(self.quotes),
        }
        return _without_empty(
            id=self.id,
            arxiv_id=self.paper,
            created_at=self.created and self.created.isoformat(),
            verdict=verdict,
            model_set=_without_empty(reader=self.model),
            referee_report=_without_empty(major_comments=msgspec.to_builtins(self.comments)),
            pith_extraction=_without_empty(keywords=self.keywords),
            review_digest=_without_empty(**origin),
        )


def _without_empty(**keys: object) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value not in (None, "", [], {})}
