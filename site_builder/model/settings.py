"""The keys of site.toml."""

import datetime
from typing import ClassVar, Literal

from msgspec import Struct
from msgspec.structs import astuple

from site_builder.model import vocabulary


class SelectRule(Struct, frozen=True):
    """A `[[select]]` table. It holds for a review if every key that it gives does."""

    topics: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    verdicts: tuple[str, ...] = ()
    reviewers: tuple[str, ...] = ()
    papers: tuple[str, ...] = ()
    min_novelty: float | None = None
    contested: bool | None = None
    since: datetime.date | None = None


class StageTable(Struct, frozen=True):
    """A `[[stage]]` table, which publishes further fields of the records."""

    title: str = ""
    fields: tuple[str, ...] = ()


class WaitDays(Struct, frozen=True):
    """How many days a review stays back, by its verdict."""

    shorthand: ClassVar[str] = "other"  # a bare number is for every verdict
    any_case: ClassVar[bool] = True  # records spell these keys in capitals
    reject: int | None = None
    conditional: int | None = None
    accept: int | None = None
    unverdicted: int | None = None
    other: int | None = None  # for each verdict that the table does not name

    @property
    def longest(self) -> int:
        return max(days or 0 for days in astuple(self))

    def of(self, verdict: str) -> int:
        """A verdict off the scale may be a Reject in other words: by default it waits longest."""
        if verdict not in vocabulary.KNOWN["verdict"]:
            return self.longest if self.other is None else self.other
        days: int | None = getattr(self, verdict.lower())
        return (self.other or 0) if days is None else days


class Settings(Struct, frozen=True):
    title: str = "Review Digest"
    description: str = "Machine peer reviews of research papers, with the objections left in."
    base_url: str = ""
    language: str = "en"
    editor: str = ""
    contact: str = ""
    page_size: int = 30
    search: Literal["full", "summaries", "off"] = "full"
    charges: Literal["warn", "withhold"] = "withhold"
    topic_min_papers: int = 2
    topic_feed_min_papers: int = 10
    topic_aliases: dict[str, tuple[str, ...]] = {}  # by a topic's name, other keywords for it
    id: str = ""
    shrink: Literal["warn", "stop"] = "stop"
    plain_maths: bool = True
    reviewers: tuple[str, ...] = ()
    wait_days: WaitDays = WaitDays()
    alert_after_days: int | None = None
    subscribe: str = ""
    license: str = ""
    select: tuple[SelectRule, ...] = ()
    stage: tuple[StageTable, ...] = ()

    @property
    def stage_fields(self) -> tuple[str, ...]:
        """All the paths that the `[[stage]]` tables name. Their order there has no effect here."""
        return tuple(sorted({path for table in self.stage for path in table.fields}))
