"""issues/2026-W33.md: the editor's weekly issue."""

import datetime
from dataclasses import replace
from typing import ClassVar

from msgspec import Struct

from site_builder import ids, urls
from site_builder.content import markdown_files
from site_builder.content.markdown_files import MarkdownFile, MarkdownLoader
from site_builder.files import Source
from site_builder.model.editorial import Document, Issue
from site_builder.problems import quoted
from site_builder.screening.redaction.readings import EVERY_PAPER
from site_builder.text.characters import clean


class Pick(Struct, frozen=True):
    shorthand: ClassVar[str] = "paper"  # a pick may be a bare id
    multiline: ClassVar[tuple[str, ...]] = ("why",)  # its line breaks are kept
    paper: str = ""
    review: str = ""
    why: str = ""


class IssueFront(Struct, frozen=True):
    """The keys of an issue's front matter."""

    title: str = ""
    picks: tuple[Pick, ...] = ()
    draft: bool = False
    date: datetime.date | None = None


def week_of_file(source: Source) -> str | None:
    return ids.parse_week(markdown_files.stem(source).rpartition("/")[2])


def find_issues(
    sources: list[Source], loader: MarkdownLoader, drafts: bool
) -> dict[str, MarkdownFile[IssueFront]]:
    issues: dict[str, MarkdownFile[IssueFront]] = {}
    for text in loader.read(sources, IssueFront, "error"):
        week = week_of_file(text.source)
        if week is None:
            remedy = "name it as in 2026-W33.md"
            loader.report(text.source, "error", "", "its name is not an ISO week", remedy)
        elif week in issues:
            cause = f"{issues[week].source.name} is the issue of the same week"
            loader.report(text.source, "error", "", cause, "keep one")
        elif wrong := [pick.paper for pick in text.front.picks if not ids.parse_paper(pick.paper)]:
            cause = f"{quoted(wrong[0])} is not an id"
            loader.report(text.source, "error", "picks", cause, ids.PAPER_ID_FORMS)
        elif drafts or not text.front.draft:
            issues[week] = text
    return issues


def render_issue(week: str, text: MarkdownFile[IssueFront], loader: MarkdownLoader) -> Issue:
    front = text.front
    heading, body = loader.render(
        text, urls.week(week), take_title=not front.title, about=EVERY_PAPER
    )
    picks: dict[str, Document] = {}
    reviews: dict[str, str] = {}
    for number, pick in enumerate(front.picks, 1):
        paper, _ = ids.parse_paper(pick.paper) or ("", None)
        why = replace(text, body=clean(pick.why))
        _, reason = loader.render(why, urls.week(week), id_prefix=f"pick{number}-", about=paper)
        if reason.html or paper not in picks:  # of two picks of a paper, one with a reason wins
            picks[paper] = reason
            reviews[paper] = pick.review or reviews.get(paper, "")
    date = front.date or ids.day_of_week(week, 7)
    title = loader.title(text.source, front.title, EVERY_PAPER) or heading
    return Issue(week, title, date, picks, reviews, front.draft, body)
