"""The keys of site.toml."""

import datetime
from typing import Literal

from msgspec import Struct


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


class Settings(Struct, frozen=True):
    title: str = "Review Digest"
    description: str = "Machine peer reviews of research papers, with the objections left in."
    base_url: str = ""
    language: str = "en"
    editor: str = ""
    contact: str = ""
    page_size: int = 30
    search: Literal["full", "summaries", "off"] = "full"
    charges: Literal["warn", "withhold"] = "warn"
    topic_min_papers: int = 2
    topic_feed_min_papers: int = 10
    id: str = ""
    shrink: Literal["warn", "stop"] = "warn"
    plain_maths: bool = True
    reviewers: tuple[str, ...] = ()
    select: tuple[SelectRule, ...] = ()
