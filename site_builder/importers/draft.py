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

SUGGESTION = "Suggestion: "  # starts what a tool proposes, below the words of its comment
_PARAGRAPH_END = re.compile(r"\n\n(?=\S)")


class Rating(NamedTuple):
    value: float | str
    out_of: int | None = None  # None if the scale is not known

    def __str__(self) -> str:
        value = self.value if isinstance(self.value, str) else f"{self.value:g}"
        return f"{value} of {self.out_of}" if self.out_of else value


class LocalName(NamedTuple):
    """A paper's name that is unique only within one run of a tool, such as a folder's name."""

    paper: str  # the id that the name gives, if no other paper has it
    scope: str  # a digest of where the name holds: a folder, a table, or the paper's title
    hint: str = ""  # what to add to the id if another paper has it

    def __str__(self) -> str:
        return f"{self.scope} {self.paper}"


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
    minor_comments: list[Comment] = field(default_factory=list)
    minor_quotes: list[Quote] = field(default_factory=list)
    major_heading: str = ""
    minor_heading: str = ""
    passages: list[Passage] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)
    title: str = ""  # the paper's

    # These say which review this is, and of which paper. `identity.py` works with them.
    local_name: LocalName | None = None
    method: str = ""  # for a tool that has one model review a paper in several ways
    former_paper: str = ""  # the id that format version 2 gave the paper, if that was another
    # The review's fields as its file has them, for a format whose texts the importer rearranges.
    original: dict[str, list[str]] = field(default_factory=dict)
    source_digest: str = (
        ""  # of those, by which a later release finds the review in any arrangement
    )
    stored_id: str = ""  # its id in imported.jsonl, if it is there already

    @property
    def is_empty(self) -> bool:
        texts = self.summary or self.comments or self.minor_comments or self.passages
        return not (texts or self.overall or self.verdict)

    @property
    def papers(self) -> list[str]:
        """The ids under which an import may have filed its paper."""
        return list(filter(None, (self.paper, self.former_paper)))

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
        paper = self.local_name.paper if self.local_name else self.paper
        return self.stored_id or self.id_under(paper, self.reviewer)

    def id_under(self, paper: str, reviewer: str) -> str:
        """A UUID made from the paper, the reviewer and what the review says.

        Addresses and notes rest on this id, so the way that it is computed must never change.
        """
        comments = self.comments + self.minor_comments
        texts = [self.summary, *(text for c in comments for text in (c.section, c.comment))]
        texts += sorted(passage.text for passage in self.passages if passage.text)
        texts += (quote.text for quote in self.quotes + self.minor_quotes)
        scores = sorted((name, str(Rating(rating.value))) for name, rating in self.ratings.items())
        overall = str(Rating(self.overall.value)) if self.overall else ""
        content = [" ".join(text.split()) for text in texts], scores, overall, self.verdict
        return str(_uuid_of([paper, reviewer.casefold(), *content]))

    def digest_of_source(self) -> str:
        """Records store it, so it never changes either."""
        texts = {key: " ".join(own).split() for key, own in sorted(self.original.items()) if own}
        return _uuid_of([self.paper, self.reviewer.casefold(), self.method, texts]).hex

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
            "minor_quotes": msgspec.to_builtins(self.minor_quotes),
            "major_heading": self.major_heading,
            "minor_heading": self.minor_heading,
            # No build reads these three. The next import does.
            "local_name": str(self.local_name or ""),
            "method": self.method,
            "source_digest": self.source_digest,
        }
        return _without_empty(
            id=self.id,
            arxiv_id=self.paper,
            created_at=self.created and self.created.isoformat(),
            verdict=verdict,
            model_set=_without_empty(reader=self.model),
            referee_report=_without_empty(
                major_comments=msgspec.to_builtins(self.comments),
                minor_comments=msgspec.to_builtins(self.minor_comments),
            ),
            pith_extraction=_without_empty(keywords=self.keywords),
            review_digest=_without_empty(**origin),
        )


def _uuid_of(value: object) -> uuid.UUID:
    text = unicodedata.normalize("NFC", json.dumps(value, ensure_ascii=False))
    return uuid.uuid5(uuid.NAMESPACE_OID, json.dumps(text))


def _without_empty(**keys: object) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value not in (None, "", [], {})}
